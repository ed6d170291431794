#include "renderer/model/images.h"

#include "renderer/image/decoders.h"

/* All of a model's textures together may have the pixels of this many of the largest images. */
enum { MAX_IMAGES_WORTH = 4, MAX_TEXTURES = 10000 };

struct decoded_image {
    struct bytes bytes;
    struct texture *texture;
};

static struct texture *add_texture(struct reader *reader) {
    struct model *model = reader->model;
    struct texture *texture = reader_alloc(reader, 1, sizeof *texture);
    struct texture **place =
        texture ? reader_append(reader, &model->textures, &model->texture_count, sizeof(void *))
                : NULL;
    return place ? *place = texture : NULL;
}

static bool count_pixels(struct reader *reader, int width, int height) {
    reader->texture_pixels += (int64_t)width * height;
    return reader_check_count(reader, (size_t)reader->texture_pixels,
                              (size_t)reader->options->limits.image_pixels * MAX_IMAGES_WORTH,
                              "pixels in its textures");
}

static bool decode(struct reader *reader, const char *name, struct decoded_image *decoded) {
    struct texture *texture = add_texture(reader);
    if (!texture)
        return false;
    struct error err = {0};
    /* UVs go by the rows as they are stored, whichever way up a camera says that they are. */
    struct decoding decoding = {.file = decoded->bytes,
                                .max_pixels = reader->options->limits.image_pixels,
                                .image = &texture->image,
                                .err = &err};
    if (decode_stored(&decoding)) {
        decoded->texture = texture;
        return count_pixels(reader, texture->image.width, texture->image.height);
    }
    image_release(&texture->image);
    if (err.code == ERR_LIMIT)
        return fail(reader->err, ERR_LIMIT, "the model's texture \"%.100s\": %.800s", name,
                    err.detail);
    warnings_add(reader->warnings, "the model's texture \"%.80s\" is left out: %.140s", name,
                 err.detail);
    return true;
}

bool images_decode(struct reader *reader, const char *name, struct bytes bytes,
                   struct texture **texture) {
    const struct decoded_image *earlier = (void *)reader->images.data;
    size_t count = reader->images.size / sizeof *earlier;
    for (size_t i = 0; i < count; i++)
        if (earlier[i].bytes.data == bytes.data && earlier[i].bytes.size == bytes.size) {
            *texture = earlier[i].texture;
            return true;
        }
    struct decoded_image decoded = {bytes};
    bool ok =
        reader_check_count(reader, count + 1, MAX_TEXTURES, "textures") &&
        decode(reader, name, &decoded) &&
        (buffer_append(&reader->images, &decoded, sizeof decoded) || fail_memory(reader->err));
    *texture = decoded.texture;
    return ok;
}

bool images_find(struct reader *reader, const char *from, const char *name,
                 struct texture **texture) {
    const struct file *file = reader->files ? files_search(reader->files, from, name) : NULL;
    if (file)
        return images_decode(reader, name, file->bytes, texture);
    *texture = NULL;
    warnings_add(reader->warnings,
                 "the model's texture \"%.120s\" is missing; send it under files, or in a ZIP with "
                 "the model",
                 name);
    return true;
}

struct texture *images_create(struct reader *reader, const struct image *like) {
    struct texture *texture =
        count_pixels(reader, like->width, like->height) ? add_texture(reader) : NULL;
    return texture && image_create(&texture->image, like->width, like->height, 8, reader->err)
               ? texture
               : NULL;
}

struct color images_sample(const struct image *image, const struct image *grid, int x, int y) {
    return image_get(image, (int)((int64_t)x * image->width / grid->width),
                     (int)((int64_t)y * image->height / grid->height));
}

bool images_have_alpha(const struct texture *texture) {
    const struct image *image = &texture->image;
    size_t size = image_pixel_size(image);
    /* At either depth, a texel's last byte is of its alpha. */
    for (size_t at = size - 1; at < image_size(image); at += size)
        if (((const uint8_t *)image->pixels)[at] != UINT8_MAX)
            return true;
    return false;
}
