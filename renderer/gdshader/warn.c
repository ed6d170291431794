#include "renderer/gdshader/warn.h"

#include "renderer/gdshader/material.h"
#include "renderer/gdshader/usage.h"

#include <string.h>

/* Modes and built-ins. */
static const struct {
    const char *name;
    unsigned kinds;
    const char *since;
} idle[] = {
    {"light_only", CANVAS, "draws nothing: the 2D scene has no lights"},
    {"NORMAL_MAP", CANVAS, "has no effect: the 2D scene has no lights"},
    {"SHADOW_VERTEX", CANVAS, "has no effect: the 2D scene has no lights"},
    {"POINT_SIZE", CANVAS, "has no effect: the 2D scene is a rectangle"},
    {"texture_sdf", CANVAS, "finds nothing: the 2D scene has no occluders"},
    {"texture_sdf_normal", CANVAS, "finds nothing: the 2D scene has no occluders"},
    {"INSTANCE_CUSTOM", CANVAS | SPATIAL, "is zero: the scene has no particles or MultiMesh"},
    {"CUSTOM0", CANVAS | SPATIAL, "holds nothing: the scene's meshes have no custom channels"},
    {"CUSTOM1", CANVAS | SPATIAL, "holds nothing: the scene's meshes have no custom channels"},
    {"CUSTOM2", SPATIAL, "holds nothing: the scene's meshes have no custom channels"},
    {"CUSTOM3", SPATIAL, "holds nothing: the scene's meshes have no custom channels"},
    {"BONE_INDICES", SPATIAL, "holds nothing: skins are posed before the shader runs"},
    {"BONE_WEIGHTS", SPATIAL, "holds nothing: skins are posed before the shader runs"},
    {"SSS_STRENGTH", SPATIAL, "has no effect: subsurface scattering is not drawn"},
    {"SSS_TRANSMITTANCE_COLOR", SPATIAL, "has no effect: light through a mesh is not drawn"},
    {"BENT_NORMAL_MAP", SPATIAL, "has no effect: bent normals are not drawn"},
    {"debug_shadow_splits", SPATIAL, "has no effect: the splits are not tinted"},
    {"RADIANCE", SKY, "is black: a sky cannot read its own light"},
    {"particle_trails", SPATIAL, "has no effect: the scene has no particles"},
};

static void warn_of_idle_parts(const struct shader *shader, struct warnings *warnings) {
    for (size_t i = 0; i < COUNT_OF(idle); i++)
        if ((idle[i].kinds & (1U << shader->kind)) &&
            (usage_has_mode(shader, idle[i].name) || usage_of_builtin(shader, idle[i].name)))
            warnings_add(warnings, "%s %s", idle[i].name, idle[i].since);
    const struct symbol *light = shader->processors[STAGE_LIGHT];
    if (light && light->function.body && !usage_runs_light(shader))
        warnings_add(warnings, "light() is checked but never runs: %s",
                     shader->kind == PROGRAM_CANVAS ? "the 2D scene has no lights"
                                                    : "the render_mode leaves it out");
}

/* llvmpipe loses count of conditions at 80, and a driver nests all that follows an early return. */
enum { SAFE_NESTING = 64 };

static void warn_of_nesting(const struct shader *shader, struct warnings *warnings) {
    if (shader->deepest_block > SAFE_NESTING)
        warnings_add(warnings,
                     "blocks are nested over %d deep, and llvmpipe may take the wrong branch; join "
                     "conditions with &&",
                     SAFE_NESTING);
    for (const struct symbol *each = shader->globals; each; each = each->next)
        if (each->used_in && each->function.return_count > SAFE_NESTING)
            warnings_add(warnings,
                         "%.60s() has over %d returns, and llvmpipe may take the wrong one; assign "
                         "a result, and return it once",
                         each->name->text, SAFE_NESTING);
}

static bool mentions(const struct expr *expr, const char *name) {
    if (expr->kind == EXPR_VARIABLE)
        return expr->symbol->name && strcmp(expr->symbol->name->text, name) == 0;
    for (const struct expr *operand = expr->operands; operand; operand = operand->next)
        if (mentions(operand, name))
            return true;
    return false;
}

/* Whether every way through the statements discards, or has a statement that may write `name`. */
static bool always_sets(const struct statement *each, const char *name) {
    for (; each; each = each->next) {
        bool branches = each->kind == STATEMENT_IF;
        if (each->kind == STATEMENT_EXPRESSION ? mentions(each->expr, name)
            : each->kind == STATEMENT_JUMP     ? strcmp(each->keyword, "discard") == 0
                                               : always_sets(each->body, name) &&
                                                 (!branches || always_sets(each->otherwise, name)))
            return true;
    }
    return false;
}

static void warn_if_partly_set(const struct shader *shader, enum stage stage, const char *name,
                               struct warnings *warnings) {
    if ((usage_writes_builtin(shader, name) & STAGE_BIT(stage)) &&
        !always_sets(shader->processors[stage]->function.body, name))
        warnings_add(warnings,
                     "%s is set in some branches only; in the others it is 0 here and undefined in "
                     "Godot, so set it in all",
                     name);
}

static void warn_of_depth(const struct shader *shader, struct warnings *warnings) {
    if (material_misses_prepass(shader))
        warnings_add(warnings,
                     "nothing is drawn where DEPTH is not the mesh's own, as in Godot, whose depth "
                     "prepass leaves this shader out; add a discard, or cull_disabled");
}

void warn_of_shader(const struct shader *shader, struct warnings *warnings) {
    warn_of_idle_parts(shader, warnings);
    warn_of_nesting(shader, warnings);
    warn_of_depth(shader, warnings);
    warn_if_partly_set(shader, STAGE_VERTEX, "POSITION", warnings);
    warn_if_partly_set(shader, STAGE_FRAGMENT, "DEPTH", warnings);
}
