#include "renderer/files/file.h"
#include "renderer/mesh/corners.h"
#include "renderer/mesh/duplicates.h"
#include "renderer/model/merge.h"
#include "tests/unit/test.h"

#include <stdio.h>
#include <stdlib.h>

static bool merge_file(const char *text, struct mesh *mesh, struct error *err) {
    struct model_options options = {.limits = limits_defaults()};
    options.limits.triangles = 1000;
    struct model *model = model_import(&(struct file){"mesh", test_bytes(text)}, NULL, &options,
                                       &(struct warnings){0}, err);
    struct model_pose *pose = model ? model_pose_create(model, err) : NULL;
    if (pose)
        model_pose_update(pose);
    *mesh = (struct mesh){0};
    bool ok = pose && merge_pose(pose, FIT_NONE, false, mesh, err);
    model_pose_destroy(pose);
    model_destroy(model);
    return ok;
}

static struct mesh generated(const char *name) {
    int which = 0;
    while (strcmp(mesh_names[which], name) != 0)
        which++;
    struct mesh mesh;
    struct error err = {0};
    expect_ok(mesh_generate(which, false, &mesh, &err));
    return mesh;
}

static struct mesh imported(const char *text) {
    struct mesh mesh;
    struct error err = {0};
    expect_ok(merge_file(text, &mesh, &err));
    return mesh;
}

static const struct vertex *corner(const struct mesh *mesh, size_t index) {
    return &mesh->vertices[mesh->indices[index]];
}

static bool is_near(const float *vector, float x, float y, float z) {
    return glms_vec3_distance(vector_load(vector), (vec3s){{x, y, z}}) < 1e-3F;
}

/* The sums are of Godot 4.6.3's get_mesh_arrays(), with each triangle reversed: position, normal,
 * tangent and UV, of every corner in order, weighed as below. */
TEST(primitives_are_those_of_godot_corner_for_corner) {
    static const struct {
        const char *name;
        size_t triangles;
        double sums[12];
    } rows[] = {
        {"sphere",
         4224,
         {-0.1641, 0.3468, -0.0719, -0.3888, 0.6442, -0.1551, -1.5408, -0.0564, -0.6603, 5954.61,
          2979.7098, 2976.9252}},
        {"box",
         12,
         {0.305, -0.395, -0.565, -1.41, -1.29, -1.5301, -0.24, 0, 1.4098, 15.23, 8.05, 7.32}},
        {"plane", 2, {-0.16, 0, 0.38, 0, 2.28, 0, 2.28, 0, 0, 2.28, 1.06, 1.33}},
        {"quad", 2, {-0.08, -0.19, 0, 0, 0, 2.28, 2.28, 0, 0, 2.28, 1.06, 1.33}},
        {"cylinder",
         768,
         {0.319, 1.302, -1.7243, -0.189, 0.7115, -0.6652, 181.5873, -0.0086, 0.1871, 1084.19,
          542.4424, 361.3758}},
        {"capsule",
         3456,
         {0.0922, -1.2408, 0.2317, 0.1383, -1.2545, 0.4663, -0.592, -0.0462, 0.3999, 4873.6,
          2438.4511, 2437.3241}},
        {"torus",
         4096,
         {-0.0733, 0.3694, -0.5767, -0.5912, 1.4323, 0.9038, -1.1178, -0.0547, -0.0286, 5776.4,
          2888.9684, 2890.2269}},
    };
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        struct mesh mesh = generated(rows[row].name);
        ck_assert_uint_eq(mesh.index_count, 3 * rows[row].triangles);
        double sums[12] = {0};
        for (size_t i = 0; i < mesh.index_count; i++) {
            float values[COUNT_OF(sums)];
            memcpy(values, corner(&mesh, i), sizeof values);
            for (size_t k = 0; k < COUNT_OF(sums); k++)
                sums[k] += values[k] * (double)((7 * i * i + 3 * i) % 101) / 100;
        }
        for (size_t k = 0; k < COUNT_OF(sums); k++)
            ck_assert_msg(fabs(sums[k] - rows[row].sums[k]) < 0.005, "%s %zu: %g", rows[row].name,
                          k, sums[k]);
        mesh_release(&mesh);
    }
}

TEST(spider_is_closed_and_its_triangles_are_plump_and_face_outward) {
    struct mesh mesh = generated("spider");
    ck_assert_uint_le(mesh.index_count, 3 * 12000);
    int64_t open_edges = 0;
    int bad_triangles = 0;
    for (size_t i = 0; i < mesh.index_count; i++) {
        /* Each edge must be met once in each direction, and then these cancel. */
        int64_t from = mesh.indices[i], to = mesh.indices[corners_next(i, 1)];
        open_edges += from * to * (from - to);
        vec3s normals = glms_vec3_zero();
        for (size_t k = 0; k < 3; k++)
            normals = glms_vec3_add(normals, vector_load(corners_vertex(&mesh, i, k)->normal));
        bad_triangles += glms_vec3_dot(corners_area(&mesh, i), normals) < 1e-5F;
    }
    ck_assert_int_eq(open_edges, 0);
    ck_assert_int_eq(bad_triangles, 0);
    mesh_release(&mesh);
}

TEST(duplicates_are_the_first_equal_keys) {
    uint32_t keys[500];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        keys[i] = test_random(&seed) % 300 << 20;
    uint32_t *firsts = duplicates_find(keys, COUNT_OF(keys), sizeof *keys, &(struct error){0});
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        size_t first = 0;
        while (keys[first] != keys[i])
            first++;
        ck_assert_uint_eq(firsts[i], first);
    }
    free(firsts);
}

TEST(an_edge_is_smooth_up_to_fifty_degrees) {
    static const struct {
        const char *roof;
        size_t vertices;
    } rows[] = {{"v 1 -1.1 0\n", 4}, {"v 1 -1.3 0\n", 6}}; /* 48 and 52 degrees */
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char text[200];
        snprintf(text, sizeof text, "v 0 0 0\nv 0 0 1\nv -1 0 0\n%sf 1 3 2\nf 1 2 4", rows[i].roof);
        struct mesh mesh = imported(text);
        ck_assert_uint_eq(mesh.vertex_count, rows[i].vertices);
        mesh_release(&mesh);
    }
}

/* In Godot's QuadMesh u grows along +x, v downward, and w is 1. */
TEST(tangents_follow_u_and_turn_over_where_the_texture_is_mirrored) {
    struct mesh mesh = imported("v -1 0 0\nv 0 0 0\nv 0 1 0\nv 1 0 0\nvt 0 0\nvt 1 0\nvt 1 1\n"
                                "f 1/1 2/2 3/3\nf 2/2 4/1 3/3\n");
    for (size_t i = 0; i < 6; i++) {
        const struct vertex *vertex = corner(&mesh, i);
        float side = i < 3 ? 1 : -1;
        ck_assert(is_near(vertex->normal, 0, 0, 1) && is_near(vertex->tangent, side, 0, 0));
        ck_assert_float_eq(vertex->tangent[3], side);
        ck_assert_float_eq(vertex->uv[1], 1 - vertex->position[1]);
    }
    mesh_release(&mesh);
}

/* Positions and normals as Godot 4.6.3 holds them after importing this triangle from a GLB. */
TEST(an_import_is_rounded_as_in_godot) {
    static const float godot[3][6] = {{100, 29.999239F, 1, -0.000057F, 0.279943F, 0.960017F},
                                      {69.99924F, 100, 0, -0.480007F, -0.600107F, 0.639895F},
                                      {0, 0, 0, 0.599949F, -0.000064F, 0.800038F}};
    struct mesh mesh = imported("v 0 0 0\nv 100 30 1\nv 70 100 0\nvn .6 0 .8\nvn 0 .28 .96\n"
                                "vn -.48 -.6 .64\nf 1//1 2//2 3//3\n");
    for (size_t i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++) {
            ck_assert_float_eq_tol(corner(&mesh, i)->position[axis], godot[i][axis], 2e-5F);
            ck_assert_float_eq_tol(corner(&mesh, i)->normal[axis], godot[i][3 + axis], 2e-6F);
        }
    mesh_release(&mesh);
}

TEST(one_triangle_is_read_however_it_is_spelt) {
    static const char *const files[] = {
        "v 0.5 2 0\nv 1 2 0\nv 0 3 0\nf 1 2 3\n",
        "\xef\xbb\xbf# C:\\models\\\r\n  v\t.5 2 0 # one\r\n v 1. +2 0\r\n v 0 3e0 0\r\n f 1 2 3",
        "mtllib absent.mtl\rv 0,5 2 0 1\rv 1 2 0 1\rv 0 3 0 1\rusemtl absent\rf -3 -2 \\\r-1\r",
        "v 0.5 2 0 1 1 1 1\nv 1 2 0 1 1 1\nv 0 3 0 1 1 1\nvt 0\nvn nan 0 0\nl 1 2\nf 1/1/1 2/1/1 "
        "3/1/1",
        "v 0.5 2 0\nv 1 2 0\nv 0 3 0\nf 1/ 2/ 3/\n",
        "\nSOLID\r\nFACET NORMAL 0 0 -1\r\nOUTER LOOP\r\nVERTEX .5 2 0\r\nVERTEX 1 2 0\r\n"
        "VERTEX 0 3 0\r\nENDLOOP\r\nENDFACET\r\nEND SOLID",
        "\xef\xbb\xbfply\r\ncomment first\r\nformat ascii 1.0\r\nelement camera 1\r\n"
        "property float x\r\nelement vertex 3\r\nproperty double x\r\nproperty int y\r\n"
        "property float32 z\r\nelement face 1\r\nproperty list uint8 uint vertex_index\r\n"
        "end_header\r\n9\r\n.5 2 0\r\n\r\n 1 2 0\r\n0 3 0\r\n3 0 1 2",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct mesh mesh = imported(files[i]);
        ck_assert_uint_eq(mesh.index_count, 3);
        /* The file's first corner gives flat varyings, so it is last. */
        ck_assert_msg(is_near(corner(&mesh, 0)->position, 1, 2, 0) &&
                          is_near(corner(&mesh, 1)->position, 0, 3, 0) &&
                          is_near(corner(&mesh, 2)->position, 0.5F, 2, 0) &&
                          is_near(corner(&mesh, 0)->normal, 0, 0, 1),
                      "file %zu", i);
        mesh_release(&mesh);
    }
}

#define PLY_HEADER(faces)                                                                          \
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"                \
    "property float z\nelement face " faces                                                        \
    "\nproperty list uchar int vertex_indices\nend_header\n"
#define THREE_POINTS "0 0 0\n1 0 0\n0 1 0\n"
#define GLTF(members) "{\"asset\":{\"version\":\"2.0\"}," members "}"

TEST(a_bad_mesh_is_refused_with_its_cause) {
    static const struct {
        const char *file;
        enum error_code code;
        const char *words;
    } rows[] = {
        {"", ERR_BAD_FILE, "empty"},
        {"model.glb", ERR_BAD_FILE, "not a GLB"},
        {"BLENDER-v300", ERR_BAD_FILE, "a Blender project"},
        {"version https://git-lfs.github.com/spec/v1\n", ERR_BAD_FILE, "Git LFS"},
        {"<?xml version=\"1.0\"?>\n<COLLADA>", ERR_BAD_FILE, "the DAE file"},
        {"v 0 0 0\nv 1 0 0\nl 1 2\n", ERR_NOTHING_TO_DRAW, "no triangles"},
        {"v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", ERR_NOTHING_TO_DRAW, "any area"},
        {"v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n", ERR_BAD_FILE, "NaN"},
        {"v 0 0 0\nv 1 0\nv 0 1 0\nf 1 2 3\n", ERR_BAD_FILE, "line 2"},
        {"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2", ERR_BAD_FILE, "line 5"},
        {"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n", ERR_BAD_FILE, "out of range"},
        {"solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n", ERR_BAD_FILE, "cut off"},
        {"solid\nendsolid\n", ERR_NOTHING_TO_DRAW, "no triangles"},
        {PLY_HEADER("0") THREE_POINTS, ERR_NOTHING_TO_DRAW, "no triangles"},
        {PLY_HEADER("2") THREE_POINTS "3 0 1 2\n", ERR_BAD_FILE, "cut off"},
        {PLY_HEADER("1") THREE_POINTS "4 0 1 2 9\n", ERR_BAD_FILE, "lacks a vertex"},
        {PLY_HEADER("2") THREE_POINTS "3 0 1 2\n0\n", ERR_BAD_FILE, "lacks a vertex"},
        {PLY_HEADER("4000000000"), ERR_LIMIT, "allows 1000"},
        {"{\"asset\":{\"version\":\"1.0\"}}", ERR_BAD_FILE, "glTF 2.0"},
        {"{\"asset\":{\"vers", ERR_BAD_FILE, "cut off"},
        {GLTF("\"scenes\":[{}]"), ERR_NOTHING_TO_DRAW, "no triangles"},
        {GLTF("\"scenes\":[{}],\"nodes\":[{\"children\":[0]}]"), ERR_BAD_FILE, "loop"},
        {GLTF("\"nodes\":[{\"children\":[1,1]},{}]"), ERR_BAD_FILE, "shared"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct mesh mesh;
        struct error err = {0};
        expect_error(merge_file(rows[i].file, &mesh, &err), rows[i].code, rows[i].words);
    }
}
