/* How many rounds a shader's loops can take, and which of them to watch as they run, for a driver
 * that cuts loops short (renderer/program/loop_watch.h). */
#pragma once

#include "renderer/gdshader/tree.h"

/* Marks the stages that may run out of rounds and the loops that may be to blame, and lists the
 * loops in the program. A shader whose rounds are known to be few is left as it is. */
void loops_watch(struct compiler *compiler, struct shader *shader, struct program *program);
