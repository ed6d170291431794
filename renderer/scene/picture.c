#include "renderer/scene/picture.h"

#include "renderer/draw/gpu_texture.h"

static unsigned channel_at(const struct image *image, size_t index) {
    return image->depth != 8 ? ((const uint16_t *)image->pixels)[index]
                             : ((const uint8_t *)image->pixels)[index] * 257U;
}

static void survey(struct picture *picture) {
    const struct image *image = &picture->texture.image;
    unsigned least_alpha = 65535, most_alpha = 0;
    size_t index = 0;
    for (int y = 0; y < image->height; y++) {
        uint8_t *cells = picture->inked + (size_t)(y / PICTURE_CELL) * picture->cell_columns;
        for (int x = 0; x < image->width; x++, index += 4) {
            unsigned alpha = channel_at(image, index + 3);
            least_alpha = LESSER(least_alpha, alpha);
            if (!alpha)
                continue;
            cells[x / PICTURE_CELL] = 1;
            int red = (int)(channel_at(image, index) >> 8);
            if (alpha > most_alpha) {
                most_alpha = alpha;
                picture->least_red = picture->most_red = red;
            } else if (alpha == most_alpha) {
                picture->least_red = LESSER(picture->least_red, red);
                picture->most_red = GREATER(picture->most_red, red);
            }
        }
    }
    picture->is_opaque = least_alpha == 65535;
    picture->is_empty = most_alpha == 0;
}

struct picture *picture_create(struct texture *texture, struct error *err) {
    int width = texture->image.width, height = texture->image.height;
    int most = gl_limit(GL_MAX_TEXTURE_SIZE);
    struct picture made = {.texture = *texture,
                           .cell_columns = (width + PICTURE_CELL - 1) / PICTURE_CELL,
                           .cell_rows = (height + PICTURE_CELL - 1) / PICTURE_CELL};
    made.inked = calloc((size_t)made.cell_columns, (size_t)made.cell_rows);
    struct picture *picture = malloc(sizeof *picture);
    if (picture && made.inked && GREATER(width, height) <= most) {
        *picture = made;
        *texture = (struct texture){0};
        survey(picture);
        return picture;
    }
    if (GREATER(width, height) > most)
        error_set(err, ERR_LIMIT, "the image is %d x %d; this driver takes %d texels a side", width,
                  height, most);
    else
        (void)fail_memory(err);
    free(made.inked);
    free(picture);
    texture_release(texture);
    return NULL;
}

void picture_destroy(struct picture *picture) {
    if (!picture)
        return;
    texture_release(&picture->texture);
    free(picture->inked);
    free(picture);
}

GLuint picture_upload(struct picture *picture, bool to_linear, bool mipmaps, struct error *err) {
    return gpu_texture(&picture->texture, to_linear, mipmaps, err);
}

size_t picture_size(const struct picture *picture) {
    return texture_size(&picture->texture);
}
