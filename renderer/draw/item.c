#include "renderer/draw/item.h"

#include "renderer/draw/bindings.h"
#include "renderer/draw/raster.h"

#include <cglm/cglm.h>

static bool draw_as(struct draw_state *state, struct draw_item *item,
                    const struct material *material, const struct render_state *tests,
                    struct permutation permutation, struct index_list part) {
    struct world_item *source = item->source;
    builtins_set_item(&state->builtins, source->transform, source->modulate);
    state->builtins.opacity = 1 - source->transparency;
    if (!bindings_use(state, material, permutation, &source->main))
        return false;
    raster_set_blend(tests->blend);
    bool is_mirrored = glm_mat4_det(source->transform) < 0;
    raster_set_tests(tests,
                     is_mirrored && !(source->keeps_winding && tests->cull == CULL_DISABLED));
    if (!part.indices)
        return geometry_draw(item->geometry, tests->topology, state->err);
    geometry_draw_part(item->geometry, part);
    return true;
}

bool item_draw(struct draw_state *state, struct draw_item *item, struct permutation permutation) {
    return draw_as(state, item, item->material, &item->material->state, permutation, item->shown);
}

/* Most materials have the depth of their mesh, and can share one program for it. */
static struct program *plain_depth(struct draw_state *state) {
    static const char vertex[] = "void main() { gl_Position = scene_position(scene_projection * "
                                 "vec4((scene_model_view * vec4(mesh_position, 1.0)).xyz, 1.0)); }";
    struct program *program = &state->gpu->plain_depth;
    if (!program->vertex_source)
        program->vertex_source = program_source(&program->arena, "VERTEX_STAGE", vertex);
    if (!program->fragment_source)
        program->fragment_source =
            program_source(&program->arena, "FRAGMENT_STAGE", "void main() {}");
    return program->vertex_source && program->fragment_source ? program : NULL;
}

static bool draw_solid(struct draw_state *state, struct draw_item *item, enum pass pass,
                       enum cull_mode cull) {
    const struct render_state *own = &item->material->state;
    struct render_state tests = {own->topology, BLEND_DISABLED, cull, .depth_write = true};
    struct index_list whole = {0};
    if (pass == PASS_NORMALS || own->shapes_depth)
        return draw_as(state, item, item->material, &tests, (struct permutation){pass}, whole);
    struct material plain = {plain_depth(state)};
    return plain.program ? draw_as(state, item, &plain, &tests, (struct permutation){0}, whole)
                         : fail_memory(state->err);
}

bool item_draw_depth(struct draw_state *state, struct draw_item *item, enum pass pass) {
    return draw_solid(state, item, pass, item->material->state.cull);
}

bool item_draw_shadow(struct draw_state *state, struct draw_item *item, const struct light *light) {
    enum cull_mode cull = item->material->state.cull;
    if (item->source->casting == CASTS_BOTH_SIDES)
        cull = CULL_DISABLED;
    else if (light->shadow.reverses_cull && cull != CULL_DISABLED)
        cull = cull == CULL_BACK ? CULL_FRONT : CULL_BACK;
    return draw_solid(state, item, PASS_SHADOW, cull);
}
