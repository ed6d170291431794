#include "renderer/draw/filter.h"

#include "renderer/draw/raster.h"
#include "renderer/gl/uniform.h"

#include <string.h>

EMBED_FILE(filter_vert, "renderer/draw/glsl/filter.vert");
EMBED_FILE(copy_frag, "renderer/draw/glsl/copy.frag");

struct filter {
    const char *body;
    GLuint linked;
    struct filter *next;
    char macros[];
};

static GLuint link_filter(const char *body, const char *macros, struct error *err) {
    struct arena arena = {0};
    const char *text = arena_printf(&arena, "%s\n%s", macros, body);
    const char *fragment = text ? program_source(&arena, "FRAGMENT_STAGE", text) : NULL;
    GLuint linked = fragment ? gl_link(filter_vert, fragment, err) : fail_memory(err);
    arena_release(&arena);
    return linked;
}

static struct filter *find(struct gpu *gpu, const char *body, const char *macros,
                           struct error *err) {
    struct filter *filter = gpu->filters;
    for (; filter; filter = filter->next)
        if (filter->body == body && strcmp(filter->macros, macros) == 0)
            return filter;
    size_t size = strlen(macros) + 1;
    filter = malloc(sizeof *filter + size);
    GLuint linked = filter ? link_filter(body, macros, err) : fail_memory(err);
    if (!linked) {
        free(filter);
        return NULL;
    }
    *filter = (struct filter){body, linked, gpu->filters};
    memcpy(filter->macros, macros, size);
    gpu->filters = filter;
    return filter;
}

bool filter_use(struct draw_state *state, const char *body, const char *macros) {
    struct filter *filter = find(state->gpu, body, macros, state->err);
    if (!filter)
        return false;
    glUseProgram(filter->linked);
    filter_set("where", 4, (vec4){0, 0, 1, 1});
    return true;
}

static GLint locate(const char *name) {
    return glGetUniformLocation((GLuint)gl_limit(GL_CURRENT_PROGRAM), name);
}

void filter_set(const char *name, int rows, const float *numbers) {
    uniform_set_floats(locate(name), rows, 1, 1, numbers);
}

void filter_bind(struct draw_state *state, const char *name, int unit, GLenum target,
                 GLuint texture, enum texture_filter filter) {
    glUniform1i(locate(name), unit);
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(target, texture);
    glBindSampler((GLuint)unit, samplers_get(&state->gpu->samplers, filter, REPEAT_DISABLED));
}

void filter_draw(void) {
    raster_set_no_tests();
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

bool filter_copy(struct draw_state *state, GLuint texture, enum texture_filter filter,
                 bool premultiply, struct placement where) {
    if (!filter_use(state, copy_frag, premultiply ? "#define PREMULTIPLY" : ""))
        return false;
    GLfloat viewport[4];
    glGetFloatv(GL_VIEWPORT, viewport);
    float width = viewport[2], height = viewport[3];
    filter_set(
        "where", 4,
        (vec4){where.x / width, where.y / height, where.width / width, where.height / height});
    filter_bind(state, "source", 0, GL_TEXTURE_2D, texture, filter);
    glDisable(GL_BLEND);
    filter_draw();
    return true;
}

void filter_release_all(struct gpu *gpu) {
    for (struct filter *filter = gpu->filters, *next; filter; filter = next) {
        next = filter->next;
        glDeleteProgram(filter->linked);
        free(filter);
    }
    gpu->filters = NULL;
}
