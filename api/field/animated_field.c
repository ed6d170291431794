#include "api/field/animated_field.h"

#include "renderer/scene/ease.h"

/* A short array stands for a long one, so keys could hold far more than the job's own values. */
enum { MAX_NUMBERS = 1 << 20 };

bool value_number(struct field field, const struct value_type *type, double *out,
                  struct error *err) {
    return field_number(field, type->least, type->most, out, err);
}

static bool require(struct field member, const char *wanted, struct error *err) {
    return field_present(member) || field_refuse(member, wanted, err);
}

static bool read_key(struct field object, const char *value_key, const struct value_type *type,
                     struct keyframe *key, struct error *err) {
    struct field value = field_member(object, value_key);
    return require(value, "the value there", err) && type->read(value, type, key->value, err) &&
           field_choice(field_member(object, "ease"), ease_names, &key->ease, err);
}

static bool read_keys(struct field keys, const struct value_type *type, struct arena *arena,
                      struct animated *out, struct error *err) {
    static const char *const members[] = {"at", "value", "ease", NULL};
    if (!field_array(keys, err))
        return false;
    int count = cJSON_GetArraySize(keys.value), index = 0;
    if (count == 0)
        return field_refuse(keys, "at least one key, as in [{\"at\": 0, \"value\": 1}]", err);
    if (count > MAX_NUMBERS / type->size)
        return field_fail(keys, err, ERR_LIMIT, "has %d keys; this value may have %d", count,
                          MAX_NUMBERS / type->size);
    if (!animated_create(out, type->size, count, arena))
        return fail_memory(err);
    for (cJSON *item = keys.value->child; item; item = item->next, index++) {
        struct field object = field_child(keys, item, index);
        struct keyframe *key = &out->keys[index];
        if (!field_object(object, members, err))
            return false;
        struct field at = field_member(object, "at");
        if (!require(at, "where the key stands, from 0 to 1", err) ||
            !field_number(at, 0, 1, &key->at, err) || !read_key(object, "value", type, key, err))
            return false;
        if (index > 0 && key->at < key[-1].at)
            return field_fail(at, err, ERR_BAD_VALUE,
                              "is %g, after a key at %g; put the keys in order", key->at,
                              key[-1].at);
    }
    return true;
}

bool animated_field_read(struct field field, const struct value_type *type, const double *fallback,
                         struct arena *arena, struct animated *out, struct error *err) {
    static const char *const members[] = {"from", "to", "ease", "keys", NULL};
    if (!field_expand(field, err))
        return false;
    if (!field_present(field))
        return animated_constant(out, type->size, fallback, arena) || fail_memory(err);
    /* {"x": ...} and {"r": ...} are attempts at a constant, which its own reader answers best. */
    if (!cJSON_IsObject(field.value) || field_present(field_member(field, "x")) ||
        field_present(field_member(field, "r")))
        return (animated_constant(out, type->size, NULL, arena) || fail_memory(err)) &&
               type->read(field, type, out->keys[0].value, err);
    if (!field_object(field, members, err))
        return false;
    struct field keys = field_member(field, "keys");
    if (!field_present(keys))
        return (animated_create(out, type->size, 2, arena) || fail_memory(err)) &&
               read_key(field, "from", type, &out->keys[0], err) &&
               read_key(field, "to", type, &out->keys[1], err);
    if (cJSON_GetArraySize(field.value) > 1)
        return field_fail(field, err, ERR_BAD_VALUE,
                          "has keys beside from, to or ease; give keys alone, each with its ease");
    return read_keys(keys, type, arena, out, err);
}
