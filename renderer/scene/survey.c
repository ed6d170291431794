#include "renderer/scene/survey.h"

#include <cglm/cglm.h>

/* Between sampled frames and skipped vertices, little can hide that the frame's margin lacks room
 * for. */
enum { MOST_FRAMES = 96, MOST_POINTS = 6000000, BATCH = 256 };

struct survey {
    survey_visitor *visit;
    void *context;
    double u;
    size_t first, stride;
};

static void visit_mesh(const struct survey *survey, const struct mesh *mesh, mat4 transform) {
    bool is_dense = mesh->vertex_count > BATCH;
    vec3 points[BATCH];
    size_t count = 0, stride = is_dense ? survey->stride : 1;
    for (size_t i = survey->first % stride; i < mesh->vertex_count; i += stride) {
        glm_mat4_mulv3(transform, mesh->vertices[i].position, 1, points[count++]);
        if (count == BATCH || i + stride >= mesh->vertex_count) {
            survey->visit(survey->context, survey->u, points, count);
            count = 0;
        }
    }
}

static bool moves(const struct scene *scene, bool placed) {
    const struct staging *staging = &scene->staging;
    bool is_carried = staging->sequence.views > 1 || staging->model.position.key_count > 1 ||
                      staging->model.rotation.key_count > 1 || staging->model.scale.key_count > 1 ||
                      staging->camera.orbit.key_count > 1 || staging->light.direction.key_count > 1;
    return scene->subject->is_animated || (placed && is_carried);
}

bool survey_points(struct scene *scene, bool placed, survey_visitor *visit, void *context,
                   struct error *err) {
    const struct world *world = &scene->viewport.world;
    int length = sequence_length(&scene->staging.sequence);
    int samples = moves(scene, placed) ? LESSER(length, MOST_FRAMES) : 1;
    for (int sample = 0; sample < samples; sample++) {
        int frame = (int)((int64_t)sample * (length - 1) / GREATER(samples - 1, 1));
        if (!scene_update_subject(scene, frame, err))
            return false;
        size_t total = 0;
        for (size_t i = 0; i < world->item_count; i++)
            total += world->items[i].mesh->vertex_count;
        struct survey survey = {visit, context, scene_moment(scene, frame).u, (size_t)sample,
                                1 + total * (size_t)(samples - 1) / MOST_POINTS};
        mat4 model = GLM_MAT4_IDENTITY_INIT, transform;
        if (placed)
            staging_model_matrix(&scene->staging, frame, model);
        for (size_t i = 0; i < world->item_count; i++) {
            glm_mat4_mul(model, world->items[i].transform, transform);
            if (world->items[i].casting != CASTS_ONLY)
                visit_mesh(&survey, world->items[i].mesh, transform);
        }
    }
    return true;
}
