/* The `image` source: an image file, or one of Godot's textures. */
#include "api/field/field_files.h"
#include "api/load/texture/texture_reframe.h"
#include "api/load/texture/texture_source.h"
#include "renderer/godot/texture.h"
#include "renderer/image/border.h"
#include "renderer/image/decode.h"
#include "renderer/image/decode_texture.h"
#include "renderer/image/frames.h"
#include "renderer/image/ground.h"
#include "renderer/image/orientation.h"
#include "renderer/image/rasterize_svg.h"
#include "renderer/image/slices.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_PADDING = 4096 };

static bool pad(struct field field, int padding, int64_t max_pixels, struct image *image,
                struct error *err) {
    int64_t width = (int64_t)image->width + 2 * padding;
    int64_t height = (int64_t)image->height + 2 * padding;
    if (width * height > max_pixels)
        return field_fail(field, err, ERR_LIMIT,
                          "makes the image %" PRId64 " x %" PRId64
                          " pixels; this server allows %" PRId64 " in all",
                          width, height, max_pixels);
    return border_pad(image, padding, err);
}

static bool remove_ground(struct field field, struct bytes file, struct image *image,
                          struct warnings *warnings, struct error *err) {
    if (!field_present(field))
        return true;
    struct color ground = {0}, corner = image_get(image, 0, 0);
    bool found = false;
    if (!field_color(field, &ground, err) ||
        !ground_remove(image, ground, decode_is_lossy(file), &found, err))
        return false;
    if (!found)
        warnings_add(warnings, "%s is nowhere in the image, whose top left pixel is #%02x%02x%02x",
                     field.path, color_to_byte(corner.r), color_to_byte(corner.g),
                     color_to_byte(corner.b));
    return true;
}

/* Six squares for a cube; else one row or column of squares. */
static void guess_slices(const struct image *image, enum sampler_shape shape, double grid[2]) {
    double side = shape == SAMPLER_CUBE ? sqrt((double)image->width * image->height / CUBE_FACES)
                                        : LESSER(image->width, image->height);
    grid[0] = round(image->width / side);
    grid[1] = round(image->height / side);
}

static bool cut_slices(struct field object, struct texture *texture, struct error *err) {
    struct field slices = field_member(object, "slices");
    int shape = SAMPLER_2D;
    if (!field_choice(field_member(object, "shape"), texture_shape_names, &shape, err))
        return false;
    if (shape == SAMPLER_2D)
        return !field_present(slices) ||
               field_fail(slices, err, ERR_BAD_VALUE,
                          "needs a shape beside it: array, 3d, cube or cube_array");
    double grid[2];
    guess_slices(&texture->image, shape, grid);
    if (!field_numbers(slices, 2, grid, err))
        return false;
    for (int i = 0; i < 2; i++)
        if (grid[i] != floor(grid[i]) || fabs(grid[i]) > INT32_MAX)
            return field_refuse(slices, "[columns, rows] in whole numbers", err);
    return slices_cut(texture, shape, (int)grid[0], (int)grid[1], err) || field_blame(slices, err);
}

/* Sets `*resource` for a text resource, and for an image with an .import; else sets `*file`. */
static bool find_source(struct assets *assets, struct field field, const struct file **file,
                        const struct resource **resource, struct error *err) {
    const struct resource *settings = NULL;
    const char *name = "";
    if (field_is_name(field) && !field_text(field, &name, err))
        return false;
    if (strstr(name, "::"))
        return (*resource = resource_load(assets, "", name, err)) || field_blame(field, err);
    if (!field_named_file(field, file, err))
        return false;
    if (name[0] && !resource_import_settings(assets, *file, &settings, err))
        return field_blame(field, err);
    if (!settings && !resource_text_detect((*file)->bytes))
        return true;
    return (*resource = resource_of_file(assets, *file, err)) || field_blame(field, err);
}

static bool changes_pixels(struct field object) {
    for (const cJSON *member = object.value->child; member; member = member->next)
        if (!cJSON_IsNull(member) && strcmp(member->string, "image") != 0 &&
            !texture_key_is_common(member->string))
            return true;
    return false;
}

/* Borrows Godot's texture, or copies it if the job is to change it. */
static bool take_resource(struct field object, struct assets *assets,
                          const struct resource *resource, struct texture *texture,
                          struct error *err) {
    struct texture *source = NULL;
    if (!texture_of_resource(assets, resource, &source, err))
        return false;
    if (!source)
        return true;
    if (resource_is(resource, "AtlasTexture"))
        return texture_cut_out(source, assets->limits->image_pixels, texture, err);
    if (!changes_pixels(object)) {
        *texture = texture_view(source);
        return true;
    }
    if (source->shape != SAMPLER_2D)
        return fail(err, ERR_BAD_VALUE, "a layered texture takes no options but filter and repeat");
    *texture = (struct texture){.mipmaps = source->mipmaps, .is_linear = source->is_linear};
    return image_convert(&source->image, source->image.depth, &texture->image, err);
}

static bool decode(struct bytes file, const struct texture_context *context,
                   struct texture *texture, struct error *err) {
    if (frames_detect(file))
        return frames_decode(file, context->limits, texture, context->warnings, err);
    if (rasterize_svg_has_text(file))
        warnings_add(context->warnings,
                     "the SVG's text is left out; turn it into paths to draw it");
    struct decoding decoding = {.file = file,
                                .max_pixels = context->limits->image_pixels,
                                .image = &texture->image,
                                .err = err};
    return decode_texture(&decoding, 1) &&
           orientation_apply(&texture->image, decoding.orientation, err);
}

/* `file` is empty for one of Godot's textures, whose border is as its .import left it. */
static bool apply_options(struct field object, struct bytes file, int64_t max_pixels,
                          struct texture *texture, struct warnings *warnings, struct error *err) {
    struct field padding_field = field_member(object, "padding");
    struct image *image = &texture->image;
    bool fix_alpha_border =
        file.size && image->depth != IMAGE_HALF && !field_present(field_member(object, "shape"));
    int padding = 0;
    return field_bool(field_member(object, "fix_alpha_border"), &fix_alpha_border, err) &&
           field_int(padding_field, 0, MAX_PADDING, &padding, err) &&
           texture_reframe(object, CORNERS_CLEAR, max_pixels, image, err) &&
           remove_ground(field_member(object, "ground"), file, image, warnings, err) &&
           pad(padding_field, padding, max_pixels, image, err) &&
           (!fix_alpha_border || border_fix_alpha(image, err)) && cut_slices(object, texture, err);
}

bool texture_from_image(struct field object, const struct texture_context *context,
                        struct texture *texture, struct error *err) {
    static const char *const keys[] = {
        "image",  "fix_alpha_border", "padding",           "ground", "shape",
        "slices", REFRAME_KEYS,       TEXTURE_COMMON_KEYS, NULL};
    struct field field = field_member(object, "image");
    const struct file *file = NULL;
    const struct resource *resource = NULL;
    if (!field_object(object, keys, err) ||
        !find_source(context->assets, field, &file, &resource, err))
        return false;
    struct bytes bytes = resource ? (struct bytes){0} : file->bytes;
    if (resource ? !take_resource(object, context->assets, resource, texture, err)
                 : !decode(bytes, context, texture, err))
        return field_blame(field, err);
    if (texture->atlas || !texture->image.pixels)
        return true;
    int64_t frames = 0;
    for (const struct texture *frame = texture; frame; frame = frame->next_frame)
        frames++;
    for (struct texture *frame = texture; frame; frame = frame->next_frame)
        if (!apply_options(object, bytes, context->limits->image_pixels / frames, frame,
                           context->warnings, err))
            return false;
    return true;
}
