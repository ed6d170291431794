#include "renderer/draw/canvas_pass.h"

#include "renderer/draw/background.h"
#include "renderer/draw/bindings.h"
#include "renderer/draw/geometry.h"
#include "renderer/draw/raster.h"
#include "renderer/draw/screen.h"
#include "renderer/output/frame.h"

#include <cglm/cglm.h>

/* A pixel is drawn when its centre is inside, so an edge may stray a little unseen. */
static void to_pixels(float low, float high, int size, int *start, int *length) {
    *start = (int)fminf(fmaxf(floorf(low + 0.25F), 0), (float)size);
    *length = (int)fminf(fmaxf(ceilf(high - 0.25F), (float)*start), (float)size) - *start;
}

static bool find_box(struct draw_state *state) {
    const struct viewport *viewport = state->viewport;
    state->box = viewport->backdrop ? draw_whole(state) : (struct rect){0};
    for (size_t i = 0; i < viewport->canvas.item_count; i++) {
        struct canvas_item *item = &viewport->canvas.items[i];
        struct geometry *geometry = geometry_of(item->mesh, state->err);
        if (!geometry)
            return false;
        struct rect box = draw_whole(state);
        if (!item->material->state.moves_vertices) {
            vec3 placed[2];
            glm_aabb_transform(geometry->bounds.box, item->transform, placed);
            to_pixels(placed[0][0], placed[1][0], viewport->width, &box.x, &box.width);
            to_pixels(placed[0][1], placed[1][1], viewport->height, &box.y, &box.height);
        }
        state->box = rect_around(state->box, box);
    }
    return true;
}

/* One item over nothing is that item itself. Unblended, faint colours stay exact. */
static bool is_alone(const struct viewport *viewport) {
    return !viewport->has_world && viewport->canvas.item_count == 1 && !viewport->backdrop &&
           viewport->canvas.items[0].material->state.blend == BLEND_MIX &&
           color_to_byte(viewport->background.a) == 0;
}

static bool begin(struct draw_state *state) {
    const struct viewport *viewport = state->viewport;
    bool blends = false;
    for (size_t i = 0; i < viewport->canvas.item_count; i++)
        blends |= viewport->canvas.items[i].material->state.blend != BLEND_DISABLED;
    blends &= !is_alone(viewport);
    state->finish = is_alone(viewport) ? FINISH_CLEAR_BLACK : FINISH_NONE;
    if (blends != viewport_is_opaque(viewport))
        state->finish = blends ? FINISH_UNPREMULTIPLY : FINISH_OPAQUE;
    state->target =
        draw_acquire(state, (struct target_shape){viewport->width, viewport->height, GL_RGBA8});
    return state->target && find_box(state) &&
           background_draw(state, state->target, state->box,
                           (struct encoding){.premultiplied = blends});
}

/* As in Godot, the first item that reads the screen has it copied, and later ones share that. */
static bool copy_screen(struct draw_state *state, size_t index) {
    const struct viewport *viewport = state->viewport;
    bool mipmaps = false;
    for (size_t i = index; i < viewport->canvas.item_count; i++)
        mipmaps |= viewport->canvas.items[i].material->state.reads_screen_mipmaps;
    return index == 0 && !viewport->has_world ? screen_copy_background(state, false, mipmaps)
                                              : screen_copy_target(state, mipmaps);
}

static bool draw_item(struct draw_state *state, size_t index) {
    struct canvas_item *item = &state->viewport->canvas.items[index];
    const struct material *material = item->material;
    if (material->state.reads_screen && !state->screen && !copy_screen(state, index))
        return false;
    struct geometry *geometry = geometry_of(item->mesh, state->err);
    builtins_set_item(&state->builtins, item->transform, item->modulate);
    const struct texture *main = item->main.texture;
    state->builtins.texel_size[0] = main ? 1 / (float)main->image.width : 1;
    state->builtins.texel_size[1] = main ? 1 / (float)main->image.height : 1;
    if (!geometry || !bindings_use(state, material, (struct permutation){0}, &item->main))
        return false;
    raster_set_blend(is_alone(state->viewport) ? BLEND_DISABLED : material->state.blend);
    raster_set_no_tests();
    return geometry_draw(geometry, TOPOLOGY_TRIANGLES, state->err);
}

bool canvas_pass_draw(struct draw_state *state) {
    const struct viewport *viewport = state->viewport;
    if (!viewport->has_world && !begin(state))
        return false;
    mat4 projection;
    glm_translate_make(projection, (vec3){-1, -1, 0});
    glm_scale(projection, (vec3){2.0F / (float)viewport->width, 2.0F / (float)viewport->height, 1});
    builtins_set_view(&state->builtins, GLM_MAT4_IDENTITY, projection);
    state->screen = 0;
    for (size_t i = 0; i < viewport->canvas.item_count; i++)
        if (!draw_item(state, i))
            return false;
    return true;
}
