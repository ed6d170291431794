#include "renderer/gdshader/usage.h"

#include "renderer/gdshader/driver_cost.h"

#include <string.h>

/* What llvmpipe and desktop GPUs have, less what the templates take. In vec4s or samplers. */
enum {
    CANVAS_VARYING_SLOTS = 26,
    SPATIAL_VARYING_SLOTS = 16,
    UNIFORM_SLOTS = 4000,
    SAMPLER_SLOTS = 29
};

bool usage_has_mode(const struct shader *shader, const char *mode) {
    for (const struct render_mode *each = shader->modes; each; each = each->next)
        if (strcmp(each->name, mode) == 0)
            return true;
    return false;
}

static const struct symbol *find_builtin(const struct shader *shader, const char *name) {
    const struct symbol *symbol = shader->builtins;
    while (symbol && strcmp(symbol->name->text, name) != 0)
        symbol = symbol->next;
    return symbol;
}

unsigned usage_of_builtin(const struct shader *shader, const char *name) {
    const struct symbol *symbol = find_builtin(shader, name);
    return symbol ? symbol->used_in : 0;
}

unsigned usage_writes_builtin(const struct shader *shader, const char *name) {
    const struct symbol *symbol = find_builtin(shader, name);
    return symbol ? symbol->written_in : 0;
}

bool usage_runs_light(const struct shader *shader) {
    return shader->processors[STAGE_LIGHT] && shader->kind == PROGRAM_SPATIAL &&
           !usage_has_mode(shader, "unshaded") && !usage_has_mode(shader, "vertex_lighting");
}

static void pass_on(const struct symbol *user) {
    for (const struct use *use = user->uses; use; use = use->next)
        use->symbol->used_in |= user->used_in;
}

void usage_mark(struct shader *shader) {
    for (enum stage stage = 0; stage < STAGE_NONE; stage++) {
        struct symbol *processor = shader->processors[stage];
        if (processor && (stage != STAGE_LIGHT || usage_runs_light(shader))) {
            processor->used_in = STAGE_BIT(stage);
            pass_on(processor);
        }
    }
    for (const struct symbol *each = shader->last_global; each; each = each->declared_before)
        pass_on(each);
    for (const struct symbol *each = shader->builtins; each; each = each->next)
        if (each->used_in)
            shader->glsl_version = GREATER(shader->glsl_version, each->function.glsl_version);
}

static void check_varying(struct compiler *compiler, const struct symbol *varying) {
    enum uniform_scalar scalar = varying->type.element->scalar;
    if (scalar == SCALAR_BOOL && varying->written_in == STAGE_BIT(STAGE_VERTEX))
        reject(compiler, varying->place, "vertex() cannot write a bool varying; use a flat int");
    if (scalar != SCALAR_FLOAT && scalar != SCALAR_BOOL && !varying->is_flat &&
        varying->written_in != STAGE_BIT(STAGE_FRAGMENT))
        reject(compiler, varying->place, "integers cannot be interpolated; write 'varying flat'");
}

struct budget {
    const char *what;
    int64_t limit, spent;
};

static void spend(struct compiler *compiler, struct budget *budget, const struct symbol *symbol,
                  int64_t amount) {
    budget->spent += amount;
    if (budget->spent > budget->limit)
        reject_over_limit(compiler, symbol->place, "with '%.60s', the shader has more than %lld %s",
                          symbol->name->text, (long long)budget->limit, budget->what);
}

static void check_budgets(struct compiler *compiler, const struct shader *shader) {
    struct budget varyings = {"vectors of varyings", shader->kind == PROGRAM_CANVAS
                                                         ? CANVAS_VARYING_SLOTS
                                                         : SPATIAL_VARYING_SLOTS};
    struct budget uniforms = {"vectors of uniforms in use", UNIFORM_SLOTS};
    struct budget samplers = {"samplers in use", SAMPLER_SLOTS};
    struct budget code = {"operations once a driver has put each function in the place of its "
                          "calls; call them from loops",
                          compiler->limits->shader_bytes / 4};
    for (const struct symbol *each = shader->globals; each; each = each->next) {
        int64_t count = GREATER(each->type.length, 1), slots = count * each->type.element->columns;
        if (!each->used_in)
            continue;
        if (each->kind == SYMBOL_VARYING && usage_crosses_stages(each))
            spend(compiler, &varyings, each, slots);
        else if (each->uniform)
            spend(compiler, &uniforms, each, slots);
        else if (each->sampler)
            spend(compiler, &samplers, each, count);
        else
            spend(compiler, &code, each, each->inlined_size);
    }
    for (enum stage stage = 0; stage < STAGE_NONE; stage++) {
        const struct symbol *processor = shader->processors[stage];
        if (processor && processor->used_in)
            spend(compiler, &code, processor, processor->inlined_size);
    }
}

static void check_lone_uniforms(struct compiler *compiler, const struct shader *shader) {
    int64_t numbers = 0;
    for (const struct symbol *each = shader->globals; each; each = each->next)
        if (each->used_in && each->uniform && !each->type.length) {
            numbers += type_size(each->type);
            driver_cost_check(compiler, each->place, DRIVER_COST_LONE_UNIFORMS, numbers);
        }
}

void usage_check(struct compiler *compiler, const struct shader *shader) {
    for (const struct symbol *each = shader->globals; each; each = each->next)
        if (each->kind == SYMBOL_VARYING)
            check_varying(compiler, each);
    check_lone_uniforms(compiler, shader);
    check_budgets(compiler, shader);
}
