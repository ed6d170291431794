/* gltf_read_fixture(): a node's camera, or its light of KHR_lights_punctual. */
#include "renderer/model/gltf/gltf.h"

#include <math.h>

static const cJSON *item_at(const cJSON *array, const cJSON *number) {
    return cJSON_IsNumber(number) ? cJSON_GetArrayItem(array, number->valueint) : NULL;
}

static struct fixture read_camera(const cJSON *camera) {
    bool is_flat = gltf_text_starts(gltf_member(camera, "type"), "orthographic");
    const cJSON *lens = gltf_member(camera, is_flat ? "orthographic" : "perspective");
    return (struct fixture){is_flat ? FIXTURE_ORTHOGONAL_CAMERA : FIXTURE_CAMERA,
                            .angle = gltf_number(lens, "yfov", 75 * M_PI / 180),
                            .height = 2 * gltf_number(lens, "ymag", 0.5),
                            .near = gltf_number(lens, "znear", 0.05),
                            .far = gltf_number(lens, "zfar", INFINITY)};
}

static struct fixture read_light(const cJSON *light) {
    const cJSON *type = gltf_member(light, "type"), *spot = gltf_member(light, "spot");
    struct fixture fixture = {gltf_text_starts(type, "spot")    ? FIXTURE_SPOT_LIGHT
                              : gltf_text_starts(type, "point") ? FIXTURE_OMNI_LIGHT
                                                                : FIXTURE_SUN,
                              .color = {1, 1, 1},
                              .intensity = gltf_number(light, "intensity", 1),
                              .angle = gltf_number(spot, "outerConeAngle", M_PI / 4),
                              .inner_angle = gltf_number(spot, "innerConeAngle", 0),
                              .far = gltf_number(light, "range", INFINITY)};
    gltf_numbers(light, "color", 3, fixture.color);
    return fixture;
}

bool gltf_read_fixture(const struct gltf *gltf, const cJSON *json, struct node *node) {
    static const char punctual[] = "KHR_lights_punctual";
    const cJSON *camera = item_at(gltf_member(gltf->root, "cameras"), gltf_member(json, "camera"));
    const cJSON *light = item_at(gltf_member(gltf_extension(gltf->root, punctual), "lights"),
                                 gltf_member(gltf_extension(json, punctual), "light"));
    if (!camera && !light)
        return true;
    node->fixture = reader_alloc(gltf->reader, 1, sizeof *node->fixture);
    if (node->fixture)
        *node->fixture = camera ? read_camera(camera) : read_light(light);
    return node->fixture;
}
