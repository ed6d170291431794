#include "api/field/json.h"
#include "api/field/utf8.h"
#include "api/job/job.h"
#include "api/replies.h"
#include "tests/unit/test.h"

static struct error check_json(const char *json, struct limits limits) {
    struct error err = {0};
    struct request request = {0};
    int frames = 0;
    buffer_append_text(&request_add(&request, "job", false, &err)->data, json);
    bool ok = reply_check_job(&request, &limits, &frames, &err);
    ck_assert_int_eq(ok, err.code == ERR_NONE);
    request_release(&request);
    return err;
}

#define COMIC(members) "{\"effect\": \"comic\", " members "}"

TEST(a_bad_job_names_its_field_and_the_cure) {
    static const struct {
        const char *json;
        enum error_code code;
        const char *field, *words;
    } rows[] = {
        {"", ERR_BAD_JSON, "", "empty"},
        {"effect=comic", ERR_BAD_JSON, "", "-F"},
        {"{'effect': 1}", ERR_BAD_JSON, "", "double quotes"},
        {"{\"effect\": \"com", ERR_BAD_JSON, "", "cut off"},
        {"{\"width\": 5", ERR_BAD_JSON, "", "cut off"},
        {"{} {}", ERR_BAD_JSON, "", "more text"},
        {"\xFF\xFE{", ERR_BAD_JSON, "", "UTF-8"},
        {COMIC("\"time\": 1,5"), ERR_BAD_JSON, "", "decimal comma"},
        {COMIC("\"time\": 1, "), ERR_BAD_JSON, "", "remove the comma"},
        {COMIC("// note\n\"time\": 1"), ERR_BAD_JSON, "", "no comments"},
        {COMIC("\"mesh\": \"C:\\models\""), ERR_BAD_JSON, "", "backslash"},
        {COMIC("\"mesh\": \"box\\u0000es\""), ERR_BAD_JSON, "", "u0000"},
        {"[]", ERR_BAD_VALUE, "", "object"},
        {"{}", ERR_BAD_VALUE, "effect", "give an effect"},
        {"{\"effect\": \"comics\"}", ERR_BAD_VALUE, "effect",
         "signature, comic, texture or halftone"},
        {COMIC("\"shader\": \"\""), ERR_BAD_VALUE, "effect", "beside shader"},
        {COMIC("\"widht\": 1"), ERR_UNKNOWN_KEY, "widht", "nearest is \"width\""},
        {COMIC("\"fov\": 9"), ERR_UNKNOWN_KEY, "fov", "\"camera.fov\""},
        {COMIC("\"dot_size\": 3"), ERR_UNKNOWN_KEY, "dot_size", "\"uniforms.dot_size\""},
        {COMIC("\"text\": \"Ada\""), ERR_UNKNOWN_KEY, "text", "\"textures.main.text\""},
        {COMIC("\"output\": {\"fps\": 9}"), ERR_UNKNOWN_KEY, "output.fps", "is \"fps\""},
        {COMIC("\"model\": \"a.glb\""), ERR_BAD_VALUE, "model", "is mesh"},
        {COMIC("\"textures\": []"), ERR_BAD_VALUE, "textures", "textures.main"},
        {COMIC("\"camera\": {\"target\": {\"x\": 1}}"), ERR_BAD_VALUE, "camera.target", "3 num"},
        {COMIC("\"background\": \"color(display-p3 0.25 0.25 0.25 / 0.5)\""), ERR_BAD_VALUE,
         "background", "#rrggbb"},
        {COMIC("\"camera\": {\"fob\": 1}"), ERR_UNKNOWN_KEY, "camera.fob", "\"fov\""},
        {COMIC("\"camera\": {\"fov\": 9, \"fov\": 8}"), ERR_BAD_VALUE, "camera.fov", "twice"},
        {COMIC("\"camera\": {\"fov\": 180}"), ERR_BAD_VALUE, "camera.fov", "1 to 179"},
        {COMIC("\"camera\": {\"position\": [1, 2]}"), ERR_BAD_VALUE, "camera.position", "3 num"},
        {COMIC("\"light\": {\"direction\": [0, 0, 0]}"), ERR_BAD_VALUE, "light.direction", "zero"},
        {COMIC("\"time\": 1e999"), ERR_BAD_VALUE, "time", "too large"},
        {COMIC("\"time\": \"nan\""), ERR_BAD_VALUE, "time", "a number"},
        {COMIC("\"time\": \"0,5\""), ERR_BAD_VALUE, "time", "decimal comma"},
        {COMIC("\"time\": {\"from\": 0}"), ERR_BAD_VALUE, "time.to", "missing"},
        {COMIC("\"time\": {\"from\": 0, \"to\": 1, \"ease\": \"in\"}"), ERR_BAD_VALUE, "time.ease",
         "in_sine"},
        {COMIC("\"time\": {\"keys\": []}"), ERR_BAD_VALUE, "time.keys", "at least one"},
        {COMIC("\"time\": {\"keys\": [{\"at\": 1, \"value\": 0}, {\"at\": 0, \"value\": 1}]}"),
         ERR_BAD_VALUE, "time.keys.1.at", "in order"},
        {COMIC("\"width\": 0"), ERR_BAD_VALUE, "width", "1 or more"},
        {COMIC("\"width\": 10.5"), ERR_BAD_VALUE, "width", "whole"},
        {COMIC("\"width\": 8193"), ERR_LIMIT, "width", "8192"},
        {COMIC("\"width\": 8000, \"height\": 8000"), ERR_LIMIT, "width", "34000000"},
        {COMIC("\"width\": 20, \"margin\": 10"), ERR_BAD_VALUE, "margin", "leaves nothing"},
        {COMIC("\"frames\": 3601"), ERR_LIMIT, "frames", "3600"},
        {COMIC("\"duration\": 1e9"), ERR_LIMIT, "duration", "3600"},
        {COMIC("\"duration\": 0.001"), ERR_BAD_VALUE, "duration", "less than a frame"},
        {COMIC("\"duration\": \"auto\""), ERR_BAD_VALUE, "duration", "handwriting"},
        {COMIC("\"duration\": 1, \"frames\": 2"), ERR_BAD_VALUE, "duration", "keep one"},
        {COMIC("\"frames\": 2, \"format\": \"png\""), ERR_BAD_VALUE, "format", "zip"},
        {COMIC("\"frames\": 2, \"range\": [1, 2]"), ERR_BAD_VALUE, "range", "0 to 1"},
        {COMIC("\"background\": \"3355cc\""), ERR_BAD_VALUE, "background", "#rrggbb"},
        {COMIC("\"background\": [255, 0, 0]"), ERR_BAD_VALUE, "background", "not to 255"},
        {COMIC("\"loop\": \"maybe\""), ERR_BAD_VALUE, "loop", "true or false"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct error err = check_json(rows[i].json, limits_defaults());
        ck_assert_msg(err.code == rows[i].code && strcmp(err.field, rows[i].field) == 0 &&
                          strstr(err.detail, rows[i].words),
                      "%s gave %d at \"%s\": %s", rows[i].json, err.code, err.field, err.detail);
    }
}

TEST(values_are_counted_outside_strings_only) {
    struct limits limits = limits_defaults();
    limits.json_values = 4;
    ck_assert_int_eq(check_json(COMIC("\"shader_path\": \"[,,\\\",,,{\""), limits).code, ERR_NONE);
    ck_assert_int_eq(check_json(COMIC("\"range\": [0, 0]"), limits).code, ERR_LIMIT);
}

/* `parts` are names and texts in turn. */
static bool read_form(const char *const *parts, struct request *request, struct job *job,
                      struct error *err) {
    static struct limits limits;
    limits = limits_defaults();
    for (; *parts; parts += 2)
        buffer_append_text(&request_add(request, parts[0], false, err)->data, parts[1]);
    return job_read(job, request, &limits, err) &&
           job_settle(job, (struct job_defaults){0}, &job->staging, &job->plan, err);
}

TEST(parts_lie_over_the_job_in_any_order_and_take_their_paths_type) {
    // clang-format off
    static const char *const parts[] = {
        "camera.fov", " 30\r\n",
        "camera", "{\"position\": [1, \"2\", 3], \"fov\": 60}",
        "job", "\xEF\xBB\xBF{\"effect\": \"comic\", \"width\": 5, \"time\": 9,\r\n\"loop\": \"True\"}",
        "width", "640",
        "antialias", "on",
        "duration", "0.5",
        "time.from", "1",
        "time.to", "2",
        "background", "#F008",
        "includes.lib/a.b.gdshaderinc", "1984",
        NULL};
    // clang-format on
    struct error err = {0};
    struct request request = {0};
    struct job job;
    expect_ok(read_form(parts, &request, &job, &err));
    const struct staging *staging = &job.staging;
    ck_assert(staging->width == 640 && staging->height == 640 && staging->sequence.loop);
    ck_assert(staging->antialias);
    ck_assert(job.plan.frame_count == 15 && job.plan.format == OUTPUT_ZIP);
    ck_assert(animated_number(&staging->camera.fov, 0) == 30);
    ck_assert(staging->camera.position.keys[0].value[1] == 2);
    ck_assert_double_eq_tol(sequence_time(&staging->sequence, 3), 1.2, 1e-12);
    ck_assert(staging->background.r == 1 && color_to_byte(staging->background.a) == 0x88);
    const char *text = NULL;
    struct field includes = field_member(job.root, "includes");
    expect_ok(field_text(field_member(includes, "lib/a.b.gdshaderinc"), &text, &err));
    ck_assert_str_eq(text, "1984");
    job_release(&job);
    request_release(&request);
}

TEST(a_part_given_twice_is_refused) {
    static const char *const parts[] = {"effect", "comic", "width", "1", "width", "2", NULL};
    struct error err = {0};
    struct request request = {0};
    struct job job;
    expect_error(read_form(parts, &request, &job, &err), ERR_BAD_VALUE, "width is given twice");
    job_release(&job);
    request_release(&request);
}

TEST(text_that_is_not_utf8_still_makes_valid_json) {
    struct error err = {0};
    struct buffer out = {0};
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "a", "\xC3\xA9\"\xC3");
    expect_ok(json_finish(object, &out, &err));
    ck_assert_str_eq(buffer_text(&out), "{\"a\":\"\xC3\xA9\\\"\xEF\xBF\xBD\"}\n");
    buffer_release(&out);
}

TEST(a_stray_byte_is_found_wherever_it_is) {
    uint8_t text[200];
    for (size_t at = 0; at + 1 < sizeof text; at++) {
        memset(text, 'a', sizeof text);
        text[at] = at % 2 ? 0xE9 : 0;
        ck_assert_uint_eq(utf8_valid_length((struct bytes){text, sizeof text}), at);
        text[at] = 0xC3;
        text[at + 1] = 0xA9;
        ck_assert_uint_eq(utf8_valid_length((struct bytes){text, sizeof text}), sizeof text);
    }
}
