#include "renderer/scene/pipeline.h"

union uniform_word {
    GLfloat real;
    GLint whole;
    GLuint natural;
};

#define POSE_UNIFORM(member, scalar, rows, columns)                                                \
    { "scene_" #member, offsetof(struct pose, member), scalar, rows, columns }

static const struct {
    const char *name;
    size_t offset;
    enum uniform_scalar scalar;
    int rows, columns;
} pose_uniforms[] = {
    POSE_UNIFORM(time, SCALAR_FLOAT, 1, 1),
    POSE_UNIFORM(size, SCALAR_FLOAT, 2, 1),
    POSE_UNIFORM(texel_size, SCALAR_FLOAT, 2, 1),
    POSE_UNIFORM(model, SCALAR_FLOAT, 4, 4),
    POSE_UNIFORM(view, SCALAR_FLOAT, 4, 4),
    POSE_UNIFORM(inverse_view, SCALAR_FLOAT, 4, 4),
    POSE_UNIFORM(model_view, SCALAR_FLOAT, 4, 4),
    POSE_UNIFORM(model_normal, SCALAR_FLOAT, 3, 3),
    POSE_UNIFORM(model_view_normal, SCALAR_FLOAT, 3, 3),
    POSE_UNIFORM(projection, SCALAR_FLOAT, 4, 4),
    POSE_UNIFORM(inverse_projection, SCALAR_FLOAT, 4, 4),
    POSE_UNIFORM(modulate, SCALAR_FLOAT, 4, 1),
    POSE_UNIFORM(light_direction, SCALAR_FLOAT, 3, 1),
    POSE_UNIFORM(light_color, SCALAR_FLOAT, 3, 1),
    POSE_UNIFORM(ambient, SCALAR_FLOAT, 3, 1),
    POSE_UNIFORM(antialias, SCALAR_BOOL, 1, 1),
    POSE_UNIFORM(linear_target, SCALAR_BOOL, 1, 1),
    POSE_UNIFORM(prepass, SCALAR_BOOL, 1, 1),
};

static void set_uniform(GLint location, enum uniform_scalar scalar, int rows, int columns,
                        int count, const void *data) {
    static const PFNGLUNIFORM1FVPROC floats[] = {glUniform1fv, glUniform2fv, glUniform3fv,
                                                 glUniform4fv};
    static const PFNGLUNIFORM1IVPROC ints[] = {glUniform1iv, glUniform2iv, glUniform3iv,
                                               glUniform4iv};
    static const PFNGLUNIFORM1UIVPROC uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                                 glUniform4uiv};
    static const PFNGLUNIFORMMATRIX2FVPROC matrices[] = {glUniformMatrix2fv, glUniformMatrix3fv,
                                                         glUniformMatrix4fv};
    if (columns > 1)
        matrices[columns - 2](location, count, GL_FALSE, data);
    else if (scalar == SCALAR_FLOAT)
        floats[rows - 1](location, count, data);
    else if (scalar == SCALAR_UINT)
        uints[rows - 1](location, count, data);
    else
        ints[rows - 1](location, count, data);
}

static bool assign_units(struct pipeline *pipeline, struct error *err) {
    int next = 0, most = gl_limit(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS);
    glUseProgram(pipeline->linked);
    for (int i = 0; i < pipeline->program.sampler_count; i++) {
        const struct sampler *sampler = &pipeline->program.samplers[i];
        GLint location = glGetUniformLocation(pipeline->linked, sampler->glsl_name);
        pipeline->sampler_units[i] = location < 0 ? -1 : next;
        if (location < 0)
            continue;
        int count = GREATER(sampler->array_length, 1);
        if (count > most - next)
            return fail(err, ERR_LIMIT, "the shader reads more than this driver's %d samplers",
                        most);
        for (int element = 0; element < count; element++)
            pipeline->words[element].whole = next++;
        set_uniform(location, SCALAR_INT, 1, 1, count, pipeline->words);
    }
    return gl_check("setting samplers", err);
}

static bool find_uniforms(struct pipeline *pipeline, struct error *err) {
    struct program *program = &pipeline->program;
    size_t largest = (size_t)gl_limit(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS);
    for (int i = 0; i < program->uniform_count; i++)
        largest = GREATER(largest, (size_t)uniform_size(&program->uniforms[i]));
    struct arena *arena = &program->arena;
    pipeline->pose_locations = arena_alloc(arena, COUNT_OF(pose_uniforms), sizeof(GLint));
    pipeline->uniform_locations = arena_alloc(arena, (size_t)program->uniform_count, sizeof(GLint));
    pipeline->sampler_units = arena_alloc(arena, (size_t)program->sampler_count, sizeof(int));
    pipeline->numbers = arena_alloc(arena, largest, sizeof *pipeline->numbers);
    pipeline->words = arena_alloc(arena, largest, sizeof *pipeline->words);
    if (!pipeline->pose_locations || !pipeline->uniform_locations || !pipeline->sampler_units ||
        !pipeline->numbers || !pipeline->words)
        return fail_memory(err);
    for (size_t i = 0; i < COUNT_OF(pose_uniforms); i++)
        pipeline->pose_locations[i] = glGetUniformLocation(pipeline->linked, pose_uniforms[i].name);
    for (int i = 0; i < program->uniform_count; i++)
        pipeline->uniform_locations[i] =
            glGetUniformLocation(pipeline->linked, program->uniforms[i].glsl_name);
    return assign_units(pipeline, err);
}

struct pipeline *pipeline_create(struct program *program, struct error *err) {
    struct pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline) {
        program_release(program);
        (void)fail_memory(err);
        return NULL;
    }
    pipeline->program = *program;
    pipeline->linked = gl_link(program->vertex_source, program->fragment_source, err);
    if (pipeline->linked && find_uniforms(pipeline, err))
        return pipeline;
    pipeline_destroy(pipeline);
    return NULL;
}

void pipeline_destroy(struct pipeline *pipeline) {
    if (!pipeline)
        return;
    loop_watch_release(&pipeline->loop_watch);
    glDeleteProgram(pipeline->linked);
    program_release(&pipeline->program);
    free(pipeline);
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

void pipeline_use(struct pipeline *pipeline, const struct pose *pose,
                  const struct animated *values) {
    glUseProgram(pipeline->linked);
    loop_watch_use(&pipeline->loop_watch, &pipeline->program);
    for (size_t i = 0; i < COUNT_OF(pose_uniforms); i++)
        set_uniform(pipeline->pose_locations[i], pose_uniforms[i].scalar, pose_uniforms[i].rows,
                    pose_uniforms[i].columns, 1, (const char *)pose + pose_uniforms[i].offset);
    for (int i = 0; i < pipeline->program.uniform_count; i++) {
        const struct uniform *uniform = &pipeline->program.uniforms[i];
        if (pipeline->uniform_locations[i] < 0)
            continue;
        animated_at(&values[i], pose->u, pipeline->numbers);
        for (int k = 0; k < values[i].size; k++)
            pipeline->words[k] = to_word(uniform, k, pipeline->numbers[k]);
        set_uniform(pipeline->uniform_locations[i], uniform->scalar, uniform->rows,
                    uniform->columns, GREATER(uniform->array_length, 1), pipeline->words);
    }
}
