#include "renderer/draw/screen.h"

#include "renderer/draw/background.h"
#include "renderer/draw/filter.h"
#include "renderer/draw/gpu_texture.h"

EMBED_FILE(blur_frag, "renderer/draw/glsl/blur.frag");

/* Into a new target, which is left bound. The one that it reads is released. */
static const struct target *blur(struct draw_state *state, const struct target *from,
                                 struct target_shape shape, vec2 stride) {
    const struct target *to = draw_acquire(state, shape);
    if (!to || !filter_use(state, blur_frag, ""))
        return NULL;
    filter_set("stride", 2, stride);
    filter_bind(state, "source", 0, GL_TEXTURE_2D, from->texture, FILTER_LINEAR);
    glDisable(GL_BLEND);
    filter_draw();
    if (!from->shape.has_mipmaps)
        draw_release(state, from);
    return to;
}

/* Godot drops an odd row or column, where glGenerateMipmap() would squeeze it in. */
static void average_mipmaps(const struct target *screen) {
    GLuint framebuffers[2];
    glGenFramebuffers(2, framebuffers);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers[0]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers[1]);
    glDisable(GL_SCISSOR_TEST);
    int width = screen->shape.width, height = screen->shape.height;
    for (int level = 1; level < target_levels(screen->shape); level++) {
        int read_width = GREATER(width & ~1, 1), read_height = GREATER(height & ~1, 1);
        width = GREATER(width / 2, 1);
        height = GREATER(height / 2, 1);
        glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               screen->texture, level - 1);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               screen->texture, level);
        glBlitFramebuffer(0, 0, read_width, read_height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_LINEAR);
    }
    glDeleteFramebuffers(2, framebuffers);
}

/* In 2D Godot blurs each level as it halves it, and shaders lean on that for frosted glass. In 3D,
 * which is in linear light, it only averages. */
static bool blur_mipmaps(struct draw_state *state, const struct target *screen) {
    if (screen->shape.format == GL_RGBA16F) {
        average_mipmaps(screen);
        return true;
    }
    struct target_shape shape = screen->shape;
    const struct target *last = screen;
    shape.has_mipmaps = false;
    for (int level = 1; level < target_levels(screen->shape); level++) {
        shape.width = GREATER(shape.width / 2, 1);
        shape.height = GREATER(shape.height / 2, 1);
        last = blur(state, last, shape, (vec2){1 / (float)shape.width, 0});
        last = last ? blur(state, last, shape, (vec2){0, 1 / (float)shape.height}) : NULL;
        if (!last)
            return false;
        glBindTexture(GL_TEXTURE_2D, screen->texture);
        glCopyTexSubImage2D(GL_TEXTURE_2D, level, 0, 0, 0, 0, shape.width, shape.height);
    }
    return true;
}

static bool draw_background(struct draw_state *state, struct target *screen,
                            struct target_shape shape) {
    const struct canvas_list *canvas = &state->viewport->canvas;
    bool linear = shape.format == GL_RGBA16F;
    if (!target_create(screen, shape, state->err) ||
        !background_draw(state, screen, draw_whole(state), (struct encoding){.linear = linear}))
        return false;
    if (canvas->screen_only) {
        GLuint texture = gpu_texture(texture_at(canvas->screen_only, state->moment.time), false,
                                     false, state->err);
        if (!texture || !filter_copy(state, texture, FILTER_LINEAR, false, canvas->screen_only_at))
            return false;
    }
    /* Forward+ leaves alpha at 0 where it has drawn no mesh. */
    glBindTexture(GL_TEXTURE_2D, screen->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, linear ? GL_ZERO : GL_ALPHA);
    return !shape.has_mipmaps || blur_mipmaps(state, screen);
}

bool screen_copy_background(struct draw_state *state, bool linear, bool mipmaps) {
    struct target *screen = &state->memory->background_screen;
    struct target_shape shape = {state->viewport->width, state->viewport->height,
                                 linear ? GL_RGBA16F : GL_RGBA8, .has_mipmaps = mipmaps};
    if (!target_has_shape(screen, shape) || texture_plays(state->viewport->backdrop) ||
        texture_plays(state->viewport->canvas.screen_only)) {
        target_release(screen);
        if (!draw_background(state, screen, shape)) {
            target_release(screen);
            return false;
        }
    }
    state->screen = screen->texture;
    target_bind(state->target);
    return true;
}

bool screen_copy_target(struct draw_state *state, bool mipmaps) {
    struct target_shape shape = state->target->shape;
    const struct target *screen =
        draw_acquire(state, (struct target_shape){shape.width, shape.height, shape.format,
                                                  .has_mipmaps = mipmaps});
    if (!screen)
        return false;
    target_resolve(state->target, screen, draw_whole(state));
    if (mipmaps && !blur_mipmaps(state, screen))
        return false;
    state->screen = screen->texture;
    target_bind(state->target);
    return true;
}

bool screen_copy_depth(struct draw_state *state) {
    struct target_shape shape = state->target->shape;
    const struct target *depth =
        draw_acquire(state, (struct target_shape){shape.width, shape.height, GL_NONE, true,
                                                  .has_stencil = shape.has_stencil});
    if (!depth)
        return false;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, state->target->framebuffer);
    glBlitFramebuffer(0, 0, shape.width, shape.height, 0, 0, shape.width, shape.height,
                      GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    state->depth = depth->depth_texture;
    return true;
}

bool screen_begin_normals(struct draw_state *state) {
    /* What Godot decodes from the zeros where there is no mesh: -1 / sqrt(3), from 0 to 1. */
    static const float no_normal[4] = {0.2113F, 0.2113F, 0.2113F, 0};
    const struct target *normals =
        draw_acquire(state, (struct target_shape){state->viewport->width, state->viewport->height,
                                                  GL_RGBA8, .has_depth = true});
    if (!normals)
        return false;
    target_clear(normals, draw_whole(state), no_normal);
    state->normals = normals->texture;
    return true;
}
