#include "renderer/godot/importer/importer.h"

#include "renderer/base/memory.h"
#include "renderer/godot/importer/import.h"

#include <cglm/struct.h>
#include <limits.h>
#include <string.h>

/* The value in the cache. Its resources point into its model. */
struct imported {
    struct resource_text text;
    struct model *model;
};

static size_t size_of(const void *value) {
    const struct imported *imported = value;
    return model_size(imported->model) + arena_size(&imported->text.arena);
}

static void destroy(void *value) {
    struct imported *imported = value;
    model_destroy(imported->model);
    arena_release(&imported->text.arena);
    free(imported);
}

static const struct cache_kind scene_kind = {"model", size_of, destroy};
static const struct cache_kind mesh_kind = {"mesh", size_of, destroy};

const struct variant *import_settings_of(const struct import *import, const char *kind,
                                         const char *name) {
    const struct variant *all = resource_value(import->settings, "params/_subresources");
    return variant_member(variant_member(all, kind), name);
}

bool import_cut_suffix(struct import *import, const char **name, const char *word) {
    return resource_bool(import->settings, "params/nodes/use_name_suffixes", true) &&
           names_cut_suffix(&import->draft, name, word);
}

static const char *file_stem(struct draft *draft) {
    const char *name = path_base_name(draft->path), *dot = strrchr(name, '.');
    return draft_printf(draft, "%.*s", (int)(dot ? dot - name : INT_MAX), name);
}

static bool fill_scene(struct import *import, struct resource_text *text) {
    struct draft *draft = &import->draft;
    const struct resource *settings = import->settings;
    import->naming_version = resource_int(settings, "params/gltf/naming_version", settings ? 0 : 2);
    import->scale = import_dissolve_root(import);
    if (resource_bool(settings, "params/nodes/apply_root_scale", true))
        import->scale *= resource_number(settings, "params/nodes/root_scale", 1);
    if (import->scale != 1)
        import_resize(import->model, (float)import->scale);
    if (!import_nodes(import, file_stem(draft)))
        return false;
    const struct buffer *nodes = &import->scene_nodes;
    text->main = draft_resource(draft, "PackedScene", "");
    text->main.text = text;
    text->nodes = draft->failed
                      ? NULL
                      : draft_check(draft, arena_copy(draft->arena, nodes->data, nodes->size));
    text->node_count = nodes->size / sizeof *text->nodes;
    return true;
}

static bool fill_mesh(struct import *import, struct resource_text *text) {
    struct model *model = import->model;
    vec3s scale = resource_vec3(import->settings, "params/scale_mesh", glms_vec3_one());
    vec3s offset = resource_vec3(import->settings, "params/offset_mesh", glms_vec3_zero());
    for (int axis = 0; model->node_count && axis < 3; axis++)
        offset.raw[axis] += (float)model->nodes->rest.translation[axis] * scale.raw[axis];
    import_move_surfaces(model, scale, offset);
    import->drops_nameless_materials = true;
    struct variant mesh =
        import_mesh(import, &(struct node){"", .surface_count = model->surface_count});
    if (!import->draft.failed)
        text->main = *mesh.reference->inner;
    return true;
}

struct request {
    const struct file *file;
    bool (*fill)(struct import *import, struct resource_text *text);
};

static bool convert(struct import *import, const struct request *request,
                    struct resource_text *text) {
    const struct model *model = import->model;
    struct draft *draft = &import->draft;
    *draft = (struct draft){&text->arena};
    draft->path = draft_printf(draft, "%s", request->file->path);
    import->nodes = draft_alloc(draft, (size_t)model->node_count, sizeof *import->nodes);
    import->materials = draft_alloc(draft, (size_t)model->material_count, sizeof(struct variant));
    import->meshes = draft_alloc(draft, (size_t)model->surface_count + 1, sizeof(struct variant));
    import->skins = draft_alloc(draft, (size_t)model->skin_count, sizeof(struct variant));
    bool ok = draft->failed || request->fill(import, text);
    buffer_release(&import->scene_nodes);
    names_release(&import->paths);
    return draft_end(draft, import->err) && ok;
}

static void *make(struct assets *assets, const void *input, struct error *err) {
    const struct request *request = input;
    struct import import = {assets, err};
    const struct model_options options = {.materials = true,
                                          .textures = true,
                                          .may_be_empty = true,
                                          .tangents = true,
                                          .for_scene = true,
                                          .limits = *assets->limits,
                                          .assets = assets};
    struct imported *imported = memory_array(1, sizeof *imported, err);
    if (!imported)
        return NULL;
    if (resource_import_settings(assets, request->file, &import.settings, err))
        imported->model = import.model =
            model_import(request->file, assets->files, &options, assets->warnings, err);
    if (import.model && import_textures(&import) && convert(&import, request, &imported->text))
        return imported;
    destroy(imported);
    return NULL;
}

static const struct resource *get(struct assets *assets, const struct cache_kind *kind,
                                  struct request request, struct error *err) {
    struct cache_key key;
    cache_key_start(&key, kind);
    cache_key_add_file(&key, request.file);
    const struct imported *imported = assets_get(assets, &key, make, &request, err);
    if (imported)
        return &imported->text.main;
    struct error cause = *err;
    if (!cause.line)
        error_set(err, cause.code, "%.200s: %.700s", request.file->path, cause.detail);
    return NULL;
}

const struct resource *importer_scene(struct assets *assets, const struct file *file,
                                      struct error *err) {
    return get(assets, &scene_kind, (struct request){file, fill_scene}, err);
}

const struct resource *importer_mesh(struct assets *assets, const struct file *file,
                                     struct error *err) {
    return get(assets, &mesh_kind, (struct request){file, fill_mesh}, err);
}
