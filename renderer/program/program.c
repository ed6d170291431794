#include "renderer/program/program.h"

#include <string.h>

EMBED_FILE(prelude_glsl, "renderer/program/prelude.glsl");

const char *const texture_filter_names[] = {"nearest",
                                            "linear",
                                            "nearest_mipmap",
                                            "linear_mipmap",
                                            "nearest_mipmap_anisotropic",
                                            "linear_mipmap_anisotropic",
                                            NULL};

const char *const program_kind_names[] = {"canvas_item", "spatial", "sky", NULL};

const char *program_prelude(void) {
    return prelude_glsl;
}

const char *program_source(struct arena *arena, const char *stage, const char *body) {
    return arena_printf(arena, "#version 300 es\n#define %s\n%s\n%s", stage, prelude_glsl, body);
}

int program_find_uniform(const struct program *program, const char *name) {
    for (int i = 0; i < program->uniform_count; i++)
        if (strcmp(program->uniforms[i].name, name) == 0)
            return i;
    return -1;
}

int program_find_sampler(const struct program *program, const char *name) {
    for (int i = 0; i < program->sampler_count; i++)
        if (strcmp(program->samplers[i].name, name) == 0)
            return i;
    return -1;
}

enum texture_filter sampler_filter(const struct sampler *sampler, enum texture_filter given) {
    if (sampler->filter != FILTER_UNSET)
        return sampler->filter;
    return given != FILTER_UNSET ? given : sampler->default_filter;
}

enum texture_repeat sampler_repeat(const struct sampler *sampler, enum texture_repeat given) {
    if (sampler->repeat != REPEAT_UNSET)
        return sampler->repeat;
    return given != REPEAT_UNSET ? given : sampler->default_repeat;
}

bool sampler_needs_mipmaps(const struct sampler *sampler, enum texture_filter given) {
    return sampler->reads_levels || sampler_filter(sampler, given) >= FILTER_NEAREST_MIPMAP;
}
