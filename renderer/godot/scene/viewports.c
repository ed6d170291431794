#include "renderer/godot/scene/viewports.h"

#include "renderer/godot/scene/left_out.h"
#include "renderer/godot/scene/world_nodes.h"

#include <cglm/struct.h>

enum { MOST_SUB_VIEWPORTS = 256, UPDATE_ONCE = 1 };

static const struct color CLEAR_COLOR = {0.3F, 0.3F, 0.3F, 1};

bool viewports_know(const struct scene_node *node) {
    return node_is(node, "SubViewport") || canvas_nodes_know(node) || world_nodes_know(node);
}

/* The path starts at the root of the scene that holds the texture. */
static bool find_texture(void *context, const struct resource *resource, struct texture **out,
                         struct error *err) {
    (void)err;
    const char *path = resource_string(resource, "viewport_path", "");
    struct scene_node *from = ((struct viewports *)context)->loading;
    for (; from && *path && !*out; from = from->owner) {
        struct scene_node *found = node_find(from, path);
        if (found && node_is(found, "SubViewport"))
            *out = &((struct sub_viewport *)found->loaded)->texture;
    }
    return true;
}

/* All come first, as a texture may name one that lies later in the tree. */
static bool create_all(struct viewports *viewports, struct scene_node *root, struct error *err) {
    struct sub_viewport **link = &viewports->first;
    int count = 0;
    for (struct scene_node *node = root; node; node = node_next(node, root)) {
        if (!node_is(node, "SubViewport"))
            continue;
        if (++count > MOST_SUB_VIEWPORTS)
            return resource_fail(node->resource, err, ERR_LIMIT, "is past the most, which is %d",
                                 MOST_SUB_VIEWPORTS);
        *link = sub_viewport_create(node, &viewports->assets->arena);
        if (!*link)
            return fail_memory(err);
        link = &(*link)->next;
    }
    return true;
}

/* `nodes` is NULL within a Window, which is left out. */
static bool load_below(struct viewports *viewports, struct scene_node *node,
                       struct canvas_nodes *nodes, struct canvas_position position,
                       struct error *err) {
    struct assets *assets = viewports->assets;
    viewports->loading = node;
    if (!world_nodes_load(assets, node, err) ||
        (nodes && !canvas_nodes_load(nodes, assets, node, &position, err)))
        return false;
    if (node_is(node, "SubViewport")) {
        struct sub_viewport *sub = node->loaded;
        sub->outer_nodes = nodes ? nodes : &viewports->nodes;
        nodes = &sub->nodes;
        position = (struct canvas_position){0};
    } else if (node->parent && left_out_is_window(node)) {
        nodes = NULL;
    }
    for (struct scene_node *child = node->first_child; child; child = child->next_sibling)
        if (!load_below(viewports, child, nodes, position, err))
            return false;
    return true;
}

static bool read_project(struct viewports *viewports, struct error *err) {
    const struct resource *project = NULL;
    if (!resource_project_settings(viewports->assets, &project, err))
        return false;
    if (resource_bool(project, "rendering/2d/snap/snap_2d_transforms_to_pixel", false) ||
        resource_bool(project, "rendering/2d/snap/snap_2d_vertices_to_pixel", false))
        warnings_add(viewports->assets->warnings,
                     "the project's snapping of 2D nodes to pixels is not applied");
    viewports->clear_color =
        resource_color(project, "rendering/environment/defaults/default_clear_color", CLEAR_COLOR);
    viewports->nodes = (struct canvas_nodes){.filter = FILTER_LINEAR,
                                             .repeat = REPEAT_DISABLED,
                                             .snaps_controls = true,
                                             .visibility_layers = UINT32_MAX};
    canvas_nodes_set_sampling(
        &viewports->nodes, &viewports->nodes,
        resource_value(project, "rendering/textures/canvas_textures/default_texture_filter"),
        resource_value(project, "rendering/textures/canvas_textures/default_texture_repeat"));
    return true;
}

bool viewports_load(struct viewports *viewports, struct assets *assets, struct scene_node *root,
                    vec2s window, struct error *err) {
    viewports->assets = assets;
    viewports->window = window;
    assets->viewport_texture = find_texture;
    assets->viewport_context = viewports;
    bool ok = read_project(viewports, err) && create_all(viewports, root, err) &&
              load_below(viewports, root, &viewports->nodes, (struct canvas_position){0}, err);
    viewports->loading = root;
    return ok;
}

void viewports_release(struct viewports *viewports) {
    canvas_nodes_release(&viewports->nodes);
    for (struct sub_viewport *sub = viewports->first; sub; sub = sub->next)
        sub_viewport_release(sub);
}

/* The search, in one frame, for the SubViewports that are shown. */
struct search {
    struct viewports *viewports;
    double time;
    struct viewport **end; /* of the list of inputs */
    double pixels;
    struct error *err;
};

static bool find_inputs(struct search *search, const struct viewport *viewport);

static bool check_size(struct search *search, const struct sub_viewport *sub) {
    const struct limits *limits = search->viewports->assets->limits;
    int width = sub->viewport.width, height = sub->viewport.height;
    search->pixels += (double)width * height;
    if (GREATER(width, height) > limits->frame_side ||
        search->pixels > (double)limits->frame_pixels)
        return resource_fail(sub->node->resource, search->err, ERR_LIMIT,
                             "is %d by %d pixels; this server allows %lld on a side, and %lld for "
                             "all that a scene shows together",
                             width, height, (long long)limits->frame_side,
                             (long long)limits->frame_pixels);
    return true;
}

/* A ring is no fault in 3D, where a camera often sees the screen that shows its picture, nor where
 * the viewport is drawn just once. */
static bool follow(struct search *search, const struct texture *texture, bool is_3d) {
    struct sub_viewport *sub = texture ? search->viewports->first : NULL;
    while (sub && texture != &sub->texture)
        sub = sub->next;
    if (!sub || sub->progress == SUB_VIEWPORT_FILLED)
        return true;
    if (sub->progress == SUB_VIEWPORT_FILLING && !is_3d &&
        canvas_int(sub, "render_target_update_mode", 0) != UPDATE_ONCE)
        return resource_fail(sub->node->resource, search->err, ERR_BAD_FILE,
                             "shows its own picture, which needs the frames before this one");
    if (sub->progress == SUB_VIEWPORT_FILLING) {
        resource_warn(sub->node->resource, search->viewports->assets->warnings,
                      "may show its own picture, which is blank there");
        return true;
    }
    sub->progress = SUB_VIEWPORT_FILLING;
    if (!check_size(search, sub) ||
        !sub_viewport_fill(sub, search->viewports->clear_color, search->time, search->err) ||
        !find_inputs(search, &sub->viewport))
        return false;
    sub->progress = SUB_VIEWPORT_FILLED;
    *search->end = &sub->viewport;
    search->end = &sub->viewport.next_input;
    return true;
}

static bool follow_material(struct search *search, const struct material *material) {
    for (; material; material = material->next_pass) {
        const struct program *program = material->program;
        for (int i = 0; i < program->sampler_count; i++) {
            const struct slot *slot = &material->slots[i];
            int count = slot->elements ? program->samplers[i].array_length : 1;
            for (int k = 0; !program->samplers[i].is_unused && k < count; k++)
                if (!follow(search, slot->elements ? slot->elements[k] : slot->texture,
                            program->kind != PROGRAM_CANVAS))
                    return false;
        }
    }
    return true;
}

static bool find_inputs(struct search *search, const struct viewport *viewport) {
    const struct world *world = &viewport->world;
    for (size_t i = 0; i < world->item_count; i++)
        if ((world->items[i].layers & world->camera.layers) &&
            !follow_material(search, world->items[i].material))
            return false;
    for (size_t i = 0; i < viewport->canvas.item_count; i++) {
        const struct canvas_item *item = &viewport->canvas.items[i];
        if (!follow(search, item->main.texture, false) || !follow_material(search, item->material))
            return false;
    }
    return follow_material(search, world->environment.sky.material);
}

/* The window is scaled to fit, and grows along the side that has room to spare. */
static void fit_window(struct viewports *viewports, const struct viewport *own) {
    vec2s frame = {{(float)own->width, (float)own->height}};
    float scale = fminf(frame.x / viewports->window.x, frame.y / viewports->window.y);
    viewports->nodes.size = (vec2s){{roundf(frame.x / scale), roundf(frame.y / scale)}};
    viewports->nodes.stretch = glms_vec2_div(frame, viewports->nodes.size);
}

void viewports_place(struct viewports *viewports, const struct viewport *own, double time) {
    for (struct sub_viewport *sub = viewports->first; sub; sub = sub->next)
        sub_viewport_reset(sub);
    fit_window(viewports, own);
    canvas_nodes_place(&viewports->nodes, time);
    for (struct sub_viewport *sub = viewports->first; sub; sub = sub->next)
        sub_viewport_place(sub, time);
}

bool viewports_add(struct viewports *viewports, struct viewport *own, double time,
                   struct error *err) {
    struct search search = {viewports, time, &own->inputs, .err = err};
    bool ok = canvas_nodes_add(&viewports->nodes, time, &own->canvas, err) &&
              (!viewports->first || find_inputs(&search, own));
    *search.end = NULL;
    return ok;
}
