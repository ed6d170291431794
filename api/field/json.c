#include "api/field/json.h"

#include "api/field/utf8.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* cJSON finds keys by walking a list, so a bound on them is a bound on time. */
enum { MAX_DEPTH = 64, MAX_KEYS = 4096 };

static bool syntax_error(struct bytes text, size_t at, const char *cause, struct error *err) {
    int line = 1, column = 1;
    for (size_t i = 0; i < at && i < text.size; i++) {
        line += text.data[i] == '\n';
        column = text.data[i] == '\n' ? 1 : column + ((text.data[i] & 0xC0) != 0x80);
    }
    error_set(err, ERR_BAD_JSON, "not JSON at line %d, column %d: %s", line, column, cause);
    err->line = line;
    err->column = column;
    return false;
}

static bool check_escape(struct bytes text, size_t at, struct error *err) {
    const char *escape = (const char *)text.data + at + 1;
    size_t left = text.size - at - 1;
    if (left && strchr("\"\\/bfnrt", *escape))
        return true;
    bool is_unicode = left >= 5 && *escape == 'u';
    for (int i = 1; is_unicode && i < 5; i++)
        is_unicode = isxdigit((unsigned char)escape[i]);
    if (!is_unicode)
        return syntax_error(text, at, "not an escape; write a backslash as \\\\", err);
    return memcmp(escape, "u0000", 5) != 0 ||
           syntax_error(text, at, "text cannot hold \\u0000; send a file as base64", err);
}

/* Moves `*at` from a string's opening quote to its closing one. */
static bool skip_string(struct bytes text, size_t *at, struct error *err) {
    const uint8_t *next = text.data + *at + 1, *end = text.data + text.size, *quote = NULL;
    for (;;) {
        if (!quote || quote < next)
            quote = next < end ? memchr(next, '"', (size_t)(end - next)) : NULL;
        if (!quote)
            return syntax_error(text, *at, "this string never ends; is the text cut off?", err);
        const uint8_t *backslash = memchr(next, '\\', (size_t)(quote - next));
        if (!backslash)
            break;
        if (!check_escape(text, (size_t)(backslash - text.data), err))
            return false;
        next = backslash + 2;
    }
    *at = (size_t)(quote - text.data);
    return true;
}

/* A value costs cJSON 40 times its text, so values are counted before any is built. */
static bool survey(struct bytes text, int64_t *values_left, struct error *err) {
    size_t valid = utf8_valid_length(text);
    if (valid < text.size)
        return syntax_error(text, valid,
                            "the text is not UTF-8; save a job as UTF-8 (not UTF-16 or ANSI), and "
                            "send other files as form parts",
                            err);
    int64_t values = 1;
    int depth = 0;
    for (size_t at = 0; at < text.size; at++) {
        uint8_t c = text.data[at];
        if (c == '"' && !skip_string(text, &at, err))
            return false;
        bool opens = c == '[' || c == '{';
        depth += opens - (depth > 0 && (c == ']' || c == '}'));
        values += opens || c == ',';
        if (depth > MAX_DEPTH)
            return fail(err, ERR_LIMIT, "the JSON is nested more than %d deep", MAX_DEPTH);
        if (values > *values_left)
            return fail(err, ERR_LIMIT, "the job has more JSON values than this server's %lld",
                        (long long)*values_left);
    }
    *values_left -= values;
    return true;
}

static size_t skip_space(struct bytes text, size_t at) {
    while (at < text.size && isspace(text.data[at]))
        at++;
    return at;
}

/* cJSON stops at a fault or a byte after it, and does not say what it was. */
static const char *likely_cause(struct bytes text, size_t at) {
    size_t start = skip_space(text, 0);
    if (start == text.size)
        return "it is empty";
    for (size_t i = at > start ? at - 1 : at; i <= at && i < text.size; i++) {
        uint8_t c = text.data[i];
        size_t before = i;
        while (before > start && isspace(text.data[before - 1]))
            before--;
        bool after_comma = before > start && text.data[before - 1] == ',';
        if (after_comma && isdigit(c) && before == i && i > 1 && isdigit(text.data[i - 2]))
            return "a decimal comma; write numbers with a point, as in 0.5";
        if (after_comma && (c == '}' || c == ']'))
            return "remove the comma before this bracket";
        if (c == '\'' || c == 0xE2)
            return "keys and strings need plain double quotes";
        if (c == '/' || c == '#')
            return "JSON has no comments, and text needs double quotes";
    }
    if (at == start)
        return "send a JSON object, or a form (curl's -F) for name=value pairs and files";
    return at + 1 >= text.size ? "it ends too soon; is it cut off, or a bracket missing?"
                               : "look for a missing comma, colon, quote or bracket";
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool check_own_keys(const cJSON *object, const char *path, const char **keys,
                           struct error *err) {
    size_t count = 0;
    for (const cJSON *member = object->child; member; member = member->next) {
        if (count == MAX_KEYS)
            return fail(err, ERR_LIMIT, "an object may have at most %d keys", MAX_KEYS);
        keys[count++] = member->string;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(keys[i - 1], keys[i]) != 0)
            continue;
        error_set(err, ERR_BAD_VALUE, "duplicate key: \"%.80s\" is given twice; keep one", keys[i]);
        snprintf(err->field, sizeof err->field, "%.90s%.64s", path, keys[i]);
        return false;
    }
    return true;
}

static bool check_tree(const cJSON *value, const char *path, const char **keys, struct error *err) {
    if (cJSON_IsObject(value) && !check_own_keys(value, path, keys, err))
        return false;
    for (const cJSON *child = value->child; child; child = child->next) {
        if (cJSON_IsNumber(child) && !isfinite(child->valuedouble)) {
            error_set(err, ERR_BAD_VALUE, "a number is too large to hold; keep it under 1e38");
            snprintf(err->field, sizeof err->field, "%.90s%.64s", path,
                     child->string ? child->string : "");
            return false;
        }
        if (!child->child)
            continue;
        char inner[sizeof err->field];
        if (child->string)
            snprintf(inner, sizeof inner, "%.90s%.64s.", path, child->string);
        if (!check_tree(child, child->string ? inner : path, keys, err))
            return false;
    }
    return true;
}

cJSON *json_parse(struct bytes text, int64_t *values_left, struct error *err) {
    text = text.size ? bytes_skip_bom(text) : (struct bytes){(const uint8_t *)"", 0};
    if (!survey(text, values_left, err))
        return NULL;
    const char *start = (const char *)text.data, *end = start;
    cJSON *value = cJSON_ParseWithLengthOpts(start, text.size, &end, false);
    size_t at = (size_t)(end - start);
    const char *keys[MAX_KEYS];
    if (!value)
        syntax_error(text, at, likely_cause(text, at), err);
    else if (skip_space(text, at) < text.size)
        syntax_error(text, skip_space(text, at), "more text follows the end of the value", err);
    else if (check_tree(value, "", keys, err))
        return value;
    cJSON_Delete(value);
    return NULL;
}

void json_add_text(cJSON *object, const char *key, const char *text) {
    struct buffer clean = {0};
    struct bytes rest = {(const uint8_t *)text, strlen(text)}, part = {0};
    while (bytes_split(&rest, utf8_valid_length(rest), &part) &&
           buffer_append(&clean, part.data, part.size) && bytes_split(&rest, 1, &part))
        buffer_append_text(&clean, "\xEF\xBF\xBD");
    cJSON *string = cJSON_CreateString(buffer_text(&clean));
    if (!(key ? cJSON_AddItemToObject(object, key, string) : cJSON_AddItemToArray(object, string)))
        cJSON_Delete(string);
    buffer_release(&clean);
}

bool json_finish(cJSON *value, struct buffer *out, struct error *err) {
    char *text = cJSON_PrintUnformatted(value);
    bool ok = text && buffer_append_text(out, text) && buffer_append_text(out, "\n");
    cJSON_free(text);
    cJSON_Delete(value);
    return ok || fail_memory(err);
}
