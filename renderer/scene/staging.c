#include "renderer/scene/staging.h"

#include <cglm/cglm.h>

void staging_model_matrix(const struct staging *staging, int frame, mat4 model) {
    const struct sequence *sequence = &staging->sequence;
    double u = sequence_u(sequence, frame), degrees[3];
    vec3 scale, radians;
    animated_floats(&staging->model.scale, u, scale);
    animated_at(&staging->model.rotation, u, degrees);
    degrees[1] += 360.0 * sequence_view(sequence, frame) / sequence->views;
    for (int i = 0; i < 3; i++)
        radians[i] = (float)(fmod(degrees[i], 360) * M_PI / 180);
    glm_euler_yxz(radians, model);
    glm_scale(model, scale);
    animated_floats(&staging->model.position, u, model[3]);
}
