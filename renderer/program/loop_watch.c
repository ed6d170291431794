#include "renderer/program/loop_watch.h"

#include <GLES3/gl31.h>
#include <string.h>

/* Zink and virgl put the name of the driver beneath them in their own. */
bool loop_watch_is_needed(void) {
    return strcasestr((const char *)glGetString(GL_RENDERER), "llvmpipe");
}

void loop_watch_use(struct loop_watch *watch, const struct program *program) {
    if (!program->loop_count)
        return;
    bool is_new = !watch->verdict;
    if (is_new)
        glGenBuffers(1, &watch->verdict);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, watch->verdict);
    if (is_new)
        glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof(GLuint), &(GLuint){0}, GL_DYNAMIC_READ);
}

static GLuint read_verdict(const struct loop_watch *watch) {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, watch->verdict);
    const GLuint *mapped =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, sizeof *mapped, GL_MAP_READ_BIT);
    GLuint verdict = mapped ? *mapped : 0;
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
    return verdict;
}

bool loop_watch_check(struct loop_watch *watch, const struct program *program, struct error *err) {
    if (!watch->verdict)
        return true;
    GLuint verdict = read_verdict(watch);
    if (!verdict)
        return gl_check("watching loops", err);
    loop_watch_release(watch);
    error_set(err, ERR_LIMIT,
              "the loops need more than the 65535 rounds in all that a pixel or a vertex has on "
              "the CPU, and this one ran longest; check that it ends, or give it fewer rounds");
    place_blame(program->loops[LESSER((int)(verdict % PROGRAM_LOOPS_MAX), program->loop_count - 1)],
                err);
    error_locate(err, "shader");
    return false;
}

void loop_watch_release(struct loop_watch *watch) {
    glDeleteBuffers(1, &watch->verdict);
    watch->verdict = 0;
}
