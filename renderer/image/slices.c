#include "renderer/image/slices.h"

#include <string.h>

bool slices_check(enum sampler_shape shape, int width, int height, int layers, struct error *err) {
    if (shape != SAMPLER_CUBE && shape != SAMPLER_CUBE_ARRAY)
        return true;
    if (shape == SAMPLER_CUBE ? layers != CUBE_FACES : layers % CUBE_FACES != 0)
        return fail(err, ERR_BAD_VALUE, "the texture has %d faces; a cube has 6", layers);
    return width == height ||
           fail(err, ERR_BAD_VALUE, "the faces are %d x %d; a cube's are square", width, height);
}

bool slices_cut(struct texture *texture, enum sampler_shape shape, int columns, int rows,
                struct error *err) {
    struct image *image = &texture->image, stack;
    if (columns < 1 || rows < 1 || columns > image->width || rows > image->height)
        return fail(err, ERR_BAD_VALUE,
                    "the image is %d x %d pixels, which cannot make %d x %d slices", image->width,
                    image->height, columns, rows);
    int width = image->width / columns, height = image->height / rows, layers = columns * rows;
    if (!slices_check(shape, width, height, layers, err) ||
        !image_create(&stack, width, height * layers, image->depth, err))
        return false;
    for (int layer = 0; layer < layers; layer++)
        for (int y = 0; y < height; y++)
            memcpy(image_pixel(&stack, 0, layer * height + y),
                   image_pixel(image, layer % columns * width, layer / columns * height + y),
                   (size_t)width * image_pixel_size(image));
    image_release(image);
    *image = stack;
    texture->shape = shape;
    texture->layers = layers;
    return true;
}
