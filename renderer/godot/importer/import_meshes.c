/* A model's meshes, materials and skins as resources. */
#include "renderer/godot/importer/import.h"
#include "renderer/godot/mesh_resource.h"

#include <string.h>

/* A null if the .import names none, or one that is missing. */
static struct variant external_material(struct import *import, const char *name) {
    const struct variant *settings = import_settings_of(import, "materials", name);
    if (!variant_bool(variant_member(settings, "use_external/enabled"), false))
        return (struct variant){0};
    struct draft *draft = &import->draft;
    const char *named = variant_text(variant_member(settings, "use_external/path"), "");
    const char *path = variant_text(variant_member(settings, "use_external/fallback_path"), named);
    const char *uid = strncmp(named, "uid://", strlen("uid://")) == 0 ? named : NULL;
    struct error missing = {0};
    const struct file *file =
        files_find_by_uid(import->assets->files, draft->path, uid, uid ? path : named, &missing);
    if (file)
        return draft_reference(
            draft,
            (struct reference){.type = "Material", .name = draft_printf(draft, "%s", file->path)});
    warnings_add(import->assets->warnings,
                 "%.80s keeps its own material \"%.40s\", since %.80s is missing", draft->path,
                 name, path);
    return (struct variant){0};
}

static struct variant make_material(struct import *import, struct model_material *material) {
    struct standard_material *standard = &material->standard;
    const char *name = material->name;
    if (!*name && import->drops_nameless_materials)
        return (struct variant){0};
    if (import_cut_suffix(import, &name, "alpha"))
        standard->transparency = TRANSPARENCY_ALPHA;
    if (import_cut_suffix(import, &name, "vcol"))
        standard->vertex_color_use_as_albedo = standard->vertex_color_is_srgb = true;
    struct variant external = external_material(import, name);
    return external.kind ? external
                         : draft_sub_resource(&import->draft, "StandardMaterial3D", name, standard);
}

const char *import_shape_name(struct draft *draft, const struct node *node, int index) {
    return node->morph_names ? node->morph_names[index] : draft_printf(draft, "morph_%d", index);
}

static struct variant shape_names(struct draft *draft, const struct node *node) {
    struct variant *names = draft_alloc(draft, (size_t)node->weight_count, sizeof *names);
    for (int i = 0; names && i < node->weight_count; i++)
        names[i] = draft_string(import_shape_name(draft, node, i));
    return (struct variant){VARIANT_ARRAY, "PackedStringArray", (size_t)node->weight_count,
                            .items = names};
}

struct variant import_mesh(struct import *import, const struct node *node) {
    struct draft *draft = &import->draft;
    struct variant *mesh = &import->meshes[node->first_surface];
    struct surface_list *list = mesh->kind ? NULL : draft_alloc(draft, 1, sizeof *list);
    if (!list)
        return *mesh;
    *list =
        (struct surface_list){import->model->surfaces + node->first_surface, node->surface_count};
    for (int i = 0; i < list->count; i++) {
        int material = list->surfaces[i].material;
        if (!import->materials[material].kind)
            import->materials[material] =
                make_material(import, &import->model->materials[material]);
    }
    for (int i = 0; i < list->count; i++)
        draft_set(draft, draft_printf(draft, "surface_%d/material", i),
                  import->materials[list->surfaces[i].material]);
    draft_set(draft, "_blend_shape_names", shape_names(draft, node));
    return *mesh = draft_sub_resource(draft, "ArrayMesh", node->name, list);
}

struct variant import_skin(struct import *import, int index) {
    struct draft *draft = &import->draft;
    const struct skin *skin = &import->model->skins[index];
    if (import->skins[index].kind)
        return import->skins[index];
    draft_set(draft, "bind_count", draft_number(skin->joint_count));
    for (int i = 0; i < skin->joint_count; i++) {
        mat4 pose;
        memcpy(pose, skin->joints[i].inverse_bind, sizeof pose);
        draft_set(draft, draft_printf(draft, "bind/%d/name", i),
                  draft_string(import->nodes[skin->joints[i].node].name));
        draft_set(draft, draft_printf(draft, "bind/%d/pose", i), draft_transform(draft, pose));
    }
    return import->skins[index] = draft_sub_resource(draft, "Skin", "Skin", NULL);
}
