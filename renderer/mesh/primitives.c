#include "renderer/mesh/primitives.h"

#include "renderer/mesh/vector.h"

/* A grid of cells. `cut` spells a cell's triangles by its corners: a b
 *                                                                  c d */
struct grid {
    int columns, rows;
    const char *cut;
};

#define USUAL_CUT "cbacdb"

/* Gives the vertex at `across` and `down`, each from 0 to 1. */
typedef struct vertex surface(const void *measures, double across, double down);

static void add_surface(struct shape *shape, struct grid grid, surface *vertex_at,
                        const void *measures) {
    uint32_t stride = (uint32_t)grid.columns + 1;
    for (int row = 0; row <= grid.rows; row++)
        for (int column = 0; column <= grid.columns; column++) {
            struct vertex vertex =
                vertex_at(measures, (double)column / grid.columns, (double)row / grid.rows);
            uint32_t d = shape_add_vertex(shape, &vertex);
            if (row == 0 || column == 0)
                continue;
            const uint32_t corners[] = {d - stride - 1, d - stride, d - 1, d};
            for (const char *cut = grid.cut; *cut; cut += 3)
                shape_add_triangle(shape, corners[cut[0] - 'a'], corners[cut[1] - 'a'],
                                   corners[cut[2] - 'a']);
        }
}

/* Exact at whole quarters of a turn, so that seams and poles close. */
static double sine(double turns) {
    return fmod(turns, 0.5) == 0 ? 0 : sin(2 * M_PI * turns);
}

static double cosine(double turns) {
    return sine(turns + 0.25);
}

/* A point of an outline that is spun about the y axis. */
struct outline_point {
    double radius, y;
    double outward, up; /* its normal, of any length */
};

/* `angle` is in turns, from +z to +x. */
static struct vertex spin(struct outline_point point, double angle, double u, double v) {
    double x = sine(angle), z = cosine(angle), length = hypot(point.outward, point.up);
    double outward = length > 0 ? point.outward / length : 0,
           up = length > 0 ? point.up / length : 1;
    struct vertex vertex = PLAIN_VERTEX;
    vector_store(vertex.position, (vec3s){{point.radius * x, point.y, point.radius * z}});
    vector_store(vertex.normal, (vec3s){{outward * x, up, outward * z}});
    vector_store(vertex.tangent, (vec3s){{z, 0, -x}});
    vertex.tangent[3] = 1;
    vertex.uv[0] = (float)u;
    vertex.uv[1] = (float)v;
    return vertex;
}

static double between(const double ends[2], double share) {
    return ends[0] + (ends[1] - ends[0]) * share;
}

static struct vertex sphere_vertex(const void *measures, double across, double down) {
    const struct solid *solid = measures;
    double reach = solid->is_hemisphere ? solid->height : solid->height / 2;
    double out = sine(down / 2), up = cosine(down / 2);
    struct outline_point point = {solid->radius * out, reach * up, reach * out, solid->radius * up};
    if (solid->is_hemisphere && up < 0)
        point = (struct outline_point){point.radius, 0, 0, -1};
    return spin(point, across, across, down);
}

static void add_sphere(const struct solid *solid, struct shape *shape) {
    add_surface(shape, (struct grid){solid->segments, solid->rings + 1, USUAL_CUT}, sphere_vertex,
                solid);
}

/* A third of a capsule. Each pair is its top and its bottom, and a tilt is in turns from up. */
struct band {
    double radius, centre_y[2], tilt[2], v[2];
};

static struct vertex band_vertex(const void *measures, double across, double down) {
    const struct band *band = measures;
    double out = sine(between(band->tilt, down)), up = cosine(between(band->tilt, down));
    struct outline_point point = {band->radius * out,
                                  between(band->centre_y, down) + band->radius * up, out, up};
    return spin(point, 0.5 + across, across, between(band->v, down));
}

static void add_capsule(const struct solid *solid, struct shape *shape) {
    double radius = solid->radius, y = solid->height / 2 - radius;
    const struct band bands[] = {{radius, {y, y}, {0, 0.25}, {0, 1.0 / 3}},
                                 {radius, {y, -y}, {0.25, 0.25}, {1.0 / 3, 2.0 / 3}},
                                 {radius, {-y, -y}, {0.25, 0.5}, {2.0 / 3, 1}}};
    for (size_t i = 0; i < COUNT_OF(bands); i++)
        add_surface(shape, (struct grid){solid->segments, solid->rings + 1, USUAL_CUT}, band_vertex,
                    &bands[i]);
}

static struct vertex wall_vertex(const void *measures, double across, double down) {
    const struct solid *solid = measures;
    struct outline_point point = {between((double[]){solid->top_radius, solid->radius}, down),
                                  solid->height * (0.5 - down), solid->height,
                                  solid->radius - solid->top_radius};
    return spin(point, across, across, down / 2);
}

/* A cylinder's end, given by its rim. The two share the lower half of the texture. */
static struct vertex lid_vertex(const void *measures, double across, double down) {
    struct outline_point point = *(const struct outline_point *)measures;
    point.radius *= down;
    struct vertex vertex = spin(point, across, 0.5 + (down * sine(across) - point.up) / 4,
                                0.75 + point.up * down * cosine(across) / 4);
    vector_store(vertex.tangent, (vec3s){{1, 0, 0}});
    return vertex;
}

static void add_cylinder(const struct solid *solid, struct shape *shape) {
    add_surface(shape, (struct grid){solid->segments, solid->rings + 1, USUAL_CUT}, wall_vertex,
                solid);
    if (solid->has_top && solid->top_radius > 0)
        add_surface(shape, (struct grid){solid->segments, 1, "cda"}, lid_vertex,
                    &(struct outline_point){solid->top_radius, solid->height / 2, 0, 1});
    if (solid->has_bottom && solid->radius > 0)
        add_surface(shape, (struct grid){solid->segments, 1, "dca"}, lid_vertex,
                    &(struct outline_point){solid->radius, -solid->height / 2, 0, -1});
}

/* Its rows go around the y axis, and each goes around the tube from the inside. */
static struct vertex torus_vertex(const void *measures, double across, double down) {
    const struct solid *solid = measures;
    double tube = fabs(solid->radius - solid->inner_radius) / 2;
    double out = sine(across - 0.25), up = cosine(across - 0.25);
    struct outline_point point = {(solid->radius + solid->inner_radius) / 2 + tube * out, tube * up,
                                  out, up};
    return spin(point, 0.5 + down, down, across);
}

static void add_torus(const struct solid *solid, struct shape *shape) {
    add_surface(shape, (struct grid){solid->rings, solid->segments, "abcbdc"}, torus_vertex, solid);
}

struct face {
    vec3s normal, tangent, centre;
    double u[2], v[2];    /* at its first corner and its last */
    double width, height; /* negative to start from the corner opposite to the tangent's */
};

static struct vertex face_vertex(const void *measures, double across, double down) {
    const struct face *face = measures;
    vec3s binormal = glms_vec3_cross(face->normal, face->tangent);
    vec3s position =
        glms_vec3_muladds(face->tangent, (float)((across - 0.5) * face->width), face->centre);
    position = glms_vec3_muladds(binormal, (float)((0.5 - down) * face->height), position);
    struct vertex vertex = PLAIN_VERTEX;
    vector_store(vertex.position, position);
    vector_store(vertex.normal, face->normal);
    vector_store(vertex.tangent, face->tangent);
    vertex.tangent[3] = 1;
    vertex.uv[0] = (float)between(face->u, across);
    vertex.uv[1] = (float)between(face->v, down);
    return vertex;
}

static void add_plane(const struct solid *solid, struct shape *shape) {
    struct face face = {.tangent = {{1, 0, 0}},
                        .centre = {{solid->offset[0], solid->offset[1], solid->offset[2]}},
                        .u = {1, 0},
                        .v = {1, 0},
                        -solid->size[0],
                        -solid->size[1]};
    face.normal.raw[solid->facing_axis] = 1;
    if (solid->facing_axis == 0)
        face.tangent = (vec3s){{0, 0, -1}};
    add_surface(shape, (struct grid){solid->cuts[0] + 1, solid->cuts[1] + 1, USUAL_CUT},
                face_vertex, &face);
}

struct prism_face {
    const struct solid *solid;
    struct face face; /* of the box around it */
};

/* A prism is a box that narrows to an edge at its top. */
static struct vertex prism_vertex(const void *measures, double across, double down) {
    const struct prism_face *of = measures;
    const double *size = of->solid->size, apex = of->solid->apex;
    vec3s normal = of->face.normal;
    if (normal.z != 0)
        across = between((double[]){normal.z > 0 ? apex : 1 - apex, across}, down);
    struct vertex vertex = face_vertex(&of->face, across, down);
    if (normal.x != 0) {
        vertex.position[0] =
            (float)between((double[]){(apex - 0.5) * size[0], vertex.position[0]}, down);
        vec3s sloped = {{normal.x * size[1], size[0] * (normal.x > 0 ? 1 - apex : apex), 0}};
        vector_store(vertex.normal, glms_vec3_normalize(sloped));
    }
    return vertex;
}

static void add_box(const struct solid *solid, struct shape *shape) {
    static const struct {
        vec3s normal, tangent;
        int across, down, out; /* axes */
        double column, row;    /* in a texture of three by two */
    } sides[] = {
        {{{0, 0, 1}}, {{1, 0, 0}}, 0, 1, 2, 0, 0},  {{{0, 0, -1}}, {{-1, 0, 0}}, 0, 1, 2, 2, 0},
        {{{1, 0, 0}}, {{0, 0, -1}}, 2, 1, 0, 1, 0}, {{{-1, 0, 0}}, {{0, 0, 1}}, 2, 1, 0, 0, 1},
        {{{0, 1, 0}}, {{-1, 0, 0}}, 0, 2, 1, 1, 1}, {{{0, -1, 0}}, {{1, 0, 0}}, 0, 2, 1, 2, 1},
    };
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        struct face face = {sides[i].normal,
                            sides[i].tangent,
                            glms_vec3_scale(sides[i].normal, (float)solid->size[sides[i].out] / 2),
                            {sides[i].column / 3, (sides[i].column + 1) / 3},
                            {sides[i].row / 2, (sides[i].row + 1) / 2},
                            solid->size[sides[i].across],
                            solid->size[sides[i].down]};
        struct grid grid = {solid->cuts[sides[i].across] + 1, solid->cuts[sides[i].down] + 1,
                            USUAL_CUT};
        if (solid->kind == SOLID_BOX)
            add_surface(shape, grid, face_vertex, &face);
        else if (face.normal.y <= 0)
            add_surface(shape, grid, prism_vertex, &(struct prism_face){solid, face});
    }
}

static const struct {
    void (*add)(const struct solid *solid, struct shape *shape);
    struct solid defaults;
} kinds[] = {
    {add_sphere, {SOLID_SPHERE, 0.5, 1, .segments = 64, .rings = 32}},
    {add_box, {SOLID_BOX, .size = {1, 1, 1}}},
    {add_plane, {SOLID_PLANE, .size = {2, 2}, .facing_axis = 1}},
    {add_plane, {SOLID_QUAD, .size = {1, 1}, .facing_axis = 2}},
    {add_cylinder,
     {SOLID_CYLINDER, 0.5, 2, 0.5, .segments = 64, .rings = 4, .has_top = true,
      .has_bottom = true}},
    {add_capsule, {SOLID_CAPSULE, 0.5, 2, .segments = 64, .rings = 8}},
    {add_torus, {SOLID_TORUS, 1, .inner_radius = 0.5, .segments = 64, .rings = 32}},
    {add_box, {SOLID_PRISM, .size = {1, 1, 1}, .apex = 0.5}},
};

struct solid primitives_defaults(enum solid_kind kind) {
    return kinds[kind].defaults;
}

double primitives_triangles(const struct solid *solid) {
    double x = solid->cuts[0] + 1.0, y = solid->cuts[1] + 1.0, z = solid->cuts[2] + 1.0;
    if (solid->segments)
        return 2.0 * solid->segments * (solid->rings + 2.0) *
               (solid->kind == SOLID_CAPSULE ? 3 : 1);
    return kinds[solid->kind].add == add_plane ? 2 * x * y : 4 * (x * y + y * z + z * x);
}

void primitives_generate(const struct solid *solid, struct shape *shape) {
    kinds[solid->kind].add(solid, shape);
}
