#include "renderer/scene/world.h"

#include <cglm/cglm.h>

void world_init(struct world *world) {
    *world = (struct world){.camera = camera_defaults(), .environment = environment_defaults()};
}

void world_release(struct world *world) {
    buffer_release(&world->item_memory);
    buffer_release(&world->light_memory);
}

void world_clear(struct world *world) {
    buffer_clear(&world->item_memory);
    buffer_clear(&world->light_memory);
    world->item_count = world->light_count = 0;
}

struct world_item *world_add_item(struct world *world, struct mesh *mesh, struct material *material,
                                  mat4 transform, struct error *err) {
    struct world_item item = {.mesh = mesh,
                              .material = material,
                              .instance = (int)world->item_count,
                              .casting = CASTS_ON,
                              .layers = 1,
                              .modulate = {1, 1, 1, 1}};
    glm_mat4_copy(transform, item.transform);
    if (!buffer_append(&world->item_memory, &item, sizeof item)) {
        (void)fail_memory(err);
        return NULL;
    }
    world->items = (void *)world->item_memory.data;
    return &world->items[world->item_count++];
}

bool world_add_light(struct world *world, const struct light *light, struct error *err) {
    if (!buffer_append(&world->light_memory, light, sizeof *light))
        return fail_memory(err);
    world->lights = (void *)world->light_memory.data;
    world->light_count++;
    return true;
}

void world_fade_lights(struct world *world) {
    for (size_t i = 0; i < world->light_count; i++) {
        struct light *lamp = &world->lights[i];
        if (lamp->fade.length == 0)
            continue;
        vec3 seen;
        glm_mat4_mulv3(world->camera.view, lamp->transform[3], 1, seen);
        float away = glm_vec3_norm(seen), length = lamp->fade.length;
        float light = 1 - glm_smoothstep(0, length, away - lamp->fade.begin);
        lamp->energy *= light;
        lamp->layers = light > 0 ? lamp->layers : 0;
        lamp->shadow.opacity *= 1 - glm_smoothstep(0, length, away - lamp->fade.shadow_begin);
    }
}
