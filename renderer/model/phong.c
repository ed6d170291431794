#include "renderer/model/phong.h"

#include "renderer/model/images.h"

#define PLAIN_COLOR ((struct color){0.8F, 0.8F, 0.8F, 1})
#define PLAIN_ROUGHNESS 0.6F

/* Low, since some keep gloss in the alpha of a texture that no opacity names. */
#define CUT_OUT_ALPHA 0.1F

void phong_transform_map(struct standard_map *map, const float scale[2], const float offset[2]) {
    map->has_transform = scale[0] != 1 || scale[1] != 1 || offset[0] != 0 || offset[1] != 0;
    map->scale[0] = scale[0];
    map->scale[1] = scale[1];
    map->offset[0] = offset[0];
    map->offset[1] = 1 - scale[1] - offset[1];
}

/* Exporters name either as a bump map. One of heights is grey, and one of normals bluish. */
static bool holds_normals(const struct reader *reader, const struct texture *texture) {
    const struct image *image = &texture->image;
    float bluer = 0;
    for (int y = 0; y < image->height; y++) {
        struct color color = image_get(image, y % image->width, y);
        bluer += color.b - (color.r + color.g) / 2;
    }
    if (bluer > 0.2F * (float)image->height)
        return true;
    warnings_add(reader->warnings, "the model's bump map holds heights, and is not drawn");
    return false;
}

static float roughness_of(const struct phong *phong) {
    if (phong->maps[PHONG_ROUGHNESS].texture)
        return 1;
    if (phong->roughness >= 0)
        return LESSER(phong->roughness, 1);
    /* The lobe that is as wide as Blinn's of this exponent. */
    return phong->shininess >= 0 ? powf(2 / (phong->shininess + 2), 0.25F) : PLAIN_ROUGHNESS;
}

/* A standard material keeps its opacity in its albedo, so the two textures become one. */
static bool join_opacity(struct reader *reader, const struct standard_map *opacity,
                         struct standard_map *albedo) {
    const struct image *mask = &opacity->texture->image;
    const struct image *colors = albedo->texture ? &albedo->texture->image : NULL;
    struct texture *joined = images_create(reader, colors ? colors : mask);
    if (!joined)
        return false;
    struct image *image = &joined->image;
    bool has_alpha = images_have_alpha(opacity->texture);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            struct color color = colors ? image_get(colors, x, y) : (struct color){1, 1, 1, 1};
            struct color cover = images_sample(mask, image, x, y);
            color.a = has_alpha ? cover.a : cover.g;
            image_set(image, x, y, color);
        }
    if (!colors)
        *albedo = *opacity;
    albedo->texture = joined;
    return true;
}

static bool set_transparency(struct reader *reader, const struct phong *phong,
                             struct standard_material *material) {
    const struct standard_map *opacity = &phong->maps[PHONG_OPACITY];
    struct standard_map *albedo = &material->maps[STANDARD_ALBEDO];
    if (opacity->texture && opacity->texture != albedo->texture &&
        !join_opacity(reader, opacity, albedo))
        return false;
    bool has_alpha = albedo->texture && images_have_alpha(albedo->texture);
    if (phong->diffuse.a < 1 || (has_alpha && opacity->texture)) {
        material->transparency = TRANSPARENCY_PREPASS;
    } else if (has_alpha) {
        material->transparency = TRANSPARENCY_SCISSOR;
        material->alpha_scissor_threshold = CUT_OUT_ALPHA;
    }
    return true;
}

/* A texture takes the place of its colour or number. */
static void set_surface(const struct phong *phong, bool has_colors,
                        struct standard_material *material) {
    struct standard_map *maps = material->maps;
    maps[STANDARD_ALBEDO] = phong->maps[PHONG_DIFFUSE];
    maps[STANDARD_NORMAL] = phong->maps[PHONG_NORMAL];
    maps[STANDARD_EMISSION] = phong->maps[PHONG_EMISSION];
    maps[STANDARD_ROUGHNESS] = phong->maps[PHONG_ROUGHNESS];
    maps[STANDARD_METALLIC] = phong->maps[PHONG_METALLIC];
    if (!maps[STANDARD_ALBEDO].texture && !has_colors)
        material->albedo_color = phong->has_diffuse ? phong->diffuse : PLAIN_COLOR;
    material->albedo_color.a = phong->diffuse.a;
    material->roughness = roughness_of(phong);
    material->metallic = maps[STANDARD_METALLIC].texture ? 1 : CLAMPED(phong->metallic, 0, 1);
    if (!maps[STANDARD_EMISSION].texture)
        material->emission = phong->emission;
    material->emission_enabled = maps[STANDARD_EMISSION].texture ||
                                 phong->emission.r + phong->emission.g + phong->emission.b > 0;
}

int phong_add(struct reader *reader, const char *name, const struct phong *phong, bool has_colors) {
    struct model_material *added = reader_add_material(reader, name);
    if (!added)
        return NO_INDEX;
    struct standard_material *material = &added->standard;
    added->is_stand_in = !phong->has_diffuse && !phong->maps[PHONG_DIFFUSE].texture;
    material->vertex_color_is_srgb = true;
    /* These formats do not say which side is the front, and scans are open. */
    material->cull_mode = CULL_DISABLED;
    set_surface(phong, has_colors, material);
    const struct texture *normals = phong->maps[PHONG_NORMAL].texture;
    material->normal_enabled = normals && holds_normals(reader, normals);
    return set_transparency(reader, phong, material) ? reader->model->material_count - 1 : NO_INDEX;
}

int phong_add_for_scene(struct reader *reader, const char *name, const struct phong *phong) {
    struct model_material *added = reader_add_material(reader, name);
    if (!added)
        return NO_INDEX;
    struct standard_material *material = &added->standard;
    material->vertex_color_is_srgb = true;
    material->albedo_color = phong->diffuse;
    material->transparency = phong->diffuse.a < 0.99F ? TRANSPARENCY_ALPHA : TRANSPARENCY_DISABLED;
    material->metallic = phong->mirroring;
    material->maps[STANDARD_ALBEDO].texture = phong->maps[PHONG_DIFFUSE].texture;
    material->maps[STANDARD_NORMAL].texture = phong->maps[PHONG_NORMAL].texture;
    material->normal_enabled = phong->maps[PHONG_NORMAL].texture;
    return reader->model->material_count - 1;
}

bool phong_give_plain(struct reader *reader, struct surface *surface) {
    surface->material = phong_add(reader, "", &PHONG_DEFAULTS, surface->has_colors);
    return surface->material != NO_INDEX;
}

void phong_mend_colors(struct mesh *pool) {
    float most = 0, most_alpha = 0;
    for (size_t i = 0; i < pool->vertex_count; i++) {
        const float *color = pool->vertices[i].color;
        most = fmaxf(fmaxf(most, color[0]), fmaxf(color[1], color[2]));
        most_alpha = fmaxf(most_alpha, color[3]);
    }
    for (size_t i = 0; i < pool->vertex_count; i++) {
        float *color = pool->vertices[i].color;
        for (int channel = 0; most >= 2 && channel < 3; channel++)
            color[channel] /= UINT8_MAX;
        color[3] = most_alpha == 0 ? 1 : most_alpha >= 2 ? color[3] / UINT8_MAX : color[3];
        for (int channel = 0; channel < 4; channel++)
            color[channel] = isnan(color[channel]) ? 1 : color[channel];
    }
}
