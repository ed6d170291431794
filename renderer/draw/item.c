#include "renderer/draw/item.h"

#include "renderer/draw/bindings.h"
#include "renderer/draw/raster.h"

#include <cglm/cglm.h>

static bool draw_as(struct draw_state *state, struct draw_item *item,
                    const struct material *material, const struct render_state *tests,
                    struct permutation permutation) {
    struct world_item *source = item->source;
    builtins_set_item(&state->builtins, source->transform, source->modulate);
    if (!bindings_use(state, material, permutation, &source->main))
        return false;
    raster_set_blend(tests->blend);
    raster_set_tests(tests, glm_mat4_det(source->transform) < 0);
    return geometry_draw(item->geometry, tests->topology, state->err);
}

bool item_draw(struct draw_state *state, struct draw_item *item, struct permutation permutation) {
    return draw_as(state, item, item->material, &item->material->state, permutation);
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

bool item_draw_depth(struct draw_state *state, struct draw_item *item, enum pass pass) {
    const struct render_state *own = &item->material->state;
    bool casts_both_sides = pass == PASS_SHADOW && item->source->casting == CASTS_BOTH_SIDES;
    struct render_state tests = {.topology = own->topology,
                                 .blend = BLEND_DISABLED,
                                 .cull = casts_both_sides ? CULL_DISABLED : own->cull,
                                 .depth_write = true};
    if (pass == PASS_NORMALS || own->shapes_depth)
        return draw_as(state, item, item->material, &tests, (struct permutation){pass});
    struct material plain = {plain_depth(state)};
    return plain.program ? draw_as(state, item, &plain, &tests, (struct permutation){0})
                         : fail_memory(state->err);
}
