/* NoiseTexture2D and NoiseTexture3D, and their FastNoiseLite. */
#include "renderer/godot/gradient.h"
#include "renderer/godot/texture_classes.h"
#include "renderer/image/noise_image.h"

static int read_choice(const struct resource *resource, const char *name, int fallback, int last) {
    int choice = resource_int(resource, name, fallback);
    return choice >= 0 && choice <= last ? choice : fallback;
}

static void read_choices(const struct resource *source, struct noise *noise) {
    struct warp *warp = &noise->warp;
    noise->type = read_choice(source, "noise_type", noise->type, NOISE_VALUE);
    noise->fractal = read_choice(source, "fractal_type", noise->fractal, FRACTAL_PING_PONG);
    noise->cell_metric =
        read_choice(source, "cellular_distance_function", noise->cell_metric, CELL_HYBRID);
    noise->cell_result =
        read_choice(source, "cellular_return_type", noise->cell_result, CELL_RATIO);
    warp->enabled = resource_bool(source, "domain_warp_enabled", false);
    warp->type = read_choice(source, "domain_warp_type", warp->type, WARP_GRID);
    warp->fractal =
        read_choice(source, "domain_warp_fractal_type", warp->fractal, WARP_INDEPENDENT);
}

static struct noise read_noise(const struct resource *source) {
    struct noise noise = noise_defaults();
    struct octaves *octaves = &noise.octaves, *warp_octaves = &noise.warp.octaves;
    read_choices(source, &noise);
    for (const struct noise_number *number = noise_numbers; number->name; number++)
        resource_numbers(source, number->name, 1, noise_number_in(&noise, number));
    resource_numbers(source, "offset", 3, noise.offset);
    double seed = resource_number(source, "seed", 0);
    noise.seed = isfinite(seed) ? (uint32_t)(int64_t)fmod(seed, 0x1p32) : 0;
    octaves->count = resource_int(source, "fractal_octaves", octaves->count);
    warp_octaves->count = resource_int(source, "domain_warp_fractal_octaves", warp_octaves->count);
    return noise;
}

static struct noise_look read_look(const struct resource *resource, bool is_3d) {
    struct noise_look look = noise_look_defaults();
    look.normalize = resource_bool(resource, "normalize", look.normalize);
    look.invert = resource_bool(resource, "invert", false);
    look.seamless = resource_bool(resource, "seamless", false);
    look.in_3d_space = resource_bool(resource, "in_3d_space", false);
    look.normal_map = !is_3d && resource_bool(resource, "as_normal_map", false);
    look.bump_strength = resource_number(resource, "bump_strength", look.bump_strength);
    double skirt = resource_number(resource, "seamless_blend_skirt", look.skirt);
    if (skirt >= (is_3d ? 0.05 : 0) && skirt <= 1)
        look.skirt = skirt;
    return look;
}

bool build_noise(const struct texture_build *build) {
    const struct resource *resource = build->resource, *source = NULL, *ramp = NULL;
    struct texture *texture = build->texture;
    if (!resource_child(build->assets, resource, "noise", &source, build->err) ||
        !resource_child(build->assets, resource, "color_ramp", &ramp, build->err))
        return false;
    if (!source)
        return build_placeholder(build);
    if (!resource_is(source, "FastNoiseLite")) {
        resource_warn(resource, build->assets->warnings,
                      "is not drawn: its noise is a %s, not a FastNoiseLite", source->type);
        return true;
    }
    bool is_3d = texture->shape == SAMPLER_3D;
    struct noise noise = read_noise(source);
    struct noise_look look = read_look(resource, is_3d);
    struct gradient gradient;
    look.ramp = ramp ? &gradient : NULL;
    if (!resource_bool(resource, "generate_mipmaps", true))
        texture->mipmaps = MIPMAPS_NONE;
    int side = is_3d ? 64 : 512;
    return (!ramp || gradient_of_resource(ramp, &gradient, build->err)) &&
           texture_build_image(
               build, resource_int(resource, "width", side), resource_int(resource, "height", side),
               is_3d ? resource_int(resource, "depth", side) : 1, 8, noise_image_cost(&noise)) &&
           noise_image_paint(&noise, &look, texture, build->err);
}
