#include "renderer/gdshader/driver_cost.h"

static const struct {
    int slow, limit;
    const char *what, *cure;
} costs[] = {
    [DRIVER_COST_INDEXED_ELEMENTS] = {4096, 32768, "elements in an array that a variable indexes",
                                      "use a texture"},
    [DRIVER_COST_WRITTEN_NUMBERS] = {1024, 4096,
                                     "numbers in an array that is written at a variable index",
                                     "make it a local with no initial value"},
    [DRIVER_COST_LONE_UNIFORMS] = {1024, 12288, "numbers in uniforms that are not arrays",
                                   "use an array"},
};

void driver_cost_check(struct compiler *compiler, struct place at, enum driver_cost cost,
                       int64_t size) {
    if (size > costs[cost].limit)
        reject_over_limit(compiler, at, "more than %d %s would take too long to compile; %s",
                          costs[cost].limit, costs[cost].what, costs[cost].cure);
    if (size > costs[cost].slow)
        warn_at(compiler, at, "more than %d %s are slow to compile; %s", costs[cost].slow,
                costs[cost].what, costs[cost].cure);
}
