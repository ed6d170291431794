/* In Mesa 22, llvmpipe gives all the loops of a stage 65,535 rounds together, and then ends them
 * without a word. A program that might need more finds that out as it runs (loop_watch.glsl), and
 * leaves the number of its longest loop in a buffer. For any other program, all of this does
 * nothing. */
#pragma once

#include "renderer/gl/gl.h"
#include "renderer/program/program.h"

/* One for each linked program. Starts as zeros. */
struct loop_watch {
    GLuint verdict;
};

/* Whether the current driver is one that cuts loops short. */
bool loop_watch_is_needed(void);

/* Before each draw with the program. */
void loop_watch_use(struct loop_watch *watch, const struct program *program);

/* After each frame that may have used it, a failed one too: the verdict must not outlive its job.
 * Fails, pointing at the loop, if the frame is wrong. */
bool loop_watch_check(struct loop_watch *watch, const struct program *program, struct error *err);

void loop_watch_release(struct loop_watch *watch);
