#include "renderer/scene/canvas_list.h"

#include <cglm/cglm.h>

void canvas_list_release(struct canvas_list *list) {
    buffer_release(&list->item_memory);
}

void canvas_list_clear(struct canvas_list *list) {
    buffer_clear(&list->item_memory);
    list->item_count = 0;
}

struct canvas_item *canvas_list_add(struct canvas_list *list, struct mesh *mesh,
                                    struct material *material, struct error *err) {
    struct canvas_item item = {GLM_MAT4_IDENTITY_INIT, {1, 1, 1, 1}, mesh, material};
    if (!buffer_append(&list->item_memory, &item, sizeof item)) {
        (void)fail_memory(err);
        return NULL;
    }
    list->items = (void *)list->item_memory.data;
    return &list->items[list->item_count++];
}
