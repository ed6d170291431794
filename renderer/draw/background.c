#include "renderer/draw/background.h"

#include "renderer/draw/filter.h"
#include "renderer/draw/gpu_texture.h"

void background_color(const struct viewport *viewport, struct encoding encoding, vec4 rgba) {
    struct color color = viewport->background;
    const float given[4] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < 4; i++)
        rgba[i] = color.a > 0 ? (float)color_to_byte(given[i]) / 255 : 0;
    for (int i = 0; i < 3; i++)
        rgba[i] = (encoding.linear ? color_to_linear(rgba[i]) : rgba[i]) *
                  (encoding.premultiplied ? rgba[3] : 1);
}

static struct placement place_backdrop(const struct viewport *viewport) {
    float width = (float)viewport->width, height = (float)viewport->height;
    if (viewport->fit == FIT_STRETCH)
        return (struct placement){0, 0, width, height};
    float across = (float)viewport->backdrop->image.width,
          down = (float)viewport->backdrop->image.height;
    float scale = (viewport->fit == FIT_COVER ? fmaxf : fminf)(width / across, height / down);
    across = roundf(across * scale);
    down = roundf(down * scale);
    return (struct placement){roundf((width - across) / 2), roundf((height - down) / 2), across,
                              down};
}

static bool paint(struct draw_state *state, const struct target *target, struct rect box,
                  struct encoding encoding) {
    const struct viewport *viewport = state->viewport;
    vec4 rgba;
    background_color(viewport, encoding, rgba);
    target_clear(target, box, rgba);
    if (!viewport->backdrop)
        return true;
    struct texture *frame = texture_at(viewport->backdrop, state->moment.time);
    struct placement where = place_backdrop(viewport);
    /* Stretching stays as Godot does it, with no mipmaps. */
    bool shrinks = viewport->fit != FIT_STRETCH && 1.5F * where.width < (float)frame->image.width;
    GLuint texture = gpu_texture(frame, encoding.linear, shrinks, state->err);
    return texture && filter_copy(state, texture, shrinks ? FILTER_LINEAR_MIPMAP : FILTER_LINEAR,
                                  encoding.premultiplied, where);
}

static bool keep(struct draw_state *state, GLenum format, struct encoding encoding) {
    struct viewport_memory *memory = state->memory;
    struct target_shape shape = {state->viewport->width, state->viewport->height, format};
    if (target_has_shape(&memory->background, shape) &&
        memory->is_premultiplied == encoding.premultiplied)
        return true;
    target_release(&memory->background);
    memory->is_premultiplied = encoding.premultiplied;
    if (target_create(&memory->background, shape, state->err) &&
        paint(state, &memory->background, draw_whole(state), encoding))
        return true;
    target_release(&memory->background);
    return false;
}

/* To copy a picture takes a tenth of the time of filtering it again. */
bool background_draw(struct draw_state *state, const struct target *target, struct rect box,
                     struct encoding encoding) {
    const struct texture *backdrop = state->viewport->backdrop;
    if (!backdrop || texture_plays(backdrop) || !state->memory->has_drawn ||
        target->shape.multisampled)
        return paint(state, target, box, encoding);
    if (target->shape.has_depth)
        target_clear(target, box, (vec4){0});
    if (!keep(state, target->shape.format, encoding))
        return false;
    target_resolve(&state->memory->background, target, box);
    return true;
}
