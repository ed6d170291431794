/* assets_model(): `mesh`, a name or a file. */
#include "api/field/field_files.h"
#include "api/load/job_assets.h"

#include <string.h>

static size_t model_bytes(const void *value) {
    return ((const struct drawn_mesh *)value)->size;
}

static void destroy_model(void *value) {
    drawn_mesh_destroy(value);
}

static const struct cache_kind kind = {"model", model_bytes, destroy_model};

static int default_mesh(const struct job *job) {
    const char *name = job->effect == &effect_comic ? "spider" : "sphere";
    int which = 0;
    while (strcmp(mesh_names[which], name) != 0)
        which++;
    return which;
}

static bool read_mesh(const struct job *job, struct field field, struct mesh *mesh,
                      struct warnings *warnings, struct error *err) {
    const struct file *file = NULL;
    if (field_holds_file(field) || cJSON_IsObject(field.value))
        return field_model_file(field, &file, err) &&
               mesh_import(file->bytes, &job->mesh, mesh, warnings, err);
    int which = default_mesh(job);
    return field_choice(field, mesh_names, &which, err) &&
           mesh_generate(which, &job->mesh, mesh, err);
}

static void *make_model(struct assets *assets, const void *input, struct error *err) {
    const struct job *job = input;
    struct mesh mesh = {0};
    struct drawn_mesh *model = NULL;
    if (read_mesh(job, field_member(job->root, "mesh"), &mesh, assets->warnings, err))
        model = drawn_mesh_create(&mesh, err);
    mesh_release(&mesh);
    return model;
}

struct drawn_mesh *assets_model(struct assets *assets, struct job *job, struct error *err) {
    struct field field = field_member(job->root, "mesh");
    struct cache_key key;
    cache_key_start(&key, &kind);
    cache_key_add_json(&key, field.value);
    cache_key_add_number(&key, field_present(field) ? -1 : default_mesh(job));
    cache_key_add_number(&key, job->mesh.z_up);
    cache_key_add_number(&key, job->mesh.fit);
    struct drawn_mesh *model = assets_get_field(assets, field.path, &key, make_model, job, err);
    if (!model)
        error_locate(err, field.path);
    return model;
}
