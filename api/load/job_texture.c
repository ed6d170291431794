#include "api/load/job_texture.h"

#include "api/load/job_assets.h"
#include "api/load/texture/texture_source.h"
#include "renderer/base/nearest.h"
#include "renderer/godot/texture.h"

#include <string.h>

enum { TYPO_EDITS = 2 };

static const struct source {
    const char *key;
    texture_builder *build;
    bool ignores_size; /* so one copy serves frames of every size */
} sources[] = {
    {"image", texture_from_image, true}, {"text", texture_from_text},
    {"strokes", texture_from_strokes},   {"svg", texture_from_svg},
    {"scan", texture_from_scan},         {"noise", texture_from_noise},
    {"gradient", texture_from_gradient},
};

bool texture_key_is_common(const char *key) {
    static const char *const keys[] = {TEXTURE_COMMON_KEYS};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(keys[i], key) == 0)
            return true;
    return false;
}

bool job_texture_is_source(const char *key) {
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        if (strcmp(sources[i].key, key) == 0)
            return true;
    return false;
}

static void refuse_sourceless(struct field object, struct error *err) {
    const char *keys[COUNT_OF(sources) + 1] = {0};
    const cJSON *only = cJSON_GetArraySize(object.value) == 1 ? object.value->child : NULL;
    struct nearest nearest = {.typed = only ? only->string : ""};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        keys[i] = sources[i].key;
        nearest_offer(&nearest, keys[i]);
    }
    struct bytes unused;
    if (field_present(field_member(object, "file")))
        field_source(object, &unused, err);
    else if (only && !cJSON_IsNull(only) && nearest.distance <= TYPO_EDITS)
        field_unknown(field_child(object, object.value->child, 0), "source of a texture", keys,
                      err);
    else
        field_error(object, err, ERR_BAD_VALUE,
                    "has no source; give it image, text, strokes, svg, scan, noise or gradient");
}

static const struct source *find_source(struct field object, struct error *err) {
    const struct source *found = NULL;
    for (const struct source *source = sources; source < sources + COUNT_OF(sources); source++) {
        if (!field_present(field_member(object, source->key)))
            continue;
        if (found) {
            field_error(object, err, ERR_BAD_VALUE, "has both %s and %s; keep one source",
                        found->key, source->key);
            return NULL;
        }
        found = source;
    }
    if (!found)
        refuse_sourceless(object, err);
    return found;
}

static bool read_sampling(struct field object, struct slot *slot, struct error *err) {
    struct field repeat = field_member(object, "repeat");
    int filter = -1;
    bool repeats = false;
    if (!field_choice(field_member(object, "filter"), texture_filter_names, &filter, err) ||
        !field_bool(repeat, &repeats, err))
        return false;
    if (filter >= 0)
        slot->filter = (enum texture_filter)(FILTER_NEAREST + filter);
    if (field_present(repeat))
        slot->repeat = repeats ? REPEAT_ENABLED : REPEAT_DISABLED;
    return true;
}

struct recipe {
    const struct source *source;
    struct field object;
    struct texture_context context;
};

static void *make_texture(struct assets *assets, const void *input, struct error *err) {
    struct recipe recipe = *(const struct recipe *)input;
    recipe.context.warnings = assets->warnings;
    struct texture *texture = texture_create(err);
    if (texture && recipe.source->build(recipe.object, &recipe.context, texture, err))
        return texture;
    texture_destroy(texture);
    return NULL;
}

/* How it is sampled is left out, so that one copy serves every sampler. */
static void start_key(struct cache_key *key, const struct recipe *recipe) {
    cache_key_start(key, &texture_cache_kind);
    cache_key_add_number(key, recipe->source->ignores_size ? 0 : recipe->context.width);
    cache_key_add_number(key, recipe->source->ignores_size ? 0 : recipe->context.height);
    for (const cJSON *member = recipe->object.value->child; member; member = member->next) {
        if (texture_key_is_common(member->string))
            continue;
        cache_key_add_text(key, member->string);
        cache_key_add_json(key, member);
    }
}

static bool load(struct field object, struct texture_context context, struct slot *slot,
                 struct error *err) {
    struct recipe recipe = {find_source(object, err), object, context};
    if (!recipe.source || !read_sampling(object, slot, err))
        return false;
    struct cache_key key;
    start_key(&key, &recipe);
    struct texture *texture =
        assets_get_field(context.assets, object.path, &key, make_texture, &recipe, err);
    if (!texture)
        error_locate(err, object.path);
    slot->texture = texture && texture->image.pixels ? texture : NULL;
    return texture;
}

/* A bare file means {"image": file}, but its errors name it as it was sent. */
static bool load_bare(struct field file, struct texture_context context, struct slot *slot,
                      struct error *err) {
    cJSON image = *file.value, object = {.type = cJSON_Object, .child = &image};
    image.string = "image";
    image.next = image.prev = NULL;
    struct field wrapped = file;
    wrapped.value = &object;
    if (load(wrapped, context, slot, err))
        return true;
    struct bytes unused;
    if (field_is_name(file) || field_file(file, &unused, err)) {
        err->field[0] = 0;
        error_locate(err, file.path);
    }
    return false;
}

static bool load_layer(struct assets *assets, struct field object, struct slot *slot,
                       struct error *err) {
    static const char *const keys[] = {"layer", TEXTURE_COMMON_KEYS, NULL};
    struct field field = field_member(object, "layer");
    const char *name = "";
    if (!field_object(object, keys, err) || !field_text(field, &name, err))
        return false;
    if (!assets->layer_texture)
        return field_fail(field, err, ERR_BAD_VALUE,
                          "can stand only under the textures of a layer");
    slot->texture = assets->layer_texture(assets->layer_context, name, err);
    return slot->texture ? read_sampling(object, slot, err) : field_blame(field, err);
}

bool job_texture_load(struct assets *assets, struct field field, int width, int height,
                      struct slot *slot, struct error *err) {
    struct texture_context context = {width, height, assets->limits, .assets = assets};
    if (!field_is_upload(field) && !field_expand(field, err))
        return false;
    if (field_holds_file(field))
        return load_bare(field, context, slot, err);
    if (field_present(field_member(field, "layer")))
        return load_layer(assets, field, slot, err);
    if (cJSON_IsObject(field.value))
        return load(field, context, slot, err);
    return field_refuse(field, "an image file, or an object such as {\"text\": \"Ada\"}", err);
}

bool job_texture_check_shape(struct field field, const struct slot *slot, enum sampler_shape shape,
                             struct error *err) {
    return !slot->texture || slot->texture->shape == shape ||
           field_fail(field, err, ERR_BAD_VALUE,
                      "has the shape \"%s\", where \"%s\" is needed; an image takes a shape and "
                      "slices, and a noise a depth",
                      texture_shape_names[slot->texture->shape], texture_shape_names[shape]);
}
