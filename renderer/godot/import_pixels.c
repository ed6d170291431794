#include "renderer/godot/import_pixels.h"

#include "renderer/image/border.h"
#include "renderer/image/spline.h"

#define OPTION(name) "params/process/" name

/* Catmull-Rom through the 4 x 4 texels around (x, y), however far the image shrinks. */
static struct color sample_cubic(const struct image *image, float x, float y) {
    int left = (int)x - 1, top = (int)y - 1;
    float down[4][4], channels[4];
    for (int j = 0; j < 4; j++) {
        float across[4][4];
        for (int i = 0; i < 4; i++) {
            struct color c = image_get(image, CLAMPED(left + i, 0, image->width - 1),
                                       CLAMPED(top + j, 0, image->height - 1));
            across[0][i] = c.r, across[1][i] = c.g, across[2][i] = c.b, across[3][i] = c.a;
        }
        for (int c = 0; c < 4; c++)
            down[c][j] = spline_at(across[c], x - floorf(x));
    }
    for (int c = 0; c < 4; c++)
        channels[c] = spline_at(down[c], y - floorf(y));
    return (struct color){channels[0], channels[1], channels[2], channels[3]};
}

static bool limit_size(struct image *image, int limit, struct error *err) {
    int64_t longest = GREATER(image->width, image->height);
    if (limit <= 0 || longest <= limit)
        return true;
    struct image small;
    if (!image_create(&small, (int)GREATER(image->width * (int64_t)limit / longest, 1),
                      (int)GREATER(image->height * (int64_t)limit / longest, 1), image->depth, err))
        return false;
    float step_x = (float)image->width / (float)small.width;
    float step_y = (float)image->height / (float)small.height;
    for (int y = 0; y < small.height; y++)
        for (int x = 0; x < small.width; x++)
            image_set(&small, x, y,
                      sample_cubic(image, ((float)x + 0.5F) * step_x - 0.5F,
                                   ((float)y + 0.5F) * step_y - 0.5F));
    image_release(image);
    *image = small;
    return true;
}

/* Godot's numbers for where a channel comes from. */
enum { RED, GREEN, BLUE, ALPHA, INVERTED, UNUSED = 8, ZERO, ONE };

static void remap(struct image *image, const int sources[4]) {
    if (sources[0] == RED && sources[1] == GREEN && sources[2] == BLUE && sources[3] == ALPHA)
        return;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            struct color c = image_get(image, x, y);
            const float all[] = {c.r, c.g, c.b, c.a, 1 - c.r, 1 - c.g, 1 - c.b, 1 - c.a, 0, 0, 1};
            image_set(image, x, y,
                      (struct color){all[sources[0]], all[sources[1]], all[sources[2]],
                                     sources[3] == UNUSED ? 1 : all[sources[3]]});
        }
}

static void remap_as_set(const struct resource *settings, struct image *image) {
    static const char *const names[] = {OPTION("channel_remap/red"), OPTION("channel_remap/green"),
                                        OPTION("channel_remap/blue"),
                                        OPTION("channel_remap/alpha")};
    int sources[4];
    for (int i = 0; i < 4; i++) {
        int source = resource_int(settings, names[i], i);
        sources[i] = CLAMPED(source, RED, ONE);
    }
    remap(image, sources);
}

static void invert_green(struct image *image) {
    uint8_t *bytes = image->pixels;
    if (image->depth != 8)
        remap(image, (int[]){RED, INVERTED + GREEN, BLUE, ALPHA});
    for (size_t i = GREEN, size = image_size(image); image->depth == 8 && i < size; i += 4)
        bytes[i] = 255 - bytes[i];
}

static void premultiply(struct image *image) {
    uint8_t *pixel = image->pixels;
    for (const uint8_t *end = pixel + image_size(image); pixel < end; pixel += 4)
        for (int c = 0; c < 3; c++)
            pixel[c] = (uint8_t)((pixel[c] * pixel[3] + 255) >> 8);
}

/* Light above 4096 is bent to stay under 16384. */
static void clamp_exposure(struct image *image) {
    const float knee = 4096, ceiling = 16384;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            struct color c = image_get(image, x, y);
            float light = 0.2126F * c.r + 0.7152F * c.g + 0.0722F * c.b, over = light - knee;
            if (over <= 0)
                continue;
            float share = (knee + over / (1 + over / (ceiling - knee))) / light;
            image_set(image, x, y, (struct color){c.r * share, c.g * share, c.b * share, c.a});
        }
}

bool import_pixels(const struct resource *settings, struct texture *texture, struct error *err) {
    struct image *image = &texture->image;
    bool is_light = image->depth == IMAGE_HALF, is_rgba8 = !is_light && !texture->is_linear;
    if (is_light && resource_bool(settings, OPTION("hdr_as_srgb"), false))
        image_decode_srgb(image);
    if (!limit_size(image, resource_int(settings, OPTION("size_limit"), 0), err))
        return false;
    remap_as_set(settings, image);
    if (is_rgba8 && resource_bool(settings, OPTION("fix_alpha_border"), true) &&
        !border_fix_alpha(image, err))
        return false;
    if (is_rgba8 && resource_bool(settings, OPTION("premult_alpha"), false))
        premultiply(image);
    if (resource_bool(settings, OPTION("normal_map_invert_y"), false))
        invert_green(image);
    if (is_light && resource_bool(settings, OPTION("hdr_clamp_exposure"), false))
        clamp_exposure(image);
    return true;
}
