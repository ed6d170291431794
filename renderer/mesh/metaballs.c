/* Surface nets: a vertex in each cell of a lattice that the skin passes through, and a quad
 * around each edge of the lattice that it cuts. */
#include "renderer/mesh/metaballs.h"

#include "renderer/mesh/corners.h"
#include "renderer/mesh/tangents.h"

#include <stdlib.h>

enum { RELAXATIONS = 2 };

struct node {
    float distance;  /* to the skin; negative inside */
    uint32_t vertex; /* 1 + the index of the vertex in the cell that starts here, or 0 */
};

struct lattice {
    const struct limb *limbs;
    size_t limb_count;
    vec3s origin;
    float cell;
    int size[3], stride[3];
    struct node *nodes;
    struct shape *shape;
};

struct sample {
    float distance;
    vec3s outward;
};

static struct sample sample_limb(const struct limb *limb, vec3s point) {
    vec3s axis = glms_vec3_sub(limb->to.centre, limb->from.centre);
    vec3s offset = glms_vec3_sub(point, limb->from.centre);
    float along = glms_vec3_dot(offset, axis) / (glms_vec3_norm2(axis) + FLT_MIN);
    along = CLAMPED(along, 0, 1);
    offset = glms_vec3_muladds(axis, -along, offset);
    float length = glms_vec3_norm(offset);
    return (struct sample){length - glm_lerp(limb->from.radius, limb->to.radius, along),
                           glms_vec3_scale(offset, 1 / (length + FLT_MIN))};
}

/* The least distance to a limb, with the corner between two rounded off by a parabola. */
static struct sample sample_skin(const struct lattice *lattice, vec3s point) {
    float side = copysignf(1, point.x);
    point.x *= side;
    struct sample skin = sample_limb(lattice->limbs, point);
    for (size_t i = 1; i < lattice->limb_count; i++) {
        struct sample limb = sample_limb(&lattice->limbs[i], point);
        float melt = lattice->limbs[i].melt, lead = skin.distance - limb.distance;
        if (lead <= -melt)
            continue;
        float share = LESSER(0.5F + lead / (2 * melt), 1);
        skin.distance -= share * lead + melt * share * (1 - share);
        skin.outward = glms_vec3_lerp(skin.outward, limb.outward, share);
    }
    skin.outward.x *= side;
    return skin;
}

/* Sizes the lattice so that its outermost nodes are all outside. */
static void measure(struct lattice *lattice) {
    vec3s low = glms_vec3_zero(), high = low;
    for (size_t i = 0; i < 2 * lattice->limb_count; i++) {
        const struct limb *limb = &lattice->limbs[i / 2];
        struct ball ball = i % 2 ? limb->to : limb->from;
        float reach = ball.radius + limb->melt / 2 + lattice->cell;
        low = glms_vec3_minv(low, glms_vec3_subs(ball.centre, reach));
        high = glms_vec3_maxv(high, glms_vec3_adds(ball.centre, reach));
    }
    high.x = ceilf(high.x / lattice->cell) * lattice->cell;
    low.x = -high.x;
    lattice->origin = low;
    for (int axis = 0, stride = 1; axis < 3; stride *= lattice->size[axis++]) {
        lattice->size[axis] = (int)lrintf((high.raw[axis] - low.raw[axis]) / lattice->cell) + 1;
        lattice->stride[axis] = stride;
    }
}

static vec3s node_position(const struct lattice *lattice, int node) {
    vec3s position = lattice->origin;
    for (int axis = 0; axis < 3; axis++) {
        int steps = node / lattice->stride[axis] % lattice->size[axis];
        position.raw[axis] += lattice->cell * (float)steps;
    }
    return position;
}

/* Samples one row from its edge to the middle, and mirrors that. Far from the skin, a distance less
 * the step taken is as good as a new one. */
static void sample_row(struct lattice *lattice, int first) {
    float distance = 0;
    for (int left = first, right = first + lattice->size[0] - 1; left <= right; left++, right--) {
        distance -= lattice->cell;
        if (distance < 2 * lattice->cell)
            distance = sample_skin(lattice, node_position(lattice, left)).distance;
        lattice->nodes[left].distance = lattice->nodes[right].distance = distance;
    }
}

static bool edge_is_cut(const struct lattice *lattice, int node, int axis) {
    return (lattice->nodes[node].distance < 0) !=
           (lattice->nodes[node + lattice->stride[axis]].distance < 0);
}

/* The vertex on the skin that is nearest to a point close by. */
static struct vertex settle(const struct lattice *lattice, vec3s point) {
    struct sample skin = sample_skin(lattice, point);
    vec3s normal = glms_vec3_normalize(skin.outward);
    struct vertex vertex = PLAIN_VERTEX;
    vector_store(vertex.position, glms_vec3_muladds(normal, -skin.distance, point));
    vector_store(vertex.normal, normal);
    tangents_invent(&vertex);
    /* Seen from above, so that a texture has somewhere to lie. */
    vertex.uv[0] = 0.5F - point.x / (2 * lattice->origin.x);
    vertex.uv[1] = 0.5F - point.z / (2 * lattice->origin.x);
    return vertex;
}

static uint32_t cell_vertex(struct lattice *lattice, int cell) {
    struct node *node = &lattice->nodes[cell];
    if (!node->vertex) {
        vec3s centre = glms_vec3_adds(node_position(lattice, cell), lattice->cell / 2);
        struct vertex vertex = settle(lattice, centre);
        node->vertex = shape_add_vertex(lattice->shape, &vertex) + 1;
    }
    return node->vertex - 1;
}

static void add_quad(struct lattice *lattice, int node, int axis) {
    bool faces_along = lattice->nodes[node].distance < 0;
    int first = lattice->stride[(axis + (faces_along ? 1 : 2)) % 3];
    int second = lattice->stride[(axis + (faces_along ? 2 : 1)) % 3];
    const int cells[] = {node, node - first, node - first - second, node - second};
    uint32_t corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = cell_vertex(lattice, cells[i]);
    if (lattice->shape->vertices.failed)
        return;
    /* The shorter diagonal makes the plumper triangles. */
    const struct vertex *vertices = (const void *)lattice->shape->vertices.data;
    float diagonals[2];
    for (int i = 0; i < 2; i++)
        diagonals[i] = glms_vec3_distance2(vector_load(vertices[corners[i]].position),
                                           vector_load(vertices[corners[i + 2]].position));
    int start = diagonals[1] < diagonals[0];
    shape_add_triangle(lattice->shape, corners[start], corners[start + 1], corners[start + 2]);
    shape_add_triangle(lattice->shape, corners[start], corners[start + 2],
                       corners[(start + 3) % 4]);
}

/* Moves each vertex to the middle of its neighbours, which leaves no slivers. */
static bool relax(const struct lattice *lattice) {
    struct mesh mesh;
    if (!shape_to_mesh(lattice->shape, &mesh, &(struct error){0}))
        return false;
    struct {
        vec3s sum;
        float count;
    } *neighbours = calloc(mesh.vertex_count, sizeof *neighbours);
    if (!neighbours)
        return false;
    for (size_t i = 0; i < mesh.index_count; i++) {
        uint32_t own = mesh.indices[i], next = mesh.indices[corners_next(i, 1)];
        neighbours[own].sum =
            glms_vec3_add(neighbours[own].sum, vector_load(mesh.vertices[next].position));
        neighbours[own].count++;
    }
    for (size_t i = 0; i < mesh.vertex_count; i++)
        mesh.vertices[i] = settle(lattice, glms_vec3_divs(neighbours[i].sum, neighbours[i].count));
    free(neighbours);
    return true;
}

void metaballs_skin(const struct limb *limbs, size_t count, float cell, struct shape *shape) {
    struct lattice lattice = {.limbs = limbs, .limb_count = count, .cell = cell, .shape = shape};
    measure(&lattice);
    int node_count = lattice.stride[2] * lattice.size[2];
    lattice.nodes = calloc((size_t)node_count, sizeof *lattice.nodes);
    if (!lattice.nodes) {
        shape->vertices.failed = true;
        return;
    }
    for (int node = 0; node < node_count; node += lattice.size[0])
        sample_row(&lattice, node);
    /* Front first, so that the depth test spares the usual view most hidden fragments. */
    for (int node = node_count - lattice.stride[2] - 1; node >= 0; node--)
        for (int axis = 0; axis < 3; axis++)
            if (edge_is_cut(&lattice, node, axis))
                add_quad(&lattice, node, axis);
    free(lattice.nodes);
    for (int round = 0; round < RELAXATIONS; round++)
        shape->vertices.failed |= !relax(&lattice);
}
