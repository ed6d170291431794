#include "renderer/gdshader/assemble.h"

#include "renderer/gdshader/emit.h"
#include "renderer/gdshader/material.h"
#include "renderer/gdshader/usage.h"

EMBED_FILE(common_glsl, "renderer/gdshader/glsl/common.glsl");
EMBED_FILE(library_glsl, "renderer/gdshader/glsl/library.glsl");
EMBED_FILE(canvas_glsl, "renderer/gdshader/glsl/canvas.glsl");
EMBED_FILE(environment_glsl, "renderer/gdshader/glsl/environment.glsl");
EMBED_FILE(sky_glsl, "renderer/gdshader/glsl/sky.glsl");
EMBED_FILE(fog_glsl, "renderer/gdshader/glsl/fog.glsl");
EMBED_FILE(shadows_glsl, "renderer/gdshader/glsl/shadows.glsl");
EMBED_FILE(lights_glsl, "renderer/gdshader/glsl/lights.glsl");
EMBED_FILE(spatial_glsl, "renderer/gdshader/glsl/spatial.glsl");
EMBED_FILE(lighting_glsl, "renderer/gdshader/glsl/lighting.glsl");
EMBED_FILE(spatial_vert, "renderer/gdshader/glsl/spatial.vert");
EMBED_FILE(spatial_frag, "renderer/gdshader/glsl/spatial.frag");

/* The templates leave out whatever these macros do not ask for. */
static void emit_switches(struct compiler *compiler, const struct shader *shader) {
    for (const struct render_mode *mode = shader->modes; mode; mode = mode->next)
        EMIT(compiler, "#define MODE_%s\n", mode->name);
    for (const struct symbol *each = shader->builtins; each; each = each->next) {
        if (each->kind != SYMBOL_BUILTIN_VARIABLE)
            continue;
        if (usage_in_stage(each, STAGE_FRAGMENT))
            EMIT(compiler, "#define USES_%s\n", each->name->text);
        if (each->written_in & STAGE_BIT(STAGE_VERTEX))
            EMIT(compiler, "#define SETS_%s\n", each->name->text);
    }
    if (usage_runs_light(shader))
        EMIT(compiler, "#define HAS_LIGHT_FUNCTION\n");
    if (material_draws_nothing(shader))
        EMIT(compiler, "#define DRAWS_NOTHING\n");
    if (material_keeps_alpha(shader))
        EMIT(compiler, "#define KEEPS_ALPHA\n");
    if (material_misses_prepass(shader))
        EMIT(compiler, "#define MISSES_PREPASS\n");
    if (material_covers_by_alpha(shader))
        EMIT(compiler, "#define COVERS_BY_ALPHA\n");
    if (material_tests_depth_early(shader))
        EMIT(compiler, "#define TESTS_DEPTH_EARLY\n");
    struct render_state state = material_state(shader);
    if (state.blend != BLEND_DISABLED)
        EMIT(compiler, "#define BLENDS\n");
    if (state.depth_prepass)
        EMIT(compiler, "#define HAS_PREPASS\n");
    if (state.topology != TOPOLOGY_TRIANGLES)
        EMIT(compiler, "#define DRAWS_%s\n",
             state.topology == TOPOLOGY_POINTS ? "POINTS" : "EDGES");
}

static void emit_templates(struct compiler *compiler, const struct shader *shader,
                           enum stage stage) {
    bool is_vertex = stage == STAGE_VERTEX;
    EMIT(compiler, "%s%s", common_glsl, library_glsl);
    if (shader->kind == PROGRAM_CANVAS) {
        EMIT(compiler, "%s", canvas_glsl);
        return;
    }
    if (shader->kind == PROGRAM_SKY) {
        EMIT(compiler, "%s%s", environment_glsl, sky_glsl);
        return;
    }
    EMIT(compiler, "%s%s%s", environment_glsl, fog_glsl, spatial_glsl);
    if (!usage_has_mode(shader, "unshaded"))
        EMIT(compiler, "%s%s%s", shadows_glsl, lights_glsl, lighting_glsl);
    EMIT(compiler, "%s", is_vertex ? spatial_vert : spatial_frag);
}

static const char *stage_source(struct compiler *compiler, const struct shader *shader,
                                enum stage stage) {
    int version = material_covers_by_alpha(shader) ? 320 : GREATER(shader->glsl_version, 300);
    buffer_clear(&compiler->text);
    EMIT(compiler, "#version %d es\n#define %s_STAGE\n%s\n", version,
         stage == STAGE_VERTEX ? "VERTEX" : "FRAGMENT", program_prelude());
    emit_switches(compiler, shader);
    emit_templates(compiler, shader, stage);
    emit_stage(compiler, shader, stage);
    if (compiler->text.failed)
        reject_out_of_memory(compiler);
    return compiler_keep(compiler, buffer_text(&compiler->text));
}

/* TEXTURE is always listed, since a job may always have a main texture. */
static const struct sampler canvas_samplers[] = {
    {"main", "TEXTURE", .source = SOURCE_ITEM, .unset = {255, 255, 255, 255}},
    {"NORMAL_TEXTURE", "NORMAL_TEXTURE", .unset = {128, 128, 255, 255}},
    {"SPECULAR_SHININESS_TEXTURE", "SPECULAR_SHININESS_TEXTURE", .unset = {255, 255, 255, 255}},
};

static const struct sampler sky_radiance = {"RADIANCE",
                                            "RADIANCE",
                                            "samplerCube",
                                            SAMPLER_CUBE,
                                            .source = SOURCE_ITEM,
                                            .unset = {0, 0, 0, 255}};

static int list_canvas_samplers(const struct shader *shader, struct sampler *samplers) {
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(canvas_samplers); i++) {
        if (i > 0 && !usage_of_builtin(shader, canvas_samplers[i].glsl_name))
            continue;
        struct sampler *sampler = &samplers[count++];
        *sampler = canvas_samplers[i];
        sampler->type = "sampler2D";
        sampler->default_filter = FILTER_LINEAR;
        sampler->default_repeat = REPEAT_DISABLED;
    }
    return count;
}

static void list_uniforms(struct compiler *compiler, const struct shader *shader,
                          struct program *program) {
    size_t uniform_count = 0, sampler_count = COUNT_OF(canvas_samplers);
    for (const struct symbol *each = shader->globals; each; each = each->next) {
        uniform_count += each->uniform != NULL;
        sampler_count += each->sampler != NULL;
    }
    struct uniform *uniforms = KEEP_ARRAY(compiler, uniform_count, struct uniform);
    struct sampler *samplers = KEEP_ARRAY(compiler, sampler_count, struct sampler);
    if (shader->kind == PROGRAM_CANVAS)
        program->sampler_count = list_canvas_samplers(shader, samplers);
    if (shader->kind == PROGRAM_SKY && usage_of_builtin(shader, "RADIANCE"))
        samplers[program->sampler_count++] = sky_radiance;
    for (const struct symbol *each = shader->globals; each; each = each->next) {
        if (each->uniform) {
            each->uniform->wants_value &= each->used_in != 0;
            uniforms[program->uniform_count++] = *each->uniform;
        }
        if (each->sampler) {
            each->sampler->is_unused = !each->used_in;
            samplers[program->sampler_count++] = *each->sampler;
        }
    }
    for (int i = 0; i < program->sampler_count; i++)
        samplers[i].reads_levels = shader->reads_levels;
    program->uniforms = uniforms;
    program->samplers = samplers;
}

void assemble_program(struct compiler *compiler, const struct shader *shader,
                      struct program *program) {
    program->kind = shader->kind;
    program->state = material_state(shader);
    program->vertex_source = stage_source(compiler, shader, STAGE_VERTEX);
    program->fragment_source = stage_source(compiler, shader, STAGE_FRAGMENT);
    list_uniforms(compiler, shader, program);
}
