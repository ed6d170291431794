#include "renderer/scene/stillness.h"

static bool slot_is_still(const struct slot *slot) {
    return !slot->elements && !texture_plays(slot->texture);
}

static bool material_is_still(const struct material *material) {
    bool is_still = true;
    for (; material; material = material->next_pass) {
        is_still &= !material->state.reads_time;
        for (int i = 0; i < material->program->uniform_count; i++)
            is_still &= material->values[i].key_count == 1;
        for (int i = 0; i < material->program->sampler_count; i++)
            is_still &= slot_is_still(&material->slots[i]);
    }
    return is_still;
}

static bool viewport_is_still(const struct viewport *viewport) {
    const struct world *world = &viewport->world;
    const struct canvas_list *canvas = &viewport->canvas;
    bool is_still = !texture_plays(viewport->backdrop) && !texture_plays(canvas->screen_only) &&
                    material_is_still(world->environment.sky.material);
    for (size_t i = 0; is_still && i < world->item_count; i++)
        is_still =
            slot_is_still(&world->items[i].main) && material_is_still(world->items[i].material);
    for (size_t i = 0; is_still && i < canvas->item_count; i++)
        is_still =
            slot_is_still(&canvas->items[i].main) && material_is_still(canvas->items[i].material);
    return is_still;
}

bool stillness_of_scene(const struct scene *scene) {
    const struct staging *staging = &scene->staging;
    const struct animated *values[] = {
        &staging->modulate,        &staging->model.position,  &staging->model.rotation,
        &staging->model.scale,     &staging->camera.position, &staging->camera.target,
        &staging->camera.fov,      &staging->camera.size,     &staging->camera.orbit,
        &staging->light.direction, &staging->light.color,     &staging->light.energy,
        &staging->light.ambient};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (values[i]->key_count > 1)
            return false;
    return staging->sequence.views == 1 && !scene->subject->is_animated &&
           viewport_is_still(&scene->viewport);
}
