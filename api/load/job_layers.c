#include "api/load/job_layers.h"

#include "api/job/layer_fields.h"
#include "api/load/job_background.h"
#include "api/load/job_warnings.h"
#include "renderer/base/nearest.h"
#include "renderer/scene/model_subject.h"
#include "renderer/scene/stillness.h"

#include <string.h>

/* While the layer at `index` loads. */
struct layer_loader {
    const struct job *job;
    struct stack *stack;
    int index;
};

static bool create_texture(struct texture *texture, struct rect box, struct error *err) {
    return texture->image.pixels || image_create(&texture->image, box.width, box.height, 8, err);
}

static struct texture *texture_of_layer(void *context, const char *name, struct error *err) {
    const struct layer_loader *loader = context;
    struct layer *layers = loader->stack->layers, *own = &layers[loader->index];
    if (!name) {
        own->is_in_place = true;
        return create_texture(&own->under, own->box, err) ? &own->under : NULL;
    }
    struct nearest nearest = {.typed = name};
    for (int i = loader->index - 1; i >= 0; i--) {
        const char *known = loader->job->layers[i].name;
        if (known && strcmp(known, name) == 0) {
            own->inputs |= 1ULL << i;
            return create_texture(&layers[i].picture, layers[i].box, err) ? &layers[i].picture
                                                                          : NULL;
        }
        if (known)
            nearest_offer(&nearest, known);
    }
    error_set(err, ERR_BAD_VALUE, "no earlier layer is named \"%.80s\"; %s%.80s", name,
              nearest.name ? "the nearest is " : "give that layer a name",
              nearest.name ? nearest.name : "");
    return NULL;
}

/* Without a background image, the frame holds the boxes. */
static struct job_defaults frame_defaults(const struct job *job, const struct texture *backdrop) {
    struct job_defaults defaults = {0};
    if (backdrop)
        return (struct job_defaults){backdrop->image.width, backdrop->image.height};
    for (const struct job_layer *layer = job->layers; layer < job->layers + job->layer_count;
         layer++) {
        defaults.width = GREATER(defaults.width, layer->box.x + layer->box.width);
        defaults.height = GREATER(defaults.height, layer->box.y + layer->box.height);
    }
    return defaults;
}

static bool load_layer(struct layer_loader *loader, struct assets *assets, struct assembly *outer,
                       double *seconds, struct error *err) {
    struct job_layer *given = &loader->job->layers[loader->index];
    struct assembly *assembly = &outer->layers[loader->index];
    struct layer *layer = &loader->stack->layers[loader->stack->count++];
    struct staging *frame = &outer->scene.staging;
    *layer = (struct layer){&assembly->scene,
                            given->box.width ? given->box
                                             : (struct rect){0, 0, frame->width, frame->height},
                            .opacity = given->opacity, .is_visible = given->is_visible};
    given->job.staging.width = layer->box.width;
    given->job.staging.height = layer->box.height;
    struct job_defaults own;
    if (!assemble_load(&given->job, assets, assembly, &own, err))
        return false;
    if (given->length == LAYER_AUTO && own.seconds <= 0)
        return field_fail(field_member(given->job.root, "duration"), err, ERR_BAD_VALUE,
                          "is \"auto\", which needs an animation or handwriting in the layer; give "
                          "a number of seconds");
    given->duration = given->length == LAYER_GIVEN ? given->duration : own.seconds;
    *seconds = fmax(*seconds, given->start + given->duration);
    return true;
}

/* A scene may hold any blend mode, and so may need what is under it. */
static bool needs_what_is_under(const struct job *job, const struct assembly *assembly) {
    if (!assembly->material)
        return job->draws == DRAWS_SCENE;
    const struct program *program = assembly->material->program;
    bool only_covers = program->state.blend == BLEND_MIX ||
                       (program->state.blend == BLEND_DISABLED && program->kind != PROGRAM_CANVAS);
    return program->state.reads_screen || !only_covers;
}

static void place_in_time(const struct job_layer *given, const struct sequence *job,
                          struct layer *layer) {
    struct sequence *own = &layer->scene->staging.sequence;
    double first = fmin(round(given->start * job->fps), job->frames);
    double end = given->length == LAYER_TO_THE_END
                     ? job->frames
                     : round((given->start + given->duration) * job->fps);
    layer->first_frame = (int)first;
    *own = *job;
    own->frames = (int)CLAMPED(end - first, 1, (double)given->job.limits->frames);
    own->loop &= given->length == LAYER_TO_THE_END;
}

static bool build_layer(const struct job *job, int index, struct assets *assets,
                        struct assembly *outer, struct error *err) {
    const struct job_layer *given = &job->layers[index];
    struct assembly *assembly = &outer->layers[index];
    struct layer *layer = &outer->stack.layers[index];
    place_in_time(given, &outer->scene.staging.sequence, layer);
    if (needs_what_is_under(&given->job, assembly)) {
        if (!create_texture(&layer->under, layer->box, err))
            return false;
        layer->is_in_place = true;
        assembly->scene.backdrop = &layer->under;
    }
    if (!job_settle_size(&given->job, (struct job_defaults){0}, &assembly->scene.staging, err) ||
        !assemble_build(&given->job, assets, assembly, err) ||
        !scene_update(&assembly->scene, 0, err))
        return false;
    layer->is_still = given->job.draws != DRAWS_SCENE && stillness_of_scene(&assembly->scene);
    return true;
}

static bool load_layers(const struct job *job, struct assets *assets, struct assembly *assembly,
                        double *seconds, struct error *err) {
    size_t count = (size_t)job->layer_count;
    assembly->layers = arena_alloc(&assets->arena, count, sizeof *assembly->layers);
    assembly->stack = (struct stack){arena_alloc(&assets->arena, count, sizeof(struct layer)),
                                     .background = &assembly->scene};
    if (!assembly->layers || !assembly->stack.layers)
        return fail_memory(err);
    struct layer_loader loader = {job, &assembly->stack};
    assets->layer_texture = texture_of_layer;
    assets->layer_context = &loader;
    while (loader.index < job->layer_count && load_layer(&loader, assets, assembly, seconds, err))
        loader.index++;
    assets->layer_texture = NULL;
    return loader.index == job->layer_count;
}

bool job_layers_assemble(const struct job *job, struct assets *assets, struct assembly *assembly,
                         struct error *err) {
    struct scene *scene = &assembly->scene;
    scene->staging = job->staging;
    scene->subject = model_subject_of_mesh(NULL, NULL, &assets->arena, err);
    if (!scene->subject || !job_background_load(job, assets, scene, err))
        return false;
    scene->subject->has_world = false;
    struct job_defaults defaults = frame_defaults(job, scene->backdrop);
    if (!job_settle_size(job, defaults, &scene->staging, err) ||
        !load_layers(job, assets, assembly, &defaults.seconds, err))
        return false;
    if (defaults.seconds <= 0)
        defaults.seconds = job_background_seconds(scene);
    if (!job_settle(job, defaults, &scene->staging, &assembly->plan, err) ||
        !job_background_place(job, scene, assets->warnings, err) || !scene_build(scene, err))
        return false;
    for (int i = 0; i < job->layer_count; i++)
        if (!build_layer(job, i, assets, assembly, err))
            return false;
    stack_build(&assembly->stack);
    job_warnings_of_layers(job, &assembly->stack, assets->warnings);
    struct rect changing = assembly->stack.changing;
    if (scene->backdrop)
        assembly->plan.changing = changing.width ? changing : (struct rect){0, 0, 1, 1};
    return true;
}
