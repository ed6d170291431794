/* gltf_convert_gloss(): for each texel, the metal and the base colour that would reflect as much as
 * its diffuse and specular colours do. */
#include "renderer/mesh/vector.h"
#include "renderer/model/gltf/gltf.h"
#include "renderer/model/images.h"

/* What all that is no metal reflects, seen head on. */
#define DIELECTRIC 0.04F

/* A texture times a factor, in linear light. */
struct layer {
    const struct texture *texture;
    double factor[4];
};

static vec3s sample(const struct layer *layer, const struct image *grid, int x, int y,
                    float *alpha) {
    struct color color = layer->texture ? images_sample(&layer->texture->image, grid, x, y)
                                        : (struct color){1, 1, 1, 1};
    *alpha = color.a * (float)layer->factor[3];
    return (vec3s){{color_to_linear(color.r) * layer->factor[0],
                    color_to_linear(color.g) * layer->factor[1],
                    color_to_linear(color.b) * layer->factor[2]}};
}

static float brightness(vec3s color) {
    return sqrtf(glms_vec3_dot(glms_vec3_mul(color, color), (vec3s){{0.299F, 0.587F, 0.114F}}));
}

/* A base colour b gives diffuse = b (1 - DIELECTRIC) (1 - metal) and specular = DIELECTRIC (1 -
 * metal) + b metal. Without b, that is a quadratic in metal. */
static float solve_metal(float diffuse, float specular) {
    if (specular <= DIELECTRIC)
        return 0;
    float linear = diffuse / (1 - DIELECTRIC) + specular - 2 * DIELECTRIC;
    float root = sqrtf(linear * linear + 4 * DIELECTRIC * (specular - DIELECTRIC));
    return CLAMPED((root - linear) / (2 * DIELECTRIC), 0, 1);
}

static void convert_texel(const struct layer layers[2], int x, int y, struct image *albedo,
                          struct image *metal_rough) {
    float alpha = 1, gloss = 1;
    vec3s diffuse = sample(&layers[0], albedo, x, y, &alpha);
    vec3s specular = sample(&layers[1], albedo, x, y, &gloss);
    diffuse = glms_vec3_scale(diffuse, 1 - glms_vec3_max(specular));
    float metal = solve_metal(brightness(diffuse), brightness(specular));
    /* The sum of the two equations, which holds up at either end. */
    vec3s base = glms_vec3_adds(glms_vec3_muladds(diffuse, 1 / (1 - DIELECTRIC), specular),
                                -DIELECTRIC * (1 - metal));
    image_set(
        albedo, x, y,
        (struct color){color_to_srgb(base.x), color_to_srgb(base.y), color_to_srgb(base.z), alpha});
    image_set(metal_rough, x, y, (struct color){0, 1 - gloss, metal, 1});
}

bool gltf_convert_gloss(struct gltf *gltf, const cJSON *gloss, const struct standard_map *map,
                        struct standard_material *material) {
    struct standard_map *maps = material->maps;
    struct layer layers[] = {{maps[STANDARD_ALBEDO].texture, {1, 1, 1, 1}},
                             {map->texture, {1, 1, 1, gltf_number(gloss, "glossinessFactor", 1)}}};
    gltf_numbers(gloss, "diffuseFactor", 4, layers[0].factor);
    gltf_numbers(gloss, "specularFactor", 3, layers[1].factor);
    const struct standard_map like = layers[0].texture ? maps[STANDARD_ALBEDO] : *map;
    struct texture *albedo = images_create(gltf->reader, &like.texture->image);
    struct texture *metal_rough = albedo ? images_create(gltf->reader, &albedo->image) : NULL;
    if (!metal_rough)
        return false;
    for (int y = 0; y < albedo->image.height; y++)
        for (int x = 0; x < albedo->image.width; x++)
            convert_texel(layers, x, y, &albedo->image, &metal_rough->image);
    maps[STANDARD_ALBEDO] = maps[STANDARD_METALLIC] = maps[STANDARD_ROUGHNESS] = like;
    maps[STANDARD_ALBEDO].texture = albedo;
    maps[STANDARD_METALLIC].texture = maps[STANDARD_ROUGHNESS].texture = metal_rough;
    maps[STANDARD_METALLIC].channel = CHANNEL_BLUE;
    maps[STANDARD_ROUGHNESS].channel = CHANNEL_GREEN;
    material->albedo_color = (struct color){1, 1, 1, 1};
    material->metallic = material->roughness = 1;
    return true;
}
