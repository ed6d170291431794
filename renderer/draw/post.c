#include "renderer/draw/post.h"

#include "renderer/draw/background.h"
#include "renderer/draw/filter.h"
#include "renderer/draw/glow.h"
#include "renderer/draw/gpu_texture.h"
#include "renderer/draw/raster.h"

#include <stdio.h>

EMBED_FILE(post_frag, "renderer/draw/glsl/post.frag");

/* The light that comes out as white. */
static float white_of(const struct tonemap *tonemap) {
    if (tonemap->kind == TONEMAP_LINEAR)
        return 1;
    return tonemap->kind == TONEMAP_AGX ? fmaxf(tonemap->agx_white, 2) : fmaxf(tonemap->white, 1);
}

static bool use_post(struct draw_state *state, struct target_shape source,
                     struct post_options options) {
    const struct environment *environment = &state->viewport->world.environment;
    const struct glow *glow = &environment->glow;
    const struct adjustments *adjustments = &environment->adjustments;
    const struct texture *correction = adjustments->is_on ? adjustments->correction : NULL;
    char macros[256];
    snprintf(macros, sizeof macros,
             "#define EXPOSES %d\n#define TONEMAPPER %d\n#define GLOW %d\n#define GLOW_MAP %d\n"
             "#define ADJUSTS %d\n#define CORRECTION %d\n#define PREMULTIPLIES %d\n"
             "#define SPILLS %d\n#define SAMPLED %d\n#define PACKED %d\n#define IS_ENCODED "
             "%d\n#define OPAQUE %d",
             environment_has_post(environment), environment->tonemap.kind,
             glow->is_on ? (int)glow->blend : -1, glow->is_on && glow->map, adjustments->is_on,
             correction ? (correction->shape == SAMPLER_3D ? 3 : 1) : 0, options.premultiplies,
             options.spills, source.multisampled, source.format == GL_R32F, options.is_encoded,
             options.is_opaque);
    if (!filter_use(state, post_frag, macros))
        return false;
    vec4 ground;
    background_color(state->viewport, (struct encoding){true, true}, ground);
    filter_set("ground", 4, ground);
    const struct tonemap *tonemap = &environment->tonemap;
    filter_set("tone", 3, (vec3){tonemap->exposure, white_of(tonemap), tonemap->agx_contrast});
    filter_set("glowing", 2,
               (vec2){glow->blend == GLOW_MIX ? glow->mix : glow->intensity, glow->map_strength});
    filter_set("adjustment", 3,
               (vec3){color_to_linear(adjustments->brightness), adjustments->contrast,
                      adjustments->saturation});
    return true;
}

static bool bind_texture(struct draw_state *state, const char *name, int unit,
                         struct texture *texture) {
    if (!texture)
        return true;
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    GLuint uploaded = gpu_texture(texture, false, false, state->err);
    filter_bind(state, name, unit, gpu_texture_target(texture->shape), uploaded, FILTER_LINEAR);
    return uploaded;
}

bool post_draw(struct draw_state *state, struct post_options options) {
    const struct environment *environment = &state->viewport->world.environment;
    const struct target *light = state->target, *glow = NULL;
    if (environment->glow.is_on) {
        glow = glow_draw(state, light);
        if (!glow)
            return false;
    }
    state->target = draw_acquire(
        state, (struct target_shape){light->shape.width, light->shape.height, GL_RGBA8});
    bool fills_box =
        options.area_count == 1 && rect_area(options.areas[0]) == rect_area(state->box);
    struct encoding encoding = {.premultiplied = options.premultiplies};
    if (!state->target ||
        ((options.goes_over || !fills_box) &&
         !background_draw(state, state->target, state->box, encoding)) ||
        !use_post(state, light->shape, options) ||
        !bind_texture(state, "glow_map", 2, environment->glow.map) ||
        !bind_texture(state, "correction", 3, environment->adjustments.correction))
        return false;
    filter_bind(state, "source", 0, target_texture_kind(light->shape), light->texture,
                FILTER_NEAREST);
    filter_bind(state, "glow", 1, GL_TEXTURE_2D, glow ? glow->texture : 0, FILTER_LINEAR);
    raster_set_blend(options.goes_over ? BLEND_PREMULTIPLIED : BLEND_DISABLED);
    return filter_draw_areas(state, options.areas, options.area_count);
}
