#include "renderer/scene/screen.h"

#include "renderer/scene/layers.h"

static struct rect whole(const struct target *target) {
    return (struct rect){0, 0, target->shape.width, target->shape.height};
}

static bool wants_mipmaps(const struct program *program) {
    for (int i = 0; i < program->sampler_count; i++)
        if (program->samplers[i].source == SOURCE_SCREEN &&
            sampler_needs_mipmaps(&program->samplers[i], NULL))
            return true;
    return false;
}

/* Godot blurs each level as it halves it, and shaders lean on that for frosted glass. */
static bool blur_mipmaps(struct scene *scene, struct error *err) {
    struct target_shape shape = scene->screen.shape;
    struct target across = {0}, down = {0};
    bool ok = true;
    shape.has_mipmaps = false;
    for (int level = 1; ok && level < target_levels(scene->screen.shape); level++) {
        shape.width = GREATER(shape.width / 2, 1);
        shape.height = GREATER(shape.height / 2, 1);
        target_release(&across);
        ok = target_create(&across, shape, err) &&
             painter_blur(scene->painter, level == 1 ? scene->screen.texture : down.texture,
                          BLUR_ACROSS, err);
        target_release(&down);
        ok = ok && target_create(&down, shape, err) &&
             painter_blur(scene->painter, across.texture, BLUR_DOWN, err);
        glBindTexture(GL_TEXTURE_2D, scene->screen.texture);
        if (ok)
            glCopyTexSubImage2D(GL_TEXTURE_2D, level, 0, 0, 0, 0, shape.width, shape.height);
    }
    target_release(&across);
    target_release(&down);
    return ok;
}

/* What is behind the rectangle or mesh is the same in every frame, so it is drawn once. */
static bool draw_colors(struct scene *scene, struct error *err) {
    const struct program *program = &scene->pipeline->program;
    bool is_spatial = program->kind == PROGRAM_SPATIAL;
    struct target_shape shape = {scene->staging.width, scene->staging.height,
                                 is_spatial ? GL_RGBA16F : GL_RGBA8,
                                 .has_mipmaps = wants_mipmaps(program)};
    if (!target_create(&scene->screen, shape, err) ||
        !layers_draw_background(scene, &scene->screen, whole(&scene->screen),
                                (struct layers_encoding){.linear = is_spatial}, err))
        return false;
    if (scene->main && !scene->has_background && !is_spatial) {
        GLuint main = picture_upload(scene->main, false, false, err);
        if (!main || !painter_copy(scene->painter, main, COPY_PLAIN, scene->rectangle, err))
            return false;
    }
    /* Forward+ leaves alpha at 0 where it has drawn no mesh. */
    glBindTexture(GL_TEXTURE_2D, scene->screen.texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, is_spatial ? GL_ZERO : GL_ALPHA);
    return !shape.has_mipmaps || blur_mipmaps(scene, err);
}

GLuint screen_colors(struct scene *scene, struct error *err) {
    return scene->screen.texture || draw_colors(scene, err) ? scene->screen.texture : 0;
}

void screen_clear_depth(const struct scene *scene) {
    /* What Godot decodes from the zeros where there is no mesh: -1 / sqrt(3), from 0 to 1. */
    static const float no_normal[4] = {0.2113F, 0.2113F, 0.2113F, 0};
    if (!scene->depth.texture)
        return;
    target_bind(&scene->depth);
    target_clear(&scene->depth, whole(&scene->depth), no_normal);
}

/* One target holds both the depth and the normals. */
static bool make_depth(struct scene *scene, struct error *err) {
    struct target_shape shape = {scene->staging.width, scene->staging.height, GL_RGBA8,
                                 .has_depth = true};
    if (scene->depth.texture)
        return true;
    if (!target_create(&scene->depth, shape, err))
        return false;
    screen_clear_depth(scene);
    return true;
}

GLuint screen_depth(struct scene *scene, struct error *err) {
    return make_depth(scene, err) ? scene->depth.depth_texture : 0;
}

GLuint screen_normals(struct scene *scene, struct error *err) {
    return make_depth(scene, err) ? scene->depth.texture : 0;
}

void screen_take_depth(const struct scene *scene, const struct target *target) {
    if (!scene->depth.texture)
        return;
    int width = target->shape.width, height = target->shape.height;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, scene->depth.framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    target_bind(target);
}

void screen_release(struct scene *scene) {
    target_release(&scene->screen);
    target_release(&scene->depth);
}
