#include "renderer/godot/scene/tree.h"

#include "renderer/godot/importer/importer.h"
#include "renderer/godot/scene/local_resources.h"

#include <stdlib.h>

/* Scenes within scenes. A ring of them reaches this at once. */
enum { MOST_NESTED_SCENES = 32 };

enum { MOST_LOCAL_PROPERTIES = 2000000 };

struct builder {
    struct assets *assets;
    struct error *err;
    size_t local_room;
    struct local_resources *locals; /* of the instance that is being filled */
    int node_count, nesting;
};

static bool fill_from_scene(struct builder *builder, const struct resource *scene,
                            struct scene_node *root);

static bool lay_over(struct builder *builder, const struct resource *changes,
                     struct scene_node *node) {
    changes = local_resources_apply(builder->locals, changes, builder->err);
    if (!changes)
        return false;
    if (changes->properties.count)
        node->resource = resource_override(node->resource, changes->properties.list,
                                           changes->properties.count, &builder->assets->arena);
    return node->resource || fail_memory(builder->err);
}

static bool fill(struct builder *builder, const struct resource_node *source,
                 struct scene_node *node) {
    const struct resource *instanced = NULL;
    node->resource = &source->resource;
    if (!resource_follow(builder->assets, source->instance, &instanced, builder->err))
        return false;
    if (instanced && instanced->file &&
        !(instanced = importer_scene(builder->assets, instanced->file, builder->err)))
        return false;
    if (instanced)
        return fill_from_scene(builder, instanced, node) &&
               lay_over(builder, &source->resource, node);
    const struct resource *own =
        local_resources_apply(builder->locals, node->resource, builder->err);
    node->resource = own ? own : node->resource;
    return own;
}

static int depth_of(const struct scene_node *node) {
    int depth = 0;
    for (; node; node = node->parent)
        depth++;
    return depth;
}

static bool add_node(struct builder *builder, const struct resource_node *source,
                     struct scene_node *parent, struct scene_node *owner) {
    if (++builder->node_count > TREE_MOST_NODES || depth_of(parent) >= TREE_MOST_DEPTH)
        return resource_fail(&source->resource, builder->err, ERR_LIMIT,
                             "takes the scene past %d nodes, or past %d levels of them",
                             TREE_MOST_NODES, TREE_MOST_DEPTH);
    struct scene_node *node = arena_alloc(&builder->assets->arena, 1, sizeof *node);
    if (!node)
        return fail_memory(builder->err);
    *node = (struct scene_node){source->name, &source->resource, .owner = owner};
    const struct variant *index = properties_find(&source->heading, "index");
    int place = (int)strtol(variant_text(index, "-1"), NULL, 10);
    return (node_add_child(parent, node, variant_int(index, place)) || fail_memory(builder->err)) &&
           fill(builder, source, node);
}

/* A node with neither a class nor an instance changes one that an instance has brought. */
static bool read_node(struct builder *builder, const struct resource_node *source,
                      struct scene_node *root) {
    struct scene_node *parent = node_find(root, source->parent ? source->parent : ".");
    bool is_new = *source->resource.type || source->instance;
    struct scene_node *changed = parent && !is_new ? node_find(parent, source->name) : NULL;
    if (changed)
        return lay_over(builder, &source->resource, changed);
    if (parent && is_new)
        return add_node(builder, source, parent, root);
    if (!properties_find(&source->heading, "instance_placeholder"))
        warnings_add(builder->assets->warnings,
                     "%.80s:%d: the scene no longer has the place of the node \"%.80s\", so "
                     "it is left out",
                     source->resource.path, source->resource.line, source->resource.id);
    return true;
}

static bool fill_from_scene(struct builder *builder, const struct resource *scene,
                            struct scene_node *root) {
    const struct resource_text *text = scene->text;
    if (!text || !text->node_count)
        return resource_fail(scene, builder->err, ERR_BAD_FILE,
                             "has no nodes; give a scene, which is a .tscn");
    if (++builder->nesting > MOST_NESTED_SCENES)
        return resource_fail(scene, builder->err, ERR_BAD_FILE,
                             "holds itself, or lies within more than %d other scenes",
                             MOST_NESTED_SCENES);
    struct local_resources locals = {&builder->assets->arena, &builder->local_room},
                           *outer = builder->locals;
    builder->locals = &locals;
    bool ok = fill(builder, &text->nodes[0], root);
    for (size_t i = 1; ok && i < text->node_count; i++)
        ok = read_node(builder, &text->nodes[i], root);
    local_resources_release(&locals);
    builder->locals = outer;
    builder->nesting--;
    return ok;
}

struct scene_node *tree_build(struct assets *assets, const struct resource *scene,
                              struct error *err) {
    struct builder builder = {assets, err, MOST_LOCAL_PROPERTIES};
    struct scene_node *root = arena_alloc(&assets->arena, 1, sizeof *root);
    if (!root) {
        (void)fail_memory(err);
        return NULL;
    }
    root->name = scene->text && scene->text->node_count ? scene->text->nodes[0].name : "";
    if (fill_from_scene(&builder, scene, root))
        return root;
    node_release(root);
    return NULL;
}
