#include "api/load/job_mesh.h"

#include "api/field/field_files.h"
#include "api/load/job_pose.h"
#include "renderer/mesh/mesh_asset.h"
#include "renderer/model/merge.h"
#include "renderer/model/model_asset.h"
#include "renderer/scene/model_subject.h"

#include <string.h>

/* A named shape, or a file at rest, as one mesh. */
struct mesh_source {
    const struct file *file; /* NULL for mesh_names[which] */
    int which;
    bool z_up, fit;
};

static void warn_of_own_materials(const struct model *model, struct warnings *warnings) {
    if (model->has_textures)
        warnings_add(warnings, "the mesh's own materials and textures are not used; leave out the "
                               "effect, shader or material to draw them");
}

static bool merge_file(struct assets *assets, const struct mesh_source *source, struct mesh *mesh,
                       struct error *err) {
    struct model_options options = {.limits = *assets->limits};
    struct model *model =
        model_import(source->file, assets->files, &options, assets->warnings, err);
    struct model_pose *pose = model ? model_pose_create(model, err) : NULL;
    bool ok = pose;
    if (ok) {
        warn_of_own_materials(model, assets->warnings);
        model_pose_update(pose);
        ok = merge_pose(pose, source->fit ? merge_fit(pose) : FIT_NONE, source->z_up, mesh, err);
    }
    model_pose_destroy(pose);
    model_destroy(model);
    return ok;
}

static bool build_mesh(struct assets *assets, const void *input, struct mesh *mesh,
                       struct error *err) {
    const struct mesh_source *source = input;
    return source->file ? merge_file(assets, source, mesh, err)
                        : mesh_generate(source->which, source->z_up, mesh, err);
}

static bool is_in_studio(const struct job *job) {
    struct field sky = field_member(job->root, "environment");
    struct error told_later;
    if (!field_is_upload(sky) && field_expand(sky, &told_later) && cJSON_IsObject(sky.value) &&
        !field_present(field_member(sky, "file")))
        sky = field_member(sky, "sky");
    return !field_present(sky) || field_is_word(sky, "studio");
}

/* In the studio, white would fade on a white page. */
static struct material *build_material(const struct job *job, struct assets *assets,
                                       const struct model_material *own, struct error *err) {
    struct standard_material standard = own->standard;
    if (own->is_stand_in && !standard.vertex_color_use_as_albedo && is_in_studio(job)) {
        standard.albedo_color = (struct color){0.66F, 0.67F, 0.69F, 1};
        standard.roughness = 0.5F;
    }
    return standard_material_build(&standard, assets, err);
}

static struct subject *load_still(const struct job *job, struct assets *assets,
                                  const struct mesh_source *source, struct material *material,
                                  struct error *err) {
    struct cache_key key;
    cache_key_start(&key, &mesh_cache_kind);
    if (source->file)
        cache_key_add_file(&key, source->file);
    cache_key_add_number(&key, source->which);
    cache_key_add_number(&key, source->z_up);
    cache_key_add_number(&key, source->fit);
    struct mesh *mesh = assets_mesh(assets, &key, build_mesh, source, err);
    if (mesh && !material) {
        struct model_material none = {"", standard_material_defaults(), .is_stand_in = true};
        material = build_material(job, assets, &none, err);
    }
    return mesh && material ? model_subject_of_mesh(mesh, material, &assets->arena, err) : NULL;
}

static bool build_materials(const struct job *job, struct assets *assets, const struct model *model,
                            struct model_use *use, struct error *err) {
    use->materials =
        arena_alloc(&assets->arena, (size_t)model->material_count, sizeof(struct material *));
    if (!use->materials)
        return fail_memory(err);
    for (int i = 0; i < model->surface_count; i++) {
        int index = model->surfaces[i].material;
        if (!use->materials[index])
            use->materials[index] = build_material(job, assets, &model->materials[index], err);
        if (!use->materials[index])
            return false;
    }
    return true;
}

static struct subject *load_model(const struct job *job, struct assets *assets,
                                  const struct file *file, struct assembly *assembly,
                                  struct error *err) {
    struct model_use use = {.fit = job->fits,
                            .z_up = job->is_z_up,
                            .material = assembly->material,
                            .passes_colors = effect_wants_colors(job->effect, assembly->material)};
    bool is_own = !use.material || use.passes_colors;
    struct model *model = assets_model_file(
        assets, file, (struct model_options){.materials = is_own, .textures = is_own}, err);
    assembly->model = model;
    if (!model || (!use.material && !build_materials(job, assets, model, &use, err)) ||
        !job_pose_clip(field_member(job->root, "animation"), model, &use.clip, err))
        return NULL;
    if (!is_own)
        warn_of_own_materials(model, assets->warnings);
    use.pose = model_pose_create(model, err);
    if (use.pose &&
        !job_pose_hide(field_member(job->root, "hide"), use.pose, assets->warnings, err)) {
        model_pose_destroy(use.pose);
        return NULL;
    }
    return use.pose ? model_subject_create(use, &assets->arena, err) : NULL;
}

static bool read_source(const struct job *job, struct field field, struct mesh_source *source,
                        struct error *err) {
    *source = (struct mesh_source){.z_up = job->is_z_up, .fit = job->fits};
    if (field_holds_file(field) || cJSON_IsObject(field.value))
        return field_model_file(field, &source->file, err);
    while (strcmp(mesh_names[source->which], job->effect ? job->effect->default_mesh : "sphere") !=
           0)
        source->which++;
    if (!field_choice(field, mesh_names, &source->which, err))
        return false;
    struct field animation = field_member(job->root, "animation");
    return !field_present(animation) ||
           field_fail(animation, err, ERR_BAD_VALUE,
                      "is given, but a %s has no clips; give a model file as mesh",
                      mesh_names[source->which]);
}

struct subject *job_mesh_load(const struct job *job, struct assets *assets,
                              struct assembly *assembly, struct error *err) {
    struct field field = field_member(job->root, "mesh");
    struct mesh_source source;
    if (!read_source(job, field, &source, err))
        return NULL;
    bool is_merged_once = assembly->material &&
                          !effect_wants_colors(job->effect, assembly->material) &&
                          !field_present(field_member(job->root, "animation")) &&
                          !field_present(field_member(job->root, "hide")) && !job->is_inspected;
    struct subject *subject = !source.file || is_merged_once
                                  ? load_still(job, assets, &source, assembly->material, err)
                                  : load_model(job, assets, source.file, assembly, err);
    if (!subject)
        error_locate(err, field.path);
    return subject;
}
