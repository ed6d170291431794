#include "renderer/scene/canvas_framing.h"

#include "renderer/scene/bounds.h"

#include <cglm/cglm.h>

enum { MOST_FRAMES = 96 };

static void add_to_box(struct canvas_item *item, vec3 box[2]) {
    struct placement clip = item->clip;
    mat4 to_pixels;
    glm_mat4_mul(item->view, item->transform, to_pixels);
    for (size_t i = 0; i < item->mesh->vertex_count; i++) {
        vec3 point;
        glm_mat4_mulv3(to_pixels, item->mesh->vertices[i].position, 1, point);
        point[0] = CLAMPED(point[0], clip.x, clip.x + clip.width);
        point[1] = CLAMPED(point[1], clip.y, clip.y + clip.height);
        bounds_grow(box, point);
    }
}

bool canvas_framing_find(struct scene *scene, struct error *err) {
    const struct viewport *viewport = &scene->viewport;
    int length = scene->subject->is_animated ? sequence_length(&scene->staging.sequence) : 1;
    vec3 box[2], center;
    glm_aabb_invalidate(box);
    for (int frame = 0; frame < length; frame += 1 + length / MOST_FRAMES) {
        if (!scene_update_subject(scene, frame, err))
            return false;
        for (size_t i = 0; i < viewport->canvas.item_count; i++)
            add_to_box(&viewport->canvas.items[i], box);
    }
    glm_mat4_identity(scene->canvas_framing);
    if (!(box[1][0] > box[0][0] && box[1][1] > box[0][1]))
        return true;
    float width = (float)viewport->width, height = (float)viewport->height;
    float scale = (float)scene->staging.camera.fill *
                  fminf(width / (box[1][0] - box[0][0]), height / (box[1][1] - box[0][1]));
    glm_aabb_center(box, center);
    glm_translate(scene->canvas_framing,
                  (vec3){width / 2 - center[0] * scale, height / 2 - center[1] * scale, 0});
    glm_scale(scene->canvas_framing, (vec3){scale, scale, 1});
    return true;
}

void canvas_framing_apply(struct scene *scene) {
    const struct canvas_list *canvas = &scene->viewport.canvas;
    for (size_t i = 0; i < canvas->item_count; i++) {
        struct canvas_item *item = &canvas->items[i];
        glm_mat4_mul(scene->canvas_framing, item->view, item->view);
        item->clip = placement_moved(item->clip, scene->canvas_framing);
    }
}
