#include "renderer/draw/gpu_texture.h"

#include "renderer/base/memory.h"
#include "renderer/image/mipmap.h"

struct uploads {
    struct upload {
        GLuint name;
        bool has_mipmaps;
    } by_decoding[2];
};

GLenum gpu_texture_target(enum sampler_shape shape) {
    static const GLenum targets[] = {
        [SAMPLER_2D] = GL_TEXTURE_2D,
        [SAMPLER_2D_ARRAY] = GL_TEXTURE_2D_ARRAY,
        [SAMPLER_3D] = GL_TEXTURE_3D,
        [SAMPLER_CUBE] = GL_TEXTURE_CUBE_MAP,
        [SAMPLER_CUBE_ARRAY] = GL_TEXTURE_CUBE_MAP_ARRAY_EXT,
    };
    return targets[shape];
}

static void destroy_uploads(void *object) {
    struct uploads *uploads = object;
    for (size_t i = 0; i < COUNT_OF(uploads->by_decoding); i++)
        glDeleteTextures(1, &uploads->by_decoding[i].name);
    free(uploads);
}

static bool check_size(const struct texture *texture, struct error *err) {
    bool is_3d = texture->shape == SAMPLER_3D, is_cube = texture->shape >= SAMPLER_CUBE;
    int layers = texture_layers(texture);
    int width = texture->image.width, height = texture->image.height / layers;
    int most = gl_limit(is_3d     ? GL_MAX_3D_TEXTURE_SIZE
                        : is_cube ? GL_MAX_CUBE_MAP_TEXTURE_SIZE
                                  : GL_MAX_TEXTURE_SIZE);
    int most_layers = is_3d ? most : gl_limit(GL_MAX_ARRAY_TEXTURE_LAYERS);
    if (GREATER(width, height) > most)
        return fail(err, ERR_LIMIT, "the image is %d x %d; this driver takes %d texels a side",
                    width, height, most);
    return layers <= most_layers ||
           fail(err, ERR_LIMIT, "the texture has %d layers; this driver takes %d", layers,
                most_layers);
}

/* `image` stands in for the level's own. */
static void send_level(const struct texture *level, const struct image *image, int index,
                       bool to_linear) {
    GLint format = image->depth == IMAGE_HALF ? GL_RGBA16F
                   : image->depth == 16       ? GL_RGBA16_EXT
                   : to_linear                ? GL_SRGB8_ALPHA8
                                              : GL_RGBA8;
    GLenum type = image->depth == IMAGE_HALF ? GL_HALF_FLOAT
                  : image->depth == 16       ? GL_UNSIGNED_SHORT
                                             : GL_UNSIGNED_BYTE;
    GLenum target = gpu_texture_target(level->shape);
    int layers = texture_layers(level), width = image->width, height = image->height / layers;
    if (level->shape != SAMPLER_2D && level->shape != SAMPLER_CUBE) {
        glTexImage3D(target, index, format, width, height, layers, 0, GL_RGBA, type, image->pixels);
        return;
    }
    GLenum first = level->shape == SAMPLER_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : target;
    for (int face = 0; face < layers; face++)
        glTexImage2D(first + (GLenum)face, index, format, width, height, 0, GL_RGBA, type,
                     image_pixel(image, 0, face * height));
}

static bool upload_level(struct texture *texture, const struct texture *level, int index,
                         bool to_linear, struct error *err) {
    if (!memory_claim(image_size(&level->image), err))
        return false;
    struct image converted = {0};
    /* GL has no 16-bit sRGB, and some drivers have no 16 bits at all, but all have half floats. */
    if (level->image.depth == 16) {
        int depth = gl_has_extension("GL_EXT_texture_norm16") ? 16 : IMAGE_HALF;
        if ((to_linear || depth != 16) && !image_convert(&level->image, depth, &converted, err))
            return false;
        if (to_linear)
            image_decode_srgb(&converted);
    }
    send_level(level, converted.pixels ? &converted : &level->image, index, to_linear);
    image_release(&converted);
    texture->gpu.size += image_size(&level->image);
    return gl_check("uploading a texture", err);
}

static bool upload_mipmaps(struct texture *texture, bool to_linear, struct error *err) {
    const struct texture *level = texture;
    struct texture held = {0};
    bool ok = true;
    for (int index = 1; ok && index <= mipmap_last_level(texture); index++) {
        struct texture next;
        ok = mipmap_next(level, &next, err) && upload_level(texture, &next, index, to_linear, err);
        texture_release(&held);
        held = next;
        level = &held;
    }
    texture_release(&held);
    return ok;
}

/* Adds what `upload` lacks. Mipmaps do no harm to a filter that never reads them. */
static bool complete(struct texture *texture, struct upload *upload, bool to_linear, bool mipmaps,
                     struct error *err) {
    bool is_new = !upload->name;
    if (is_new)
        glGenTextures(1, &upload->name);
    glBindTexture(gpu_texture_target(texture->shape), upload->name);
    upload->has_mipmaps = mipmaps;
    /* Told first, Mesa makes room for all levels at once, and does not move the largest later. */
    glTexParameteri(gpu_texture_target(texture->shape), GL_TEXTURE_MAX_LEVEL,
                    mipmaps ? mipmap_last_level(texture) : 0);
    if ((!is_new || upload_level(texture, texture, 0, to_linear, err)) &&
        (!mipmaps || upload_mipmaps(texture, to_linear, err)))
        return true;
    gpu_copy_release(&texture->gpu);
    return false;
}

GLuint gpu_texture(struct texture *texture, bool to_linear, bool mipmaps, struct error *err) {
    if (texture->atlas)
        texture = texture->atlas;
    to_linear = to_linear && !texture->is_linear && texture->image.depth != IMAGE_HALF;
    mipmaps = mipmaps && texture->mipmaps != MIPMAPS_NONE;
    if (!texture->gpu.object) {
        if (!check_size(texture, err))
            return 0;
        texture->gpu = (struct gpu_copy){calloc(1, sizeof(struct uploads)), destroy_uploads};
    }
    struct uploads *uploads = texture->gpu.object;
    if (!uploads)
        return fail_memory(err);
    struct upload *upload = &uploads->by_decoding[to_linear];
    bool is_ready = upload->name && (upload->has_mipmaps || !mipmaps);
    return is_ready || complete(texture, upload, to_linear, mipmaps, err) ? upload->name : 0;
}
