#include "renderer/draw/world_pass.h"

#include "renderer/draw/background.h"
#include "renderer/draw/item.h"
#include "renderer/draw/lighting.h"
#include "renderer/draw/occlusion.h"
#include "renderer/draw/post.h"
#include "renderer/draw/screen.h"
#include "renderer/draw/sky.h"

#include <cglm/cglm.h>

struct world_pass {
    struct draw_state *state;
    const struct environment *environment;
    struct plan plan;
    struct light_shadow *shadows;
    struct encoding encoding;
    bool is_packed; /* see scene_pack() */
    bool is_whole;  /* it draws more than the items */
    bool shows_sky;
    bool has_own_color; /* in the place of the viewport's background */
    bool goes_over;     /* it is drawn on nothing, and laid over the background at the end */
};

static void use_camera(struct draw_state *state) {
    const struct viewport *viewport = state->viewport;
    builtins_set_camera(&state->builtins, &viewport->world.camera, viewport_aspect(viewport));
    glm_mat4_copy(state->builtins.inverse_view, state->builtins.main_inverse_view);
}

static bool takes_light_away(const struct world *world) {
    for (size_t i = 0; i < world->light_count; i++)
        if (world->lights[i].energy < 0)
            return true;
    return false;
}

/* Where it can, it draws sRGB into 8 bits, and only within the items' box. */
static void choose_target(struct world_pass *pass) {
    struct draw_state *state = pass->state;
    const struct viewport *viewport = state->viewport;
    const struct environment *environment = pass->environment;
    const struct plan *plan = &pass->plan;
    bool has_post = environment_has_post(environment), has_canvas = viewport->canvas.item_count;
    bool is_exact = environment->background == BACKGROUND_EXACT;
    pass->shows_sky = environment->background == BACKGROUND_SKY && environment->sky.material;
    pass->has_own_color = environment->background >= BACKGROUND_COLOR ||
                          (environment->fog.is_on && !is_exact && viewport->background.a >= 1);
    pass->goes_over = is_exact && has_post;
    pass->encoding.linear =
        has_post || plan->blends || (viewport->antialias && plan->smooths_in_light);
    pass->encoding.premultiplied = pass->encoding.linear || viewport->antialias || has_canvas;

    pass->is_whole = viewport->backdrop || has_canvas || pass->has_own_color ||
                     (has_post && !is_exact) || environment->glow.is_on || plan->reads_depth ||
                     plan->reads_normals || (plan->reads_screen && plan->opaque_count);
    state->box = pass->is_whole ? draw_whole(state) : plan->box;
    pass->is_packed = viewport->antialias && pass->encoding.linear && gl_is_llvmpipe() &&
                      !has_post && !plan->blends && !plan->keeps_srgb && !pass->is_whole &&
                      !takes_light_away(&viewport->world);
    bool is_opaque = pass->has_own_color || viewport_is_opaque(viewport);
    if (pass->encoding.premultiplied && is_opaque)
        state->finish = FINISH_OPAQUE;
    else if (pass->encoding.premultiplied &&
             (!pass->encoding.linear || has_canvas || pass->goes_over))
        state->finish = FINISH_UNPREMULTIPLY;
}

static void find_own_color(const struct world_pass *pass, vec4 rgba) {
    const struct environment *environment = pass->environment;
    background_color(pass->state->viewport, (struct encoding){.linear = true}, rgba);
    if (environment->background >= BACKGROUND_COLOR)
        glm_vec4((float *)environment->background_color, 1, rgba);
    /* Under fog, Godot decodes the colour from sRGB a second time. */
    for (int i = 0; i < 3 && environment->fog.is_on; i++)
        rgba[i] = glm_lerp(color_to_linear(rgba[i]), environment->fog.color[i],
                           environment->fog.sky_affect);
    for (int i = 0; i < 3 && !pass->encoding.linear; i++)
        rgba[i] = color_to_srgb(rgba[i]);
}

static bool begin(struct world_pass *pass) {
    struct draw_state *state = pass->state;
    const struct viewport *viewport = state->viewport;
    if (viewport->antialias && gl_is_llvmpipe() && !occlusion_cull(state, &pass->plan))
        return false;
    GLenum format = pass->is_packed ? GL_R32F : pass->encoding.linear ? GL_RGBA16F : GL_RGBA8;
    state->target = draw_acquire(state, (struct target_shape){viewport->width, viewport->height,
                                                              format, .has_depth = true,
                                                              .has_stencil = pass->plan.has_stencil,
                                                              .multisampled = viewport->antialias});
    if (!state->target)
        return false;
    if (!pass->has_own_color && !pass->goes_over && !pass->is_packed)
        return background_draw(state, state->target, state->box, pass->encoding);
    vec4 rgba = {0};
    if (pass->has_own_color)
        find_own_color(pass, rgba);
    target_clear(state->target, state->box, rgba);
    return true;
}

static bool draw_colors(struct world_pass *pass, size_t first, size_t end) {
    for (struct draw_item *item = pass->plan.items + first; item < pass->plan.items + end; item++) {
        if (!item->is_seen)
            continue;
        struct permutation permutation = lighting_set_item(pass->state, pass->shadows, item);
        permutation.linear = pass->encoding.linear;
        permutation.packed = pass->is_packed;
        permutation.fades = item->source->transparency > 0;
        if (!item_draw(pass->state, item, permutation))
            return false;
    }
    return true;
}

static bool draw_solids(struct world_pass *pass, size_t first, enum pass kind) {
    const struct plan *plan = &pass->plan;
    for (struct draw_item *item = plan->items + first; item < plan->items + plan->count; item++)
        if (item->is_seen && draw_item_is_solid(item) && !item_draw_depth(pass->state, item, kind))
            return false;
    return true;
}

/* The solid parts of blended items hide what is behind them, and show in the depth texture. */
static bool draw_prepass(struct world_pass *pass) {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    bool ok = draw_solids(pass, pass->plan.opaque_count, PASS_DEPTH);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    return ok;
}

static bool make_scene_textures(struct world_pass *pass) {
    struct draw_state *state = pass->state;
    const struct plan *plan = &pass->plan;
    bool mipmaps = plan->reads_screen_mipmaps;
    bool is_background = !plan->opaque_count && !pass->has_own_color;
    bool ok = !plan->reads_screen || (is_background ? screen_copy_background(state, true, mipmaps)
                                                    : screen_copy_target(state, mipmaps));
    if (ok && plan->reads_normals)
        ok = screen_begin_normals(state) && draw_solids(pass, 0, PASS_NORMALS);
    ok = ok && (!plan->reads_depth || screen_copy_depth(state));
    target_bind(state->target);
    return ok;
}

static bool resolve(struct world_pass *pass) {
    struct draw_state *state = pass->state;
    struct target_shape shape = state->target->shape;
    if (shape.multisampled && (!state->target->texture || pass->environment->glow.is_on)) {
        const struct target *single =
            draw_acquire(state, (struct target_shape){shape.width, shape.height, shape.format});
        if (!single)
            return false;
        target_resolve(state->target, single, state->box);
        state->target = single;
    }
    bool is_clear = state->finish != FINISH_OPAQUE || pass->goes_over;
    struct post_options options = {
        .areas = pass->is_whole ? &state->box : pass->plan.areas,
        .area_count = pass->is_whole ? 1 : pass->plan.area_count,
        .is_encoded = !pass->encoding.linear,
        .is_opaque = !is_clear,
        .goes_over = pass->goes_over,
        .premultiplies = pass->goes_over || state->finish == FINISH_UNPREMULTIPLY,
        .spills = is_clear && (pass->plan.adds_light || pass->environment->glow.is_on)};
    return (options.is_encoded && !state->target->shape.multisampled) || post_draw(state, options);
}

bool world_pass_draw(struct draw_state *state) {
    struct world_pass pass = {state, &state->viewport->world.environment};
    const struct plan *plan = &pass.plan;
    use_camera(state);
    if (!plan_frame(state, &pass.plan))
        return false;
    pass.shadows = shadows_draw(state, plan);
    use_camera(state);
    lighting_set_environment(state);
    choose_target(&pass);
    return pass.shadows && sky_find_radiance(state, plan->is_lit) && begin(&pass) &&
           draw_prepass(&pass) && draw_colors(&pass, 0, plan->opaque_count) &&
           (!pass.shows_sky || sky_draw(state, pass.encoding.linear)) &&
           make_scene_textures(&pass) && draw_colors(&pass, plan->opaque_count, plan->count) &&
           resolve(&pass);
}
