#include "renderer/model/images.h"

#include "renderer/godot/texture.h"
#include "renderer/image/decode_texture.h"

#include <string.h>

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

/* Leaves it unset for a file that is no image of a Godot project's. */
static bool take_imported(struct reader *reader, const struct file *file,
                          struct texture **texture) {
    struct assets *assets = reader->options->assets;
    const struct resource *settings = NULL;
    if (!assets || !file)
        return true;
    if (!resource_import_settings(assets, file, &settings, reader->err))
        return false;
    const struct resource image = {.type = "", .path = file->path, .id = "", .file = file};
    return strcmp(resource_string(settings, "remap/importer", ""), "texture") != 0 ||
           texture_of_resource(assets, &image, texture, reader->err);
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
    if (decode_texture(&decoding, 1)) {
        decoded->texture = texture;
        return true;
    }
    if (err.code == ERR_LIMIT)
        return fail(reader->err, ERR_LIMIT, "the model's texture \"%.100s\": %.800s", name,
                    err.detail);
    warnings_add(reader->warnings, "the model's texture \"%.80s\" is left out: %.140s", name,
                 err.detail);
    return true;
}

/* `file` is NULL for bytes within the model. */
static bool load(struct reader *reader, const char *name, const struct file *file,
                 struct bytes bytes, struct texture **texture) {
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
        take_imported(reader, file, &decoded.texture) &&
        (decoded.texture || decode(reader, name, &decoded)) &&
        (buffer_append(&reader->images, &decoded, sizeof decoded) || fail_memory(reader->err));
    *texture = decoded.texture;
    return ok &&
           (!*texture || count_pixels(reader, (*texture)->image.width, (*texture)->image.height));
}

bool images_decode(struct reader *reader, const char *name, struct bytes bytes,
                   struct texture **texture) {
    return load(reader, name, NULL, bytes, texture);
}

bool images_find(struct reader *reader, const char *from, const char *name,
                 struct texture **texture) {
    const struct file *file = reader->files ? files_search(reader->files, from, name) : NULL;
    if (file)
        return load(reader, name, file, file->bytes, texture);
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
    if (image->depth == IMAGE_HALF)
        return false;
    /* At either other depth, a texel's last byte is of its alpha. */
    for (size_t at = size - 1; at < image_size(image); at += size)
        if (((const uint8_t *)image->pixels)[at] != UINT8_MAX)
            return true;
    return false;
}
