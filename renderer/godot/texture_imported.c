/* The textures that come from an image file, beside its .import or inside a resource. */
#include "renderer/godot/import_pixels.h"
#include "renderer/godot/texture_classes.h"
#include "renderer/image/decode_texture.h"
#include "renderer/image/slices.h"

#include <string.h>

/* Godot brings a PNG that states another gamma to that of sRGB. */
static void correct_gamma(struct image *image, double gamma) {
    double power = 1 / (2.2 * gamma);
    if (fabs(power - 1) < 0.05)
        return;
    uint8_t corrected[256], *bytes = image->pixels;
    for (int i = 0; i < 256; i++)
        corrected[i] = color_to_byte((float)pow(i / 255.0, power));
    for (size_t i = 0, size = image_size(image); i < size; i++)
        bytes[i] = i % 4 == 3 ? bytes[i] : corrected[bytes[i]];
}

/* As Godot reads a file: in 8 bits unless it holds light, and not turned as its EXIF data asks. */
static bool decode(const struct texture_build *build, struct bytes file, double svg_scale) {
    struct image *image = &build->texture->image;
    struct decoding decoding = {.file = file,
                                .max_pixels = build->assets->limits->image_pixels,
                                .image = image,
                                .err = build->err};
    if (!decode_texture(&decoding, svg_scale))
        return texture_build_blame(build);
    build->texture->is_linear = decoding.is_grey;
    if (!image_narrow(image, build->err))
        return false;
    if (decoding.gamma > 0)
        correct_gamma(image, decoding.gamma);
    return true;
}

static enum sampler_shape find_shape(const char *importer) {
    static const char *const importers[] = {[SAMPLER_2D_ARRAY] = "2d_array_texture",
                                            [SAMPLER_3D] = "3d_texture",
                                            [SAMPLER_CUBE] = "cubemap_texture",
                                            [SAMPLER_CUBE_ARRAY] = "cubemap_array_texture"};
    for (int shape = SAMPLER_2D_ARRAY; shape <= SAMPLER_CUBE_ARRAY; shape++)
        if (strcmp(importer, importers[shape]) == 0)
            return shape;
    return SAMPLER_2D;
}

static bool cut(const struct texture_build *build, const struct resource *settings,
                enum sampler_shape shape) {
    static const int arrangements[][2] = {{1, 6}, {2, 3}, {3, 2}, {6, 1}};
    int grid[] = {resource_int(settings, "params/slices/horizontal", 8),
                  resource_int(settings, "params/slices/vertical", 8)};
    if (shape == SAMPLER_CUBE || shape == SAMPLER_CUBE_ARRAY) {
        int arrangement = resource_int(settings, "params/slices/arrangement", 1);
        int cubes = shape == SAMPLER_CUBE ? 1 : resource_int(settings, "params/slices/amount", 1);
        memcpy(grid, arrangements[CLAMPED(arrangement, 0, 3)], sizeof grid);
        grid[resource_bool(settings, "params/slices/layout", true)] *= CLAMPED(cubes, 1, 1 << 16);
    }
    return slices_cut(build->texture, shape, grid[0], grid[1], build->err) ||
           texture_build_blame(build);
}

static enum texture_mipmaps find_mipmaps(const struct resource *settings, bool is_layered) {
    enum { NORMAL_MAP_ENABLED = 1, PACKED_AS_NORMALS = 2 };
    /* An image with no .import has them, as it would once the editor had seen it used in 3D. */
    if (!resource_bool(settings, "params/mipmaps/generate", !settings || is_layered))
        return MIPMAPS_NONE;
    return resource_int(settings, "params/compress/normal_map", 0) == NORMAL_MAP_ENABLED ||
                   resource_int(settings, "params/compress/channel_pack", 0) == PACKED_AS_NORMALS
               ? MIPMAPS_OF_NORMALS
               : MIPMAPS_AVERAGED;
}

static bool is_unread_format(const char *path) {
    static const char *const extensions[] = {".dds", ".ktx", ".ktx2", ".ctex", ".res"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (path_has_extension(path, extensions[i]))
            return true;
    return false;
}

bool build_imported(const struct texture_build *build) {
    const struct file *file = build->resource->file;
    const struct resource *settings = NULL;
    if (is_unread_format(file->path)) {
        warnings_add(build->assets->warnings,
                     "%s is not drawn: textures in this format are not read; save it as a PNG",
                     file->path);
        return true;
    }
    if (!resource_import_settings(build->assets, file, &settings, build->err))
        return false;
    enum sampler_shape shape = find_shape(resource_string(settings, "remap/importer", ""));
    double scale = resource_number(settings, "params/svg/scale",
                                   resource_number(settings, "params/base_scale", 1));
    build->texture->mipmaps = find_mipmaps(settings, shape != SAMPLER_2D);
    return decode(build, file->bytes, scale) &&
           (shape == SAMPLER_2D ? import_pixels(settings, build->texture, build->err)
                                : cut(build, settings, shape));
}

bool build_dpi_texture(const struct texture_build *build) {
    const char *source = resource_string(build->resource, "_source", "");
    if (!source[0])
        return true;
    build->texture->mipmaps = MIPMAPS_NONE;
    return decode(build, (struct bytes){(const uint8_t *)source, strlen(source)},
                  resource_number(build->resource, "base_scale", 1));
}

/* Its data is a header, then each mipmap's size and file. */
bool build_portable_texture(const struct texture_build *build) {
    enum { LAST_FILE_MODE = 1 }; /* lossless and lossy; the rest are for GPUs */
    struct {
        uint16_t mode, file_format;
        uint32_t pixel_format, levels, width, height, first_size;
    } header;
    const struct variant *data = resource_value(build->resource, "_data");
    if (!variant_is(data, VARIANT_BYTES))
        return build_placeholder(build);
    struct bytes rest = {data->bytes, data->count}, file;
    if (!bytes_take(&rest, &header, sizeof header) || header.mode > LAST_FILE_MODE ||
        !bytes_split(&rest, header.first_size, &file)) {
        resource_warn(build->resource, build->assets->warnings,
                      "is not drawn: only its lossless and lossy modes are read");
        return true;
    }
    build->texture->mipmaps = header.levels > 1 ? MIPMAPS_AVERAGED : MIPMAPS_NONE;
    return decode(build, file, 1);
}
