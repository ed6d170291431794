/* All that a model file holds, as plain data. A model does not change once it is read, so jobs
 * share it; what does change is in model_pose.h. Where a member is an index, NO_INDEX stands for
 * none. */
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/limits.h"
#include "renderer/godot/standard_material.h"
#include "renderer/mesh/mesh.h"
#include "renderer/model/trs.h"

struct assets;
struct file;
struct files;

enum { NO_INDEX = -1 };

/* A joint's hold on a vertex. Those of one vertex add up to 1, or to 0 where only its node holds
 * it. */
struct influence {
    uint32_t joint; /* among the skin's */
    float weight;
};

/* What a morph target adds to a vertex at a weight of 1. */
struct morph_offset {
    float position[3], normal[3];
};

/* A mesh of one material. */
struct surface {
    struct mesh mesh;
    int material; /* always one of the model's */
    bool has_own_normals, has_uvs, has_colors;
    int influence_count; /* for each vertex */
    struct influence *influences;
    uint32_t joint_count; /* that a skin needs to have for them */
    int morph_count;
    struct morph_offset *morphs; /* the first target's for each vertex, then the second's */
};

/* A camera or a light. It faces along its node's -z. */
struct fixture {
    enum {
        FIXTURE_CAMERA,
        FIXTURE_ORTHOGONAL_CAMERA,
        FIXTURE_SUN,
        FIXTURE_OMNI_LIGHT,
        FIXTURE_SPOT_LIGHT
    } kind;
    double angle;  /* in radians: down a camera's view, or from a spot light's axis to its edge */
    double height; /* of an orthogonal view */
    double near, far; /* the latter is a light's reach too, and may be infinite */
    double color[3], intensity, inner_angle;
};

static inline bool fixture_is_camera(const struct fixture *fixture) {
    return fixture && fixture->kind <= FIXTURE_ORTHOGONAL_CAMERA;
}

struct node {
    const char *name; /* as in the file; may be empty, and need not be unique */
    int parent;       /* which comes earlier */
    int number;       /* in a glTF's own list of nodes; else 0 */
    struct trs rest;
    bool is_joint, is_hidden;
    int first_surface, surface_count; /* which other nodes may show too */
    int skin;
    int first_weight, weight_count; /* of its surfaces' morph targets, among the model's weights */
    const char **morph_names;       /* one for each weight, or NULL */
    struct fixture *fixture;        /* or NULL */
};

struct joint {
    int node;
    float inverse_bind[16]; /* by columns */
};

struct skin {
    struct joint *joints;
    int joint_count;
};

enum track_path { PATH_TRANSLATION, PATH_ROTATION, PATH_SCALE, PATH_WEIGHTS };
enum track_interpolation { TRACK_LINEAR, TRACK_STEP, TRACK_CUBIC };

/* How one part of one node moves. A cubic key has three values: a slope, itself and a slope. */
struct track {
    int node;
    enum track_path path;
    enum track_interpolation interpolation;
    int key_count, width; /* numbers in a value */
    const float *times, *values;
};

struct clip {
    const char *name;
    double seconds;
    bool loops; /* else it holds its end */
    struct track *tracks;
    int track_count;
};

struct model_material {
    const char *name;
    struct standard_material standard; /* whose textures are the model's */
    bool is_stand_in;                  /* the file gives it no colour */
};

struct model {
    struct node *nodes;
    struct surface *surfaces;
    struct skin *skins;
    struct clip *clips;
    struct model_material *materials;
    struct texture **textures;
    float *weights; /* at rest */
    int node_count, surface_count, skin_count, clip_count, material_count, texture_count,
        weight_count;
    bool has_root;     /* its first node stands for the file, with its unit and its way up */
    bool was_z_up;     /* its file said so, and it has been stood upright */
    bool has_textures; /* in its file, whether they were read or not */
    size_t arena_size;
    struct arena arena;
};

struct model_options {
    /* Without `materials` it is only good for merging, and is read sooner. Without `textures`, its
     * materials have none. */
    bool materials, textures;
    bool may_be_empty; /* as a file of clips for another is */
    bool tangents;     /* along the UVs on all surfaces, not only where a material needs them */
    /* As Godot's editor reads it: with its cameras and lights, and an OBJ with Godot's surfaces and
     * materials. */
    bool for_scene;
    struct limits limits;
    struct assets
        *assets; /* if set, an image that has an .import comes from them, as Godot has it */
};

/* Reads a file, known by its bytes. The files that it names are looked up in `files`, which may be
 * NULL. The result borrows only from `options->assets`. NULL on failure. */
struct model *model_import(const struct file *file, struct files *files,
                           const struct model_options *options, struct warnings *warnings,
                           struct error *err);

/* A model of one node and one plain material. Takes over `mesh`, after a failure too. */
struct model *model_from_mesh(struct mesh *mesh, struct error *err);

void model_destroy(struct model *model);

/* Its bytes, here and in the driver. */
size_t model_size(const struct model *model);

/* The first of that name. */
int model_find_clip(const struct model *model, const char *name);
