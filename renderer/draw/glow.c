#include "renderer/draw/glow.h"

#include "renderer/draw/filter.h"
#include "renderer/draw/raster.h"

#include <cglm/cglm.h>

EMBED_FILE(glow_frag, "renderer/draw/glsl/glow.frag");

static struct target_shape halved(const struct target *target) {
    return (struct target_shape){GREATER(target->shape.width / 2, 1),
                                 GREATER(target->shape.height / 2, 1), GL_RGBA16F};
}

static bool run(struct draw_state *state, const char *step, const struct target *from,
                struct target_shape texels, float gain) {
    const struct environment *environment = &state->viewport->world.environment;
    const struct glow *glow = &environment->glow;
    if (!filter_use(state, glow_frag, step))
        return false;
    filter_set("texel", 2, (vec2){1 / (float)texels.width, 1 / (float)texels.height});
    filter_set("gain", 2, (vec2){gain, environment->tonemap.exposure});
    filter_set("bright", 4, (vec4){glow->threshold, glow->scale, glow->bloom, glow->luminance_cap});
    filter_bind(state, "source", 0, GL_TEXTURE_2D, from->texture, FILTER_LINEAR);
    filter_draw();
    return true;
}

static const struct target *next_level(struct draw_state *state, const struct target *from,
                                       bool is_first) {
    struct target_shape shape = halved(from);
    float strength = state->viewport->world.environment.glow.strength;
    raster_set_blend(BLEND_DISABLED);
    const struct target *across = draw_acquire(state, shape);
    if (!across ||
        !run(state, is_first ? "#define ACROSS\n#define FIRST" : "#define ACROSS", from, shape, 1))
        return NULL;
    const struct target *down = draw_acquire(state, shape);
    bool ok = down && run(state, is_first ? "#define DOWN\n#define FIRST" : "#define DOWN", across,
                          shape, strength);
    draw_release(state, across);
    return ok ? down : NULL;
}

const struct target *glow_draw(struct draw_state *state, const struct target *light) {
    const struct glow *glow = &state->viewport->world.environment.glow;
    int count = 0;
    float total = 0;
    for (int i = 0; i < GLOW_LEVELS; i++) {
        count = glow->levels[i] > 0 ? i + 1 : count;
        total += glow->levels[i];
    }
    const struct target *sum = draw_acquire(state, halved(light)), *level = light;
    if (!sum)
        return NULL;
    target_clear(sum, (struct rect){0, 0, sum->shape.width, sum->shape.height}, GLM_VEC4_ZERO);
    for (int i = 0; i < count; i++) {
        float weight = glow->levels[i] / (glow->is_normalized ? total : 1);
        level = next_level(state, level, i == 0);
        target_bind(sum);
        raster_set_blend(BLEND_ADD);
        if (!level || (weight > 0 && !run(state, "", level, level->shape, weight)))
            return NULL;
    }
    return sum;
}
