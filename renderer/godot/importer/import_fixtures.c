/* import_draft_fixture(): a model's lights and cameras as Godot's. */
#include "renderer/godot/importer/import.h"

#include <math.h>

/* Where the file sets no end to a light's reach or a camera's. */
enum { FARTHEST_LIGHT = 4096, FARTHEST_VIEW = 4000 };

static const char *draft_camera(struct draft *draft, const struct fixture *camera) {
    draft_set(draft, "projection", draft_number(camera->kind == FIXTURE_ORTHOGONAL_CAMERA));
    draft_set(draft, "fov", draft_number(camera->angle * 180 / M_PI));
    draft_set(draft, "size", draft_number(camera->height));
    draft_set(draft, "near", draft_number(camera->near));
    draft_set(draft, "far", draft_number(isinf(camera->far) ? FARTHEST_VIEW : camera->far));
    return "Camera3D";
}

static const char *draft_light(struct draft *draft, const struct fixture *light) {
    double color[4] = {[3] = 1};
    for (int i = 0; i < 3; i++)
        color[i] = color_to_srgb((float)light->color[i]);
    draft_set(draft, "light_color", draft_numbers(draft, "Color", COUNT_OF(color), color));
    draft_set(draft, "light_energy", draft_number(light->intensity));
    if (light->kind == FIXTURE_SUN)
        return "DirectionalLight3D";
    bool is_spot = light->kind == FIXTURE_SPOT_LIGHT;
    draft_set(draft, is_spot ? "spot_range" : "omni_range",
              draft_number(CLAMPED(light->far, 0, FARTHEST_LIGHT)));
    draft_set(draft, is_spot ? "spot_attenuation" : "omni_attenuation", draft_number(2));
    if (!is_spot)
        return "OmniLight3D";
    double soft_share = fmax(1 - light->inner_angle / light->angle, 1e-4);
    draft_set(draft, "spot_angle", draft_number(light->angle * 180 / M_PI));
    draft_set(draft, "spot_angle_attenuation", draft_number(0.2 / soft_share - 0.1));
    return "SpotLight3D";
}

const char *import_draft_fixture(struct draft *draft, const struct fixture *fixture) {
    return fixture_is_camera(fixture) ? draft_camera(draft, fixture) : draft_light(draft, fixture);
}
