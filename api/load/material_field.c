#include "api/load/material_field.h"

#include "api/load/asset_resource.h"
#include "api/load/job_assets.h"
#include "renderer/godot/material_holder.h"
#include "renderer/godot/material_property.h"
#include "renderer/godot/material_resource.h"
#include "renderer/godot/scene/tree.h"

#include <string.h>

static void set_instance_uniforms(const struct resource *node, struct material *first) {
    static const char prefix[] = "instance_shader_parameters/";
    for (size_t i = 0; i < node->properties.count; i++) {
        const struct property *property = &node->properties.list[i];
        if (strncmp(property->name, prefix, strlen(prefix)) != 0)
            continue;
        for (struct material *pass = first; pass; pass = pass->next_pass)
            material_property_set_numbers(pass, property->name, &property->value);
    }
}

static bool load_held(struct assets *assets, const struct resource *holder,
                      const char *const *later, struct material **out, struct error *err) {
    const struct resource *resource = NULL;
    if (holder->file)
        return fail(err, ERR_BAD_FILE,
                    "%s is no .tres or .tscn; give a .gdshader as shader, a model as mesh, and an "
                    "image under textures",
                    holder->path);
    if (!material_holder_find(assets, holder, &resource, err))
        return false;
    if (!resource || !material_resource_is_drawn(resource))
        return resource_fail(resource ? resource : holder, err, ERR_BAD_FILE,
                             "is no material that can be drawn, and holds none");
    if (!material_of_resource_unshared(assets, resource, later, out, err))
        return false;
    if (!*out)
        return resource_fail(resource, err, ERR_NOTHING_TO_DRAW, "has no shader");
    set_instance_uniforms(holder, *out);
    return true;
}

/* A whole scene stands for its one material. */
static bool load_only(struct assets *assets, const struct resource *scene,
                      const struct listed_material *list, const char *const *later,
                      struct material **out, struct error *err) {
    if (!list)
        return resource_fail(scene, err, ERR_BAD_FILE, "has no material; give it as scene");
    if (list->next)
        return resource_fail(scene, err, ERR_BAD_VALUE,
                             "has several materials; name one, such as %.200s, or inspect it to "
                             "list them",
                             list->name);
    const struct resource *only = NULL;
    return resource_follow(assets,
                           &(struct variant){VARIANT_REFERENCE, .reference = list->reference},
                           &only, err) &&
           load_held(assets, only, later, out, err);
}

/* Sets `*out` if the name is "SCENE::Path/To/Node", and the scene's own file does not settle what
 * that node is drawn in. Only then are the scene's instances loaded. */
static bool find_in_instances(struct assets *assets, struct field field,
                              const struct resource **out, struct error *err) {
    struct bytes word = field_word(field);
    char *name = field_is_name(field) ? arena_copy(&assets->arena, word.data, word.size) : NULL;
    char *mark = name ? strstr(name, "::") : NULL;
    if (!mark)
        return true;
    *mark = 0;
    const struct resource *scene = resource_load(assets, "", name, err), *material = NULL;
    if (!scene || !scene->text || !scene->text->node_count)
        return scene;
    const struct resource *own = resource_text_find(scene->text, mark + 2);
    if (own && !material_holder_find(assets, own, &material, err))
        return false;
    if (own && (material || *own->type))
        return true;
    struct scene_node *root = tree_build(assets, scene, err);
    const struct scene_node *node = node_find(root, mark + 2);
    *out = node ? node->resource : NULL;
    node_release(root);
    return root;
}

bool material_field_load(const struct job *job, struct assets *assets, const char *const *later,
                         struct assembly *assembly, struct error *err) {
    struct field field = field_member(job->root, "material");
    const struct resource *named = NULL;
    if (!assets_read_includes(assets, field_member(job->root, "includes"), err) ||
        !(find_in_instances(assets, field, &named, err) || field_blame(field, err)) ||
        (!named && !field_resource(assets, field, &named, err)) ||
        !material_holder_list(named, &assets->arena, &assembly->materials, err))
        return false;
    const struct listed_material *list = assembly->materials;
    bool ok = true;
    if (!resource_is(named, "PackedScene"))
        ok = load_held(assets, named, later, &assembly->material, err);
    else if (!job->is_inspected || (list && !list->next))
        ok = load_only(assets, named, list, later, &assembly->material, err);
    if (!ok)
        error_locate(err, field.path);
    return ok;
}
