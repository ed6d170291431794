/* import_nodes(): the scene's tree, in which other files find nodes by their paths. */
#include "renderer/godot/importer/import.h"
#include "renderer/godot/scene/tree.h"

#include <string.h>

static const char *path_below(struct draft *draft, const char *parent, const char *name) {
    return strcmp(parent, ".") == 0 ? name : draft_printf(draft, "%s/%s", parent, name);
}

/* Adds a node of the properties in the draft, and gives its path. */
static const char *add(struct import *import, const char *type, const char *parent,
                       const char *name) {
    struct draft *draft = &import->draft;
    const char *path =
        parent ? names_take(draft, &import->paths, path_below(draft, parent, name), "") : ".";
    const char *slash = strrchr(path, '/');
    if (parent)
        name = slash ? slash + 1 : path;
    struct resource_node node = {draft_resource(draft, type, path), name, parent};
    draft->failed |= !buffer_append(&import->scene_nodes, &node, sizeof node);
    return path;
}

/* What a suffix of a node's name turns it into. */
static const struct conversion {
    const char *suffix, *type;
    enum { REPLACES_MESH, HOLDS_NODE, IS_CHILD_OF_MESH } role;
} conversions[] = {
    {"colonly", "StaticBody3D", REPLACES_MESH},
    {"convcolonly", "StaticBody3D", REPLACES_MESH},
    {"navmesh", "NavigationRegion3D", REPLACES_MESH},
    {"occonly", "OccluderInstance3D", REPLACES_MESH},
    {"rigid", "RigidBody3D", HOLDS_NODE},
    {"vehicle", "VehicleBody3D", HOLDS_NODE},
    {"wheel", "VehicleWheel3D", HOLDS_NODE},
    {"col", "StaticBody3D", IS_CHILD_OF_MESH},
    {"convcol", "StaticBody3D", IS_CHILD_OF_MESH},
    {"occ", "OccluderInstance3D", IS_CHILD_OF_MESH},
};

static const struct conversion *find_conversion(struct import *import, const struct node *node,
                                                const char **name) {
    if (!resource_bool(import->settings, "params/nodes/use_node_type_suffixes", true))
        return NULL;
    for (const struct conversion *each = conversions; each < conversions + COUNT_OF(conversions);
         each++)
        if ((node->surface_count || strstr(each->type, "Vehicle")) &&
            import_cut_suffix(import, name, each->suffix))
            return each;
    return NULL;
}

static const struct variant *settings_at(struct import *import, const char *parent,
                                         const char *name) {
    struct draft *draft = &import->draft;
    return import_settings_of(import, "nodes",
                              draft_printf(draft, "PATH:%s", path_below(draft, parent, name)));
}

static const struct conversion *conversion_named(const char *suffix) {
    const struct conversion *each = conversions;
    while (strcmp(each->suffix, suffix) != 0)
        each++;
    return each;
}

/* A mesh's own settings can ask for what a suffix does. */
static const struct conversion *find_generated(const struct variant *settings) {
    enum { BODY_DYNAMIC = 1, BODY_AREA = 2, WITHOUT_MESH = 2 };
    static const struct conversion area = {"", "Area3D", REPLACES_MESH};
    if (variant_int(variant_member(settings, "generate/navmesh"), 0) == WITHOUT_MESH)
        return conversion_named("navmesh");
    if (variant_int(variant_member(settings, "generate/occluder"), 0) == WITHOUT_MESH)
        return conversion_named("occonly");
    if (!variant_bool(variant_member(settings, "generate/physics"), false))
        return NULL;
    int body = variant_int(variant_member(settings, "physics/body_type"), 0);
    return body == BODY_AREA ? &area : conversion_named(body == BODY_DYNAMIC ? "rigid" : "col");
}

static bool is_left_out(struct import *import, const char *parent, const char *name) {
    return variant_bool(variant_member(settings_at(import, parent, name), "import/skip_import"),
                        false) ||
           import_cut_suffix(import, &name, "noimp");
}

static void draft_place(struct import *import, const struct node *node) {
    draft_set(&import->draft, "transform", draft_trs(&import->draft, &node->rest));
    if (node->is_hidden)
        draft_set(&import->draft, "visible", draft_bool(false));
}

static const char *add_mesh(struct import *import, int index, const char *parent, const char *name,
                            bool is_placed) {
    static const char *const copied[] = {"mesh_instance/layers", "mesh_instance/cast_shadow",
                                         "mesh_instance/visibility_range_begin",
                                         "mesh_instance/visibility_range_end"};
    struct draft *draft = &import->draft;
    const struct node *node = &import->model->nodes[index];
    struct variant mesh = import_mesh(import, node);
    if (node->skin != NO_INDEX)
        draft_set(draft, "skin", import_skin(import, node->skin));
    draft_set(draft, "mesh", mesh);
    if (is_placed)
        draft_place(import, node);
    for (size_t i = 0; i < COUNT_OF(copied); i++) {
        const struct variant *value = variant_member(settings_at(import, parent, name), copied[i]);
        if (value)
            draft_set(draft, path_base_name(copied[i]), draft_number(variant_number(value, 1)));
    }
    return import->nodes[index].mesh_path = add(import, "MeshInstance3D", parent, name);
}

static const char *add_plain(struct import *import, int index, const char *parent, const char *name,
                             bool is_placed) {
    const struct node *node = &import->model->nodes[index];
    if (node->surface_count)
        return add_mesh(import, index, parent, name, is_placed);
    if (is_placed)
        draft_place(import, node);
    return add(import,
               node->fixture ? import_draft_fixture(&import->draft, node->fixture) : "Node3D",
               parent, name);
}

static const char *add_converted(struct import *import, const char *type, const char *parent,
                                 const char *name) {
    const char *path = add(import, type, parent, name);
    if (strcmp(type, "StaticBody3D") == 0 || strcmp(type, "RigidBody3D") == 0 ||
        strcmp(type, "Area3D") == 0)
        add(import, "CollisionShape3D", path, "CollisionShape3D");
    return path;
}

/* Gives the path of the node that has its transform. */
static const char *add_own(struct import *import, int index, const char *parent) {
    const char *whole = names_valid(&import->draft, import->nodes[index].name, NOT_IN_NODE_NAMES);
    const char *name = whole;
    const struct node *node = &import->model->nodes[index];
    bool is_placed = !import->nodes[index].is_bone && node->skin == NO_INDEX;
    if (is_left_out(import, parent, name))
        return NULL;
    const struct conversion *conversion = find_conversion(import, node, &name);
    if (!conversion && node->surface_count)
        conversion = find_generated(settings_at(import, parent, name));
    if (!conversion || conversion->role == IS_CHILD_OF_MESH) {
        const char *path = add_plain(import, index, parent, name, is_placed);
        if (conversion)
            add_converted(import, conversion->type, path, conversion->type);
        return path;
    }
    if (is_placed)
        draft_place(import, node);
    const char *path = add_converted(import, conversion->type, parent,
                                     conversion->role == HOLDS_NODE ? whole : name);
    if (conversion->role == HOLDS_NODE)
        add_plain(import, index, path, whole, false);
    return path;
}

static const char *attachment_of(struct import *import, struct import_node *bone) {
    if (!bone->attachment_path) {
        draft_set(&import->draft, "bone_name", draft_string(bone->name));
        bone->attachment_path = add(import, "BoneAttachment3D", bone->skeleton->path,
                                    names_valid(&import->draft, bone->name, NOT_IN_NODE_NAMES));
    }
    return bone->attachment_path;
}

static const char *parent_path(struct import *import, const struct node *node) {
    struct import_node *parent = node->parent == NO_INDEX ? NULL : &import->nodes[node->parent];
    return !parent ? "." : parent->is_bone ? attachment_of(import, parent) : parent->path;
}

static void add_bone(struct import *import, int index) {
    const struct node *node = &import->model->nodes[index];
    struct import_node *bone = &import->nodes[index];
    if (!bone->skeleton->path) {
        const char *parent = parent_path(import, node);
        if (variant_member(settings_at(import, parent, "Skeleton3D"), "retarget/bone_map"))
            warnings_add(import->assets->warnings, "%.120s: its .import's bone map is not applied",
                         import->draft.path);
        import_draft_bones(import, bone->skeleton);
        bone->skeleton->path = add(import, "Skeleton3D", parent, "Skeleton3D");
    }
    bone->path = bone->skeleton->path;
    bone->moved_path = draft_printf(&import->draft, "%s:%s", bone->path, bone->name);
    if (node->skin == NO_INDEX && (node->surface_count || node->fixture))
        add_own(import, index, attachment_of(import, bone));
}

/* A skinned mesh goes under its skeleton. Its children need a node to stay in its place. */
static void add_stand_in(struct import *import, int index) {
    const struct node *node = &import->model->nodes[index];
    struct import_node *own = &import->nodes[index];
    if (index + 1 == import->model->node_count || node[1].parent != index)
        return;
    const char *parent = parent_path(import, node);
    draft_place(import, node);
    own->path = own->moved_path = add(import, "Node3D", parent, own->name);
}

static bool is_reached(const struct import *import, const struct node *node) {
    return node->parent == NO_INDEX || import->nodes[node->parent].path;
}

static bool add_model_node(struct import *import, int index) {
    const struct node *node = &import->model->nodes[index];
    struct import_node *own = &import->nodes[index];
    own->depth = (node->parent == NO_INDEX ? 0 : import->nodes[node->parent].depth) + !own->is_bone;
    if (own->depth > TREE_MOST_DEPTH)
        return fail(import->err, ERR_LIMIT, "its nodes lie more than %d levels deep",
                    TREE_MOST_DEPTH);
    if (!is_reached(import, node))
        return true;
    if (own->is_bone)
        add_bone(import, index);
    else if (own->is_part_of_parent)
        own->path = parent_path(import, node);
    else if (node->skin != NO_INDEX)
        add_stand_in(import, index);
    else
        own->path = own->moved_path = add_own(import, index, parent_path(import, node));
    return true;
}

static void add_skinned_mesh(struct import *import, int index) {
    const struct node *node = &import->model->nodes[index];
    const struct skin *skin = &import->model->skins[node->skin];
    const char *skeleton = skin->joint_count ? import->nodes[skin->joints->node].path : NULL;
    if (skeleton && is_reached(import, node))
        add_own(import, index, skeleton);
}

static void add_root(struct import *import, const char *name) {
    struct draft *draft = &import->draft;
    const char *type = resource_string(import->settings, "params/nodes/root_type", "");
    float scale = (float)resource_number(import->settings, "params/nodes/root_scale", 1);
    if (!resource_bool(import->settings, "params/nodes/apply_root_scale", true))
        draft_set(draft, "transform",
                  draft_transform(draft, (mat4){{scale}, {0, scale}, {0, 0, scale}}));
    add(import, strstr(type, "3D") ? draft_printf(draft, "%s", type) : "Node3D", NULL, name);
}

bool import_nodes(struct import *import, const char *root_name) {
    const struct model *model = import->model;
    struct draft *draft = &import->draft;
    import_order_nodes(import);
    if (draft->failed)
        return true;
    import_find_skeletons(import);
    import_name_nodes(import, root_name);
    add_root(import, root_name);
    for (int i = 0; !draft->failed && i < model->node_count; i++)
        if (!add_model_node(import, i))
            return false;
    for (int i = 0; !draft->failed && i < model->node_count; i++)
        if (model->nodes[i].skin != NO_INDEX)
            add_skinned_mesh(import, i);
    bool has_player = model->clip_count || path_has_extension(draft->path, ".dae");
    if (has_player && resource_bool(import->settings, "params/animation/import", true)) {
        draft_set(draft, "libraries/", import_library(import));
        add(import, "AnimationPlayer", ".", "AnimationPlayer");
    }
    return true;
}
