#include "renderer/draw/shadows.h"

#include "renderer/draw/item.h"
#include "renderer/draw/shadow_tiles.h"

#include <cglm/cglm.h>

/* Rounding the atlas's sides up lets one target serve frame after frame. */
enum { ATLAS_WIDTH = 4352, ATLAS_MOST_HEIGHT = 8704, ATLAS_STEP = 256 };

/* The share of a split over which it gives way to the next, if they blend. */
static const float SPLITS_OVERLAP = 0.1F;

/* Tiles go side by side in rows, each row as tall as its tallest. */
struct atlas {
    int x, y, width, height;
};

static bool place_tiles(struct atlas *atlas, const struct light *light,
                        struct light_shadow *shadow) {
    struct atlas next = *atlas;
    for (int i = 0; i < shadow->tile_count; i++) {
        struct rect *place = &shadow->tiles[i].place;
        int together = light->kind == LIGHT_OMNI ? shadow->tile_count - i : 1;
        if (next.x + together * place->width > ATLAS_WIDTH) {
            next.x = 0;
            next.y = next.height;
        }
        place->x = next.x;
        place->y = next.y;
        next.x += place->width;
        next.width = GREATER(next.width, next.x);
        next.height = GREATER(next.height, next.y + place->height);
    }
    if (next.height > ATLAS_MOST_HEIGHT)
        return false;
    *atlas = next;
    return true;
}

static bool draw_tile(struct draw_state *state, const struct plan *plan, const struct light *light,
                      const struct shadow_tile *tile) {
    struct rect place = tile->place;
    mat4 to_clip, world_to_clip;
    glViewport(place.x, place.y, place.width, place.height);
    builtins_set_camera(&state->builtins, &tile->camera, (double)place.width / place.height);
    glm_mat4_mul(state->builtins.projection, state->builtins.view, world_to_clip);
    for (struct draw_item *item = plan->items; item < plan->items + plan->count; item++) {
        glm_mat4_mul(world_to_clip, item->source->transform, to_clip);
        if (shadow_tiles_is_caster(item, light) &&
            (item->material->state.moves_vertices ||
             bounds_on_screen(&item->geometry->bounds, to_clip, place.width, place.height).width) &&
            !item_draw_shadow(state, item, light))
            return false;
    }
    return true;
}

static bool draw_atlas(struct draw_state *state, const struct plan *plan,
                       const struct light_shadow *shadows, struct atlas atlas) {
    const struct world *world = &state->viewport->world;
    struct target_shape shape = {(atlas.width + ATLAS_STEP - 1) / ATLAS_STEP * ATLAS_STEP,
                                 (atlas.height + ATLAS_STEP - 1) / ATLAS_STEP * ATLAS_STEP, GL_NONE,
                                 .has_depth = true};
    const struct target *target = draw_acquire(state, shape);
    if (!target)
        return false;
    target_clear(target, (struct rect){0, 0, atlas.width, atlas.height}, GLM_VEC4_ZERO);
    for (size_t i = 0; i < world->light_count; i++)
        for (int k = 0; shadows[i].is_drawn && k < shadows[i].tile_count; k++)
            if (shadows[i].tiles[k].place.width &&
                !draw_tile(state, plan, &world->lights[i], &shadows[i].tiles[k]))
                return false;
    state->shadows = target->depth_texture;
    state->builtins.shadow_texel[0] = 1 / (float)shape.width;
    state->builtins.shadow_texel[1] = 1 / (float)shape.height;
    return true;
}

struct light_shadow *shadows_draw(struct draw_state *state, const struct plan *plan) {
    const struct world *world = &state->viewport->world;
    struct light_shadow *shadows = arena_alloc(&state->arena, world->light_count, sizeof *shadows);
    if (!shadows) {
        (void)fail_memory(state->err);
        return NULL;
    }
    struct atlas atlas = {0};
    for (size_t i = 0; i < world->light_count; i++) {
        struct light *light = &world->lights[i];
        if (light->shadow.is_on)
            shadow_tiles_find(state->viewport, plan, light, &shadows[i]);
        if (shadows[i].is_drawn && !place_tiles(&atlas, light, &shadows[i])) {
            shadows[i].is_drawn = false;
            warnings_add(state->warnings, "some lights cast no shadows, as too many others do");
        }
    }
    return !atlas.width || draw_atlas(state, plan, shadows, atlas) ? shadows : NULL;
}

/* What follows is in the order in which shadows.glsl reads it. */
static void set_split(struct builtins *builtins, int slot, int split, const struct light *sun,
                      const struct shadow_tile *tile) {
    struct rect place = tile->place;
    const float *offset = tile->camera.view[3];
    float margin = (float)shadow_tiles_margin(tile->blur);
    glm_vec4_copy((vec4){1 / tile->texel,
                         (float)place.x + (float)place.width / 2 + offset[0] / tile->texel,
                         (float)place.y + (float)place.height / 2 - offset[1] / tile->texel,
                         place.width ? sun->shadow.opacity : 0},
                  builtins->sun_split_map[slot][split]);
    glm_vec4_copy((vec4){(float)place.x + margin, (float)place.y + margin,
                         (float)(place.x + place.width) - margin,
                         (float)(place.y + place.height) - margin},
                  builtins->sun_split_tile[slot][split]);
    glm_vec4_copy((vec4){tile->bias, sun->shadow.normal_bias * tile->texel, tile->blur},
                  builtins->sun_split_bias[slot][split]);
    builtins->sun_split_ends[slot][split] = tile->end;
    if (!place.width)
        return;
    float scale = (float)(1 / (tile->camera.far - tile->camera.near));
    builtins->sun_shadow[slot][0] = scale;
    builtins->sun_shadow[slot][1] = ((float)tile->camera.far + offset[2]) * scale;
}

static void set_sun(struct builtins *builtins, int slot, const struct light *sun,
                    const struct light_shadow *shadow) {
    for (int split = 0; split < MOST_SPLITS; split++)
        set_split(builtins, slot, split, sun,
                  &shadow->tiles[LESSER(split, shadow->tile_count - 1)]);
    builtins->sun_split_ends[slot][3] = sun->shadow.blends_splits ? SPLITS_OVERLAP : 0;
    float end = shadow->tiles[shadow->tile_count - 1].end;
    builtins->sun_shadow[slot][2] = end * fminf(sun->shadow.fade_start, 0.999F);
    builtins->sun_shadow[slot][3] = end;
}

static void set_lamp(vec4 *out, const struct light *lamp, const struct shadow_tile *tile) {
    mat4 projection;
    camera_projection(&tile->camera, 1, projection);
    float half = (float)tile->place.width / 2, bias = lamp->shadow.bias;
    bool is_spot = lamp->kind == LIGHT_SPOT;
    glm_vec4_copy((vec4){(float)tile->place.x + half, (float)tile->place.y + half,
                         half * projection[0][0], is_spot ? 0 : 2 * half},
                  out[0]);
    glm_vec4_copy((vec4){projection[3][2] + (is_spot ? bias / 100 * tile->blur : 0),
                         -projection[2][2], is_spot ? 0 : bias, lamp->shadow.normal_bias / 50},
                  out[1]);
    glm_vec4_copy(
        (vec4){tile->blur, lamp->shadow.opacity, half - (float)shadow_tiles_margin(tile->blur)},
        out[2]);
}

void shadows_set(struct builtins *builtins, int slot, const struct light *light,
                 const struct light_shadow *shadow) {
    bool is_sun = light->kind == LIGHT_DIRECTIONAL;
    glm_mat4_mul((vec4 *)shadow->space, builtins->inverse_view,
                 is_sun ? builtins->sun_shadow_space[slot] : builtins->lamp_shadow_space[slot]);
    if (is_sun)
        set_sun(builtins, slot, light, shadow);
    else
        set_lamp(builtins->lamp_shadow[slot], light, &shadow->tiles[0]);
}
