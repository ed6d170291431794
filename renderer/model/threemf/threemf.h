/* A 3MF while it is read: a ZIP of XML parts, each with resources that refer to each other by
 * number. */
#pragma once

#include "renderer/files/tree.h"
#include "renderer/model/reader.h"

/* An object at a place: one of another's components, or an item of the build. */
struct threemf_use {
    const char *path; /* of the object's part; NULL for the part that uses it */
    long id;
    struct trs place;
};

/* What a triangle's corner takes from a group of properties. */
struct threemf_property {
    int material; /* in the model, or NO_INDEX for none */
    float uv[2];
    uint8_t color[4];
};

struct threemf_resource {
    const struct file *part;
    long id;
    const char *name; /* of an object */
    int first_surface, surface_count;
    struct buffer uses;              /* of an object */
    struct buffer properties;        /* of a group */
    int material;                    /* of a texture or its group, or NO_INDEX */
    struct threemf_resource *source; /* of a group of layers: that of its first */
};

struct threemf {
    struct reader *reader;
    struct file_tree *zip;
    void *resources;     /* a tsearch() tree, in which a part that has been read has an id of -1 */
    struct buffer build; /* uses */
    double metres;       /* in a unit */
    int plain_material, color_material;
    int64_t triangles;
    struct arena arena;
};

/* NULL with an error if it is not there. */
const struct file *threemf_find_part(const struct threemf *threemf, const char *path);

/* NULL if there is none. */
struct threemf_resource *threemf_find(const struct threemf *threemf, const struct file *part,
                                      long id);

/* Adds its resources and their surfaces, unless it has been read. */
bool threemf_read_part(struct threemf *threemf, const struct file *part);

/* The path that `relationships` give for the first part. */
bool threemf_read_start(struct threemf *threemf, const struct file *relationships,
                        const char **path);

/* An object's triangles, until they become its surfaces. Start from {0}. */
struct threemf_mesh {
    struct buffer points;    /* float[3] */
    struct buffer triangles; /* of three corners each */
};

struct threemf_corner {
    uint32_t point;
    struct threemf_property property;
};

/* Adds a surface for each material, and empties the mesh. */
bool threemf_add_surfaces(struct threemf *threemf, struct threemf_mesh *mesh);
