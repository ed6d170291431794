/* An OBJ file as its statements give it, and the steps from there to a model. */
#pragma once

#include "renderer/model/phong.h"

/* Each counts from 1, and is 0 where there is none. */
struct obj_corner {
    uint32_t position, uv, normal;
};

struct obj_position {
    float xyz[3], color[4];
};

/* Faces in a row that have one object's name and one material's. */
struct obj_run {
    struct bytes object, material;
    size_t first_face, face_count, first_corner;
    size_t first_index; /* once they are cut into triangles */
};

/* Each buffer is an array of what its comment says. */
struct obj {
    struct reader *reader;
    struct buffer positions; /* struct obj_position */
    struct buffer uvs;       /* float[2] */
    struct buffer normals;   /* float[3] */
    struct buffer corners;   /* struct obj_corner, of all faces */
    struct buffer sizes;     /* uint32_t: each face's count of corners */
    struct buffer runs;      /* struct obj_run */
    struct buffer lines;     /* uint32_t: pairs of positions, from 0 */
    struct buffer libraries; /* struct bytes: what follows each "mtllib" */
    size_t color_count;
};

bool obj_build(struct obj *obj);

/* The materials of an OBJ's libraries. Start from {0}. */
struct mtl {
    struct buffer entries;
    int plain; /* 1 + the index of the material for faces that have none */
};

bool mtl_load(struct mtl *mtl, struct reader *reader, struct bytes libraries);
void mtl_release(struct mtl *mtl);

/* Gives a surface the material of that name, which is read when it is first asked for. */
bool mtl_give(struct mtl *mtl, struct reader *reader, struct bytes name, struct surface *surface);

/* Orders names, as strcmp() would. */
int obj_compare_names(struct bytes a, struct bytes b);
