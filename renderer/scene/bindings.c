#include "renderer/scene/bindings.h"

#include "renderer/scene/screen.h"

#include <string.h>

/* The side of Godot's default textures, which textureSize() gives away. */
enum { UNSET_SIDE = 4 };

struct binding {
    GLenum kind;
    GLuint texture, sampler;
    bool is_owned;
};

static const GLenum texture_kinds[] = {
    [SAMPLER_2D] = GL_TEXTURE_2D,
    [SAMPLER_2D_ARRAY] = GL_TEXTURE_2D_ARRAY,
    [SAMPLER_3D] = GL_TEXTURE_3D,
    [SAMPLER_CUBE] = GL_TEXTURE_CUBE_MAP,
    [SAMPLER_CUBE_ARRAY] = GL_TEXTURE_CUBE_MAP_ARRAY_EXT,
};

static void fill_plain(const struct sampler *sampler, GLenum kind) {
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

static void make_plain(struct binding *binding, const struct sampler *sampler) {
    glGenTextures(1, &binding->texture);
    binding->is_owned = true;
    glBindTexture(binding->kind, binding->texture);
    fill_plain(sampler, binding->kind);
}

static bool create_one(struct scene *scene, int index, struct error *err) {
    const struct sampler *sampler = &scene->pipeline->program.samplers[index];
    struct picture *picture = scene->pictures[index];
    enum texture_filter filter = sampler_filter(sampler, picture ? &picture->texture : NULL);
    enum texture_repeat repeat = sampler_repeat(sampler, picture ? &picture->texture : NULL);
    if (picture && picture == scene->main && scene->reads_whole_texels)
        filter = FILTER_NEAREST;
    struct binding *binding = &scene->bindings[index];
    binding->kind = texture_kinds[sampler->shape];
    binding->sampler = painter_sampler(scene->painter, filter, repeat);
    if (sampler->source == SOURCE_SCREEN) {
        binding->texture = screen_colors(scene, err);
    } else if (sampler->source != SOURCE_JOB) {
        /* GLES cannot filter depth, and the normals are all alike. */
        binding->sampler = painter_sampler(scene->painter, FILTER_NEAREST, repeat);
        binding->texture =
            sampler->source == SOURCE_DEPTH ? screen_depth(scene, err) : screen_normals(scene, err);
    } else if (picture) {
        binding->texture = picture_upload(picture, sampler->to_linear,
                                          sampler_needs_mipmaps(sampler, &picture->texture), err);
    } else {
        binding->sampler = painter_sampler(scene->painter, FILTER_NEAREST, repeat);
        make_plain(binding, sampler);
    }
    return binding->texture;
}

bool bindings_create(struct scene *scene, struct error *err) {
    int count = scene->pipeline->program.sampler_count;
    scene->bindings = calloc((size_t)count + 1, sizeof *scene->bindings);
    if (!scene->bindings)
        return fail_memory(err);
    for (int i = 0; i < count; i++)
        if (scene->pipeline->sampler_units[i] >= 0 && !create_one(scene, i, err))
            return false;
    return true;
}

void bindings_destroy(struct scene *scene) {
    for (int i = 0; scene->bindings && i < scene->pipeline->program.sampler_count; i++)
        if (scene->bindings[i].is_owned)
            glDeleteTextures(1, &scene->bindings[i].texture);
    free(scene->bindings);
    scene->bindings = NULL;
}

void bindings_use(const struct scene *scene) {
    const struct pipeline *pipeline = scene->pipeline;
    for (int i = 0; i < pipeline->program.sampler_count; i++) {
        int first = pipeline->sampler_units[i];
        int count = first < 0 ? 0 : GREATER(pipeline->program.samplers[i].array_length, 1);
        for (int unit = first; unit < first + count; unit++) {
            glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
            glBindTexture(scene->bindings[i].kind, scene->bindings[i].texture);
            glBindSampler((GLuint)unit, scene->bindings[i].sampler);
        }
    }
}
