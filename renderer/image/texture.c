#include "renderer/image/texture.h"

const char *const texture_shape_names[] = {"2d", "array", "3d", "cube", "cube_array", NULL};

void texture_release(struct texture *texture) {
    gpu_copy_release(&texture->gpu);
    if (!texture->atlas)
        image_release(&texture->image);
    free(texture->pen);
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
    return sizeof *texture + (texture->atlas ? 0 : image_size(&texture->image)) + texture->gpu.size;
}
