#include "renderer/draw/plan.h"

#include "renderer/output/frame.h"

#include <cglm/cglm.h>

/* It still casts the shadow that its own material would. */
static bool fade(struct draw_state *state, struct draw_item *item) {
    if (item->source->transparency <= 0 || !draw_item_is_opaque(item))
        return true;
    struct material *faded = arena_copy(&state->arena, item->material, sizeof *faded);
    if (!faded)
        return fail_memory(state->err);
    faded->state.blend = BLEND_MIX;
    faded->state.depth_write = false;
    item->material = faded;
    return true;
}

static bool list_items(struct draw_state *state, struct plan *plan) {
    const struct world *world = &state->viewport->world;
    size_t count = 0;
    for (size_t i = 0; i < world->item_count; i++)
        for (const struct material *pass = world->items[i].material; pass; pass = pass->next_pass)
            count++;
    plan->items = arena_alloc(&state->arena, count, sizeof *plan->items);
    if (!plan->items)
        return fail_memory(state->err);
    for (size_t i = 0; i < world->item_count; i++) {
        struct world_item *source = &world->items[i];
        if (!source->mesh->index_count)
            continue;
        struct draw_item item = {source, .geometry = geometry_of(source->mesh, state->err)};
        if (!item.geometry)
            return false;
        glm_aabb_transform(item.geometry->bounds.box, source->transform, item.box);
        for (const struct material *pass = source->material; pass; pass = pass->next_pass) {
            item.material = pass;
            item.order = plan->count;
            item.casts = draw_item_is_solid(&item) && source->casting != CASTS_NONE;
            if (!fade(state, &item))
                return false;
            plan->items[plan->count++] = item;
        }
    }
    return true;
}

static float depth_of(struct draw_state *state, struct world_item *source, vec3 box[2]) {
    vec3 point;
    glm_aabb_center(box, point);
    glm_mat4_mulv3(state->builtins.view, source->sorts_by_origin ? source->transform[3] : point, 1,
                   point);
    bool is_orthogonal = state->viewport->world.camera.projection == PROJECTION_ORTHOGONAL;
    return (is_orthogonal ? -point[2] : glm_vec3_norm(point)) - source->sorting_offset;
}

static bool is_in_range(struct draw_state *state, const struct world_item *source, vec3 box[2]) {
    vec3 centre;
    glm_aabb_center(box, centre);
    float distance = glm_vec3_distance(centre, state->builtins.inverse_view[3]);
    return !(distance < source->range_begin ||
             (source->range_end > 0 && distance > source->range_end));
}

static void find_depths(struct draw_state *state, struct plan *plan) {
    struct draw_item *end = plan->items + plan->count;
    for (struct draw_item *first = plan->items, *next; first < end; first = next) {
        vec3 box[2];
        glm_aabb_invalidate(box);
        for (next = first; next < end && next->source->instance == first->source->instance; next++)
            glm_aabb_merge(box, next->box, box);
        float depth = depth_of(state, first->source, box);
        for (struct draw_item *item = first; item < next; item++) {
            item->depth = isnan(depth) ? 0 : depth;
            item->is_seen = is_in_range(state, item->source, box);
            item->casts &= item->is_seen;
        }
    }
}

#define COMPARED(a, b) (((a) > (b)) - ((a) < (b)))

/* Blended items go from far to near. Of one node's, Godot draws the last first. */
static int compare_items(const void *one, const void *other) {
    const struct draw_item *a = one, *b = other;
    if (draw_item_is_opaque(a) != draw_item_is_opaque(b))
        return draw_item_is_opaque(a) ? -1 : 1;
    if (a->material->priority != b->material->priority)
        return COMPARED(a->material->priority, b->material->priority);
    if (draw_item_is_opaque(a))
        return COMPARED(a->order, b->order);
    if (a->depth != b->depth)
        return COMPARED(b->depth, a->depth);
    return a->source->instance == b->source->instance ? COMPARED(b->order, a->order)
                                                      : COMPARED(a->order, b->order);
}

static struct rect box_on_screen(struct draw_state *state, struct draw_item *item) {
    const struct viewport *viewport = state->viewport;
    struct world_item *source = item->source;
    if (source->casting == CASTS_ONLY || !(source->layers & viewport->world.camera.layers))
        return (struct rect){0};
    if (item->material->state.moves_vertices)
        return draw_whole(state);
    mat4 to_clip;
    glm_mat4_mul(state->builtins.view, source->transform, to_clip);
    glm_mat4_mul(state->builtins.projection, to_clip, to_clip);
    return bounds_on_screen(&item->geometry->bounds, to_clip, viewport->width, viewport->height);
}

static void add_needs(struct plan *plan, const struct render_state *state) {
    plan->blends |= state->blend != BLEND_DISABLED;
    plan->adds_light |= state->blend == BLEND_ADD || state->blend == BLEND_PREMULTIPLIED;
    plan->smooths_in_light |= !state->smooths_in_srgb;
    plan->keeps_srgb |= state->smooths_in_srgb;
    plan->has_stencil |= stencil_is_used(&state->stencil);
    plan->is_lit |= state->is_lit;
    plan->reads_screen |= state->reads_screen;
    plan->reads_screen_mipmaps |= state->reads_screen_mipmaps;
    plan->reads_depth |= state->reads_depth;
    plan->reads_normals |= state->reads_normals;
}

bool plan_frame(struct draw_state *state, struct plan *plan) {
    *plan = (struct plan){.areas = &plan->box, .area_count = 1};
    if (!list_items(state, plan))
        return false;
    find_depths(state, plan);
    qsort(plan->items, plan->count, sizeof *plan->items, compare_items);
    for (struct draw_item *item = plan->items; item < plan->items + plan->count; item++) {
        struct rect box = item->on_screen = box_on_screen(state, item);
        plan->opaque_count += draw_item_is_opaque(item);
        item->is_seen &= box.width > 0;
        if (item->is_seen) {
            plan->box = rect_around(plan->box, box);
            add_needs(plan, &item->material->state);
        }
    }
    return true;
}
