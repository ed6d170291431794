#include "renderer/image/texture.h"

void texture_release(struct texture *texture) {
    gpu_copy_release(&texture->gpu);
    if (!texture->atlas)
        image_release(&texture->image);
    free(texture->pen);
    *texture = (struct texture){0};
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
