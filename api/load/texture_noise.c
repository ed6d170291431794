#include "api/load/texture_options.h"
#include "renderer/image/noise_image.h"

/* These keep the finest octave's coordinates within what noise_at() takes. */
enum { MAX_OCTAVES = 10, MAX_FREQUENCY = 16, MAX_LACUNARITY = 16, MAX_OFFSET = 1000000 };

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

static bool read_numbers(const struct texture_options *options, struct noise *noise,
                         struct noise_look *look, struct error *err) {
    const struct {
        const char *key;
        double least, most, *value;
    } numbers[] = {
        {"frequency", 0, MAX_FREQUENCY, &noise->frequency},
        {"fractal_lacunarity", 0, MAX_LACUNARITY, &noise->lacunarity},
        {"fractal_gain", 0, 100, &noise->gain},
        {"fractal_weighted_strength", 0, 1, &noise->weighted_strength},
        {"fractal_ping_pong_strength", 0, 100, &noise->ping_pong_strength},
        {"cellular_jitter", -10, 10, &noise->jitter},
        {"seamless_blend_skirt", 0, 1, &look->skirt},
        {"bump_strength", 0, 1000, &look->bump_strength},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (!field_number(texture_option(options, numbers[i].key), numbers[i].least,
                          numbers[i].most, numbers[i].value, err))
            return false;
    double seed = 0;
    struct field offset = texture_option(options, "offset");
    if (!field_whole(texture_option(options, "seed"), INT32_MIN, UINT32_MAX, &seed, err) ||
        !field_int(texture_option(options, "octaves"), 1, MAX_OCTAVES, &noise->octaves, err) ||
        !field_numbers(offset, 2, noise->offset, err))
        return false;
    noise->seed = (uint32_t)(int64_t)seed;
    if (fmax(fabs(noise->offset[0]), fabs(noise->offset[1])) > MAX_OFFSET)
        return field_fail(offset, err, ERR_BAD_VALUE, "is too far; stay within %d texels",
                          MAX_OFFSET);
    return true;
}

static bool read_switches(const struct texture_options *options, struct noise_look *look,
                          struct error *err) {
    return field_bool(texture_option(options, "normalize"), &look->normalize, err) &&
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
        "normal_map", "bump_strength", NULL};
    /* clang-format on */
    static const int size[] = {512, 512};
    struct noise noise = noise_defaults();
    struct noise_look look = noise_look_defaults();
    struct texture_options options;
    struct gradient ramp;
    if (!texture_options_open(object, keys, &options, err) || !read_kinds(&options, &noise, err) ||
        !read_numbers(&options, &noise, &look, err) || !read_switches(&options, &look, err))
        return false;
    struct field ramp_field = texture_option(&options, "color_ramp");
    look.ramp = field_present(ramp_field) ? &ramp : NULL;
    /* Two octaves are about as much work as a decoded pixel may be. */
    double cost = fmax(noise_layers(&noise) / 2.0, 1);
    return (!look.ramp || read_ramp(ramp_field, &ramp, err)) &&
           texture_options_create_image(&options, context, size, cost, &texture->image, err) &&
           noise_image_paint(&noise, &look, &texture->image, err);
}
