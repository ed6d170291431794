#include "renderer/gdshader/material.h"

#include "renderer/gdshader/usage.h"

#include <string.h>

static bool has_coverage_mode(const struct shader *shader) {
    return usage_has_mode(shader, "alpha_to_coverage") ||
           usage_has_mode(shader, "alpha_to_coverage_and_one");
}

static enum blend_mode blend_mode(const struct shader *shader) {
    static const char *const names[] = {
        [BLEND_MIX] = "blend_mix",
        [BLEND_ADD] = "blend_add",
        [BLEND_SUB] = "blend_sub",
        [BLEND_MUL] = "blend_mul",
        [BLEND_PREMULTIPLIED] = "blend_premul_alpha",
        [BLEND_DISABLED] = "blend_disabled",
    };
    for (size_t i = 0; i < COUNT_OF(names) && !has_coverage_mode(shader); i++)
        if (usage_has_mode(shader, names[i]))
            return (enum blend_mode)i;
    return BLEND_MIX;
}

static bool moves_vertices(const struct shader *shader) {
    static const char *const movers[] = {"VERTEX", "POSITION", "MODELVIEW_MATRIX",
                                         "PROJECTION_MATRIX", "Z_CLIP_SCALE"};
    for (size_t i = 0; i < COUNT_OF(movers); i++)
        if (usage_writes_builtin(shader, movers[i]) & STAGE_BIT(STAGE_VERTEX))
            return true;
    return usage_has_mode(shader, "skip_vertex_transform");
}

static void find_scene_reads(const struct shader *shader, struct render_state *state) {
    for (const struct symbol *each = shader->globals; each; each = each->next) {
        const struct sampler *sampler = each->used_in ? each->sampler : NULL;
        if (!sampler)
            continue;
        state->reads_screen |= sampler->source == SOURCE_SCREEN;
        state->reads_screen_mipmaps |=
            sampler->source == SOURCE_SCREEN &&
            (shader->reads_levels || sampler_needs_mipmaps(sampler, FILTER_UNSET));
        state->reads_depth |= sampler->source == SOURCE_DEPTH;
        state->reads_normals |= sampler->source == SOURCE_NORMAL_ROUGHNESS;
    }
    state->reads_time = usage_of_builtin(shader, "TIME");
    state->reads_camera = shader->kind == PROGRAM_SKY && usage_of_builtin(shader, "POSITION");
}

static struct stencil find_stencil(const struct shader *shader) {
    static const char *const comparisons[] = {
        [COMPARE_ALWAYS] = "compare_always",
        [COMPARE_LESS] = "compare_less",
        [COMPARE_EQUAL] = "compare_equal",
        [COMPARE_LESS_OR_EQUAL] = "compare_less_or_equal",
        [COMPARE_GREATER] = "compare_greater",
        [COMPARE_NOT_EQUAL] = "compare_not_equal",
        [COMPARE_GREATER_OR_EQUAL] = "compare_greater_or_equal",
    };
    struct stencil stencil = {usage_has_mode(shader, "read"), usage_has_mode(shader, "write"),
                              usage_has_mode(shader, "write_depth_fail"),
                              .reference = shader->stencil_reference};
    for (size_t i = 0; i < COUNT_OF(comparisons); i++)
        if (usage_has_mode(shader, comparisons[i]))
            stencil.compare = (enum comparison)i;
    return shader->has_stencil_reference ? stencil : (struct stencil){0};
}

static bool has_flat_varyings(const struct shader *shader) {
    for (const struct symbol *each = shader->globals; each; each = each->next)
        if (each->is_flat && !each->initial && usage_crosses_stages(each))
            return true;
    return false;
}

static bool is_cut_out(const struct shader *shader) {
    return usage_of_builtin(shader, "ALPHA_SCISSOR_THRESHOLD") ||
           usage_of_builtin(shader, "ALPHA_HASH_SCALE");
}

static bool has_soft_edge(const struct shader *shader) {
    return usage_of_builtin(shader, "ALPHA_ANTIALIASING_EDGE");
}

bool material_keeps_alpha(const struct shader *shader) {
    return usage_of_builtin(shader, "ALPHA") && (!is_cut_out(shader) || has_soft_edge(shader));
}

/* Whether Godot draws it after the opaque meshes, and blends it. */
static bool is_transparent(const struct shader *shader, const struct render_state *state) {
    bool reads_the_scene = state->reads_screen || state->reads_depth || state->reads_normals;
    return material_keeps_alpha(shader) || reads_the_scene || state->blend != BLEND_MIX ||
           state->depth_test != DEPTH_TEST_NEARER || usage_has_mode(shader, "depth_draw_never");
}

static bool loses_fragments(const struct shader *shader) {
    return shader->has_discard || is_cut_out(shader) || has_soft_edge(shader) ||
           usage_has_mode(shader, "depth_prepass_alpha") || usage_has_mode(shader, "wireframe");
}

static void find_lighting(const struct shader *shader, struct render_state *state) {
    state->is_lit = !usage_has_mode(shader, "unshaded");
    state->takes_shadows = state->is_lit && !usage_has_mode(shader, "shadows_disabled");
    state->takes_fog = !usage_has_mode(shader, "fog_disabled");
    state->shapes_depth =
        state->moves_vertices || loses_fragments(shader) || usage_of_builtin(shader, "DEPTH");
}

struct render_state material_state(const struct shader *shader) {
    struct render_state state = {
        .blend = blend_mode(shader),
        .cull = CULL_DISABLED,
        .depth_test = DEPTH_TEST_DISABLED,
        .has_flat_varyings = has_flat_varyings(shader),
        .moves_vertices = moves_vertices(shader),
    };
    find_scene_reads(shader, &state);
    if (shader->kind != PROGRAM_SPATIAL)
        return state;
    state.stencil = find_stencil(shader);
    if (!usage_has_mode(shader, "cull_disabled"))
        state.cull = usage_has_mode(shader, "cull_front") ? CULL_FRONT : CULL_BACK;
    if (!usage_has_mode(shader, "depth_test_disabled"))
        state.depth_test =
            usage_has_mode(shader, "depth_test_inverted") ? DEPTH_TEST_FARTHER : DEPTH_TEST_NEARER;
    bool is_opaque = !is_transparent(shader, &state);
    state.depth_write = is_opaque || usage_has_mode(shader, "depth_draw_always");
    state.depth_prepass = !is_opaque && state.depth_test == DEPTH_TEST_NEARER &&
                          !usage_has_mode(shader, "depth_draw_never") &&
                          (usage_has_mode(shader, "depth_prepass_alpha") || has_soft_edge(shader));
    if (is_opaque)
        state.blend = BLEND_DISABLED;
    if (usage_of_builtin(shader, "POINT_SIZE") || usage_of_builtin(shader, "POINT_COORD"))
        state.topology = TOPOLOGY_POINTS;
    else if (usage_has_mode(shader, "wireframe"))
        state.topology = TOPOLOGY_EDGES;
    /* A point reaches past its vertex. */
    state.moves_vertices |= state.topology == TOPOLOGY_POINTS;
    find_lighting(shader, &state);
    return state;
}

bool material_misses_prepass(const struct shader *shader) {
    struct render_state state = material_state(shader);
    bool has_own_prepass = loses_fragments(shader) || state.moves_vertices ||
                           state.cull != CULL_BACK || shader->has_stencil_reference ||
                           usage_has_mode(shader, "world_vertex_coords") ||
                           usage_has_mode(shader, "particle_trails");
    return usage_of_builtin(shader, "DEPTH") && state.blend == BLEND_DISABLED && !has_own_prepass;
}

bool material_covers_by_alpha(const struct shader *shader) {
    return has_coverage_mode(shader) && material_keeps_alpha(shader);
}

bool material_tests_depth_early(const struct shader *shader) {
    return !loses_fragments(shader) && !usage_of_builtin(shader, "DEPTH") &&
           !material_covers_by_alpha(shader) && !material_draws_nothing(shader);
}

bool material_draws_nothing(const struct shader *shader) {
    return usage_has_mode(shader, "light_only");
}
