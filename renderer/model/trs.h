/* A node's place within its parent, in the parts that clips move. */
#pragma once

#include <cglm/types.h>

/* Applied from last to first. Doubles keep a small mesh whole when its node is far away. */
struct trs {
    double translation[3];
    double rotation[4]; /* a quaternion: x, y, z, w */
    double scale[3];
    double shear[3]; /* x by y, x by z and y by z; only a matrix can give any */
};

#define TRS_IDENTITY ((struct trs){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}})

struct trs trs_from_matrix(mat4 matrix);
