#include "renderer/gl/gl.h"

#include <string.h>

static PFNGLGETGRAPHICSRESETSTATUSEXTPROC ask_reset_status;
static bool was_reset; /* a driver tells only until it has recovered */

void gl_watch_resets(PFNGLGETGRAPHICSRESETSTATUSEXTPROC reset_status) {
    ask_reset_status = reset_status;
    was_reset = false;
}

bool gl_was_reset(void) {
    was_reset = was_reset || (ask_reset_status && ask_reset_status() != GL_NO_ERROR);
    return was_reset;
}

bool gl_check(const char *doing, struct error *err) {
    if (gl_was_reset())
        return fail(err, ERR_WORKER_DIED,
                    "the GPU was reset while %s, as it is when a shader runs too long; try again, "
                    "and if it recurs, check that the shader's loops end",
                    doing);
    GLenum fault = glGetError();
    if (fault == GL_NO_ERROR)
        return true;
    /* A driver may hold several, which must not be laid at the next job's door. */
    for (int i = 0; i < 8 && glGetError() != GL_NO_ERROR; i++)
        continue;
    if (fault == GL_OUT_OF_MEMORY)
        return fail_memory(err);
    return fail(err, ERR_INTERNAL, "OpenGL error 0x%04x while %s", fault, doing);
}

bool gl_is_llvmpipe(void) {
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    return renderer && strstr(renderer, "llvmpipe") == renderer;
}

bool gl_has_extension(const char *name) {
    int count = gl_limit(GL_NUM_EXTENSIONS);
    for (int i = 0; i < count; i++)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0)
            return true;
    return false;
}

int gl_limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

void gl_switch(GLenum feature, bool on) {
    if (on)
        glEnable(feature);
    else
        glDisable(feature);
}

static bool attach(GLuint program, GLenum stage, const char *source, struct error *err) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[768] = "";
    if (compiled)
        glAttachShader(program, shader);
    else
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glDeleteShader(shader);
    return compiled || fail(err, ERR_INTERNAL,
                            "the driver refuses our GLSL, which is a bug of inkshade's: %s", log);
}

/* Stages that compile fail to link when they need more uniforms or varyings than there are. */
static bool link_stages(GLuint program, struct error *err) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    char log[768] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || fail(err, ERR_LIMIT, "the shader needs more than this driver has: %s", log);
}

GLuint gl_link(const char *vertex_source, const char *fragment_source, struct error *err) {
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, vertex_source, err) &&
        attach(program, GL_FRAGMENT_SHADER, fragment_source, err) && link_stages(program, err))
        return program;
    glDeleteProgram(program);
    return 0;
}
