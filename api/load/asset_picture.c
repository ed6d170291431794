/* assets_picture(): a texture, from whichever source it names. */
#include "api/load/job_assets.h"
#include "api/load/texture_source.h"

#include <string.h>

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

bool assets_is_source(const char *key) {
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        if (strcmp(sources[i].key, key) == 0)
            return true;
    return false;
}

static size_t picture_bytes(const void *value) {
    return picture_size(value);
}

static void destroy_picture(void *value) {
    picture_destroy(value);
}

static const struct cache_kind kind = {"picture", picture_bytes, destroy_picture};

static void refuse_sourceless(struct field object, struct error *err) {
    const char *keys[COUNT_OF(sources) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        keys[i] = sources[i].key;
    struct bytes unused;
    if (field_present(field_member(object, "file")))
        field_source(object, &unused, err);
    else if (cJSON_GetArraySize(object.value) == 1 && !cJSON_IsNull(object.value->child))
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

static bool read_sampling(struct field object, struct texture *texture, struct error *err) {
    struct field repeat = field_member(object, "repeat");
    int filter = -1;
    bool repeats = false;
    if (!field_choice(field_member(object, "filter"), texture_filter_names, &filter, err) ||
        !field_bool(repeat, &repeats, err))
        return false;
    if (filter >= 0)
        texture->filter = (enum texture_filter)(FILTER_NEAREST + filter);
    if (field_present(repeat))
        texture->repeat = repeats ? REPEAT_ENABLED : REPEAT_DISABLED;
    return true;
}

struct recipe {
    const struct source *source;
    struct field object;
    struct texture_context context;
};

static void *make_picture(struct assets *assets, const void *input, struct error *err) {
    struct recipe recipe = *(const struct recipe *)input;
    struct texture texture = {0};
    struct picture *picture = NULL;
    recipe.context.warnings = assets->warnings;
    if (recipe.source->build(recipe.object, &recipe.context, &texture, err) &&
        read_sampling(recipe.object, &texture, err))
        picture = picture_create(&texture, err);
    texture_release(&texture);
    return picture;
}

static struct picture *load(struct assets *assets, struct field object,
                            struct texture_context context, struct error *err) {
    const struct source *source = find_source(object, err);
    if (!source)
        return NULL;
    struct cache_key key;
    cache_key_start(&key, &kind);
    cache_key_add_json(&key, object.value);
    cache_key_add_number(&key, source->ignores_size ? 0 : context.width);
    cache_key_add_number(&key, source->ignores_size ? 0 : context.height);
    struct recipe recipe = {source, object, context};
    struct picture *picture =
        assets_get_field(assets, object.path, &key, make_picture, &recipe, err);
    if (!picture)
        error_locate(err, object.path);
    return picture;
}

/* A bare file means {"image": file}, but its errors name it as it was sent. */
static struct picture *load_bare(struct assets *assets, struct field file,
                                 struct texture_context context, struct error *err) {
    cJSON image = *file.value, object = {.type = cJSON_Object, .child = &image};
    image.string = "image";
    image.next = image.prev = NULL;
    struct field wrapped = file;
    wrapped.value = &object;
    struct picture *picture = load(assets, wrapped, context, err);
    struct bytes unused;
    if (!picture && field_file(file, &unused, err)) {
        err->field[0] = 0;
        error_locate(err, file.path);
    }
    return picture;
}

struct picture *assets_picture(struct assets *assets, struct job *job, struct field texture,
                               int width, int height, struct error *err) {
    struct texture_context context = {width, height, job->limits};
    if (!field_is_upload(texture) && !field_expand(texture, err))
        return NULL;
    if (field_holds_file(texture))
        return load_bare(assets, texture, context, err);
    if (cJSON_IsObject(texture.value))
        return load(assets, texture, context, err);
    field_mismatch(texture, "an image file, or an object such as {\"text\": \"Ada\"}", err);
    return NULL;
}
