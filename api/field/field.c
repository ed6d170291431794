#include "api/field/field.h"

#include "api/field/document.h"
#include "api/field/json.h"
#include "api/field/utf8.h"
#include "renderer/base/magic.h"
#include "renderer/base/nearest.h"
#include "renderer/godot/resource_text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { QUOTED_BYTES = 40 };

void field_error(struct field field, struct error *err, enum error_code code, const char *format,
                 ...) {
    char words[sizeof err->detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    error_set(err, code, "%s %s", field.path[0] ? field.path : "the job", words);
    error_locate(err, field.path);
}

void field_mismatch(struct field field, const char *wanted, struct error *err) {
    const cJSON *value = field.value;
    if (cJSON_IsNumber(value)) {
        field_error(field, err, ERR_BAD_VALUE, "is %.10g; give %s", value->valuedouble, wanted);
    } else if (cJSON_IsArray(value)) {
        field_error(field, err, ERR_BAD_VALUE, "is an array of %d; give %s",
                    cJSON_GetArraySize(value), wanted);
    } else if (field_is_text(field) && !field_is_upload(field)) {
        const char *text = value->valuestring;
        field_error(field, err, ERR_BAD_VALUE, "is \"%.*s%s\"; give %s", QUOTED_BYTES, text,
                    strlen(text) > QUOTED_BYTES ? "..." : "", wanted);
    } else {
        const char *found = cJSON_IsObject(value)    ? "an object"
                            : cJSON_IsTrue(value)    ? "true"
                            : cJSON_IsFalse(value)   ? "false"
                            : field_is_upload(field) ? "a file"
                                                     : "missing";
        field_error(field, err, ERR_BAD_VALUE, "is %s; give %s", found, wanted);
    }
}

bool field_is_text(struct field field) {
    return cJSON_IsString(field.value) || document_is_part(field.value);
}

bool field_is_upload(struct field field) {
    return document_is_upload(field.value);
}

struct bytes field_word(struct field field) {
    if (!field_is_text(field))
        return (struct bytes){(const uint8_t *)"", 0};
    struct bytes text = magic_text(document_bytes(field.value));
    while (text.size && isspace(text.data[text.size - 1]))
        text.size--;
    return text;
}

bool field_is_word(struct field field, const char *word) {
    return bytes_are_word(field_word(field), word);
}

bool field_expand(struct field field, struct error *err) {
    struct bytes text = field_word(field);
    if ((!bytes_start_with(text, "[") && !bytes_start_with(text, "{")) ||
        resource_text_detect(text))
        return true;
    cJSON *parsed = json_parse(document_bytes(field.value), &field.document->values_left, err);
    if (!parsed)
        return field_fail(field, err, err->code == ERR_LIMIT ? ERR_LIMIT : ERR_BAD_VALUE,
                          "cannot be read: %s", err->detail);
    /* Swapping contents keeps the node's place in the tree, and every field that points at it. */
    cJSON old = *field.value;
    field.value->type = parsed->type;
    field.value->child = parsed->child;
    field.value->valuestring = NULL;
    parsed->type = old.type;
    parsed->child = NULL;
    parsed->valuestring = old.valuestring;
    cJSON_Delete(parsed);
    return true;
}

struct field field_child(struct field parent, cJSON *child, int index) {
    char number[16];
    snprintf(number, sizeof number, "%d", index);
    struct field named = {.document = parent.document};
    memcpy(named.path, parent.path, sizeof named.path);
    named = field_member(named, child && child->string ? child->string : number);
    named.value = child;
    return named;
}

struct field field_member(struct field object, const char *key) {
    struct field member = object;
    member.value =
        cJSON_IsObject(object.value) ? cJSON_GetObjectItemCaseSensitive(object.value, key) : NULL;
    size_t used = strlen(member.path);
    snprintf(member.path + used, sizeof member.path - used, "%s%s", used ? "." : "", key);
    return member;
}

void field_unknown(struct field field, const char *kind, const char *const *names,
                   struct error *err) {
    struct nearest nearest = {.typed = field.value->string};
    struct buffer list = {0};
    for (size_t i = 0; names[i]; i++) {
        nearest_offer(&nearest, names[i]);
        buffer_printf(&list, "%s%s", i ? ", " : "", names[i]);
    }
    if (nearest.name)
        field_error(field, err, ERR_UNKNOWN_KEY, "is not a known %s; the nearest is \"%s\" (of %s)",
                    kind, nearest.name, buffer_text(&list));
    else
        field_error(field, err, ERR_UNKNOWN_KEY, "is not a known %s; there are none", kind);
    buffer_release(&list);
}

bool field_keys_have(const char *const *keys, const char *key) {
    while (keys && *keys && strcmp(*keys, key) != 0)
        keys++;
    return keys && *keys;
}

bool field_object(struct field field, const char *const *keys, struct error *err) {
    if (!field_present(field))
        return true;
    if (!field_expand(field, err))
        return false;
    if (!cJSON_IsObject(field.value))
        return field_refuse(field, "an object", err);
    for (cJSON *member = keys ? field.value->child : NULL; member; member = member->next) {
        if (!field_keys_have(keys, member->string)) {
            field_unknown(field_child(field, member, 0), "key", keys, err);
            return false;
        }
    }
    return true;
}

bool field_array(struct field field, struct error *err) {
    if (!field_present(field))
        return true;
    return field_expand(field, err) &&
           (cJSON_IsArray(field.value) || field_refuse(field, "an array, in [brackets]", err));
}

/* Decimal only: strtod() alone would also take "nan" and "0x10". */
static bool number_of(struct field field, double *number) {
    if (cJSON_IsNumber(field.value)) {
        *number = field.value->valuedouble;
        return isfinite(*number);
    }
    struct bytes word = field_word(field);
    const char *text = (const char *)word.data;
    char *end = NULL;
    *number = strtod(text, &end);
    return word.size && end == text + word.size && strspn(text, "0123456789+-.eE") == word.size &&
           isfinite(*number);
}

static bool has_decimal_comma(struct field field) {
    struct bytes word = field_word(field);
    const char *text = (const char *)word.data, *comma = strchr(text, ',');
    return comma && comma == strrchr(text, ',') && strspn(text, "0123456789+-,") == word.size;
}

static bool read_number(struct field field, double least, double most, bool whole, double *out,
                        struct error *err) {
    double number = 0;
    bool is_number = number_of(field, &number);
    if (is_number && number >= least && number <= most && (!whole || number == floor(number))) {
        *out = number;
        return true;
    }
    char wanted[96];
    const char *kind = whole ? "a whole number" : "a number";
    if (has_decimal_comma(field))
        snprintf(wanted, sizeof wanted, "%s with no decimal comma or thousands mark, as in %s",
                 kind, whole ? "1500" : "0.5");
    else if (!is_number && least <= -FIELD_HUGE)
        snprintf(wanted, sizeof wanted, "%s", kind);
    else if (most >= INT32_MAX && number <= most)
        snprintf(wanted, sizeof wanted, "%s, %.10g or more", kind, least);
    else
        snprintf(wanted, sizeof wanted, "%s from %.10g to %.10g", kind, least, most);
    return field_refuse(field, wanted, err);
}

bool field_number(struct field field, double least, double most, double *out, struct error *err) {
    return !field_present(field) || read_number(field, least, most, false, out, err);
}

bool field_whole(struct field field, double least, double most, double *out, struct error *err) {
    return !field_present(field) || read_number(field, least, most, true, out, err);
}

bool field_int(struct field field, int least, int most, int *out, struct error *err) {
    double number = *out;
    bool ok = field_whole(field, least, most, &number, err);
    *out = (int)number;
    return ok;
}

bool field_bool(struct field field, bool *out, struct error *err) {
    double number = -1;
    if (!field_present(field))
        return true;
    if (cJSON_IsBool(field.value))
        *out = cJSON_IsTrue(field.value);
    else if (field_is_word(field, "true") || field_is_word(field, "on")) /* as a checkbox sends */
        *out = true;
    else if (field_is_word(field, "false") || field_is_word(field, "off"))
        *out = false;
    else if (number_of(field, &number) && (number == 0 || number == 1))
        *out = number == 1;
    else
        return field_refuse(field, "true or false", err);
    return true;
}

bool field_numbers(struct field field, int count, double *out, struct error *err) {
    if (!field_present(field))
        return true;
    if (!field_expand(field, err))
        return false;
    if (!cJSON_IsArray(field.value) || cJSON_GetArraySize(field.value) != count) {
        char wanted[96];
        snprintf(wanted, sizeof wanted, "%d numbers in [brackets], with points for decimals",
                 count);
        return field_refuse(field, wanted, err);
    }
    int index = 0;
    for (cJSON *item = field.value->child; item; item = item->next, index++)
        if (!read_number(field_child(field, item, index), -FIELD_HUGE, FIELD_HUGE, false,
                         &out[index], err))
            return false;
    return true;
}

bool field_choice(struct field field, const char *const *names, int *out, struct error *err) {
    if (!field_present(field))
        return true;
    for (int i = 0; names[i]; i++) {
        if (field_is_word(field, names[i])) {
            *out = i;
            return true;
        }
    }
    struct buffer wanted = {0};
    for (int i = 0; names[i]; i++)
        buffer_printf(&wanted, "%s%s", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    field_mismatch(field, buffer_text(&wanted), err);
    buffer_release(&wanted);
    return false;
}

bool field_bytes(struct field field, struct bytes *out, struct error *err) {
    if (!field_present(field))
        return true;
    if (field_present(field_member(field, "file")))
        return field_fail(field, err, ERR_BAD_VALUE,
                          "names a file, and only `inkshade render` opens those; send its content, "
                          "as with curl -F %s=@FILE",
                          field.path);
    if (!field_is_text(field))
        return field_refuse(field, "a string", err);
    *out = document_bytes(field.value);
    return true;
}

bool field_text(struct field field, const char **out, struct error *err) {
    struct bytes text = {0};
    if (!field_bytes(field, &text, err))
        return false;
    if (utf8_valid_length(text) < text.size)
        return field_fail(field, err, ERR_BAD_VALUE, "is not UTF-8 at byte %zu; send it as UTF-8",
                          utf8_valid_length(text));
    if (text.data)
        *out = (const char *)bytes_skip_bom(text).data;
    return true;
}
