#include "renderer/godot/scene/canvas_order.h"

#include "renderer/godot/scene/instance_uniforms.h"

#include <cglm/struct.h>

enum { MOST_Z = 4096 };

/* Godot draws nothing of a node that is fainter than this, or of those below it. */
static const float FAINTEST = 0.007F;

/* A node, with what it hands down to its children. */
struct entry {
    struct canvas_node *self;
    float modulate[4];
    struct placement clip;
    int z;
    /* Entries are sorted by this, and else stay as they are. */
    float key;
    size_t index;
};

static size_t count_of(const struct canvas_order *order) {
    return order->entries->size / sizeof(struct entry);
}

static struct entry *entries_of(const struct canvas_order *order) {
    return (void *)order->entries->data;
}

static int compare(const void *one, const void *other) {
    const struct entry *a = one, *b = other;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void sort_from(struct canvas_order *order, size_t first) {
    for (size_t i = first; i < count_of(order); i++)
        entries_of(order)[i].index = i;
    if (first < count_of(order))
        qsort(entries_of(order) + first, count_of(order) - first, sizeof(struct entry), compare);
}

static void clip_to_own(const struct canvas_order *order, struct entry *entry) {
    struct placement own = {0, 0, entry->self->rect.z, entry->self->rect.w}, outer = entry->clip;
    own = placement_moved(own, glms_mat4_mul(order->view, entry->self->transform).raw);
    float x = fmaxf(own.x, outer.x), y = fmaxf(own.y, outer.y);
    entry->clip = (struct placement){x, y, fminf(own.x + own.width, outer.x + outer.width) - x,
                                     fminf(own.y + own.height, outer.y + outer.height) - y};
}

/* False if neither the node nor any below it shows. */
static bool inherit(const struct canvas_order *order, struct canvas_node *self,
                    const struct entry *parent, struct entry *entry) {
    *entry = *parent;
    entry->self = self;
    vec4s modulate = canvas_vec4(self, "modulate", glms_vec4_one());
    for (int i = 0; i < 4; i++)
        entry->modulate[i] *= modulate.raw[i];
    int z = canvas_int(self, "z_index", 0);
    z = CLAMPED(z, -MOST_Z, MOST_Z) + (canvas_bool(self, "z_as_relative", true) ? parent->z : 0);
    entry->z = CLAMPED(z, -MOST_Z, MOST_Z);
    if (self->is_control && canvas_bool(self, "clip_contents", false))
        clip_to_own(order, entry);
    return self->is_visible && entry->modulate[3] >= FAINTEST && entry->clip.width > 0 &&
           entry->clip.height > 0 &&
           (canvas_mask(self->node, "visibility_layer", 1) & order->layers);
}

static void visit(struct canvas_order *order, const struct entry *entry);

static void visit_children(struct canvas_order *order, const struct entry *parent, bool behind) {
    struct entry entry;
    for (struct canvas_node *child = parent->self->first_child; child; child = child->next_sibling)
        if (canvas_bool(child, "show_behind_parent", false) == behind &&
            inherit(order, child, parent, &entry))
            visit(order, &entry);
}

/* Nodes that sort by y, and lie one below another, sort all their children together. Any other
 * child keeps those below it beside itself. */
static void visit_by_y(struct canvas_order *order, const struct entry *entry, mat4s to_top) {
    bool sorts = canvas_bool(entry->self, "y_sort_enabled", false);
    size_t first = count_of(order);
    if (sorts)
        buffer_append(order->entries, entry, sizeof *entry);
    else
        visit(order, entry);
    /* Rounded, so that nodes on one line stay in their order. */
    float y = roundf(glms_mat4_mulv(to_top, entry->self->transform.col[3]).y * 256);
    for (size_t i = first; i < count_of(order); i++)
        entries_of(order)[i].key = isnan(y) ? 0 : y;
    struct entry below;
    for (struct canvas_node *child = entry->self->first_child; sorts && child;
         child = child->next_sibling)
        if (inherit(order, child, entry, &below))
            visit_by_y(order, &below, to_top);
}

static void visit(struct canvas_order *order, const struct entry *entry) {
    if (canvas_bool(entry->self, "y_sort_enabled", false)) {
        size_t first = count_of(order);
        visit_by_y(order, entry, glms_mat4_inv(entry->self->transform));
        sort_from(order, first);
        return;
    }
    visit_children(order, entry, true);
    buffer_append(order->entries, entry, sizeof *entry);
    visit_children(order, entry, false);
}

void canvas_order_visit(struct canvas_order *order, struct canvas_node *root) {
    struct entry outside = {NULL, {1, 1, 1, 1}, canvas_item_defaults().clip}, entry;
    if (inherit(order, root, &outside, &entry))
        visit(order, &entry);
}

static bool add_entry(const struct canvas_order *order, struct entry *entry, double time,
                      struct canvas_list *list, struct error *err) {
    struct canvas_node *self = entry->self;
    struct canvas_item item = canvas_item_defaults();
    vec4s own = canvas_vec4(self, "self_modulate", glms_vec4_one());
    for (int i = 0; i < 4; i++)
        item.modulate[i] = entry->modulate[i] * own.raw[i];
    glm_mat4_copy(self->transform.raw, item.transform);
    glm_mat4_copy((vec4 *)order->view.raw, item.view);
    glm_vec4_copy((float *)order->tint.raw, item.tint);
    item.material = self->material;
    item.main = (struct slot){.filter = self->filter, .repeat = self->repeat};
    item.clip = entry->clip;
    item.is_of_node = true;
    instance_uniforms_set(self->material, self->node, self->parameters);
    return self->class->add(self, item, time, list, err);
}

bool canvas_order_add(struct canvas_order *order, double time, struct canvas_list *list,
                      struct error *err) {
    if (order->entries->failed)
        return fail_memory(err);
    for (size_t i = 0; i < count_of(order); i++)
        entries_of(order)[i].key = (float)entries_of(order)[i].z;
    sort_from(order, 0);
    list->next_screen = SCREEN_STALE;
    for (size_t i = 0; i < count_of(order); i++) {
        struct entry *entry = &entries_of(order)[i];
        if (node_is(entry->self->node, "BackBufferCopy") && canvas_int(entry->self, "copy_mode", 1))
            list->next_screen = SCREEN_COPIED;
        if (entry->self->class->add && !add_entry(order, entry, time, list, err))
            return false;
    }
    return true;
}
