#include "api/load/job_mesh.h"

#include "api/field/field_files.h"
#include "renderer/scene/model_subject.h"

#include <string.h>

/* A named shape, or a file at rest, as one mesh. */
struct mesh_source {
    const struct file *file; /* NULL for mesh_names[which] */
    int which;
    bool z_up, fit;
};

static size_t mesh_bytes(const void *value) {
    const struct mesh *mesh = value;
    return mesh->vertex_count * sizeof *mesh->vertices + mesh->index_count * sizeof *mesh->indices +
           mesh->gpu.size;
}

static void destroy_mesh(void *value) {
    if (value)
        mesh_release(value);
    free(value);
}

static const struct cache_kind mesh_kind = {"mesh", mesh_bytes, destroy_mesh};

static bool merge_file(struct assets *assets, const struct mesh_source *source, struct mesh *mesh,
                       struct error *err) {
    struct mesh_options options = {source->z_up, source->fit, assets->limits->triangles};
    return mesh_import(source->file->bytes, &options, mesh, assets->warnings, err);
}

static void *make_mesh(struct assets *assets, const void *input, struct error *err) {
    const struct mesh_source *source = input;
    struct mesh *mesh = calloc(1, sizeof *mesh);
    if (mesh ? (source->file
                    ? merge_file(assets, source, mesh, err)
                    : mesh_generate(source->which, &(struct mesh_options){source->z_up}, mesh, err))
             : fail_memory(err))
        return mesh;
    destroy_mesh(mesh);
    return NULL;
}

static struct subject *load_still(struct assets *assets, const struct mesh_source *source,
                                  struct material *material, struct error *err) {
    struct cache_key key;
    cache_key_start(&key, &mesh_kind);
    if (source->file)
        cache_key_add_file(&key, source->file);
    cache_key_add_number(&key, source->which);
    cache_key_add_number(&key, source->z_up);
    cache_key_add_number(&key, source->fit);
    struct mesh *mesh = assets_get(assets, &key, make_mesh, source, err);
    if (mesh && !material) {
        struct standard_material plain = standard_material_defaults();
        material = standard_material_build(&plain, assets, err);
    }
    return mesh && material ? model_subject_of_mesh(mesh, material, &assets->arena, err) : NULL;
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
    struct subject *subject = load_still(assets, &source, assembly->material, err);
    if (!subject)
        error_locate(err, field.path);
    return subject;
}
