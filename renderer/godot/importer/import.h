/* A model while it is turned into Godot's nodes and resources, and the steps of that. */
#pragma once

#include "renderer/godot/importer/names.h"
#include "renderer/godot/resources.h"
#include "renderer/model/model.h"

/* What one of the model's nodes becomes. */
struct import_node {
    const char *name;
    const char *path;       /* of the node that its children go under; NULL if it is left out */
    const char *moved_path; /* of what its transform's tracks move, if anything */
    const char *mesh_path;
    int depth;
    bool is_part_of_parent; /* and so no node of its own */
    bool is_bone;
    int bone;                         /* its number in... */
    struct import_skeleton *skeleton; /* ...the skeleton that it is a bone of */
    int branch_size, bones_below; /* the first counts itself; the second, those numbered so far */
    const char *attachment_path;  /* of a bone's BoneAttachment3D, once it has one */
};

struct import_skeleton {
    int *bones; /* the model's nodes, in Godot's order */
    int bone_count;
    const char *path; /* NULL until it is in the scene */
};

struct import {
    struct assets *assets;
    struct error *err;
    const struct resource *settings; /* or NULL */
    struct model *model;
    struct draft draft;

    int naming_version;
    bool drops_nameless_materials; /* an OBJ's faces that name none get none */
    double scale;                  /* that the model has been given, but for its tracks */
    struct import_node *nodes;
    int *file_order;                            /* of the nodes, by their numbers */
    struct variant *materials, *meshes, *skins; /* once made; a mesh is at its first surface */
    struct buffer scene_nodes;                  /* struct resource_node */
    void *paths;                                /* for names_take() */
};

/* The settings of one of the "nodes", "materials" or "animations", as a dictionary; or NULL. */
const struct variant *import_settings_of(const struct import *import, const char *kind,
                                         const char *name);

/* As names_cut_suffix(), unless the settings turn suffixes off. */
bool import_cut_suffix(struct import *import, const char **name, const char *word);

void import_move_surfaces(struct model *model, vec3s scale, vec3s offset);

/* Changes all lengths but those of tracks, and no node's scale. */
void import_resize(struct model *model, float scale);

/* Hands the turn of a model's root down to the nodes below it, since an instance's transform takes
 * the place of the root's. Gives the root's scale, for import_resize(). */
double import_dissolve_root(struct import *import);

/* Treats the images inside a model as the files that the editor would make of them. */
bool import_textures(struct import *import);

/* Fills `file_order`. */
void import_order_nodes(struct import *import);

/* Sets which nodes are bones, and of which skeletons. */
void import_find_skeletons(struct import *import);

/* Gives each node its `name`, once the bones are known. */
void import_name_nodes(struct import *import, const char *root_name);

/* Sets the properties of a Skeleton3D in the draft. */
void import_draft_bones(struct import *import, const struct import_skeleton *skeleton);

/* Sets the properties of its node in the draft, and gives that node's class. */
const char *import_draft_fixture(struct draft *draft, const struct fixture *fixture);

/* Fills `scene_nodes`. False only for a limit. */
bool import_nodes(struct import *import, const char *root_name);

/* References to an ArrayMesh of a node's surfaces, and to a Skin. Ask between two resources. */
struct variant import_mesh(struct import *import, const struct node *node);
struct variant import_skin(struct import *import, int index);

/* The name of a node's blend shape. */
const char *import_shape_name(struct draft *draft, const struct node *node, int index);

/* A reference to an AnimationLibrary of the model's clips, once the nodes have their paths. */
struct variant import_library(struct import *import);
