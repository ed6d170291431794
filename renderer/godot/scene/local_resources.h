/* A sub-resource that is "local to scene" is another one in each instance of its scene, so that it
 * can show that instance's viewport, or follow that instance's clips. */
#pragma once

#include "renderer/godot/resource.h"

/* One instance's copies. Set `arena` and `room`, and release it when the instance is built. */
struct local_resources {
    struct arena *arena;
    size_t *room; /* how many more properties all instances may copy */
    void *copies; /* a tsearch() tree */
};

/* `holder`, or a copy of it that refers to the instance's own resources. NULL on failure. */
const struct resource *local_resources_apply(struct local_resources *locals,
                                             const struct resource *holder, struct error *err);

void local_resources_release(struct local_resources *locals);
