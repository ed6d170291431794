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

bool background_draw(struct draw_state *state, const struct target *target, struct rect box,
                     struct encoding encoding) {
    const struct viewport *viewport = state->viewport;
    vec4 rgba;
    background_color(viewport, encoding, rgba);
    target_clear(target, box, rgba);
    if (!viewport->backdrop)
        return true;
    struct texture *frame = texture_at(viewport->backdrop, state->moment.time);
    GLuint texture = gpu_texture(frame, encoding.linear, false, state->err);
    struct placement whole = {0, 0, (float)viewport->width, (float)viewport->height};
    return texture && filter_copy(state, texture, encoding.premultiplied, whole);
}
