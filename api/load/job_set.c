#include "api/load/job_set.h"

#include "api/field/animated_field.h"
#include "renderer/base/nearest.h"
#include "renderer/base/wildcard.h"

#include <string.h>

static bool refuse_node(struct field member, struct scene_node *root, const char *path,
                        struct error *err) {
    const char *slash = strrchr(path, '/');
    struct nearest nearest = {.typed = slash ? slash + 1 : path};
    for (struct scene_node *node = root; node; node = node_next(node, root))
        nearest_offer(&nearest, node->name);
    return field_fail(member, err, ERR_UNKNOWN_KEY,
                      "names no node; the nearest name is \"%.80s\", and a path starts below the "
                      "root, which is \".\" (inspect lists them)",
                      nearest.name);
}

static bool open_member(struct field member, struct scene_node *root, struct motion *motion,
                        struct node_channel_part *part, struct error *err) {
    const char *key = member.value->string, *colon = strchr(key, ':');
    if (!colon)
        return field_fail(member, err, ERR_UNKNOWN_KEY,
                          "names no property; write it as \"Path/To/Node:property\"");
    const char *path = arena_copy(&motion->channels.assets->arena, key, (size_t)(colon - key));
    if (!path)
        return fail_memory(err);
    struct scene_node *node = node_find(root, path);
    if (!node)
        return refuse_node(member, root, path, err);
    return node_channel_open(&motion->channels, node, colon + 1, false, part, err) &&
           (part->channel || field_fail(member, err, ERR_UNKNOWN_KEY,
                                        "leads through a resource that the node does not have"));
}

/* The value whose kind a moving one has. */
static struct field first_value(struct field member) {
    struct field keys = field_member(member, "keys");
    if (cJSON_IsArray(keys.value) && keys.value->child)
        return field_member(field_child(keys, keys.value->child, 0), "value");
    return cJSON_IsObject(member.value) ? field_member(member, "from") : member;
}

static bool shape_of_array(struct field value, const struct variant *base, bool is_color,
                           struct variant *shape, struct error *err) {
    static const char *const types[CHANNEL_MOST_NUMBERS + 1] = {
        [2] = "Vector2", [3] = "Vector3",      [4] = "Vector4",    [6] = "Transform2D",
        [9] = "Basis",   [12] = "Transform3D", [16] = "Projection"};
    size_t count = (size_t)cJSON_GetArraySize(value.value);
    if (count > CHANNEL_MOST_NUMBERS || !count)
        return field_refuse(value, "from 1 to 16 numbers", err);
    *shape = (struct variant){VARIANT_NUMBERS, types[count] ? types[count] : "PackedFloat32Array",
                              count};
    if (is_color && (count == 3 || count == 4))
        *shape = (struct variant){VARIANT_NUMBERS, "Color", 4};
    else if (variant_is(base, VARIANT_NUMBERS) && base->count == count)
        shape->type = base->type;
    return true;
}

static bool is_named(const char *property, const char *const *patterns) {
    while (*patterns && !wildcard_matches(*patterns, property))
        patterns++;
    return *patterns;
}

static const char *property_of(struct field member) {
    return strrchr(member.value->string, ':') + 1;
}

/* JSON does not say which of Godot's types is meant; the file's own value and the name help. */
static bool find_shape(struct field member, const struct variant *base, struct variant *shape,
                       struct error *err) {
    static const char *const foreign_colors[] = {"*color*", "*modulate", NULL};
    static const char *const foreign_texts[] = {"animation", "autoplay", "*name", "*skeleton",
                                                NULL};
    const char *name = property_of(member);
    bool is_color = base ? variant_has_type(base, "Color") : is_named(name, foreign_colors);
    bool is_text = base ? base->kind == VARIANT_STRING : is_named(name, foreign_texts);
    struct field value = first_value(member);
    struct color color;
    struct error no;
    *shape = (struct variant){VARIANT_STRING, "String"};
    if (field_is_upload(value))
        return field_fail(value, err, ERR_BAD_VALUE,
                          "is a file; send it under files, and give its res:// name");
    if (!field_expand(value, err))
        return false;
    if (cJSON_IsArray(value.value))
        return shape_of_array(value, base, is_color, shape, err);
    if ((is_text && field_is_text(value)) || field_is_name(value))
        return true;
    if (field_number(value, -FIELD_HUGE, FIELD_HUGE, &(double){0}, &no))
        *shape = (struct variant){VARIANT_NUMBER, "float"};
    else if (field_bool(value, &(bool){false}, &no))
        *shape = (struct variant){VARIANT_BOOL, "bool"};
    else if (color_parse(field_word(value), &color))
        *shape = (struct variant){VARIANT_NUMBERS, "Color", 4};
    else
        return field_refuse(value, "a number, true, false, a colour, [numbers] or a res:// name",
                            err);
    return true;
}

/* A value of the wrong kind would be read as the property's default. Where the file is silent, only
 * the commonest names tell the kind. */
static bool check_shape(struct field member, const struct variant *base,
                        const struct variant *shape, struct error *err) {
    static const char *const foreign_vectors[] = {"position", "scale", NULL};
    static const char *const foreign_colors[] = {"color", "*modulate", "albedo_color",
                                                 "light_color", NULL};
    const char *name = property_of(member);
    struct field value = first_value(member);
    bool is_number = shape->kind == VARIANT_NUMBER || shape->kind == VARIANT_BOOL;
    if (base ? variant_has_type(base, "Color") : is_named(name, foreign_colors))
        return variant_has_type(shape, "Color") || field_refuse(value, "a colour", err);
    if (variant_is(base, VARIANT_NUMBER) || variant_is(base, VARIANT_BOOL))
        return is_number ||
               field_refuse(value, base->kind == VARIANT_BOOL ? "true or false" : "a number", err);
    if (variant_is(base, VARIANT_REFERENCE))
        return field_is_name(value) || field_refuse(value, "the res:// name of a resource", err);
    if (variant_is(base, VARIANT_NUMBERS) && !wildcard_matches("Packed*", base->type))
        return shape->count == base->count || variant_has_type(shape, "Color") ||
               field_fail(value, err, ERR_BAD_VALUE, "is a %.40s; give %zu numbers in [brackets]",
                          base->type, base->count);
    return base || shape->kind == VARIANT_NUMBERS || !is_named(name, foreign_vectors) ||
           field_refuse(value, "a number for each axis, in [brackets]", err);
}

static bool read_numbers(struct field field, const struct value_type *type, double *out,
                         struct error *err) {
    const struct variant *shape = type->context;
    struct color color = {0};
    bool truth = false;
    if (variant_has_type(shape, "Color")) {
        bool ok = field_bright_color(field, &color, err);
        memcpy(out, (double[]){color.r, color.g, color.b, color.a}, 4 * sizeof *out);
        return ok;
    }
    if (shape->kind == VARIANT_NUMBERS)
        return field_numbers(field, type->size, out, err);
    if (shape->kind == VARIANT_NUMBER)
        return field_number(field, -FIELD_HUGE, FIELD_HUGE, out, err);
    bool ok = field_bool(field, &truth, err);
    *out = truth;
    return ok;
}

static bool hold_text(struct field member, struct node_channel_part part, struct arena *arena,
                      struct error *err) {
    const char *text = "";
    if (!field_text(member, &text, err))
        return false;
    struct reference *reference = arena_alloc(arena, 1, sizeof *reference);
    text = arena_copy(arena, text, strlen(text));
    if (!reference || !text)
        return fail_memory(err);
    *reference = (struct reference){.type = "Resource", .name = text, .from = ""};
    node_channel_hold(
        part, field_is_name(member)
                  ? &(struct variant){VARIANT_REFERENCE, "ExtResource", .reference = reference}
                  : &(struct variant){VARIANT_STRING, "String", .text = text});
    return true;
}

static bool read_member(struct field member, struct node_channel_part part, struct motion *motion,
                        struct error *err) {
    struct arena *arena = &motion->channels.assets->arena;
    struct moving_value value = {part, .next = motion->values};
    const struct variant *base = node_channel_base(part);
    if ((!field_is_upload(member) && !field_expand(member, err)) ||
        !find_shape(member, base, &value.shape, err) ||
        !check_shape(member, base, &value.shape, err))
        return false;
    if (value.shape.kind == VARIANT_STRING)
        return hold_text(member, part, arena, err);
    struct value_type type = {GREATER((int)value.shape.count, 1), read_numbers,
                              .context = &value.shape};
    if (!animated_field_read(member, &type, NULL, arena, &value.numbers, err))
        return false;
    struct variant first = motion_variant(value.shape, value.numbers.keys[0].value);
    if (value.numbers.key_count == 1) {
        node_channel_hold(part, &first);
        return true;
    }
    node_channel_start(part, &first);
    node_channel_drive(part, NULL);
    motion->values = arena_copy(arena, &value, sizeof value);
    return motion->values || fail_memory(err);
}

bool job_set_read(struct field set, struct scene_node *root, struct motion *motion,
                  struct error *err) {
    cJSON *item = NULL;
    cJSON_ArrayForEach (item, set.value) {
        struct field member = field_child(set, item, 0);
        struct node_channel_part part = {0};
        if (field_present(member) && (!open_member(member, root, motion, &part, err) ||
                                      !read_member(member, part, motion, err)))
            return false;
    }
    return true;
}

bool job_set_check(struct field set, struct scene_node *root, struct motion *motion,
                   struct error *err) {
    cJSON *item = NULL;
    cJSON_ArrayForEach (item, set.value) {
        struct field member = field_child(set, item, 0);
        struct node_channel_part part = {0};
        if (!field_present(member))
            continue;
        if (!open_member(member, root, motion, &part, err))
            return false;
        if (!node_channel_is_read(part))
            warnings_add(motion->channels.assets->warnings,
                         "%s has no effect: nothing that is seen in the first frame has that "
                         "property",
                         member.path);
    }
    return true;
}
