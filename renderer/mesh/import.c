/* mesh_import(): a model at rest, merged. */
#include "renderer/files/file.h"
#include "renderer/model/merge.h"

bool mesh_import(struct bytes file, const struct mesh_options *options, struct mesh *mesh,
                 struct warnings *warnings, struct error *err) {
    *mesh = (struct mesh){0};
    struct model_options geometry = {.limits = limits_defaults()};
    geometry.limits.triangles = options->max_triangles;
    struct model *model =
        model_import(&(struct file){"mesh", file}, NULL, &geometry, warnings, err);
    struct model_pose *pose = model ? model_pose_create(model, err) : NULL;
    if (pose)
        model_pose_update(pose);
    bool ok = pose &&
              merge_pose(pose, options->fit ? merge_fit(pose) : FIT_NONE, options->z_up, mesh, err);
    if (ok && model->has_textures)
        warnings_add(warnings, "the mesh's own materials and textures are not used; give the "
                               "shader's samplers their images under textures");
    model_pose_destroy(pose);
    model_destroy(model);
    return ok;
}
