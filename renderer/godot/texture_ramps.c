/* The textures that are painted from a Gradient or from Curves. None has mipmaps. */
#include "renderer/godot/curve.h"
#include "renderer/godot/gradient.h"
#include "renderer/godot/texture_classes.h"

static bool paint_gradient(const struct texture_build *build, int width, int height,
                           const struct gradient_fill *fill) {
    const struct resource *source = NULL;
    if (!resource_child(build->assets, build->resource, "gradient", &source, build->err))
        return false;
    if (!source)
        return build_placeholder(build);
    struct gradient gradient;
    int depth = resource_bool(build->resource, "use_hdr", false) ? IMAGE_HALF : 8;
    if (!gradient_of_resource(source, &gradient, build->err) ||
        !texture_build_image(build, width, height, 1, depth, 1))
        return false;
    gradient_paint(&gradient, fill, &build->texture->image);
    build->texture->mipmaps = MIPMAPS_NONE;
    return true;
}

bool build_gradient_1d(const struct texture_build *build) {
    return paint_gradient(build, resource_int(build->resource, "width", 256), 1,
                          &(struct gradient_fill){.to = {1, 0}});
}

bool build_gradient_2d(const struct texture_build *build) {
    const struct resource *resource = build->resource;
    struct gradient_fill fill = {.shape = resource_int(resource, "fill", FILL_LINEAR),
                                 .repeat = resource_int(resource, "repeat", FILL_ONCE),
                                 .to = {1, 0}};
    resource_numbers(resource, "fill_from", 2, fill.from);
    resource_numbers(resource, "fill_to", 2, fill.to);
    if (fill.shape > FILL_SQUARE)
        resource_warn(resource, build->assets->warnings,
                      "has a fill that Godot 4.6 lacks, and is drawn as linear");
    return paint_gradient(build, resource_int(resource, "width", 64),
                          resource_int(resource, "height", 64), &fill);
}

/* `names` are the properties with the curves of red, green and blue; NULL for none. */
static bool paint_curves(const struct texture_build *build, const char *const names[3]) {
    if (build->resource->properties.count == 0)
        return build_placeholder(build);
    const struct resource *curves[3] = {0};
    for (int i = 0; i < 3 && names[i]; i++)
        if (!resource_child(build->assets, build->resource, names[i], &curves[i], build->err))
            return false;
    int width = resource_int(build->resource, "width", 256);
    if (!texture_build_image(build, width, 1, 1, IMAGE_HALF, 1))
        return false;
    for (int x = 0; x < width; x++) {
        float at = (float)x / (float)width;
        image_set(&build->texture->image, x, 0,
                  (struct color){curve_sample_baked(curves[0], at),
                                 curve_sample_baked(curves[1], at),
                                 curve_sample_baked(curves[2], at), 1});
    }
    build->texture->mipmaps = MIPMAPS_NONE;
    return true;
}

bool build_curve(const struct texture_build *build) {
    enum { RED_ALONE = 1 };
    const char *rest =
        resource_int(build->resource, "texture_mode", 0) == RED_ALONE ? NULL : "curve";
    return paint_curves(build, (const char *[]){"curve", rest, rest});
}

bool build_curve_xyz(const struct texture_build *build) {
    return paint_curves(build, (const char *[]){"curve_x", "curve_y", "curve_z"});
}
