#include "renderer/godot/texture_classes.h"

#include <stdio.h>
#include <string.h>

bool texture_build_image(const struct texture_build *build, int width, int height, int layers,
                         int depth, double cost) {
    if (width < 1 || height < 1 || layers < 1)
        return resource_fail(build->resource, build->err, ERR_BAD_FILE,
                             "has no pixels; give it a size");
    double pixels = (double)width * height * layers;
    double allowed = floor((double)build->assets->limits->image_pixels / cost);
    if (pixels > allowed)
        return resource_fail(build->resource, build->err, ERR_LIMIT,
                             "has %.0f pixels; this server allows %.0f%s", pixels, allowed,
                             cost > 1 ? " with so many octaves" : "");
    build->texture->layers = layers;
    return image_create(&build->texture->image, width, height * layers, depth, build->err);
}

bool texture_build_blame(const struct texture_build *build) {
    struct error cause = *build->err;
    if (build->resource->file)
        return fail(build->err, cause.code, "%s: %s", build->resource->path, cause.detail);
    return resource_fail(build->resource, build->err, cause.code, "cannot be drawn: %s",
                         cause.detail);
}

/* Godot's checks of magenta and black, which it also shows for a texture that lacks its source. */
bool build_placeholder(const struct texture_build *build) {
    enum { SIDE = 4 };
    struct texture *texture = build->texture;
    int layers = texture->shape == SAMPLER_2D ? 1 : CUBE_FACES;
    if (!texture_build_image(build, SIDE, SIDE, layers, 8, 1))
        return false;
    for (int y = 0; y < texture->image.height; y++)
        for (int x = 0; x < SIDE; x++) {
            float lit = (x + y) % 2 ? 0 : 1;
            image_set(&texture->image, x, y, (struct color){lit, 0, lit, 1});
        }
    texture->mipmaps = MIPMAPS_NONE;
    vec2s size = resource_vec2(build->resource, "size", (vec2s){{1, 1}});
    texture->layout =
        (struct texture_layout){size.x, size.y, {0, 0, SIDE, SIDE}, {0, 0, size.x, size.y}};
    return true;
}

/* Makes the texture a view of the one in a property, if that can be drawn. */
static bool borrow(const struct texture_build *build, const char *property) {
    struct texture *source = NULL;
    if (!texture_of_value(build->assets, resource_value(build->resource, property), &source,
                          build->err))
        return false;
    if (source && source->shape == SAMPLER_2D)
        *build->texture = texture_view(source);
    return true;
}

static bool build_canvas_texture(const struct texture_build *build) {
    return borrow(build, "diffuse_texture");
}

/* Narrows one axis of a layout to the part of it from `start`, `length` long. Each span is a start
 * and a length. */
static void narrow(float start, float length, float margin, float *region[2], float *place[2]) {
    float from = fmaxf(start, *place[0]);
    float kept = fmaxf(fminf(start + length, *place[0] + *place[1]) - from, 0);
    float texels = *place[1] > 0 ? *region[1] / *place[1] : 0;
    *region[0] += (from - *place[0]) * texels;
    *region[1] = kept * texels;
    *place[0] = margin + from - start;
    *place[1] = kept;
}

static bool build_atlas_texture(const struct texture_build *build) {
    if (!borrow(build, "atlas"))
        return false;
    struct texture_layout *layout = &build->texture->layout;
    struct texture_rect *region = &layout->region, *place = &layout->place;
    vec4s part = resource_vec4(build->resource, "region", (vec4s){{0}});
    vec4s margin = resource_vec4(build->resource, "margin", (vec4s){{0}});
    float width = floorf(part.z), height = floorf(part.w);
    narrow(part.x, width > 0 ? width : layout->width, margin.x,
           (float *[]){&region->x, &region->width}, (float *[]){&place->x, &place->width});
    narrow(part.y, height > 0 ? height : layout->height, margin.y,
           (float *[]){&region->y, &region->height}, (float *[]){&place->y, &place->height});
    layout->width = width > 0 ? width + margin.z : layout->width;
    layout->height = height > 0 ? height + margin.w : layout->height;
    return true;
}

/* It names a file of the editor's cache, "NAME.png-HASH.ctex", which is made from NAME.png. */
static bool build_compressed_texture(const struct texture_build *build) {
    const char *cached = path_base_name(resource_string(build->resource, "load_path", ""));
    const char *dash = strrchr(cached, '-');
    char name[256];
    snprintf(name, sizeof name, "%.*s", dash ? (int)(dash - cached) : 0, cached);
    const struct file *file =
        name[0] ? files_search(build->assets->files, build->resource->path, name) : NULL;
    if (!file) {
        resource_warn(build->resource, build->assets->warnings,
                      "is not drawn: the image that \"%s\" was imported from is missing", cached);
        return true;
    }
    struct texture_build imported = *build;
    imported.resource = &(struct resource){.type = "", .path = file->path, .id = "", .file = file};
    return build_imported(&imported);
}

static const struct texture_class {
    const char *name;
    texture_class_builder *build;
    enum sampler_shape shape;
} classes[] = {
    {"AtlasTexture", build_atlas_texture},
    {"CanvasTexture", build_canvas_texture},
    {"CompressedTexture2D", build_compressed_texture},
    {"Cubemap", build_layered_texture, SAMPLER_CUBE},
    {"CubemapArray", build_layered_texture, SAMPLER_CUBE_ARRAY},
    {"CurveTexture", build_curve},
    {"CurveXYZTexture", build_curve_xyz},
    {"DPITexture", build_dpi_texture},
    {"GradientTexture1D", build_gradient_1d},
    {"GradientTexture2D", build_gradient_2d},
    {"ImageTexture", build_image_texture},
    {"ImageTexture3D", build_layered_texture, SAMPLER_3D},
    {"NoiseTexture", build_noise}, /* as the betas of Godot 4.0 called it */
    {"NoiseTexture2D", build_noise},
    {"NoiseTexture3D", build_noise, SAMPLER_3D},
    {"PlaceholderCubemap", build_placeholder, SAMPLER_CUBE},
    {"PlaceholderCubemapArray", build_placeholder, SAMPLER_CUBE_ARRAY},
    {"PlaceholderTexture2D", build_placeholder},
    {"PlaceholderTexture2DArray", build_placeholder, SAMPLER_2D_ARRAY},
    {"PlaceholderTexture3D", build_placeholder, SAMPLER_3D},
    {"PortableCompressedTexture2D", build_portable_texture},
    {"Texture2DArray", build_layered_texture, SAMPLER_2D_ARRAY},
    {"ViewportTexture", build_placeholder},
};

static const struct texture_class *find_class(const struct resource *resource) {
    static const struct texture_class imported = {"", build_imported};
    if (resource->file)
        return &imported;
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (resource_is(resource, classes[i].name))
            return &classes[i];
    return NULL;
}

static size_t measure(const void *texture) {
    return texture_size(texture);
}

static void destroy(void *texture) {
    texture_destroy(texture);
}

const struct cache_kind texture_cache_kind = {"texture", measure, destroy};

static void *make(struct assets *assets, const void *resource, struct error *err) {
    const struct texture_class *class = find_class(resource);
    struct texture *texture = texture_create(err);
    if (!texture)
        return NULL;
    texture->shape = class->shape;
    if (class->build(&(struct texture_build){assets, resource, texture, err}))
        return texture;
    texture_destroy(texture);
    return NULL;
}

/* A scene's picture is no cached value's to hold. */
static bool find_viewport(struct assets *assets, const struct resource *resource,
                          struct texture **out, struct error *err) {
    if (assets->viewport_texture && !assets->making &&
        !assets->viewport_texture(assets->viewport_context, resource, out, err))
        return false;
    if (!*out)
        resource_warn(resource, assets->warnings,
                      "is not drawn: it shows the viewport \"%s\" of a running scene",
                      resource_string(resource, "viewport_path", ""));
    return true;
}

bool texture_of_resource(struct assets *assets, const struct resource *resource,
                         struct texture **out, struct error *err) {
    *out = NULL;
    if (!resource)
        return true;
    if (resource_is(resource, "ViewportTexture")) {
        if (!find_viewport(assets, resource, out, err))
            return false;
        /* A material that is taken out of its scene shows Godot's checks there. */
        if (assets->viewport_texture || assets->making)
            return true;
    }
    if (!find_class(resource)) {
        resource_warn(resource, assets->warnings,
                      "is not drawn: it is no texture that can be made from its file alone");
        return true;
    }
    struct cache_key key;
    cache_key_start(&key, &texture_cache_kind);
    cache_key_add_resource(&key, resource);
    struct texture *texture = assets_get(assets, &key, make, resource, err);
    if (texture && texture->image.pixels)
        *out = texture;
    return texture;
}
