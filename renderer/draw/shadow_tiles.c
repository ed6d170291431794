#include "renderer/draw/shadow_tiles.h"

#include <cglm/cglm.h>

/* About what Godot gives a lamp that is near the camera. */
enum { SPOT_SIDE = 512, OMNI_SIDE = 256 };

static const double LAMP_NEAR = 0.025;

bool shadow_tiles_is_caster(const struct draw_item *item, const struct light *light) {
    return item->casts && (item->source->layers & light->shadow.caster_layers);
}

static bool is_receiver(const struct draw_item *item, const struct light *light) {
    return item->is_seen && item->material->state.takes_shadows &&
           (item->source->layers & light->layers);
}

/* An item's box in another space. One whose shader moves it gets its own size to spare. */
static void box_in(struct draw_item *item, mat4 space, vec3 box[2]) {
    mat4 transform;
    glm_mat4_mul(space, item->source->transform, transform);
    glm_aabb_transform(item->geometry->bounds.box, transform, box);
    float spare = item->material->state.moves_vertices ? glm_aabb_size(box) : 0;
    glm_vec3_subs(box[0], spare, box[0]);
    glm_vec3_adds(box[1], spare, box[1]);
}

struct sun {
    const struct viewport *viewport;
    const struct plan *plan;
    struct light *light;
    struct light_shadow *shadow;
    vec3 casters[2]; /* in its space */
    int side;        /* of a whole split, in texels */
};

/* The ball round the camera's view between two distances, in the sun's space. */
static void find_ball(const struct sun *sun, float from, float to, vec4 ball) {
    const struct camera *camera = &sun->viewport->world.camera;
    vec2 half;
    mat4 to_world;
    camera_extent(camera, viewport_aspect(sun->viewport), to, half);
    camera_transform(camera, to_world);
    glm_mat4_mulv3(to_world, (vec3){0, 0, -(from + to) / 2}, 1, ball);
    glm_mat4_mulv3(sun->shadow->space, ball, 1, ball);
    ball[3] = glm_vec3_norm((vec3){half[0], half[1], (to - from) / 2}) * (float)sun->side /
              (float)(sun->side - 2);
}

static void find_receivers(const struct sun *sun, float from, float to, vec3 receivers[2]) {
    glm_aabb_invalidate(receivers);
    for (size_t i = 0; i < sun->plan->count; i++) {
        struct draw_item *item = &sun->plan->items[i];
        vec3 box[2];
        box_in(item, (vec4 *)sun->viewport->world.camera.view, box);
        if (!is_receiver(item, sun->light) || -box[0][2] < from || -box[1][2] > to)
            continue;
        box_in(item, sun->shadow->space, box);
        glm_aabb_merge(receivers, box, receivers);
    }
}

/* Godot's texels and biases, but only the part of its map where a shadow can fall. */
static void fit_split(const struct sun *sun, float from, float to, struct shadow_tile *tile) {
    vec4 ball;
    vec3 receivers[2], centre = {0, 0, sun->casters[1][2]};
    find_ball(sun, from, to, ball);
    find_receivers(sun, from, to, receivers);
    tile->texel = 2 * ball[3] / (float)sun->side;
    tile->bias = sun->light->shadow.bias / 100 * (2 * ball[3] + sun->light->shadow.pancake_size) *
                 shadow_tiles_blur(sun->light);
    int sides[2], margin = 2 * shadow_tiles_margin(tile->blur);
    for (int axis = 0; axis < 2; axis++) {
        float low = fmaxf(fmaxf(sun->casters[0][axis], receivers[0][axis]), ball[axis] - ball[3]);
        float high = fminf(fminf(sun->casters[1][axis], receivers[1][axis]), ball[axis] + ball[3]);
        low = floorf(low / tile->texel);
        high = ceilf(high / tile->texel);
        if (!(high >= low && high - low <= (float)sun->side + 2))
            return;
        sides[axis] = (int)(high - low) + 2 * margin;
        centre[axis] = (low + high) / 2 * tile->texel;
    }
    double depth = sun->casters[1][2] - sun->casters[0][2] + tile->texel;
    tile->place = (struct rect){0, 0, sides[0], sides[1]};
    tile->camera = (struct camera){.projection = PROJECTION_ORTHOGONAL,
                                   .size = sides[1] * (double)tile->texel,
                                   .near = -0.01 * depth,
                                   .far = 1.01 * depth};
    glm_mat4_copy(sun->shadow->space, tile->camera.view);
    glm_vec3_sub(tile->camera.view[3], centre, tile->camera.view[3]);
}

static void find_splits(struct sun *sun) {
    const struct shadow *settings = &sun->light->shadow;
    const struct camera *camera = &sun->viewport->world.camera;
    bool is_capped = settings->max_distance > 0 && camera->projection != PROJECTION_ORTHOGONAL;
    float near = (float)camera->near, far = (float)camera->far;
    far = fmaxf(is_capped ? fminf(far, settings->max_distance) : far, near + 0.001F);
    int count = sun->shadow->tile_count = CLAMPED(settings->split_count, 1, MOST_SPLITS);
    int atlas =
        sun->viewport->quality.sun_atlas ? sun->viewport->quality.sun_atlas : USUAL_SUN_ATLAS;
    sun->side = count == MOST_SPLITS ? atlas / 2 : atlas;
    sun->side = settings->resolution ? settings->resolution : sun->side;
    struct shadow_tile *tiles = sun->shadow->tiles;
    for (int i = 0; i < count; i++) {
        tiles[i].end = i == count - 1 ? far : near + (far - near) * settings->split_ends[i];
        /* Splits that blend each cover the one before too, and all blur by as many texels. */
        int before = i - (settings->blends_splits ? 2 : 1);
        tiles[i].blur = shadow_tiles_blur(sun->light) *
                        (settings->blends_splits ? 1 : fminf(tiles[0].end / tiles[i].end, 1));
        fit_split(sun, before >= 0 ? tiles[before].end : near, tiles[i].end, &tiles[i]);
        sun->shadow->is_drawn |= tiles[i].place.width > 0;
    }
}

static void find_sun_tiles(const struct viewport *viewport, const struct plan *plan,
                           struct light *light, struct light_shadow *shadow) {
    struct sun sun = {viewport, plan, light, shadow};
    glm_aabb_invalidate(sun.casters);
    for (size_t i = 0; i < plan->count; i++) {
        vec3 box[2];
        box_in(&plan->items[i], shadow->space, box);
        if (shadow_tiles_is_caster(&plan->items[i], light))
            glm_aabb_merge(sun.casters, box, sun.casters);
    }
    find_splits(&sun);
}

static bool lights_a_receiver(const struct plan *plan, struct light *lamp) {
    vec4 ball;
    glm_vec4(lamp->transform[3], lamp->range, ball);
    for (size_t i = 0; i < plan->count; i++)
        if (is_receiver(&plan->items[i], lamp) && bounds_meet_ball(plan->items[i].box, ball))
            return true;
    return false;
}

/* Face 2n looks along axis n and face 2n + 1 against it, as shadows.glsl expects. */
static void turn_to_face(int face, mat4 view) {
    int axis = face / 2;
    float sign = face % 2 ? -1 : 1;
    mat4 turn = {[3][3] = 1};
    turn[(axis + 1) % 3][0] = -sign;
    turn[(axis + 2) % 3][1] = 1;
    turn[axis][2] = -sign;
    glm_mat4_mul(turn, view, view);
}

static void find_lamp_tiles(const struct plan *plan, struct light *lamp,
                            struct light_shadow *shadow) {
    bool is_spot = lamp->kind == LIGHT_SPOT;
    if (lamp->range <= LAMP_NEAR || !lights_a_receiver(plan, lamp))
        return;
    float blur = shadow_tiles_blur(lamp);
    int inner = is_spot ? SPOT_SIDE : OMNI_SIDE, side = inner + 2 * shadow_tiles_margin(blur);
    double slope = is_spot ? tanf(glm_rad(CLAMPED(lamp->spot_angle, 0.01F, 85))) : 1;
    shadow->is_drawn = true;
    shadow->tile_count = is_spot ? 1 : CUBE_FACES;
    for (int i = 0; i < shadow->tile_count; i++) {
        struct shadow_tile *tile = &shadow->tiles[i];
        *tile = (struct shadow_tile){
            {.fov = atan(slope * side / inner) * 360 / M_PI, .near = LAMP_NEAR, .far = lamp->range},
            {0, 0, side, side},
            .blur = blur};
        glm_mat4_copy(shadow->space, tile->camera.view);
        if (!is_spot)
            turn_to_face(i, tile->camera.view);
    }
}

void shadow_tiles_find(const struct viewport *viewport, const struct plan *plan,
                       struct light *light, struct light_shadow *shadow) {
    struct camera placed;
    camera_place(&placed, light->transform);
    glm_mat4_copy(placed.view, shadow->space);
    if (light->kind == LIGHT_DIRECTIONAL) {
        glm_vec3_zero(shadow->space[3]);
        find_sun_tiles(viewport, plan, light, shadow);
    } else {
        find_lamp_tiles(plan, light, shadow);
    }
}
