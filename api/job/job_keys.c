#include "api/job/job_keys.h"

#include "api/load/job_texture.h"
#include "renderer/effects/effects.h"
#include "renderer/layers/stack.h"

/* What is drawn: by a job, or by each of its layers. */
#define DRAWING_KEYS                                                                               \
    "effect", "shader", "includes", "shader_path", "material", "scene", "set", "uniforms",         \
        "textures", "margin", "modulate", "antialias", "mesh", "model", "animation", "hide",       \
        "camera", "light", "environment", "floor", "box"

static const char *const drawing_keys[] = {DRAWING_KEYS, NULL};
static const char *const job_keys[] = {DRAWING_KEYS, "layers", "files",  "width",    "height",
                                       "background", "fit",    "frames", "duration", "fps",
                                       "time",       "loop",   "views",  "range",    "format",
                                       "output",     NULL};
static const char *const layer_keys[] = {DRAWING_KEYS, "start",   "duration", "opacity",
                                         "name",       "visible", NULL};
static const char *const model_keys[] = {"position", "rotation", "scale", "up", "fit", NULL};
static const char *const camera_keys[] = {"position", "target",     "fov",  "orbit",
                                          "fill",     "projection", "size", NULL};
static const char *const light_keys[] = {"direction", "color",   "energy",
                                         "ambient",   "shadows", NULL};
static const char *const output_keys[] = {"compression", "columns", "plays",  "hold", "poster",
                                          "matte",       "quality", "dither", NULL};

static const struct group {
    const char *name;
    const char *const *keys; /* NULL where the shader names them */
    const char *wanted;
} groups[] = {
    {"includes", NULL, "each file under its path, as in includes.noise.gdshaderinc"},
    {"uniforms", NULL, "each value under its name, as in uniforms.progress"},
    {"textures", NULL, "each texture under its name, as in textures.main"},
    {"set", NULL, "each value under its node and property, as in set.Lamp:light_energy"},
    {"model", model_keys, "its members, as in model.rotation; the file or shape itself is mesh"},
    {"camera", camera_keys, "its members, as in camera.position"},
    {"light", light_keys, "its members, as in light.direction"},
    {"output", output_keys, "its members, as in output.hold; the kind of file is format"},
};

static bool is_uniform(struct field job, const char *key) {
    for (int i = 0; effects[i]; i++)
        if (field_is_word(field_member(job, "effect"), effect_names[i]))
            return program_find_uniform(&effects[i]->program, key) >= 0;
    return false;
}

/* The path of the group that has this key, which is empty for the job itself; or NULL. */
static const char *home_of(struct field job, const char *key) {
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (field_keys_have(groups[i].keys, key))
            return groups[i].name;
    return field_keys_have(job_keys, key) ? ""
           : is_uniform(job, key)         ? "uniforms"
           : job_texture_is_source(key)   ? "textures.main"
                                          : NULL;
}

static bool check_keys(struct field job, struct field object, const char *const *keys,
                       struct error *err) {
    cJSON *member;
    cJSON_ArrayForEach (member, object.value) {
        const char *key = member->string;
        const char *home = field_keys_have(keys, key) ? NULL : home_of(job, key);
        if (home && keys == layer_keys && !home[0])
            return field_fail(field_child(object, member, 0), err, ERR_UNKNOWN_KEY,
                              "belongs to the whole job; move it out of the layer");
        if (keys == job_keys && field_keys_have(layer_keys, key) && !field_keys_have(keys, key))
            return field_fail(field_child(object, member, 0), err, ERR_UNKNOWN_KEY,
                              "belongs to a layer; put what is drawn in layers, with this key");
        if (home)
            return field_fail(field_child(object, member, 0), err, ERR_UNKNOWN_KEY,
                              "is not a known key here; the nearest is \"%s%s%s\"", home,
                              home[0] ? "." : "", key);
    }
    return field_object(object, keys, err);
}

static bool check_group(struct field job, const struct group *group, struct error *err) {
    struct field object = field_member(job, group->name);
    if (!field_present(object))
        return true;
    if (!field_expand(object, err))
        return false;
    if (!cJSON_IsObject(object.value))
        return field_refuse(object, group->wanted, err);
    return !group->keys || check_keys(job, object, group->keys, err);
}

static bool check_drawing(struct field object, const char *const *keys, struct error *err) {
    bool ok = check_keys(object, object, keys, err);
    for (size_t i = 0; ok && i < COUNT_OF(groups); i++)
        ok = check_group(object, &groups[i], err);
    return ok;
}

static bool check_layers(struct field job, struct field layers, struct error *err) {
    for (const char *const *key = drawing_keys; *key; key++)
        if (field_present(field_member(job, *key)))
            return field_fail(field_member(job, *key), err, ERR_BAD_VALUE,
                              "is given beside layers; move it into one of them");
    if (!field_array(layers, err))
        return false;
    int count = cJSON_GetArraySize(layers.value), index = 0;
    if (count < 1 || count > MOST_LAYERS)
        return field_fail(layers, err, count ? ERR_LIMIT : ERR_BAD_VALUE,
                          "has %d layers; give from 1 to %d", count, MOST_LAYERS);
    for (cJSON *item = layers.value->child; item; item = item->next) {
        struct field layer = field_child(layers, item, index++);
        if (!field_object(layer, NULL, err) || !check_drawing(layer, layer_keys, err))
            return false;
    }
    return true;
}

bool job_keys_check(struct field job, struct error *err) {
    struct field layers = field_member(job, "layers");
    struct field parameters = field_member(job, "parameters");
    if (field_present(parameters))
        return field_fail(parameters, err, ERR_UNKNOWN_KEY,
                          "is a template's key, not a job's; serve the template with --library and "
                          "get it by its URL, or give a shader's values as uniforms");
    return check_drawing(job, job_keys, err) &&
           (!field_present(layers) || check_layers(job, layers, err));
}
