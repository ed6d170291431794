/* gltf_read_materials(): as Godot's importer maps them. Where that gives each of a material's
 * textures the UVs, transform and wrapping of the first, each keeps its own here. */
#include "renderer/model/gltf/gltf.h"
#include "renderer/model/images.h"

#include <stdio.h>

enum {
    GLTF_NEAREST = 9728,
    GLTF_LINEAR,
    GLTF_NEAREST_MIPMAP = 9984,
    GLTF_NEAREST_MIPMAP_LINEAR = 9986
};
enum { GLTF_CLAMP = 33071, GLTF_MIRROR = 33648 };

struct material_reader {
    struct gltf *gltf;
    const cJSON *json;
    struct standard_material *material;
    bool wants_textures;
};

static bool load_image(struct gltf *gltf, struct gltf_item *image, struct texture **texture) {
    struct reader *reader = gltf->reader;
    const cJSON *uri = gltf_member(image->json, "uri");
    if (gltf_text(uri)[0] && !gltf_text_starts(uri, "data:"))
        return images_find(reader, reader->file->path, gltf_text(uri), texture);
    if (!image->is_read)
        image->is_read = gltf_text(uri)[0] ? gltf_decode_uri(gltf, gltf_text(uri), &image->bytes)
                                           : gltf_view(gltf, gltf_member(image->json, "bufferView"),
                                                       &image->bytes);
    char number[32];
    snprintf(number, sizeof number, "image %td", image - gltf->images.items);
    const char *name = gltf_name(image->json)[0] ? gltf_name(image->json) : number;
    return image->is_read && images_decode(reader, name, image->bytes, texture);
}

/* An extension's image serves where there is no other: it is read, or named in a warning. */
static struct gltf_item *find_image(const struct gltf *gltf, const cJSON *texture) {
    const cJSON *source = gltf_member(texture, "source"), *extension;
    cJSON_ArrayForEach (extension, gltf_member(texture, "extensions"))
        source = source ? source : gltf_member(extension, "source");
    return gltf_find(&gltf->images, source);
}

/* Godot has one filter for both, and goes by the one for making smaller. */
static enum texture_filter read_filter(const cJSON *sampler) {
    switch (gltf_whole(sampler, "minFilter")) {
    case GLTF_NEAREST:
        return FILTER_NEAREST;
    case GLTF_LINEAR:
        return FILTER_LINEAR;
    case GLTF_NEAREST_MIPMAP:
    case GLTF_NEAREST_MIPMAP_LINEAR:
        return FILTER_NEAREST_MIPMAP;
    case 0:
        return gltf_whole(sampler, "magFilter") == GLTF_NEAREST ? FILTER_NEAREST_MIPMAP
                                                                : FILTER_LINEAR_MIPMAP;
    default:
        return FILTER_LINEAR_MIPMAP;
    }
}

static enum standard_wrap read_wrap(const cJSON *sampler, const char *key) {
    size_t code = gltf_whole(sampler, key);
    return code == GLTF_CLAMP ? WRAP_CLAMP : code == GLTF_MIRROR ? WRAP_MIRROR : WRAP_AS_MATERIAL;
}

static void read_uvs(const struct reader *reader, const cJSON *info, struct standard_map *map) {
    const cJSON *transform = gltf_extension(info, "KHR_texture_transform");
    size_t set = gltf_whole(gltf_member(transform, "texCoord") ? transform : info, "texCoord");
    if (set > 1)
        warnings_add(reader->warnings,
                     "a texture of the model asks for TEXCOORD_%zu, and gets TEXCOORD_1", set);
    map->on_uv2 = set > 0;
    double scale[2] = {1, 1}, offset[2] = {0};
    gltf_numbers(transform, "scale", 2, scale);
    gltf_numbers(transform, "offset", 2, offset);
    map->has_transform = transform;
    map->rotation = (float)gltf_number(transform, "rotation", 0);
    for (int axis = 0; axis < 2; axis++) {
        map->scale[axis] = (float)scale[axis];
        map->offset[axis] = (float)offset[axis];
    }
}

static bool read_map(const struct material_reader *in, const cJSON *owner, const char *key,
                     struct standard_map *map) {
    struct gltf *gltf = in->gltf;
    const cJSON *info = gltf_member(owner, key);
    if (!info || !in->wants_textures)
        return true;
    const cJSON *texture = gltf_json(&gltf->textures, gltf_member(info, "index"));
    struct gltf_item *image = find_image(gltf, texture);
    if (!image) {
        warnings_add(gltf->reader->warnings, "the %s of the material \"%.80s\" has no image", key,
                     gltf_name(in->json));
        return true;
    }
    const cJSON *sampler = gltf_json(&gltf->samplers, gltf_member(texture, "sampler"));
    const struct standard_map *albedo = &in->material->maps[STANDARD_ALBEDO];
    /* As in Godot, the albedo's filter serves for all. */
    map->filter = map == albedo ? read_filter(sampler) : albedo->filter;
    map->wrap[0] = read_wrap(sampler, "wrapS");
    map->wrap[1] = read_wrap(sampler, "wrapT");
    read_uvs(gltf->reader, info, map);
    return load_image(gltf, image, &map->texture);
}

static struct color read_color(const cJSON *owner, const char *key) {
    double linear[4] = {1, 1, 1, 1};
    gltf_numbers(owner, key, 4, linear);
    return (struct color){color_to_srgb((float)linear[0]), color_to_srgb((float)linear[1]),
                          color_to_srgb((float)linear[2]), (float)linear[3]};
}

/* Without this part a material is no metal in Godot, though it is by the specification. */
static bool read_metal(const struct material_reader *in, const cJSON *pbr) {
    struct standard_material *material = in->material;
    struct standard_map *maps = material->maps;
    material->albedo_color = read_color(pbr, "baseColorFactor");
    material->metallic = (float)gltf_number(pbr, "metallicFactor", pbr ? 1 : 0);
    material->roughness = (float)gltf_number(pbr, "roughnessFactor", 1);
    if (!read_map(in, pbr, "baseColorTexture", &maps[STANDARD_ALBEDO]) ||
        !read_map(in, pbr, "metallicRoughnessTexture", &maps[STANDARD_METALLIC]))
        return false;
    maps[STANDARD_ROUGHNESS] = maps[STANDARD_METALLIC];
    maps[STANDARD_METALLIC].channel = CHANNEL_BLUE;
    maps[STANDARD_ROUGHNESS].channel = CHANNEL_GREEN;
    return true;
}

static bool read_gloss(const struct material_reader *in, const cJSON *gloss) {
    struct standard_material *material = in->material;
    struct standard_map map = {0};
    material->albedo_color = read_color(gloss, "diffuseFactor");
    material->roughness = 1 - (float)gltf_number(gloss, "glossinessFactor", 1);
    return read_map(in, gloss, "diffuseTexture", &material->maps[STANDARD_ALBEDO]) &&
           read_map(in, gloss, "specularGlossinessTexture", &map) &&
           (!map.texture || gltf_convert_gloss(in->gltf, gloss, &map, material));
}

static bool read_relief(const struct material_reader *in) {
    struct standard_material *material = in->material;
    if (!read_map(in, in->json, "normalTexture", &material->maps[STANDARD_NORMAL]) ||
        !read_map(in, in->json, "occlusionTexture", &material->maps[STANDARD_AO]))
        return false;
    material->normal_enabled = material->maps[STANDARD_NORMAL].texture;
    material->normal_scale = (float)gltf_number(gltf_member(in->json, "normalTexture"), "scale", 1);
    material->ao_enabled = material->maps[STANDARD_AO].texture;
    material->ao_strength =
        (float)gltf_number(gltf_member(in->json, "occlusionTexture"), "strength", 1);
    return true;
}

/* As in Godot, a texture with no factor shines as it is. One that is missing does not. */
static bool read_emission(const struct material_reader *in) {
    struct standard_material *material = in->material;
    struct standard_map *map = &material->maps[STANDARD_EMISSION];
    if (!read_map(in, in->json, "emissiveTexture", map))
        return false;
    bool has_texture = gltf_member(in->json, "emissiveTexture");
    struct color color = read_color(in->json, "emissiveFactor");
    if ((has_texture ? !map->texture : !gltf_member(in->json, "emissiveFactor")) ||
        color.r + color.g + color.b == 0)
        return true;
    material->emission_enabled = true;
    material->emission = color;
    material->emission_operator = has_texture ? EMISSION_MULTIPLY : EMISSION_ADD;
    material->emission_energy_multiplier = (float)gltf_number(
        gltf_extension(in->json, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    return true;
}

static void read_modes(const cJSON *json, struct standard_material *material) {
    if (gltf_text_starts(gltf_member(json, "alphaMode"), "BLEND"))
        material->transparency = TRANSPARENCY_PREPASS;
    if (gltf_text_starts(gltf_member(json, "alphaMode"), "MASK"))
        material->transparency = TRANSPARENCY_SCISSOR;
    material->alpha_scissor_threshold = (float)gltf_number(json, "alphaCutoff", 0.5);
    if (cJSON_IsTrue(gltf_member(json, "doubleSided")))
        material->cull_mode = CULL_DISABLED;
    if (gltf_extension(json, "KHR_materials_unlit"))
        material->shading_mode = SHADING_UNSHADED;
}

static bool read_material(struct gltf *gltf, const struct gltf_item *item) {
    struct model_material *added = reader_add_material(gltf->reader, gltf_name(item->json));
    if (!added)
        return false;
    const struct material_reader in = {gltf, item->json, &added->standard,
                                       item->is_used && gltf->reader->options->textures};
    const cJSON *gloss = gltf_extension(item->json, "KHR_materials_pbrSpecularGlossiness");
    read_modes(item->json, in.material);
    return (gloss ? read_gloss(&in, gloss)
                  : read_metal(&in, gltf_member(item->json, "pbrMetallicRoughness"))) &&
           read_relief(&in) && read_emission(&in);
}

bool gltf_read_materials(struct gltf *gltf) {
    bool ok = true;
    for (int i = 0; ok && i < gltf->materials.count; i++)
        ok = read_material(gltf, &gltf->materials.items[i]);
    return ok;
}
