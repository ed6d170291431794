#include "renderer/image/texture.h"

#include <math.h>
#include <string.h>

const char *const texture_shape_names[] = {"2d", "array", "3d", "cube", "cube_array", NULL};

void texture_release(struct texture *texture) {
    while (texture->next_frame) {
        struct texture *frame = texture->next_frame;
        texture->next_frame = frame->next_frame;
        frame->next_frame = NULL;
        texture_destroy(frame);
    }
    gpu_copy_release(&texture->gpu);
    if (!texture->atlas)
        image_release(&texture->image);
    texture_destroy(texture->fountain);
    free(texture->pen);
    free(texture->coverage);
    *texture = (struct texture){0};
}

struct texture *texture_create(struct error *err) {
    struct texture *texture = calloc(1, sizeof *texture);
    if (!texture)
        (void)fail_memory(err);
    return texture;
}

void texture_destroy(struct texture *texture) {
    if (texture)
        texture_release(texture);
    free(texture);
}

struct texture_layout texture_layout(const struct texture *texture) {
    if (texture->layout.width > 0)
        return texture->layout;
    int height = texture->image.height / texture_layers(texture);
    struct texture_rect whole = {0, 0, (float)texture->image.width, (float)height};
    return (struct texture_layout){whole.width, whole.height, whole, whole};
}

double texture_seconds(const struct texture *texture) {
    double length = 0;
    for (const struct texture *frame = texture; frame; frame = frame->next_frame)
        length += frame->frame_seconds;
    return texture_plays(texture) ? length : texture->writing_seconds;
}

struct texture *texture_at(struct texture *texture, double seconds) {
    /* So that a time which is meant to be a frame's start is not rounded into the one before. */
    const double nudge = 1e-6;
    if (!texture->next_frame)
        return texture;
    double length = texture_seconds(texture);
    double played = floor((seconds + nudge) / length);
    if (texture->plays)
        played = CLAMPED(played, 0, texture->plays - 1);
    double left = seconds + nudge - played * length;
    while (texture->next_frame && left >= texture->frame_seconds) {
        left -= texture->frame_seconds;
        texture = texture->next_frame;
    }
    return texture;
}

struct texture texture_view(struct texture *source) {
    return (struct texture){.image = source->image,
                            .shape = source->shape,
                            .layers = source->layers,
                            .mipmaps = source->mipmaps,
                            .is_linear = source->is_linear,
                            .layout = texture_layout(source),
                            .atlas = source->atlas ? source->atlas : source};
}

static int nearest_texel(float place, int side) {
    return (int)fmin(fmax(place, 0), side - 1);
}

bool texture_cut_out(const struct texture *source, int64_t max_pixels, struct texture *out,
                     struct error *err) {
    struct texture_layout layout = texture_layout(source);
    struct texture_rect region = layout.region, place = layout.place;
    double width = fmaxf(roundf(layout.width), 1), height = fmaxf(roundf(layout.height), 1);
    if (width * height > (double)max_pixels)
        return fail(err, ERR_LIMIT, "the texture has %.0f pixels; this server allows %lld",
                    width * height, (long long)max_pixels);
    *out = (struct texture){.mipmaps = source->mipmaps, .is_linear = source->is_linear};
    const struct image *from = &source->image;
    if (!image_create(&out->image, (int)width, (int)height, from->depth, err))
        return false;
    for (int y = 0; y < out->image.height; y++)
        for (int x = 0; x < out->image.width; x++) {
            float across = (float)x + 0.5F - place.x, down = (float)y + 0.5F - place.y;
            if (across >= 0 && across < place.width && down >= 0 && down < place.height)
                memcpy(image_pixel(&out->image, x, y),
                       image_pixel(from, nearest_texel(region.x + across, from->width),
                                   nearest_texel(region.y + down, from->height)),
                       image_pixel_size(from));
        }
    return true;
}

size_t texture_size(const struct texture *texture) {
    size_t size = texture->fountain ? texture_size(texture->fountain) : 0;
    for (const struct texture *frame = texture; frame; frame = frame->next_frame)
        size += sizeof *frame + (frame->atlas ? 0 : image_size(&frame->image)) + frame->gpu.size;
    return size;
}
