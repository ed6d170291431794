#include "server/http/access.h"
#include "server/options.h"
#include "tests/unit/test.h"

#include <stdlib.h>

static bool parse(struct options *options, const char *flag, struct error *err) {
    char *arguments[] = {"serve", (char *)flag, NULL};
    return options_parse(options, COMMAND_SERVE, 2, arguments, err);
}

TEST(a_flag_wins_over_its_twin_in_the_environment) {
    struct options options;
    struct error err = {0};
    setenv("INKSHADE_MAX_BODY", "1.5MiB", true);
    setenv("INKSHADE_QUEUE", "3", true);
    setenv("INKSHADE_REQUIRE_SANDBOX", "true", true);
    expect_ok(parse(&options, "--queue=0", &err));
    ck_assert_int_eq(options.max_body, 3 << 19);
    ck_assert_int_eq(options.queue, 0);
    ck_assert(options.require_sandbox);
    setenv("INKSHADE_QUEUE", "many", true);
    expect_error(parse(&options, "--queue=0", &err), ERR_BAD_VALUE, "INKSHADE_QUEUE is \"many\"");
    clearenv();
}

TEST(wrong_flags_are_refused_with_what_is_right) {
    static const char *const rows[][2] = {
        {"--workers=0", "from 1 to 1024"},    {"--workers=1.5", "a whole number"},
        {"--workers=2K", "a whole number"},   {"--deadline=1,5", "give seconds"},
        {"--deadline=nan", "give seconds"},   {"--max-body=64X", "as in 64M"},
        {"--device=tpu", "auto, cpu or gpu"}, {"--queue", "needs a value"},
        {"--queue=", "a whole number"},
    };
    struct options options;
    struct error err = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_error(parse(&options, rows[i][0], &err), ERR_BAD_VALUE, rows[i][1]);
    expect_error(parse(&options, "--wrokers", &err), ERR_UNKNOWN_KEY, "nearest is --workers");
}

TEST(workers_and_shares_are_fitted_to_the_memory) {
    struct options options;
    struct error err = {0};
    setenv("INKSHADE_WORKERS", "64", true);
    expect_ok(parse(&options, "--memory=1G", &err));
    ck_assert_int_eq(options.workers, 4);
    ck_assert_int_eq(options.max_frame_memory, 512 << 20);
    ck_assert_int_eq(options.limits.cache_bytes, 32 << 20);
    expect_ok(parse(&options, "--worker-cache=0", &err));
    ck_assert_int_eq(options.limits.cache_bytes, 0);
    ck_assert_int_gt(options.memory, 0);
    clearenv();
}

TEST(only_a_listed_origin_is_allowed) {
    struct access access = {.origins = "https://a.example, http://b.example:81/"};
    ck_assert(access_allows_origin(&access, "https://a.example"));
    ck_assert(access_allows_origin(&access, "http://b.example:81"));
    ck_assert(!access_allows_origin(&access, "https://a.example.org"));
    ck_assert(!access_allows_origin(&access, "http://b.example"));
    ck_assert(!access_allows_origin(&(struct access){0}, "https://a.example"));
    ck_assert(access_allows_origin(&(struct access){.origins = "*"}, "https://a.example"));
}
