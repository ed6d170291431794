#include "api/load/texture/texture_options.h"
#include "renderer/image/noise_image.h"

#include <float.h>

enum { MAX_OCTAVES = 10, MAX_DEPTH = 2048 };

static bool read_kinds(const struct texture_options *options, struct noise *noise,
                       struct error *err) {
    static const char *const types[] = {"simplex",     "simplex_smooth", "cellular", "perlin",
                                        "value_cubic", "value",          NULL};
    static const char *const fractals[] = {"none", "fbm", "ridged", "ping_pong", NULL};
    static const char *const metrics[] = {"euclidean", "euclidean_squared", "manhattan", "hybrid",
                                          NULL};
    static const char *const results[] = {
        "cell_value",    "distance",      "distance2",     "distance2_add",
        "distance2_sub", "distance2_mul", "distance2_div", NULL};
    int type = noise->type, fractal = noise->fractal;
    int metric = noise->cell_metric, result = noise->cell_result;
    struct field type_field;
    bool ok = texture_main_option(options, "type", &type_field, err) &&
              field_choice(type_field, types, &type, err) &&
              field_choice(texture_option(options, "fractal_type"), fractals, &fractal, err) &&
              field_choice(texture_option(options, "cellular_distance_function"), metrics, &metric,
                           err) &&
              field_choice(texture_option(options, "cellular_return_type"), results, &result, err);
    noise->type = type;
    noise->fractal = fractal;
    noise->cell_metric = metric;
    noise->cell_result = result;
    return ok;
}

static bool read_warp(const struct texture_options *options, struct warp *warp, struct error *err) {
    static const char *const types[] = {"simplex", "simplex_reduced", "basic_grid", NULL};
    static const char *const fractals[] = {"none", "progressive", "independent", NULL};
    int type = warp->type, fractal = warp->fractal;
    bool ok = field_bool(texture_option(options, "domain_warp_enabled"), &warp->enabled, err) &&
              field_choice(texture_option(options, "domain_warp_type"), types, &type, err) &&
              field_choice(texture_option(options, "domain_warp_fractal_type"), fractals, &fractal,
                           err) &&
              field_int(texture_option(options, "domain_warp_fractal_octaves"), 1, MAX_OCTAVES,
                        &warp->octaves.count, err);
    warp->type = type;
    warp->fractal = fractal;
    return ok;
}

static bool read_numbers(const struct texture_options *options, struct noise *noise,
                         struct error *err) {
    for (const struct noise_number *number = noise_numbers; number->name; number++)
        if (!field_number(texture_option(options, number->name), -FLT_MAX, FLT_MAX,
                          noise_number_in(noise, number), err))
            return false;
    double seed = 0;
    struct field offset = texture_option(options, "offset");
    if (!field_whole(texture_option(options, "seed"), INT32_MIN, UINT32_MAX, &seed, err) ||
        !field_int(texture_option(options, "octaves"), 1, MAX_OCTAVES, &noise->octaves.count,
                   err) ||
        !field_expand(offset, err))
        return false;
    noise->seed = (uint32_t)(int64_t)seed;
    return field_numbers(offset, cJSON_GetArraySize(offset.value) == 3 ? 3 : 2, noise->offset, err);
}

static bool read_look(const struct texture_options *options, struct noise_look *look,
                      struct error *err) {
    return field_number(texture_option(options, "seamless_blend_skirt"), 0, 1, &look->skirt, err) &&
           field_number(texture_option(options, "bump_strength"), -FLT_MAX, FLT_MAX,
                        &look->bump_strength, err) &&
           field_bool(texture_option(options, "in_3d_space"), &look->in_3d_space, err) &&
           field_bool(texture_option(options, "normalize"), &look->normalize, err) &&
           field_bool(texture_option(options, "invert"), &look->invert, err) &&
           field_bool(texture_option(options, "seamless"), &look->seamless, err) &&
           field_bool(texture_option(options, "normal_map"), &look->normal_map, err);
}

static bool read_ramp(struct field field, struct gradient *ramp, struct error *err) {
    static const char *const keys[] = {GRADIENT_KEYS, NULL};
    return field_expand(field, err) &&
           (!cJSON_IsObject(field.value) || field_object(field, keys, err)) &&
           texture_options_gradient(&(struct texture_options){.source = field}, ramp, err);
}

bool texture_from_noise(struct field object, const struct texture_context *context,
                        struct texture *texture, struct error *err) {
    /* clang-format off */
    static const char *const keys[] = {
        "noise", TEXTURE_COMMON_KEYS, "width", "height", "type", "seed", "frequency", "offset",
        "octaves", "fractal_type", "fractal_lacunarity", "fractal_gain",
        "fractal_weighted_strength", "fractal_ping_pong_strength",
        "cellular_distance_function", "cellular_return_type", "cellular_jitter",
        "normalize", "invert", "color_ramp", "seamless", "seamless_blend_skirt",
        "normal_map", "bump_strength", "depth", "in_3d_space",
        "domain_warp_enabled", "domain_warp_type", "domain_warp_amplitude", "domain_warp_frequency",
        "domain_warp_fractal_type", "domain_warp_fractal_octaves",
        "domain_warp_fractal_lacunarity", "domain_warp_fractal_gain", NULL};
    /* clang-format on */
    struct noise noise = noise_defaults();
    struct noise_look look = noise_look_defaults();
    struct texture_options options;
    struct gradient ramp;
    if (!texture_options_open(object, keys, &options, err) || !read_kinds(&options, &noise, err) ||
        !read_numbers(&options, &noise, err) || !read_warp(&options, &noise.warp, err) ||
        !read_look(&options, &look, err))
        return false;
    struct field ramp_field = texture_option(&options, "color_ramp");
    look.ramp = field_present(ramp_field) ? &ramp : NULL;
    if ((look.ramp && !read_ramp(ramp_field, &ramp, err)) ||
        !field_int(texture_option(&options, "depth"), 1, MAX_DEPTH, &texture->layers, err))
        return false;
    if (texture->layers && look.normal_map)
        return field_fail(texture_option(&options, "normal_map"), err, ERR_BAD_VALUE,
                          "is for 2D noise; leave out either it or depth");
    texture->shape = texture->layers ? SAMPLER_3D : SAMPLER_2D;
    int side = texture->layers ? 64 : 512;
    return texture_options_create_image(&options, context, (int[]){side, side},
                                        noise_image_cost(&noise), texture, err) &&
           noise_image_paint(&noise, &look, texture, err);
}
