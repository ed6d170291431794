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
        /* A later item that reads the screen may look anywhere, so all of it is drawn. */
        if (!item->material->state.moves_vertices && !(i && item->material->state.reads_screen)) {
            vec3 placed[2];
            mat4 to_pixel;
            glm_mat4_mul(item->view, item->transform, to_pixel);
            glm_aabb_transform(geometry->bounds.box, to_pixel, placed);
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
           !viewport->output && viewport->canvas.items[0].material->state.blend == BLEND_MIX &&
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

/* As in Godot, the first item that reads the screen has it copied, and later ones share that. The
 * copy is for those from `first` up to the next change, if any of them reads it. */
static bool copy_screen(struct draw_state *state, size_t first) {
    const struct canvas_list *canvas = &state->viewport->canvas;
    bool is_read = false, mipmaps = false;
    size_t index = first;
    do {
        is_read |= canvas->items[index].material->state.reads_screen;
        mipmaps |= canvas->items[index].material->state.reads_screen_mipmaps;
    } while (++index < canvas->item_count && canvas->items[index].screen == SCREEN_KEPT);
    if (!is_read)
        return true;
    if (first == 0 && !state->viewport->has_world)
        return screen_copy_background(state, false, mipmaps);
    return screen_copy_target(state, mipmaps);
}

static bool prepare_screen(struct draw_state *state, size_t index) {
    const struct canvas_item *item = &state->viewport->canvas.items[index];
    if (item->screen != SCREEN_KEPT) {
        targets_release_texture(&state->gpu->targets, state->screen);
        state->screen = 0;
    }
    bool is_due = item->screen == SCREEN_COPIED || item->material->state.reads_screen;
    return state->screen || !is_due || copy_screen(state, index);
}

static void set_builtins(struct builtins *builtins, struct canvas_item *item) {
    glm_mat4_copy(item->view, builtins->view);
    builtins_set_item(builtins, item->transform, item->modulate);
    const struct texture *main = item->main.texture;
    builtins->texel_size[0] = main ? 1 / (float)main->image.width : 1;
    builtins->texel_size[1] = main ? 1 / (float)main->image.height : 1;
    glm_vec4_copy(item->region, builtins->region);
    glm_vec4_copy(item->tint, builtins->tint);
    glm_vec4_copy(item->uv_limits, builtins->uv_limits);
}

/* As in Godot, the corner and the size are each rounded. */
static void set_clip(const struct viewport *viewport, struct placement clip) {
    float x = fmaxf(clip.x, 0), y = fmaxf(clip.y, 0);
    float width = fminf(clip.x + clip.width, (float)viewport->width) - x;
    float height = fminf(clip.y + clip.height, (float)viewport->height) - y;
    glEnable(GL_SCISSOR_TEST);
    glScissor((GLint)lroundf(x), (GLint)lroundf(y), (GLsizei)lroundf(fmaxf(width, 0)),
              (GLsizei)lroundf(fmaxf(height, 0)));
}

/* A texture's alpha is blended as its colours are, since that is what Godot's shows. */
static void set_blend(const struct viewport *viewport, enum blend_mode blend) {
    raster_set_blend(is_alone(viewport) ? BLEND_DISABLED : blend);
    if (viewport->output && blend == BLEND_SUB)
        glBlendEquation(GL_FUNC_REVERSE_SUBTRACT);
    if (viewport->output && (blend == BLEND_ADD || blend == BLEND_SUB))
        glBlendFunc(GL_SRC_ALPHA, GL_ONE);
    if (viewport->output && blend == BLEND_MUL)
        glBlendFunc(GL_DST_COLOR, GL_ZERO);
}

static bool draw_item(struct draw_state *state, struct canvas_item *item) {
    struct geometry *geometry = geometry_of(item->mesh, state->err);
    struct permutation permutation = {.of_node = item->is_of_node};
    set_builtins(&state->builtins, item);
    if (!geometry || !bindings_use(state, item->material, permutation, &item->main))
        return false;
    set_blend(state->viewport, item->material->state.blend);
    raster_set_no_tests();
    if (item->is_of_node)
        set_clip(state->viewport, item->clip);
    bool ok = geometry_draw(geometry, TOPOLOGY_TRIANGLES, state->err);
    glDisable(GL_SCISSOR_TEST);
    return ok;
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
        if (!prepare_screen(state, i) || !draw_item(state, &viewport->canvas.items[i]))
            return false;
    return true;
}
