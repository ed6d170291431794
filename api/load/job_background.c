#include "api/load/job_background.h"

#include "api/load/job_texture.h"
#include "renderer/image/coverage.h"

/* Less than this goes unseen, and may come from rounding a side. */
static const double NOTICED_STRETCH = 1.03;

bool job_background_load(const struct job *job, struct assets *assets, struct scene *scene,
                         struct error *err) {
    struct field background = field_member(job->root, "background");
    struct slot slot = {0};
    if (!job->has_background_image)
        return true;
    if (!job_texture_load(assets, background, scene->staging.width, scene->staging.height, &slot,
                          err) ||
        !job_texture_check_shape(background, &slot, SAMPLER_2D, err))
        return false;
    scene->backdrop = slot.texture;
    return true;
}

bool job_background_place(const struct job *job, struct scene *scene, struct warnings *warnings,
                          struct error *err) {
    if (!scene->backdrop)
        return true;
    const struct image *image = &scene->backdrop->image;
    const struct staging *staging = &scene->staging;
    double stretch = (double)staging->width * image->height / staging->height / image->width;
    if (!job->has_fit && fmax(stretch, 1 / stretch) > NOTICED_STRETCH &&
        LESSER(image->width, image->height) > 1)
        warnings_add(warnings,
                     "background is %d x %d, and is stretched to %d x %d; give fit as cover or "
                     "contain, or a box to draw in",
                     image->width, image->height, staging->width, staging->height);
    return coverage_find(scene->backdrop, err);
}

double job_background_seconds(const struct scene *scene) {
    return texture_plays(scene->backdrop) ? texture_seconds(scene->backdrop) : 0;
}
