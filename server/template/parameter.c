#include "server/template/parameter.h"

#include "api/field/document.h"
#include "api/field/utf8.h"

#include <string.h>

enum { USUAL_LENGTH = 200, MOST_LENGTH = 2000, WORD_LENGTH = 31, MOST_CHOICES = 256 };

#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"

/* The keys at the two ends of a path, with places in lists left out. */
struct path_keys {
    const char *first, *last, *parent, *grandparent;
};

static struct path_keys split_path(char *path) {
    struct path_keys keys = {NULL, "", "", ""};
    for (const char *key; (key = strsep(&path, "."));)
        if (key[strspn(key, "0123456789")])
            keys = (struct path_keys){keys.first ? keys.first : key, key, keys.last, keys.parent};
    return keys;
}

static bool leads_to_text(struct path_keys keys) {
    return !strcmp(keys.last, "text") && strcmp(keys.first, "set") != 0 &&
           (!strcmp(keys.grandparent, "textures") ||
            (!strcmp(keys.parent, "background") && !keys.grandparent[0]));
}

static bool leads_to_file(struct path_keys keys) {
    static const char *const file_keys[] = {
        "background", "environment", "font",   "image",   "layers", "material", "mesh",
        "scan",       "scene",       "shader", "strokes", "svg",    "textures", NULL};
    return !strcmp(keys.first, "files") || !strcmp(keys.first, "includes") ||
           !strcmp(keys.parent, "textures") ||
           (field_keys_have(file_keys, keys.last) && strcmp(keys.parent, "uniforms") != 0);
}

static bool read_choices(struct parameter *parameter, struct field list, struct error *err) {
    struct arena *arena = &list.document->arena;
    if (!field_present(list))
        return true;
    if (!field_array(list, err))
        return false;
    int count = cJSON_GetArraySize(list.value), index = 0;
    if (count < 1 || count > MOST_CHOICES)
        return field_fail(list, err, ERR_BAD_VALUE, "has %d values; give from 1 to %d", count,
                          MOST_CHOICES);
    parameter->choices = (const char **)arena_alloc(arena, (size_t)count + 1, sizeof(char *));
    for (cJSON *item = list.value->child; parameter->choices && item; item = item->next) {
        if (!cJSON_IsString(item) && !cJSON_IsNumber(item) && !cJSON_IsBool(item))
            return field_refuse(field_child(list, item, index), "text, a number, true or false",
                                err);
        const char *text = cJSON_IsString(item)   ? item->valuestring
                           : cJSON_IsNumber(item) ? arena_printf(arena, "%.15g", item->valuedouble)
                           : cJSON_IsTrue(item)   ? "true"
                                                  : "false";
        if (!text)
            return fail_memory(err);
        parameter->choices[index++] = text;
    }
    return parameter->choices || fail_memory(err);
}

static bool choose_kind(struct parameter *parameter, struct field field, struct error *err) {
    static const char *const set_by_url[] = {"job", "format", "range", NULL};
    struct field path = field_member(field, "path");
    char *copy =
        arena_printf(&field.document->arena, "%s", document_path_in_layer(parameter->path));
    if (!copy)
        return fail_memory(err);
    struct path_keys keys = split_path(copy);
    if (!keys.first || field_keys_have(set_by_url, keys.first))
        return field_refuse(
            path, "a path into the job, as in textures.main.text, other than format and range",
            err);
    if (!parameter->choices && leads_to_file(keys))
        return field_fail(path, err, ERR_BAD_VALUE,
                          "is \"%.80s\", which takes a file, and no URL may name one; give choices",
                          parameter->path);
    bool has_bounds = parameter->min > -FIELD_HUGE || parameter->max < FIELD_HUGE;
    parameter->kind = parameter->choices    ? PARAMETER_CHOICE
                      : has_bounds          ? PARAMETER_NUMBER
                      : leads_to_text(keys) ? PARAMETER_TEXT
                                            : PARAMETER_WORD;
    return true;
}

bool parameter_read(struct parameter *parameter, struct field field, struct error *err) {
    static const char *const keys[] = {"path", "max_length", "min", "max", "choices", NULL};
    const char *name = field.value->string;
    *parameter = (struct parameter){name, "", .max_length = USUAL_LENGTH, -FIELD_HUGE, FIELD_HUGE};
    if (!name[0] || name[strspn(name, NAME_LETTERS)] || !strcmp(name, "sig") ||
        !strcmp(name, "expires"))
        return field_fail(
            field, err, ERR_BAD_VALUE,
            "needs another name: of letters, digits, _ and -, and not sig or expires");
    return field_object(field, keys, err) &&
           field_text(field_member(field, "path"), &parameter->path, err) &&
           field_int(field_member(field, "max_length"), 1, MOST_LENGTH, &parameter->max_length,
                     err) &&
           field_number(field_member(field, "min"), -FIELD_HUGE, FIELD_HUGE, &parameter->min,
                        err) &&
           field_number(field_member(field, "max"), parameter->min, FIELD_HUGE, &parameter->max,
                        err) &&
           read_choices(parameter, field_member(field, "choices"), err) &&
           choose_kind(parameter, field, err);
}

static bool check_length(struct field field, struct bytes value, int most, struct error *err) {
    int length = 0;
    if (utf8_valid_length(value) < value.size)
        return field_fail(field, err, ERR_BAD_VALUE,
                          "is not UTF-8; escape its UTF-8 bytes as %%XX");
    for (size_t i = 0; i < value.size; i++)
        length += (value.data[i] & 0xC0) != 0x80;
    return length <= most || field_fail(field, err, ERR_BAD_VALUE,
                                        "has %d characters; this template allows %d", length, most);
}

bool parameter_set(struct parameter *parameter, struct bytes value, struct error *err) {
    const char *text = (const char *)value.data;
    cJSON node = {.type = cJSON_String, .valuestring = (char *)text};
    struct field field = field_member((struct field){0}, parameter->name);
    field.value = &node;
    if (parameter->value)
        return field_fail(field, err, ERR_BAD_VALUE, "is given twice; keep one");
    if (!check_length(field, value, parameter->max_length, err))
        return false;
    parameter->value = text;
    int index = 0;
    switch (parameter->kind) {
    case PARAMETER_CHOICE:
        if (field_keys_have(parameter->choices, text))
            return true;
        if (!field_choice(field, parameter->choices, &index, err))
            return false;
        parameter->value = parameter->choices[index];
        return true;
    case PARAMETER_NUMBER:
        return field_number(field, parameter->min, parameter->max, &(double){0}, err);
    case PARAMETER_WORD:
        return (value.size <= WORD_LENGTH && !text[strspn(text, NAME_LETTERS "#%()+,. ")]) ||
               field_refuse(field, "a number, a colour or a short word", err);
    default:
        return true;
    }
}

const char *parameter_sample(const struct parameter *parameter, struct arena *arena) {
    if (parameter->kind == PARAMETER_CHOICE)
        return parameter->choices[0];
    if (parameter->kind == PARAMETER_NUMBER)
        return arena_printf(arena, "%.15g",
                            parameter->min > -FIELD_HUGE ? parameter->min : parameter->max);
    return "1";
}
