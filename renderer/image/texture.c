#include "renderer/image/texture.h"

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

size_t texture_size(const struct texture *texture) {
    size_t size = texture->fountain ? texture_size(texture->fountain) : 0;
    for (const struct texture *frame = texture; frame; frame = frame->next_frame)
        size += sizeof *frame + (frame->atlas ? 0 : image_size(&frame->image)) + frame->gpu.size;
    return size;
}
