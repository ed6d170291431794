/* assets_model(): `mesh`, a name or a file. */
#include "api/load/assets.h"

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

static bool read_mesh(struct job *job, struct field field, struct mesh *mesh,
                      struct warnings *warnings, struct error *err) {
    struct bytes file = {0};
    if (field_holds_file(field) || cJSON_IsObject(field.value))
        return field_file(field, &file, err) && mesh_import(file, &job->mesh, mesh, warnings, err);
    int which = default_mesh(job);
    return field_choice(field, mesh_names, &which, err) &&
           mesh_generate(which, &job->mesh, mesh, err);
}

struct drawn_mesh *assets_model(struct assets *assets, struct job *job, struct error *err) {
    struct field field = field_member(job->root, "mesh");
    struct cache_key key;
    cache_key_start(&key, &kind);
    cache_key_add_json(&key, field.value);
    cache_key_add_number(&key, field_present(field) ? -1 : default_mesh(job));
    cache_key_add_number(&key, job->mesh.z_up);
    cache_key_add_number(&key, job->mesh.fit);
    struct cache_entry *entry = assets_hold(assets, &kind, &key, err);
    if (!entry)
        return NULL;
    struct mesh mesh = {0};
    if (!entry->value && read_mesh(job, field, &mesh, &entry->warnings, err))
        entry->value = drawn_mesh_create(&mesh, err);
    mesh_release(&mesh);
    if (!entry->value)
        error_locate(err, field.path);
    return assets_value(assets, entry);
}
