#include "renderer/image/noise_image.h"

#include "renderer/base/memory.h"

#include <cglm/util.h>
#include <string.h>

struct noise_look noise_look_defaults(void) {
    return (struct noise_look){.normalize = true, .skirt = 0.1, .bump_strength = 8};
}

/* A byte for each texel, x running fastest. */
struct levels {
    int sides[3];
    uint8_t *bytes;
};

static size_t count_levels(const int sides[3], int first_axis, int end_axis) {
    size_t count = 1;
    for (int axis = first_axis; axis < end_axis; axis++)
        count *= (size_t)sides[axis];
    return count;
}

/* Godot cuts off what is left over, here and in its colours. NaN gives 0. */
static uint8_t cut_to_byte(float value) {
    return (uint8_t)(value > 0 ? LESSER(value, 255) : 0);
}

VECTORISED static void quantize(const struct noise_look *look, const float *values, size_t count,
                                uint8_t *restrict bytes) {
    float least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        least = LESSER(values[i], least);
        most = GREATER(values[i], most);
    }
    uint8_t flip = look->invert ? 255 : 0;
    for (size_t i = 0; i < count; i++)
        bytes[i] = flip ^ cut_to_byte(look->normalize ? (values[i] - least) / (most - least) * 255
                                                      : values[i] * 127.5F + 127.5F);
}

static bool sample_levels(const struct noise *noise, const struct noise_look *look, int dimensions,
                          struct levels *levels, struct error *err) {
    const int *sides = levels->sides;
    size_t count = count_levels(sides, 0, 3);
    float *values = memory_array(count, sizeof *values, err), *row = values;
    levels->bytes = values ? memory_array(count, 1, err) : NULL;
    bool ok = levels->bytes;
    for (int z = 0; ok && z < sides[2]; z++)
        for (int y = 0; y < sides[1]; y++, row += sides[0])
            noise_row(noise, dimensions, y, z, sides[0], row);
    if (ok)
        quantize(look, values, count, levels->bytes);
    free(values);
    return ok;
}

/* Where a seamless side of `size` takes its texel `at` from. Its halves are swapped, so that its
 * ends meet, and what lay past the end fades out over the seam in the middle. */
struct seam {
    int under, over;
    int cover; /* of `over`, up to 255; -1 away from the seam */
};

static struct seam find_seam(int axis, int at, int size, int skirt) {
    int half = size / 2, past = (at - half + size) % size;
    struct seam seam = {(at + half) % size, (2 * half + past) % (size + skirt), -1};
    /* Of an odd number of slices, Godot leaves the last where it is. */
    if (axis == 2)
        seam = (struct seam){at < 2 * half ? (at + half) % (2 * half) : at, size + past, -1};
    if (past < skirt)
        seam.cover = (int)(255 * (1 - glm_smoothstep(0.1F, 0.9F, (float)past / (float)skirt)));
    return seam;
}

/* Shortens one side of the levels to `size`, such that it tiles. */
static bool close_seam(struct levels *levels, int axis, int size, struct error *err) {
    size_t inner = count_levels(levels->sides, 0, axis);
    size_t outer = count_levels(levels->sides, axis + 1, 3), long_size = levels->sides[axis];
    uint8_t *closed = memory_array(outer * size, inner, err);
    if (!closed)
        return false;
    for (int at = 0; at < size; at++) {
        struct seam seam = find_seam(axis, at, size, levels->sides[axis] - size);
        for (size_t line = 0; line < outer; line++) {
            const uint8_t *under = levels->bytes + (line * long_size + seam.under) * inner;
            const uint8_t *over = levels->bytes + (line * long_size + seam.over) * inner;
            uint8_t *out = closed + (line * size + at) * inner;
            for (size_t i = 0; i < inner; i++)
                out[i] = seam.cover < 0
                             ? under[i]
                             : ((seam.cover + 1) * over[i] + (256 - seam.cover) * under[i]) >> 8;
        }
    }
    free(levels->bytes);
    levels->bytes = closed;
    levels->sides[axis] = size;
    return true;
}

static void list_colors(const struct gradient *ramp, uint8_t colors[256][4]) {
    for (int level = 0; level < 256; level++) {
        memcpy(colors[level], (uint8_t[]){level, level, level, 255}, 4);
        if (!ramp)
            continue;
        /* Godot takes the grey's luminance, whose rounding decides which byte is cut to. */
        float grey = (float)level / 255;
        struct color c = gradient_sample(ramp, 0.2126F * grey + 0.7152F * grey + 0.0722F * grey);
        const float channels[] = {c.r, c.g, c.b, c.a};
        for (int i = 0; i < 4; i++)
            colors[level][i] = cut_to_byte((float)floor(channels[i] * 255.0));
    }
}

/* Red is the height. Green points up the image, and the last texels slope to the first. */
static void paint_normals(const uint8_t *levels, uint8_t colors[256][4], float strength,
                          struct image *image) {
    float heights[256];
    for (int level = 0; level < 256; level++)
        heights[level] = (float)colors[level][0] / 255;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = levels + (size_t)y * image->width;
        const uint8_t *below = y + 1 < image->height ? row + image->width : levels;
        for (int x = 0; x < image->width; x++) {
            float here = heights[row[x]];
            float right = (here - heights[row[x + 1 < image->width ? x + 1 : 0]]) * strength;
            float up = (heights[below[x]] - here) * strength;
            float scale = 127.5F / sqrtf(right * right + up * up + 1);
            const uint8_t normal[] = {cut_to_byte(127.5F + right * scale),
                                      cut_to_byte(127.5F + up * scale), cut_to_byte(127.5F + scale),
                                      255};
            memcpy(image_pixel(image, x, y), normal, 4);
        }
    }
}

static void paint(const struct noise_look *look, const uint8_t *levels, struct image *image) {
    uint8_t colors[256][4], *pixels = image->pixels;
    list_colors(look->ramp, colors);
    if (look->normal_map) {
        paint_normals(levels, colors, (float)look->bump_strength, image);
        return;
    }
    for (size_t i = 0, count = image_size(image) / 4; i < count; i++)
        memcpy(pixels + 4 * i, colors[levels[i]], 4);
}

bool noise_image_paint(const struct noise *noise, const struct noise_look *look,
                       struct texture *texture, struct error *err) {
    int layers = texture_layers(texture);
    const int sides[] = {texture->image.width, texture->image.height / layers, layers};
    int dimensions = texture->shape == SAMPLER_3D || look->in_3d_space ? 3 : 2;
    struct levels levels = {{sides[0], sides[1], sides[2]}};
    for (int axis = 0; look->seamless && axis < dimensions; axis++)
        levels.sides[axis] += GREATER((int)((float)sides[axis] * (float)look->skirt), 1);
    bool ok = sample_levels(noise, look, dimensions, &levels, err);
    for (int axis = 0; ok && look->seamless && axis < (layers > 1 ? 3 : 2); axis++)
        ok = close_seam(&levels, axis, sides[axis], err);
    if (ok)
        paint(look, levels.bytes, &texture->image);
    free(levels.bytes);
    texture->is_linear = !look->ramp && !look->normal_map;
    if (texture->shape == SAMPLER_3D)
        texture->mipmaps = MIPMAPS_NONE;
    return ok;
}
