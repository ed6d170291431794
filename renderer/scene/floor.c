#include "renderer/scene/floor.h"

#include "renderer/mesh/shape.h"

#include <cglm/cglm.h>

/* Past Godot's twenty layers, so nothing else is on it. */
static const uint32_t FLOOR_LAYER = 1U << 31;

/* Few texels make a soft shadow: the sun's, and the shade close under things. */
enum { SHADOW_SIDE = 288, SHADE_SIDE = 96 };

const char floor_shader[] =
    "shader_type spatial;\n"
    "render_mode ambient_light_disabled, specular_disabled, fog_disabled, depth_draw_never;\n"
    "void fragment() { ALBEDO = vec3(0.0); ALPHA = 0.0; }\n"
    "void light() { ALPHA += (1.0 - ALPHA) * (1.0 - ATTENUATION); }\n";

bool floor_create(struct mesh *floor, struct error *err) {
    struct shape shape = {0};
    uint32_t corners[4];
    for (int i = 0; i < 4; i++) {
        struct vertex corner = {{i & 1 ? 1 : -1, 0, i & 2 ? 1 : -1}, {0, 1, 0}, {1, 0, 0, 1}};
        corners[i] = shape_add_vertex(&shape, &corner);
    }
    shape_add_triangle(&shape, corners[0], corners[2], corners[1]);
    shape_add_triangle(&shape, corners[1], corners[2], corners[3]);
    return shape_to_mesh(&shape, floor, err);
}

static bool add_light(struct world *world, struct light light, int side, float darkness,
                      struct error *err) {
    light.layers = FLOOR_LAYER;
    light.shows_in_sky = false;
    light.shadow.is_on = true;
    light.shadow.resolution = side;
    light.shadow.opacity = darkness;
    light.shadow.normal_bias = light.shadow.bias = 0;
    return world_add_light(world, &light, err);
}

bool floor_add(struct scene *scene, const struct light *sun, struct error *err) {
    struct world *world = &scene->viewport.world;
    vec3 *ground = scene->shot.ground, centre, size;
    mat4 transform;
    glm_aabb_center(ground, centre);
    glm_vec3_sub(ground[1], ground[0], size);
    float spare = 0.2F * glm_vec3_max(size);
    glm_translate_make(transform, centre);
    glm_scale(transform, (vec3){size[0] / 2 + spare, 1, size[2] / 2 + spare});
    struct world_item *item =
        world_add_item(world, &scene->floor, scene->floor_material, transform, err);
    if (!item)
        return false;
    item->layers = FLOOR_LAYER;
    item->sorting_offset = -INFINITY;
    world->camera.layers |= FLOOR_LAYER;

    for (size_t i = 0; i < world->light_count; i++)
        world->lights[i].layers &= ~FLOOR_LAYER;
    struct light above = *sun;
    light_aim(&above, (vec3){0, -1, 0});
    return add_light(world, *sun, SHADOW_SIDE, 0.24F, err) &&
           add_light(world, above, SHADE_SIDE, 0.34F, err);
}
