#include "renderer/scene/floor.h"

#include "renderer/mesh/shape.h"

#include <cglm/cglm.h>

/* Past Godot's twenty layers, so nothing else is on it. */
static const uint32_t FLOOR_LAYER = 1U << 31;

/* So few texels blur the shade over a fair part of the subject. */
enum { SHADE_SIDE = 96 };

const char floor_shader[] =
    "shader_type spatial;\n"
    "render_mode ambient_light_disabled, specular_disabled, fog_disabled, depth_draw_never;\n"
    "void fragment() { ALBEDO = vec3(0.0); ALPHA = 0.0; }\n"
    "void light() { ALPHA += (1.0 - ALPHA) * (LIGHT_IS_DIRECTIONAL ? 0.36 - 0.36 * ATTENUATION : "
    "0.0); }\n";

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

    struct light shade = *sun;
    light_aim(&shade, (vec3){0, -1, 0});
    shade.layers = FLOOR_LAYER;
    shade.shows_in_sky = false;
    shade.shadow.is_on = true;
    shade.shadow.resolution = SHADE_SIDE;
    shade.shadow.normal_bias = shade.shadow.bias = 0;
    return world_add_light(world, &shade, err);
}
