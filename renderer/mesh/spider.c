#include "renderer/mesh/spider.h"
#include "renderer/mesh/metaballs.h"

enum { LEG_PAIRS = 4, LEG_JOINTS = 5 };

#define CELL 0.041F

/* The half where x >= 0. It faces +z. */
static const struct limb body[] = {
    /* abdomen */
    {{{{0, 0.24F, -0.38F}}, 0.37F}, {{{0, 0.27F, -0.43F}}, 0.37F}},
    /* chest and head */
    {{{{0, 0, 0.04F}}, 0.22F}, {{{0, 0, 0.14F}}, 0.23F}, 0.06F},
    {{{{0, 0.02F, 0.37F}}, 0.21F}, {{{0.02F, 0.02F, 0.38F}}, 0.21F}, 0.05F},
    /* eye and fang */
    {{{{0.105F, 0.11F, 0.53F}}, 0.09F}, {{{0.105F, 0.11F, 0.53F}}, 0.09F}, 0.02F},
    {{{{0.11F, -0.09F, 0.52F}}, 0.07F}, {{{0.095F, -0.24F, 0.6F}}, 0.04F}, 0.04F},
};

/* A leg from hip to toe, in its own upright plane. */
static const struct {
    float out, up, radius;
} joints[LEG_JOINTS] = {
    {0.16F, -0.04F, 0.07F},  {0.38F, 0.13F, 0.06F},  {0.56F, 0.22F, 0.08F},
    {0.79F, -0.04F, 0.066F}, {0.84F, -0.4F, 0.045F},
};

static const struct {
    float hip_z, degrees_forward, length, height;
} legs[LEG_PAIRS] = {
    {0.2F, 46, 0.9F, 0.5F}, {0.14F, 16, 1, 1}, {0.08F, -12, 1.05F, 1.5F}, {0.06F, -38, 1.1F, 1.9F}};

static struct ball leg_joint(int leg, int joint) {
    float angle = glm_rad(legs[leg].degrees_forward), out = joints[joint].out * legs[leg].length;
    /* Knees differ in height, but every toe stands on the same floor. */
    float up = joints[joint].up * (joints[joint].up > 0 ? legs[leg].height : 1);
    return (struct ball){{{out * cosf(angle), up, legs[leg].hip_z + out * sinf(angle)}},
                         joints[joint].radius};
}

void generate_spider(struct shape *shape) {
    struct limb limbs[COUNT_OF(body) + LEG_PAIRS * (LEG_JOINTS - 1)];
    memcpy(limbs, body, sizeof body);
    struct limb *next = limbs + COUNT_OF(body);
    for (int joint = 1; joint < LEG_JOINTS; joint++)
        for (int leg = 0; leg < LEG_PAIRS; leg++)
            *next++ = (struct limb){leg_joint(leg, joint - 1), leg_joint(leg, joint), 0.035F};
    metaballs_skin(limbs, COUNT_OF(limbs), CELL, shape);
}
