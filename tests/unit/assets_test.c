#include "tests/unit/test_job.h"

#include <stdlib.h>

static int made, destroyed;

static size_t text_bytes(const void *value) {
    return strlen(value);
}

static void destroy_text(void *value) {
    destroyed++;
    free(value);
}

static const struct cache_kind kind = {"text", text_bytes, destroy_text};

static const char *get(struct assets *assets, const char *name, struct error *err);

/* A file's text; or, where that is a name, the value of that name. "?" for what fails there. */
static void *make_text(struct assets *assets, const void *name, struct error *err) {
    made++;
    const struct file *file = files_find(assets->files, "", name, err);
    if (!file)
        return NULL;
    const char *text = (const char *)file->bytes.data;
    if (bytes_start_with(file->bytes, "res://"))
        text = get(assets, text, err);
    return strdup(text ? text : "?");
}

static const char *get(struct assets *assets, const char *name, struct error *err) {
    struct cache_key key;
    cache_key_start(&key, &kind);
    cache_key_add_text(&key, name);
    return assets_get(assets, &key, make_text, name, err);
}

static void expect_job(struct cache *cache, const char *const *files, const char *text, int makes) {
    struct test_job job;
    struct error err = {0};
    test_job_open(&job, cache, files);
    made = 0;
    ck_assert_pstr_eq(get(&job.assets, files[0], &err), text);
    ck_assert_int_eq(made, makes);
    test_job_close(&job);
}

TEST(a_value_is_kept_while_the_files_that_it_was_made_from_are_the_same) {
    struct cache cache = {0};
    expect_job(&cache, TEST_FILES("a", "res://b", "b", "one"), "one", 2);
    expect_job(&cache, TEST_FILES("a", "res://b", "b", "one", "c", "unread"), "one", 0);
    expect_job(&cache, TEST_FILES("a", "res://b", "b", "two"), "two", 2);
    expect_job(&cache, TEST_FILES("a", "res://b", "b", "one"), "one", 0);
    cache_trim(&cache, 0, 0);
}

TEST(a_value_made_without_a_file_is_made_again_once_that_is_there) {
    struct cache cache = {0};
    expect_job(&cache, TEST_FILES("a", "res://b"), "?", 2);
    cache_trim(&cache, 100, 100);
    expect_job(&cache, TEST_FILES("a", "res://b"), "?", 0);
    expect_job(&cache, TEST_FILES("a", "res://b", "b", "here"), "here", 2);
    cache_trim(&cache, 0, 0);
}

TEST(a_value_that_needs_itself_is_an_error) {
    struct cache cache = {0};
    struct test_job job;
    struct error err = {0};
    test_job_open(&job, &cache, TEST_FILES("a", "res://b", "b", "res://a"));
    ck_assert_str_eq(get(&job.assets, "res://a", &err), "?");
    ck_assert_ptr_nonnull(strstr(err.detail, "refers to itself"));
    test_job_close(&job);
    cache_trim(&cache, 0, 0);
}

TEST(trimming_drops_the_oldest_that_nothing_needs) {
    struct cache cache = {0};
    struct test_job holder;
    struct error err = {0};
    test_job_open(&holder, &cache, TEST_FILES("held", "0123456789"));
    expect_ok(get(&holder.assets, "held", &err));
    expect_job(&cache, TEST_FILES("a", "res://b", "b", "12345"), "12345", 2);
    expect_job(&cache, TEST_FILES("c", "12345"), "12345", 1);
    expect_job(&cache, TEST_FILES("a", "res://b", "b", "12345"), "12345", 0);
    expect_job(&cache, TEST_FILES("d", "too large to be kept"), "too large to be kept", 1);
    destroyed = 0;
    cache_trim(&cache, 10, 100);
    ck_assert_int_eq(destroyed, 2);
    expect_job(&cache, TEST_FILES("a", "res://b", "b", "12345"), "12345", 0);
    expect_job(&cache, TEST_FILES("held", "0123456789"), "0123456789", 0);
    test_job_close(&holder);
    cache_trim(&cache, 0, 0);
    ck_assert(LIST_EMPTY(&cache.entries));
}

static void *make_doubtful(struct assets *assets, const void *field, struct error *err) {
    (void)err;
    warnings_add(assets->warnings, "%s.ground is nowhere", (const char *)field);
    warnings_add(assets->warnings, "the image is dark");
    return strdup("");
}

TEST(a_kept_warning_names_the_field_of_the_job_that_asks) {
    static const char *const fields[][2] = {{"textures.first", "textures.first.ground is nowhere"},
                                            {"background", "background.ground is nowhere"}};
    struct cache cache = {0};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        struct test_job job;
        struct error err = {0};
        struct cache_key key;
        test_job_open(&job, &cache, TEST_FILES(NULL));
        cache_key_start(&key, &kind);
        expect_ok(
            assets_get_field(&job.assets, fields[i][0], &key, make_doubtful, fields[0][0], &err));
        ck_assert_int_eq(job.warnings.count, 2);
        ck_assert_str_eq(job.warnings.text[0], fields[i][1]);
        ck_assert_str_eq(job.warnings.text[1], "the image is dark");
        test_job_close(&job);
    }
    cache_trim(&cache, 0, 0);
}

TEST(only_the_very_same_json_gives_the_same_key) {
    static const char *const values[] = {"[\"ab\", \"c\"]",
                                         "[\"a\", \"bc\"]",
                                         "[[1], 2]",
                                         "[[1, 2]]",
                                         "{\"a\": 1}",
                                         "{\"b\": 1}",
                                         "true",
                                         "false",
                                         "true"};
    uint8_t digests[COUNT_OF(values)][DIGEST_SIZE];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        cJSON *value = cJSON_Parse(values[i]);
        struct cache_key key;
        cache_key_start(&key, &kind);
        cache_key_add_json(&key, value);
        cJSON_Delete(value);
        sha256_digest(&key.hash, DIGEST_SIZE, digests[i]);
        for (size_t j = 0; j < i; j++)
            ck_assert_int_eq(!memcmp(digests[i], digests[j], DIGEST_SIZE),
                             !strcmp(values[i], values[j]));
    }
}

TEST(a_large_value_is_dropped_early_until_it_has_come_again) {
    enum { SIZE = 8 << 20 };
    struct cache cache = {0};
    char *large = memset(calloc(SIZE + 1, 1), 'x', SIZE);
    for (int round = 0; round < 3; round++) {
        struct test_job job;
        test_job_open(&job, &cache, TEST_FILES("a", large));
        made = 0;
        ck_assert_ptr_nonnull(get(&job.assets, "a", &(struct error){0}));
        ck_assert_int_eq(made, round < 2);
        test_job_close(&job);
        cache_trim_unproven(&cache, SIZE - 1);
    }
    cache_trim(&cache, 0, 0);
    free(large);
}
