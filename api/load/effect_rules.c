#include "api/load/effect_rules.h"

static struct animated *value_of(const struct scene *scene, const char *name) {
    int index = program_find_uniform(&scene->pipeline->program, name);
    return index < 0 ? NULL : &scene->uniforms[index];
}

static bool is_given(const struct job *job, const char *uniform) {
    return field_present(field_member(field_member(job->root, "uniforms"), uniform));
}

static bool is_cubed(const struct job *job) {
    double power = 3;
    struct error not_three;
    return field_number(field_member(field_member(job->root, "uniforms"), "power"), 3, 3, &power,
                        &not_three);
}

unsigned effect_rules_variants(const struct job *job) {
    return (job->effect && job->staging.antialias ? EFFECT_SMOOTH : 0) |
           (job->effect == &effect_comic && is_cubed(job) ? EFFECT_CUBED : 0);
}

/* Lossy files and resampling spread one grey over a few levels. */
enum { ONE_GREY = 3 };

static bool apply_signature(struct job *job, struct scene *scene, struct warnings *warnings,
                            struct error *err) {
    const struct picture *main = scene->main;
    if (main->is_empty)
        return field_fail(field_member(field_member(job->root, "textures"), "main"), err,
                          ERR_NOTHING_TO_DRAW, "is wholly transparent; send a picture with ink");
    if (main->is_opaque)
        warnings_add(warnings, "textures.main has no transparency, so ink floods the frame; name "
                               "its paper's colour as textures.main.ground, or send a picture of "
                               "handwriting as textures.main.scan");
    if (!main->texture.pen && main->most_red - main->least_red <= ONE_GREY)
        warnings_add(warnings, "textures.main has ink of a single grey, so it is no timing texture "
                               "and will not write itself; send it as textures.main.scan");
    if (scene->staging.sequence.frames == 1 || is_given(job, "progress"))
        return true;
    return animated_ramp(value_of(scene, "progress"), 0, 1, &job->values) || fail_memory(err);
}

/* Dots fade with the square of the distance plus one. A frame that is narrow, or a mesh that is
 * large, sends the automatic camera back, and must not lose its dots for that. */
static double distance_correction(const struct camera_framing *framing) {
    double usual = camera_distance(fmin(framing->radius, 2), 45, 1);
    return pow((usual + 1) / (framing->distance + 1), 2);
}

static bool apply_comic(struct job *job, const struct camera_framing *framing, struct scene *scene,
                        struct error *err) {
    if (framing && !is_given(job, "dots_hiding_threshold"))
        value_of(scene, "dots_hiding_threshold")->keys[0].value[0] *= distance_correction(framing);
    struct sequence *sequence = &scene->staging.sequence;
    if (!sequence->loop || field_present(field_member(job->root, "time")))
        return true;
    sequence->time_is_set = true;
    return animated_ramp(&sequence->time, 0, 2 * M_PI, &job->values) || fail_memory(err);
}

bool effect_rules_apply(struct job *job, const struct camera_framing *framing, struct scene *scene,
                        struct warnings *warnings, struct error *err) {
    if (job->effect == &effect_signature)
        return apply_signature(job, scene, warnings, err);
    if (job->effect == &effect_comic)
        return apply_comic(job, framing, scene, err);
    /* With nothing behind it, the texture keeps even the colours of its transparent texels. */
    if (job->effect == &effect_texture && !scene->background && scene->staging.background.a == 0)
        scene->state.blend = BLEND_DISABLED;
    return true;
}

double effect_rules_written(const struct effect *effect, const struct scene *scene, int frame) {
    double u = sequence_u(&scene->staging.sequence, frame);
    const struct animated *progress = value_of(scene, "progress");
    double written = progress ? animated_number(progress, u) : u;
    if (effect != &effect_signature)
        return written;
    if ((int)animated_number(value_of(scene, "style"), u) == SIGNATURE_WET)
        written *= 1 + fmax(animated_number(value_of(scene, "dry_time"), u), 0);
    return animated_number(value_of(scene, "black_first"), u) >= 1 ? 1 - written : written;
}
