#include "renderer/draw/filter.h"

#include "renderer/draw/raster.h"
#include "renderer/gl/uniform.h"

#include <string.h>

EMBED_FILE(filter_vert, "renderer/draw/glsl/filter.vert");
EMBED_FILE(copy_frag, "renderer/draw/glsl/copy.frag");

static const struct placement whole = {0, 0, 1, 1};

struct filter {
    const char *body;
    GLuint linked;
    struct filter *next;
    char macros[];
};

static GLuint link_filter(const char *body, const char *macros, struct error *err) {
    struct arena arena = {0};
    /* Only llvmpipe is asked to read single samples, which takes the later version. */
    int version = gl_is_llvmpipe() ? 310 : 300;
    const char *vertex = arena_printf(&arena, "#version %d es\n%s", version, filter_vert);
    const char *fragment =
        arena_printf(&arena, "#version %d es\n#define FRAGMENT_STAGE\n%s\n%s\n%s", version,
                     program_prelude(), macros, body);
    GLuint linked = vertex && fragment ? gl_link(vertex, fragment, err) : fail_memory(err);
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

/* Two triangles. */
struct quad {
    vec4 corners[6];
};

/* Both are in shares of the target's size. */
static struct quad make_quad(struct placement where, struct placement uv) {
    static const int order[] = {0, 1, 2, 2, 1, 3};
    struct quad quad;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        float across = (float)(order[i] & 1), down = (float)(order[i] >> 1);
        float *corner = quad.corners[i];
        corner[0] = where.x + across * where.width;
        corner[1] = where.y + down * where.height;
        corner[2] = uv.x + across * uv.width;
        corner[3] = uv.y + down * uv.height;
    }
    return quad;
}

static void draw_quads(const struct quad *quads, size_t count) {
    raster_set_no_tests();
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, quads);
    glEnableVertexAttribArray(0);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)(count * COUNT_OF(quads->corners)));
    glDisableVertexAttribArray(0);
}

static struct placement to_shares(struct placement pixels) {
    GLfloat viewport[4];
    glGetFloatv(GL_VIEWPORT, viewport);
    float width = viewport[2], height = viewport[3];
    return (struct placement){pixels.x / width, pixels.y / height, pixels.width / width,
                              pixels.height / height};
}

void filter_draw(void) {
    struct quad quad = make_quad(whole, whole);
    draw_quads(&quad, 1);
}

bool filter_draw_areas(struct draw_state *state, const struct rect *areas, size_t count) {
    struct quad *quads = arena_alloc(&state->arena, count, sizeof *quads);
    if (!quads)
        return fail_memory(state->err);
    for (size_t i = 0; i < count; i++) {
        struct rect area = areas[i];
        struct placement where = to_shares((struct placement){
            (float)area.x, (float)area.y, (float)area.width, (float)area.height});
        quads[i] = make_quad(where, where);
    }
    draw_quads(quads, count);
    return true;
}

bool filter_copy(struct draw_state *state, GLuint texture, enum texture_filter filter,
                 bool premultiply, struct placement where) {
    if (!filter_use(state, copy_frag, premultiply ? "#define PREMULTIPLY" : ""))
        return false;
    filter_bind(state, "source", 0, GL_TEXTURE_2D, texture, filter);
    glDisable(GL_BLEND);
    struct quad quad = make_quad(to_shares(where), whole);
    draw_quads(&quad, 1);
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
