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
    bool is_bone;
    int bone;                         /* its number in... */
    struct import_skeleton *skeleton; /* ...the skeleton that it is a bone of */
    const char *attachment_path;      /* of a bone's BoneAttachment3D, once it has one */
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
    double scale; /* that the model has been given, but for its tracks */
    struct import_node *nodes;
    struct variant *materials, *meshes, *skins; /* once made; a mesh is at its first surface */
    struct buffer scene_nodes;                  /* struct resource_node */
    void *paths;                                /* for names_take() */
};

/* The settings of one of the "nodes", "materials" or "animations", as a dictionary; or NULL. */
const struct variant *import_settings_of(const struct import *import, const char *kind,
                                         const char *name);

/* As names_cut_suffix(), unless the settings turn suffixes off. */
bool import_cut_suffix(struct import *import, const char **name, const char *word);

/* Sets which nodes are bones, and of which skeletons. */
void import_find_skeletons(struct import *import);

/* Sets the properties of a Skeleton3D in the draft. */
void import_draft_bones(struct import *import, const struct import_skeleton *skeleton);

/* Fills `scene_nodes`. False only for a limit. */
bool import_nodes(struct import *import, const char *root_name);

/* References to an ArrayMesh of a node's surfaces, and to a Skin. Ask between two resources. */
struct variant import_mesh(struct import *import, const struct node *node);
struct variant import_skin(struct import *import, int index);

/* The name of a node's blend shape. */
const char *import_shape_name(struct draft *draft, const struct node *node, int index);

/* A reference to an AnimationLibrary of the model's clips, once the nodes have their paths. */
struct variant import_library(struct import *import);
