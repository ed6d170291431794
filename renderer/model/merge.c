#include "renderer/model/merge.h"

#include "renderer/base/memory.h"
#include "renderer/mesh/normals.h"
#include "renderer/mesh/shape.h"
#include "renderer/mesh/tangents.h"
#include "renderer/model/transform.h"

static bool is_merged(const struct posed_surface *posed) {
    return posed->mesh->primitive == PRIMITIVE_TRIANGLES;
}

static bool has_triangles(const struct model_pose *pose) {
    for (int i = 0; i < pose->surface_count; i++)
        if (is_merged(&pose->surfaces[i]))
            return true;
    return false;
}

/* Widens a box, and the square of the greatest distance from `centre`, by every vertex. */
static void measure(const struct model_pose *pose, const double centre[3], double box[2][3],
                    double *farthest) {
    bool takes_all = !has_triangles(pose);
    for (int i = 0; i < pose->surface_count; i++) {
        const struct posed_surface *posed = &pose->surfaces[i];
        for (size_t k = 0; (takes_all || is_merged(posed)) && k < posed->mesh->vertex_count; k++) {
            double point[3], squared = 0;
            transform_point(posed->exact, posed->mesh->vertices[k].position, point);
            for (int axis = 0; axis < 3; axis++) {
                box[0][axis] = LESSER(box[0][axis], point[axis]);
                box[1][axis] = GREATER(box[1][axis], point[axis]);
                squared += (point[axis] - centre[axis]) * (point[axis] - centre[axis]);
            }
            *farthest = GREATER(*farthest, squared);
        }
    }
}

struct fit merge_fit(const struct model_pose *pose) {
    struct fit fit = FIT_NONE;
    double box[2][3] = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    double farthest = 0;
    measure(pose, fit.centre, box, &(double){0});
    for (int axis = 0; axis < 3; axis++)
        fit.centre[axis] = (box[0][axis] + box[1][axis]) / 2;
    measure(pose, fit.centre, box, &farthest);
    fit.radius = sqrt(farthest);
    return isnormal(fit.radius) ? fit : FIT_NONE;
}

static bool allocate(const struct model_pose *pose, struct mesh *merged, struct error *err) {
    size_t vertices = 0, indices = 0;
    for (int i = 0; i < pose->surface_count; i++)
        if (is_merged(&pose->surfaces[i])) {
            vertices += pose->surfaces[i].mesh->vertex_count;
            indices += pose->surfaces[i].mesh->index_count;
        }
    if (indices == 0)
        return fail(err, ERR_NOTHING_TO_DRAW,
                    "the mesh shows no triangles, and points and lines are drawn only in their own "
                    "materials; export a mesh with faces");
    merged->vertices = memory_array(vertices, sizeof *merged->vertices, err);
    merged->indices = memory_array(indices, sizeof *merged->indices, err);
    return merged->vertices && merged->indices;
}

/* A triangle's last corner gives its flat varyings, so a mirror swaps the other two. */
static void add_indices(const struct mesh *mesh, bool mirrors, struct mesh *merged) {
    uint32_t start = (uint32_t)merged->vertex_count, *out = merged->indices + merged->index_count;
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        out[i] = start + mesh->indices[i + mirrors];
        out[i + 1] = start + mesh->indices[i + !mirrors];
        out[i + 2] = start + mesh->indices[i + 2];
    }
    merged->index_count += mesh->index_count;
}

static bool place_vertex(const struct transform *place, struct fit fit, struct vertex *vertex) {
    double point[3];
    transform_point(place, vertex->position, point);
    for (int axis = 0; axis < 3; axis++) {
        double coordinate = (point[axis] - fit.centre[axis]) / fit.radius;
        if (!(fabs(coordinate) <= FLT_MAX))
            return false;
        vertex->position[axis] = (float)coordinate;
    }
    return true;
}

static bool add_surface(const struct posed_surface *posed, bool keeps_normals, struct fit fit,
                        struct mesh *merged, struct error *err) {
    const struct mesh *mesh = posed->mesh;
    struct transform turn = transform_for_normals(posed->exact);
    bool mirrors = transform_mirrors(posed->exact);
    add_indices(mesh, mirrors, merged);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        struct vertex *vertex = &merged->vertices[merged->vertex_count++];
        *vertex = mesh->vertices[i];
        if (!place_vertex(posed->exact, fit, vertex))
            return fail(err, ERR_BAD_FILE,
                        "the mesh has a vertex whose position is NaN or infinite; mend its node's "
                        "transform, its skin or its clip, and export again");
        vec3s normal = transform_direction(&turn, vertex->normal);
        vec3s tangent = transform_direction(posed->exact, vertex->tangent);
        bool is_kept = keeps_normals && !vector_is_zero(normal) && !vector_is_zero(tangent);
        vector_store(vertex->normal, is_kept ? normal : glms_vec3_zero());
        vector_store(vertex->tangent, is_kept ? tangent : glms_vec3_zero());
        vertex->tangent[3] *= !is_kept ? 0.0F : mirrors ? -1.0F : 1.0F;
    }
    return true;
}

static bool merge(const struct model_pose *pose, struct fit fit, struct mesh *merged,
                  struct error *err) {
    bool ok = allocate(pose, merged, err);
    for (int i = 0; ok && i < pose->surface_count; i++) {
        const struct posed_surface *posed = &pose->surfaces[i];
        if (is_merged(posed))
            ok = add_surface(posed, pose->model->surfaces[posed->surface].has_own_normals, fit,
                             merged, err);
    }
    return ok && normals_fill(merged, NORMALS_SMOOTH, NULL, err) &&
           tangents_fill(merged, NULL, err);
}

static bool have_same_triangles(const struct mesh *a, const struct mesh *b) {
    return a->vertex_count == b->vertex_count && a->index_count == b->index_count &&
           memcmp(a->indices, b->indices, a->index_count * sizeof *a->indices) == 0;
}

bool merge_pose(const struct model_pose *pose, struct fit fit, bool z_up, struct mesh *mesh,
                struct error *err) {
    struct mesh merged = {.revision = mesh->revision + 1};
    if (!merge(pose, fit, &merged, err)) {
        mesh_release(&merged);
        return false;
    }
    shape_finish(&merged, z_up && !pose->model->was_z_up);
    if (have_same_triangles(mesh, &merged)) {
        merged.gpu = mesh->gpu;
        mesh->gpu = (struct gpu_copy){0};
    }
    mesh_release(mesh);
    *mesh = merged;
    return true;
}
