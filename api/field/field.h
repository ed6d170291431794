/* Typed reading of a job's values, with errors that name the field.
 *
 * A value may be JSON or a form part, and text stands for whatever type is asked of it: "3" is a
 * number, "[1,2]" an array. Every reader leaves its output alone and succeeds when the field is
 * absent or null, so set the default first. What they give lives as long as the document. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/color.h"
#include "renderer/base/error.h"
#include "renderer/files/file.h"

#include <cjson/cJSON.h>

/* The largest size of a number: what a float can hold. */
#define FIELD_HUGE 3e38

#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="

struct field {
    cJSON *value; /* NULL when absent */
    struct document *document;
    char path[128];
};

static inline bool field_present(struct field field) {
    return field.value && !cJSON_IsNull(field.value);
}

/* Whether it is a JSON string or a form part, and not yet opened as anything else. */
bool field_is_text(struct field field);

/* Whether it is a form part that came as a file. */
bool field_is_upload(struct field field);

/* Its text without the space around it; empty if it is not text. */
struct bytes field_word(struct field field);

/* Whether it is this word, in any case. */
bool field_is_word(struct field field, const char *word);

/* Turns text that starts with [ or { into the JSON that it holds, in place. Leaves all else,
 * and so a Godot resource, which starts with [ too. */
bool field_expand(struct field field, struct error *err);

/* `keys` ends in NULL, or is NULL for none. */
bool field_keys_have(const char *const *keys, const char *key);

/* Requires an object. `keys`, ended by NULL, are those that it may have; NULL allows any. */
bool field_object(struct field field, const char *const *keys, struct error *err);
bool field_array(struct field field, struct error *err);

struct field field_member(struct field object, const char *key);

/* For a child met in cJSON_ArrayForEach; `index` names it in an array. */
struct field field_child(struct field parent, cJSON *child, int index);

bool field_number(struct field field, double least, double most, double *out, struct error *err);
bool field_whole(struct field field, double least, double most, double *out, struct error *err);
bool field_int(struct field field, int least, int most, int *out, struct error *err);
bool field_bool(struct field field, bool *out, struct error *err);
bool field_color(struct field field, struct color *out, struct error *err);

/* A colour whose channels may lie outside 0 to 1. */
bool field_bright_color(struct field field, struct color *out, struct error *err);

/* An array of exactly `count` numbers. */
bool field_numbers(struct field field, int count, double *out, struct error *err);

/* One of `names`, which end in NULL; gives its index. */
bool field_choice(struct field field, const char *const *names, int *out, struct error *err);

/* Valid UTF-8 with no BOM. */
bool field_text(struct field field, const char **out, struct error *err);

/* The bytes of a string or a form part, then a NUL. */
bool field_bytes(struct field field, struct bytes *out, struct error *err);

/* The bytes that its text stands for, as a data: URI or as bare base64. */
bool field_decode(struct field field, struct bytes *out, struct error *err);

/* Whether it is text that names a file: res://PATH or uid://ID. */
bool field_is_name(struct field field);

/* The file that such a field names. Only for a document that has its files. */
bool field_find(struct field field, const struct file **out, struct error *err);

/* Turns a name into an upload of its file, in place, for readers of JSON. Leaves all else. */
bool field_fetch(struct field field, struct error *err);

/* Text whose own format says how it is encoded (XML, source code), or a name: the bytes, then a
 * NUL. While the job is only checked, a name counts as absent. */
bool field_source(struct field field, struct bytes *out, struct error *err);

/* A data: URI, bare base64, a form part, a name, or a Godot resource's own text. */
bool field_file(struct field field, struct bytes *out, struct error *err);

/* Where a field may be a word or a file: whether it is meant as a file, rightly or not. */
bool field_holds_file(struct field field);

/* Sets an error whose detail starts with the field's path: "is 0; give 1 or more". */
void field_error(struct field field, struct error *err, enum error_code code, const char *format,
                 ...) PRINTF_LIKE(4);
#define field_fail(...) (field_error(__VA_ARGS__), error_result())

/* Says what the field is, and what is `wanted`: "a string". */
void field_mismatch(struct field field, const char *wanted, struct error *err);
#define field_refuse(...) (field_mismatch(__VA_ARGS__), error_result())

/* Says that a member's key is no known `kind` ("uniform"), and which of `names` is nearest. */
void field_unknown(struct field field, const char *kind, const char *const *names,
                   struct error *err);

/* For `decode(...) || field_blame(field, err)`: lays a renderer's error at this field. */
static inline bool field_blame(struct field field, struct error *err) {
    error_locate(err, field.path);
    return false;
}
