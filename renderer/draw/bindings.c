#include "renderer/draw/bindings.h"

#include "renderer/draw/gpu_texture.h"
#include "renderer/draw/pipeline.h"

#include <math.h>

static GLuint scene_texture(const struct draw_state *state, enum sampler_source source) {
    return source == SOURCE_SCREEN             ? state->screen
           : source == SOURCE_DEPTH            ? state->depth
           : source == SOURCE_NORMAL_ROUGHNESS ? state->normals
                                               : 0;
}

static bool bind_element(struct draw_state *state, const struct sampler *sampler,
                         const struct slot *slot, struct texture *texture, int unit) {
    struct samplers *samplers = &state->gpu->samplers;
    enum texture_filter filter = sampler_filter(sampler, slot->filter);
    if (sampler_filters_itself(sampler))
        filter -= FILTER_NEAREST_MIPMAP_ANISOTROPIC - FILTER_NEAREST_MIPMAP;
    GLuint name = scene_texture(state, sampler->source);
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    if (name) {
        /* GLES cannot filter depth. */
        filter = sampler->source == SOURCE_DEPTH ? FILTER_NEAREST : filter;
    } else if (texture && texture->image.pixels && texture->shape == sampler->shape) {
        name = gpu_texture(texture_at(texture, state->moment.time), sampler->to_linear,
                           sampler_needs_mipmaps(sampler, filter), state->err);
    } else {
        filter = FILTER_NEAREST;
        name = samplers_default_texture(samplers, sampler, state->err);
    }
    glBindTexture(gpu_texture_target(sampler->shape), name);
    glBindSampler((GLuint)unit,
                  samplers_get(samplers, filter, sampler_repeat(sampler, slot->repeat)));
    return name;
}

static void bind_own(int unit, GLenum target, GLuint texture, GLuint sampler) {
    if (unit < 0)
        return;
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(target, texture);
    glBindSampler((GLuint)unit, sampler);
}

/* A program gets another pipeline only for what it could show. */
static void set_quality(const struct program *program, struct quality quality,
                        struct permutation *permutation) {
    for (int i = 0; i < program->sampler_count; i++) {
        bool is_3d = program->kind == PROGRAM_SPATIAL;
        if (is_3d)
            permutation->mipmap_bias = (int8_t)lroundf(quality.mipmap_bias * MIPMAP_BIAS_STEPS);
        if (sampler_filters_itself(&program->samplers[i]))
            permutation->anisotropy =
                (uint8_t)(is_3d && quality.anisotropy ? quality.anisotropy : USUAL_ANISOTROPY);
    }
}

/* All or none, so that no change of values costs more than one further compilation. */
static bool is_at_defaults(const struct material *material) {
    bool has_folded = false;
    for (int i = 0; i < material->program->uniform_count; i++) {
        const struct uniform *uniform = &material->program->uniforms[i];
        const struct animated *value = &material->values[i];
        if (!uniform->is_folded)
            continue;
        if (value->key_count > 1 || *value->keys->value != uniform_first_default(uniform))
            return false;
        has_folded = true;
    }
    return has_folded;
}

bool bindings_use(struct draw_state *state, const struct material *material,
                  struct permutation permutation, const struct slot *main) {
    struct program *program = material->program;
    permutation.switches = material->switches;
    permutation.at_defaults = is_at_defaults(material);
    set_quality(program, state->viewport->quality, &permutation);
    struct pipeline *pipeline = pipeline_for(program, permutation, state->err);
    if (!pipeline)
        return false;
    pipeline_use(pipeline, &state->builtins, material, state->moment.u, &state->watched);
    for (int i = 0; i < program->sampler_count; i++) {
        const struct sampler *sampler = &program->samplers[i];
        const struct slot *slot = sampler->source == SOURCE_ITEM ? main : &material->slots[i];
        int first = pipeline->sampler_units[i];
        for (int k = 0; first >= 0 && k < GREATER(sampler->array_length, 1); k++)
            if (!bind_element(state, sampler, slot,
                              slot->elements ? slot->elements[k] : slot->texture, first + k))
                return false;
    }
    struct samplers *samplers = &state->gpu->samplers;
    bind_own(pipeline->shadow_unit, GL_TEXTURE_2D, state->shadows, samplers_shadow(samplers));
    bind_own(pipeline->radiance_unit, GL_TEXTURE_3D, state->radiance,
             samplers_get(samplers, FILTER_LINEAR, REPEAT_DISABLED));
    return true;
}
