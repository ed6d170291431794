#include "renderer/draw/samplers.h"

#include "renderer/draw/gpu_texture.h"

#include <string.h>

/* The side of Godot's default textures, which textureSize() gives away. */
enum { UNSET_SIDE = 4, GODOT_ANISOTROPY = 4 };

struct default_texture {
    struct default_kind {
        uint8_t shape, scalar, to_linear, color[4];
    } kind;
    GLuint texture;
};

GLuint samplers_get(struct samplers *samplers, enum texture_filter filter,
                    enum texture_repeat repeat) {
    static const struct {
        GLint shrinking, growing;
    } filters[] = {
        [FILTER_UNSET] = {GL_LINEAR, GL_LINEAR},
        [FILTER_NEAREST] = {GL_NEAREST, GL_NEAREST},
        [FILTER_LINEAR] = {GL_LINEAR, GL_LINEAR},
        [FILTER_NEAREST_MIPMAP] = {GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST},
        [FILTER_LINEAR_MIPMAP] = {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},
        [FILTER_NEAREST_MIPMAP_ANISOTROPIC] = {GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST},
        [FILTER_LINEAR_MIPMAP_ANISOTROPIC] = {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},
    };
    GLuint *sampler = &samplers->objects[filter][repeat];
    if (*sampler)
        return *sampler;
    glGenSamplers(1, sampler);
    glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, filters[filter].shrinking);
    glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, filters[filter].growing);
    GLint wrap = repeat == REPEAT_ENABLED    ? GL_REPEAT
                 : repeat == REPEAT_MIRRORED ? GL_MIRRORED_REPEAT
                                             : GL_CLAMP_TO_EDGE;
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wrap);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wrap);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_R, wrap);
    if (filter >= FILTER_NEAREST_MIPMAP_ANISOTROPIC &&
        gl_has_extension("GL_EXT_texture_filter_anisotropic"))
        glSamplerParameterf(*sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, GODOT_ANISOTROPY);
    return *sampler;
}

GLuint samplers_shadow(struct samplers *samplers) {
    if (!samplers->shadow) {
        glGenSamplers(1, &samplers->shadow);
        glSamplerParameteri(samplers->shadow, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glSamplerParameteri(samplers->shadow, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(samplers->shadow, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(samplers->shadow, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glSamplerParameteri(samplers->shadow, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    }
    return samplers->shadow;
}

static void fill_default(const struct sampler *sampler, GLenum kind) {
    uint8_t texels[UNSET_SIDE * UNSET_SIDE * CUBE_FACES][4];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        memcpy(texels[i], sampler->unset, 4);
    bool is_float = sampler->scalar == SCALAR_FLOAT, is_signed = sampler->scalar == SCALAR_INT;
    GLint format = is_signed            ? GL_RGBA8I
                   : !is_float          ? GL_RGBA8UI
                   : sampler->to_linear ? GL_SRGB8_ALPHA8
                                        : GL_RGBA8;
    GLenum layout = is_float ? GL_RGBA : GL_RGBA_INTEGER;
    GLenum type = is_signed ? GL_BYTE : GL_UNSIGNED_BYTE;
    glTexParameteri(kind, GL_TEXTURE_MAX_LEVEL, 0);
    if (kind == GL_TEXTURE_2D) {
        glTexImage2D(kind, 0, format, UNSET_SIDE, UNSET_SIDE, 0, layout, type, texels);
    } else if (kind == GL_TEXTURE_CUBE_MAP) {
        for (GLenum face = 0; face < CUBE_FACES; face++)
            glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, format, UNSET_SIDE, UNSET_SIDE,
                         0, layout, type, texels);
    } else {
        int layers = kind == GL_TEXTURE_3D ? UNSET_SIDE : kind == GL_TEXTURE_2D_ARRAY ? 1 : 6;
        glTexImage3D(kind, 0, format, UNSET_SIDE, UNSET_SIDE, layers, 0, layout, type, texels);
    }
}

GLuint samplers_default_texture(struct samplers *samplers, const struct sampler *sampler,
                                struct error *err) {
    struct default_texture made = {{sampler->shape, sampler->scalar, sampler->to_linear}}, known;
    memcpy(made.kind.color, sampler->unset, sizeof made.kind.color);
    for (struct bytes rest = buffer_bytes(&samplers->defaults);
         bytes_take(&rest, &known, sizeof known);)
        if (memcmp(&known.kind, &made.kind, sizeof made.kind) == 0)
            return known.texture;
    if (!buffer_reserve(&samplers->defaults, sizeof made))
        return fail_memory(err);
    GLenum target = gpu_texture_target(sampler->shape);
    glGenTextures(1, &made.texture);
    glBindTexture(target, made.texture);
    fill_default(sampler, target);
    buffer_append(&samplers->defaults, &made, sizeof made);
    return made.texture;
}

void samplers_release(struct samplers *samplers) {
    for (size_t i = 0; i < COUNT_OF(samplers->objects); i++)
        glDeleteSamplers(COUNT_OF(samplers->objects[i]), samplers->objects[i]);
    glDeleteSamplers(1, &samplers->shadow);
    struct default_texture known;
    for (struct bytes rest = buffer_bytes(&samplers->defaults);
         bytes_take(&rest, &known, sizeof known);)
        glDeleteTextures(1, &known.texture);
    buffer_release(&samplers->defaults);
}
