#include "renderer/scene/viewport.h"

#include "renderer/image/coverage.h"

void viewport_release(struct viewport *viewport) {
    gpu_copy_release(&viewport->gpu);
    world_release(&viewport->world);
    canvas_list_release(&viewport->canvas);
}

bool viewport_is_opaque(const struct viewport *viewport) {
    if (!viewport->backdrop)
        return viewport->background.a >= 1;
    const struct coverage *coverage = viewport->backdrop->coverage;
    return coverage && coverage->is_opaque && viewport->fit != FIT_CONTAIN &&
           !texture_plays(viewport->backdrop);
}
