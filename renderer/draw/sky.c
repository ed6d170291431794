#include "renderer/draw/sky.h"

#include "renderer/draw/bindings.h"
#include "renderer/draw/gpu_texture.h"
#include "renderer/draw/lighting.h"
#include "renderer/draw/raster.h"
#include "renderer/image/radiance.h"

#include <cglm/cglm.h>
#include <string.h>

static bool draw_material(struct draw_state *state, struct permutation permutation) {
    const struct material *material = state->viewport->world.environment.sky.material;
    if (!bindings_use(state, material, permutation, &(struct slot){0}))
        return false;
    raster_set_blend(BLEND_DISABLED);
    raster_set_tests(&(struct render_state){.cull = CULL_DISABLED}, false);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return true;
}

static void list_frame(struct texture *texture, double time, struct buffer *inputs) {
    uintptr_t frame = texture ? (uintptr_t)texture_at(texture, time) : 0;
    buffer_append(inputs, &frame, sizeof frame);
}

/* All that the sky's pixels depend on, as bytes. */
static bool list_inputs(struct draw_state *state, struct buffer *inputs) {
    const struct material *material = state->viewport->world.environment.sky.material;
    const struct builtins *builtins = &state->builtins;
    buffer_append(inputs, builtins->sun_direction, SKY_SUNS * sizeof(vec4));
    buffer_append(inputs, builtins->sun_color, SKY_SUNS * sizeof(vec4));
    if (material->state.reads_time)
        buffer_append(inputs, &builtins->time, sizeof builtins->time);
    if (material->state.reads_camera)
        buffer_append(inputs, builtins->inverse_view[3], sizeof(vec4));
    for (int i = 0; i < material->program->uniform_count; i++) {
        size_t size = (size_t)material->values[i].size * sizeof(double);
        void *numbers = buffer_reserve(inputs, size);
        if (!numbers)
            break;
        animated_at(&material->values[i], state->moment.u, numbers);
        buffer_commit(inputs, size);
    }
    for (int i = 0; i < material->program->sampler_count; i++) {
        const struct slot *slot = &material->slots[i];
        list_frame(slot->texture, state->moment.time, inputs);
        for (int k = 0; slot->elements && k < material->program->samplers[i].array_length; k++)
            list_frame(slot->elements[k], state->moment.time, inputs);
    }
    return !inputs->failed || fail_memory(state->err);
}

static bool make_radiance(struct draw_state *state, struct permutation permutation) {
    struct target_shape shape = {RADIANCE_SOURCE_SIDE, RADIANCE_SOURCE_SIDE, GL_RGBA16F};
    vec4 *texels = arena_alloc(&state->arena, (size_t)shape.width * shape.height, sizeof *texels);
    if (!texels)
        return fail_memory(state->err);
    permutation = (struct permutation){PASS_RADIANCE, .linear = true, .suns = permutation.suns};
    if (!draw_acquire(state, shape) || !draw_material(state, permutation))
        return false;
    glReadPixels(0, 0, shape.width, shape.height, GL_RGBA, GL_FLOAT, texels);
    texture_release(&state->memory->radiance);
    return gl_check("drawing the sky", state->err) &&
           radiance_filter(texels, &state->memory->radiance, state->err);
}

static bool update_radiance(struct draw_state *state) {
    struct buffer inputs = {0}, *known = &state->memory->radiance_inputs;
    struct permutation permutation = lighting_set_sky(state);
    bool ok = list_inputs(state, &inputs);
    if (ok && (inputs.size != known->size || memcmp(inputs.data, known->data, inputs.size) != 0))
        ok = make_radiance(state, permutation);
    buffer_release(known);
    if (ok)
        *known = inputs;
    else
        buffer_release(&inputs);
    return ok;
}

bool sky_find_radiance(struct draw_state *state, bool is_lit) {
    const struct environment *environment = &state->viewport->world.environment;
    const struct sky *sky = &environment->sky;
    const struct ambient *ambient = &environment->ambient;
    bool is_read = (is_lit && (ambient->sky_share > 0 || ambient->reflects_sky)) ||
                   (environment->fog.is_on && environment->fog.aerial_perspective > 0);
    if (!is_read || (!sky->radiance && !sky->material))
        return true;
    if (!sky->radiance && !update_radiance(state))
        return false;
    state->radiance = gpu_texture(sky->radiance ? sky->radiance : &state->memory->radiance, false,
                                  false, state->err);
    return state->radiance;
}

bool sky_draw(struct draw_state *state, bool linear) {
    const struct viewport *viewport = state->viewport;
    struct camera camera = viewport->world.camera;
    struct permutation permutation = lighting_set_sky(state);
    permutation.linear = linear;
    if (camera.projection == PROJECTION_PANORAMA)
        permutation.pass = PASS_PANORAMA;
    if (viewport->world.environment.sky.fov > 0) {
        camera.projection = PROJECTION_PERSPECTIVE;
        camera.fov = viewport->world.environment.sky.fov;
    }
    builtins_set_camera(&state->builtins, &camera, viewport_aspect(viewport));
    bool ok = draw_material(state, permutation);
    builtins_set_camera(&state->builtins, &viewport->world.camera, viewport_aspect(viewport));
    return ok;
}
