#include "api/load/job_scene.h"

#include "api/load/asset_resource.h"
#include "api/load/job_assets.h"
#include "renderer/godot/scene/scene_subject.h"
#include "renderer/godot/scene/tree.h"

struct subject *job_scene_load(const struct job *job, struct assets *assets, struct error *err) {
    struct field field = field_member(job->root, "scene");
    const struct resource *scene = NULL;
    struct scene_node *root = NULL;
    if (assets_read_includes(assets, field_member(job->root, "includes"), err) &&
        field_resource(assets, field, &scene, err))
        root = tree_build(assets, scene, err);
    struct subject *subject = root ? scene_subject_create(assets, root, err) : NULL;
    if (!subject)
        error_locate(err, field.path);
    return subject;
}
