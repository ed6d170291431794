#include "api/load/effect_rules.h"

#include "renderer/image/coverage.h"

typedef bool rule(const struct job *job, struct assets *assets, struct assembly *assembly,
                  struct error *err);

static bool is_given(const struct job *job, const char *uniform) {
    return field_present(field_member(field_member(job->root, "uniforms"), uniform));
}

/* Lossy files and resampling spread one grey over a few levels. */
enum { ONE_GREY = 3 };

static bool apply_signature(const struct job *job, struct assets *assets, struct assembly *assembly,
                            struct error *err) {
    struct texture *main = assembly->main.texture;
    struct field field = field_member(field_member(job->root, "textures"), "main");
    if (field_present(field_member(field, "layer")))
        return field_fail(
            field, err, ERR_BAD_VALUE,
            "is a layer, which signature cannot write; give it the handwriting itself");
    if (!coverage_find(main, err))
        return false;
    if (main->coverage->is_empty)
        return field_fail(field, err, ERR_NOTHING_TO_DRAW,
                          "is wholly transparent; send a picture with ink");
    if (main->coverage->is_opaque)
        warnings_add(assets->warnings,
                     "textures.main has no transparency, so ink floods the frame; name its paper's "
                     "colour as textures.main.ground, or send a picture of handwriting as "
                     "textures.main.scan");
    if (!main->pen && main->coverage->most_red - main->coverage->least_red <= ONE_GREY)
        warnings_add(assets->warnings,
                     "textures.main has ink of a single grey, so it is no timing texture and will "
                     "not write itself; send it as textures.main.scan");
    if (assembly->scene.staging.sequence.frames == 1 || is_given(job, "progress"))
        return true;
    return animated_ramp(material_value(assembly->material, "progress"), 0, 1, &assets->arena) ||
           fail_memory(err);
}

/* Dots fade with the square of the distance plus one. A frame that is narrow, or a mesh that is
 * large, sends the automatic camera back, and must not lose its dots for that. */
static double distance_correction(const struct shot *shot) {
    double usual = shot_sphere_distance(fmin(shot->radius, 2), 45, 1);
    return pow((usual + 1) / (shot->distance + 1), 2);
}

static bool apply_comic(const struct job *job, struct assets *assets, struct assembly *assembly,
                        struct error *err) {
    struct scene *scene = &assembly->scene;
    if (!scene->staging.camera.has_position && !is_given(job, "dots_hiding_threshold"))
        material_value(assembly->material, "dots_hiding_threshold")->keys[0].value[0] *=
            distance_correction(&scene->shot);
    /* A loop takes the wave once round, unless TIME is also a clip's. */
    struct sequence *sequence = &scene->staging.sequence;
    struct field time =
        field_member(document_root(job->root.document), "time"); /* never a layer's */
    if (!sequence->loop || field_present(time) || scene->subject->is_animated)
        return true;
    sequence->time_is_set = true;
    return animated_ramp(&sequence->time, 0, 2 * M_PI, &assets->arena) || fail_memory(err);
}

/* With nothing behind it, the texture keeps even the colours of its transparent texels. */
static bool apply_texture(const struct job *job, struct assets *assets, struct assembly *assembly,
                          struct error *err) {
    (void)assets;
    (void)err;
    if (!job->has_background_image && job->staging.background.a == 0)
        assembly->material->state.blend = BLEND_DISABLED;
    return true;
}

static const struct {
    const struct effect *effect;
    rule *apply;
} rules[] = {{&effect_signature, apply_signature},
             {&effect_comic, apply_comic},
             {&effect_texture, apply_texture}};

bool effect_rules_apply(const struct job *job, struct assets *assets, struct assembly *assembly,
                        struct error *err) {
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].effect == job->effect)
            return rules[i].apply(job, assets, assembly, err);
    return true;
}
