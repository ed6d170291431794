#include "api/job/doubts.h"

/* A glow is a few times as bright as white, and seldom more than this. */
enum { BRIGHTEST_MEANT = 32 };

static void doubt_idle_keys(const struct job *job, enum program_kind kind,
                            struct warnings *warnings) {
    static const struct {
        const char *key;
        enum program_kind kind;
    } keys[] = {{"margin", PROGRAM_CANVAS},  {"modulate", PROGRAM_CANVAS},
                {"mesh", PROGRAM_SPATIAL},   {"model", PROGRAM_SPATIAL},
                {"camera", PROGRAM_SPATIAL}, {"light", PROGRAM_SPATIAL}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].kind != kind && field_present(field_member(job->root, keys[i].key)))
            warnings_add(warnings, "%s has no effect in a %s scene", keys[i].key,
                         kind == PROGRAM_CANVAS ? "2D" : "3D");
}

static void doubt_color(struct field field, const struct animated *color,
                        struct warnings *warnings) {
    double brightest = 0;
    for (int key = 0; key < color->key_count; key++)
        for (int i = 0; i < color->size; i++)
            brightest = GREATER(brightest, color->keys[key].value[i]);
    if (field_present(field) && brightest > BRIGHTEST_MEANT)
        warnings_add(warnings,
                     "%s has the channel %g, where 1 is full, not 255; divide by 255, or write "
                     "it as #rrggbb",
                     field.path, brightest);
}

/* A job that says "frames": 1 knows that it gets a still. */
static void doubt_motion(const struct job *job, struct field field, const struct animated *value,
                         struct warnings *warnings) {
    if (value->key_count > 1 && !field_present(field_member(job->root, "frames")) &&
        !field_present(field_member(job->root, "duration")))
        warnings_add(warnings,
                     "%s is animated, but the job is one frame, at its start; give frames or "
                     "duration",
                     field.path);
}

void doubts_raise(const struct job *job, const struct scene *scene, struct warnings *warnings) {
    const struct program *program = &scene->pipeline->program;
    const struct staging *staging = &scene->staging;
    doubt_idle_keys(job, program->kind, warnings);
    for (int i = 0; i < program->uniform_count; i++) {
        const struct uniform *uniform = &program->uniforms[i];
        struct field field = field_member(field_member(job->root, "uniforms"), uniform->name);
        doubt_motion(job, field, &scene->uniforms[i], warnings);
        if (uniform->is_color)
            doubt_color(field, &scene->uniforms[i], warnings);
    }
    struct field light = field_member(job->root, "light");
    doubt_color(field_member(job->root, "modulate"), &staging->modulate, warnings);
    doubt_color(field_member(light, "color"), &staging->light.color, warnings);
    doubt_color(field_member(light, "ambient"), &staging->light.ambient, warnings);
    doubt_motion(job, field_member(field_member(job->root, "model"), "rotation"),
                 &staging->model.rotation, warnings);
    doubt_motion(job, field_member(field_member(job->root, "camera"), "position"),
                 &staging->camera.position, warnings);
}
