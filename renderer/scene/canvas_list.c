#include "renderer/scene/canvas_list.h"

#include <cglm/cglm.h>

/* Beyond any frame, and near enough that a float still tells fractions of a pixel apart. */
static const float FAR = 1 << 16;

struct placement placement_moved(struct placement placement, mat4 transform) {
    vec3 box[2] = {{placement.x, placement.y},
                   {placement.x + placement.width, placement.y + placement.height}};
    glm_aabb_transform(box, transform, box);
    return (struct placement){box[0][0], box[0][1], box[1][0] - box[0][0], box[1][1] - box[0][1]};
}

struct canvas_item canvas_item_defaults(void) {
    return (struct canvas_item){.transform = GLM_MAT4_IDENTITY_INIT,
                                .view = GLM_MAT4_IDENTITY_INIT,
                                .modulate = {1, 1, 1, 1},
                                .region = {0, 0, 1, 1},
                                .clip = {-FAR, -FAR, 2 * FAR, 2 * FAR},
                                .tint = {1, 1, 1, 1},
                                .uv_limits = {-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX}};
}

void canvas_list_release(struct canvas_list *list) {
    buffer_release(&list->item_memory);
}

void canvas_list_clear(struct canvas_list *list) {
    buffer_clear(&list->item_memory);
    list->item_count = 0;
}

bool canvas_list_add(struct canvas_list *list, const struct canvas_item *item, struct error *err) {
    if (!buffer_append(&list->item_memory, item, sizeof *item))
        return fail_memory(err);
    list->items = (void *)list->item_memory.data;
    list->items[list->item_count++].screen = list->next_screen;
    list->next_screen = SCREEN_KEPT;
    return true;
}
