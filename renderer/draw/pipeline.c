#include "renderer/draw/pipeline.h"

#include "renderer/gl/uniform.h"

#include <string.h>

/* The driver does not tell; llvmpipe keeps about this much for a small program. */
enum { COMPILED_BYTES = 1 << 20, BYTES_PER_SOURCE_BYTE = 32 };

union uniform_word {
    GLfloat real;
    GLint whole;
    GLuint natural;
};

static void destroy_all(void *first) {
    for (struct pipeline *pipeline = first, *next; pipeline; pipeline = next) {
        next = pipeline->next;
        loop_watch_release(&pipeline->loop_watch);
        glDeleteProgram(pipeline->linked);
        arena_release(&pipeline->arena);
        free(pipeline);
    }
}

/* Gives a sampler the `count` units from `*next` on, and returns the first. */
static int assign_units(struct pipeline *pipeline, const char *name, int count, int *next) {
    GLint location = glGetUniformLocation(pipeline->linked, name);
    if (location < 0)
        return -1;
    int first = *next;
    *next += count;
    if (*next > gl_limit(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS))
        return -1;
    for (int element = 0; element < count; element++)
        pipeline->words[element].whole = first + element;
    uniform_set_integers(location, false, 1, count, pipeline->words);
    return first;
}

static bool find_samplers(struct pipeline *pipeline, const struct program *program,
                          struct error *err) {
    int next = 0, most = gl_limit(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS);
    glUseProgram(pipeline->linked);
    for (int i = 0; i < program->sampler_count; i++) {
        const struct sampler *sampler = &program->samplers[i];
        pipeline->sampler_units[i] =
            assign_units(pipeline, sampler->glsl_name, GREATER(sampler->array_length, 1), &next);
    }
    pipeline->shadow_unit = assign_units(pipeline, "scene_shadows", 1, &next);
    pipeline->radiance_unit = assign_units(pipeline, "scene_radiance", 1, &next);
    if (next > most)
        return fail(err, ERR_LIMIT, "the shader reads more than this driver's %d samplers", most);
    return gl_check("setting samplers", err);
}

static bool find_uniforms(struct pipeline *pipeline, const struct program *program,
                          struct error *err) {
    size_t largest = (size_t)gl_limit(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS);
    for (int i = 0; i < program->uniform_count; i++)
        largest = GREATER(largest, (size_t)uniform_size(&program->uniforms[i]));
    struct arena *arena = &pipeline->arena;
    pipeline->builtin_locations = builtins_locate(pipeline->linked, arena);
    pipeline->uniform_locations = arena_alloc(arena, (size_t)program->uniform_count, sizeof(GLint));
    pipeline->sampler_units = arena_alloc(arena, (size_t)program->sampler_count, sizeof(int));
    pipeline->numbers = arena_alloc(arena, largest, sizeof *pipeline->numbers);
    pipeline->words = arena_alloc(arena, largest, sizeof *pipeline->words);
    if (!pipeline->builtin_locations || !pipeline->uniform_locations || !pipeline->sampler_units ||
        !pipeline->numbers || !pipeline->words)
        return fail_memory(err);
    for (int i = 0; i < program->uniform_count; i++)
        pipeline->uniform_locations[i] =
            glGetUniformLocation(pipeline->linked, program->uniforms[i].glsl_name);
    return find_samplers(pipeline, program, err);
}

static GLuint link_sources(const struct program *program, struct permutation permutation,
                           struct error *err) {
    struct arena arena = {0};
    const char *vertex = permutation_source(program, program->vertex_source, permutation, &arena);
    const char *fragment =
        permutation_source(program, program->fragment_source, permutation, &arena);
    GLuint linked = vertex && fragment ? gl_link(vertex, fragment, err) : fail_memory(err);
    arena_release(&arena);
    return linked;
}

struct pipeline *pipeline_for(struct program *program, struct permutation permutation,
                              struct error *err) {
    struct pipeline *pipeline = program->gpu.object;
    for (; pipeline; pipeline = pipeline->next)
        if (memcmp(&pipeline->permutation, &permutation, sizeof permutation) == 0)
            return pipeline;
    pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline) {
        (void)fail_memory(err);
        return NULL;
    }
    *pipeline = (struct pipeline){program, permutation};
    pipeline->linked = link_sources(program, permutation, err);
    if (!pipeline->linked || !find_uniforms(pipeline, program, err)) {
        destroy_all(pipeline);
        return NULL;
    }
    size_t source_bytes = strlen(program->vertex_source) + strlen(program->fragment_source);
    size_t size = program->gpu.size + COMPILED_BYTES + BYTES_PER_SOURCE_BYTE * source_bytes;
    pipeline->next = program->gpu.object;
    program->gpu = (struct gpu_copy){pipeline, destroy_all, size};
    return pipeline;
}

static union uniform_word to_word(const struct uniform *uniform, int index, double number) {
    if (uniform->scalar == SCALAR_FLOAT) {
        bool is_light = uniform->to_linear && index % uniform->rows < 3;
        return (union uniform_word){.real =
                                        is_light ? color_to_linear((float)number) : (float)number};
    }
    /* A moving integer is cut towards zero, but not because 9 * (1 / 9) falls short of 1. */
    double whole = trunc(number + copysign(1e-9, number));
    return (union uniform_word){.natural = (GLuint)(int64_t)CLAMPED(whole, INT32_MIN, UINT32_MAX)};
}

void pipeline_use(struct pipeline *pipeline, const struct builtins *builtins,
                  const struct material *material, double u, struct pipeline **watched) {
    glUseProgram(pipeline->linked);
    loop_watch_use(&pipeline->loop_watch, pipeline->program);
    if (pipeline->program->loop_count && !pipeline->is_watched) {
        pipeline->is_watched = true;
        pipeline->next_watched = *watched;
        *watched = pipeline;
    }
    builtins_upload(builtins, pipeline->builtin_locations);
    for (int i = 0; i < material->program->uniform_count; i++) {
        const struct uniform *uniform = &material->program->uniforms[i];
        GLint location = pipeline->uniform_locations[i];
        int count = GREATER(uniform->array_length, 1);
        if (location < 0)
            continue;
        animated_at(&material->values[i], u, pipeline->numbers);
        for (int k = 0; k < material->values[i].size; k++)
            pipeline->words[k] = to_word(uniform, k, pipeline->numbers[k]);
        if (uniform->scalar == SCALAR_FLOAT)
            uniform_set_floats(location, uniform->rows, uniform->columns, count, pipeline->words);
        else
            uniform_set_integers(location, uniform->scalar == SCALAR_UINT, uniform->rows, count,
                                 pipeline->words);
    }
}

bool pipeline_check_loops(struct pipeline *watched, struct error *err) {
    bool ok = true;
    for (; watched; watched = watched->next_watched) {
        watched->is_watched = false;
        ok &= loop_watch_check(&watched->loop_watch, watched->program, err);
    }
    return ok;
}
