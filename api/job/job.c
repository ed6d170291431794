#include "api/job/job.h"

#include "api/job/job_keys.h"
#include "api/job/layer_fields.h"
#include "api/job/staging_fields.h"

#include <limits.h>

enum { DEFAULT_SIDE = 512, DEFAULT_FPS = 30 };

/* A mesh is what is drawn only where nothing says what to draw it in. */
static bool choose_subject(struct job *job, struct error *err) {
    static const char *const keys[] = {[DRAWS_EFFECT] = "effect",
                                       [DRAWS_SHADER] = "shader",
                                       [DRAWS_MATERIAL] = "material",
                                       [DRAWS_SCENE] = "scene",
                                       [DRAWS_LAYERS] = "layers"};
    job->draws = DRAWS_MODEL;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!field_present(field_member(job->root, keys[i])))
            continue;
        if (job->draws != DRAWS_MODEL)
            return field_fail(field_member(job->root, keys[job->draws]), err, ERR_BAD_VALUE,
                              "is given beside %s; keep one of them", keys[i]);
        job->draws = (enum job_draws)i;
    }
    return job->draws != DRAWS_MODEL || field_present(field_member(job->root, "mesh")) ||
           field_fail(field_member(job->root, "effect"), err, ERR_BAD_VALUE,
                      "is missing; give an effect (signature, comic, halftone or texture), a "
                      "shader, a material, a scene or a mesh");
}

static bool read_program(struct job *job, struct error *err) {
    struct field effect = field_member(job->root, "effect");
    struct field shader = field_member(job->root, "shader");
    int which = -1;
    struct bytes source = {0};
    if (!field_choice(effect, effect_names, &which, err) || !field_source(shader, &source, err))
        return false;
    job->effect = which < 0 ? NULL : effects[which];
    if (source.size > (size_t)job->limits->shader_bytes)
        return field_fail(shader, err, ERR_LIMIT, "is %zu bytes; this server allows %lld",
                          source.size, (long long)job->limits->shader_bytes);
    return true;
}

/* A whole number from 1, with one of the server's limits on it. */
static bool read_limited(struct field field, int64_t limit, int *out, struct error *err) {
    double number = *out;
    if (!field_whole(field, 1, FIELD_HUGE, &number, err))
        return false;
    if (number > (double)LESSER(limit, INT_MAX))
        return field_fail(field, err, ERR_LIMIT, "is %.10g; this server allows %lld", number,
                          (long long)limit);
    *out = (int)number;
    return true;
}

/* `fit` may stand in the background or beside it, as a form that sends a file needs. */
static bool read_background(struct job *job, struct error *err) {
    static const char *const fits[] = {"stretch", "cover", "contain", NULL};
    struct field background = field_member(job->root, "background");
    int fit = -1;
    if ((!field_is_upload(background) && !field_expand(background, err)) ||
        !field_choice(field_member(job->root, "fit"), fits, &fit, err) ||
        !field_choice(field_member(background, "fit"), fits, &fit, err))
        return false;
    if (cJSON_IsObject(background.value))
        cJSON_DeleteItemFromObjectCaseSensitive(background.value, "fit");
    job->has_fit = fit >= 0;
    job->staging.fit = job->has_fit ? (enum backdrop_fit)fit : FIT_STRETCH;
    job->has_background_image = cJSON_IsObject(background.value) || field_holds_file(background);
    return job->has_background_image || field_color(background, &job->staging.background, err);
}

static bool read_frame(struct job *job, struct error *err) {
    struct staging *staging = &job->staging;
    int64_t side = job->limits->frame_side;
    return read_limited(field_member(job->root, "width"), side, &staging->width, err) &&
           read_limited(field_member(job->root, "height"), side, &staging->height, err) &&
           read_background(job, err);
}

/* All that a layer may say too. */
static bool read_drawing(struct job *job, struct arena *values, struct error *err) {
    static const char *const axes[] = {"y", "z", NULL};
    struct staging *staging = &job->staging;
    struct field model = field_member(job->root, "model");
    int up = 0;
    if (!choose_subject(job, err) || !read_program(job, err))
        return false;
    job->fits = true;
    staging->antialias = job->draws == DRAWS_MODEL;
    bool ok = field_int(field_member(job->root, "margin"), 0,
                        (int)LESSER(job->limits->frame_side, INT_MAX) / 2, &staging->margin, err) &&
              field_bool(field_member(job->root, "antialias"), &staging->antialias, err) &&
              staging_fields_read(job->root, job->draws == DRAWS_MODEL || job->draws == DRAWS_SCENE,
                                  values, staging, err) &&
              field_choice(field_member(model, "up"), axes, &up, err) &&
              field_bool(field_member(model, "fit"), &job->fits, err);
    job->is_z_up = up == 1;
    return ok;
}

static bool read_layer(struct job *job, struct field root, struct field own, struct error *err) {
    struct job_layer *layer = &job->layers[job->layer_count++];
    layer->job = (struct job){.root = root,
                              .limits = job->limits,
                              .plan.format = job->plan.format,
                              .is_layer = true,
                              .is_still_by_default = job->is_still_by_default};
    return read_drawing(&layer->job, &job->values, err) &&
           layer_fields_read(own, job->limits, &job->values, layer, err);
}

static bool read_layers(struct job *job, struct error *err) {
    struct field layers = field_member(job->root, "layers");
    bool is_list = field_present(layers);
    if (!is_list && !field_present(field_member(job->root, "box")))
        return true;
    int count = is_list ? cJSON_GetArraySize(layers.value) : 1;
    job->draws = DRAWS_LAYERS;
    job->staging.margin = 0;
    job->layers = arena_alloc(&job->values, (size_t)count, sizeof *job->layers);
    if (!job->layers)
        return fail_memory(err);
    if (!is_list)
        return read_layer(job, job->root, layers, err);
    for (cJSON *item = layers.value->child; item; item = item->next) {
        struct field layer = field_child(layers, item, job->layer_count);
        if (!read_layer(job, layer, layer, err))
            return false;
    }
    return true;
}

static bool set_duration(const struct job *job, double seconds, struct sequence *sequence,
                         struct error *err) {
    struct field duration = field_member(job->root, "duration");
    double frames = round(seconds * sequence->fps);
    if (frames < 1)
        return field_fail(duration, err, ERR_BAD_VALUE,
                          "is %g s, which is less than a frame at %g fps; give more seconds",
                          seconds, sequence->fps);
    if (frames > (double)LESSER(job->limits->frames, INT_MAX))
        return field_fail(duration, err, ERR_LIMIT,
                          "is %g s, which is %.10g frames at %g fps; this server allows %lld",
                          seconds, frames, sequence->fps, (long long)job->limits->frames);
    sequence->frames = (int)frames;
    return true;
}

static bool read_sequence(struct job *job, struct error *err) {
    struct sequence *sequence = &job->staging.sequence;
    struct field frames = field_member(job->root, "frames");
    struct field duration = field_member(job->root, "duration");
    job->is_still_by_default = !field_present(frames) && !field_present(duration);
    sequence->fps = DEFAULT_FPS;
    sequence->views = 1;
    if (!read_limited(field_member(job->root, "views"), job->limits->frames, &sequence->views,
                      err) ||
        !field_number(field_member(job->root, "fps"), 0.01, 1000, &sequence->fps, err) ||
        !field_bool(field_member(job->root, "loop"), &sequence->loop, err))
        return false;
    if (!field_present(duration)) {
        sequence->frames = 1;
        return read_limited(frames, job->limits->frames, &sequence->frames, err);
    }
    if (field_present(frames))
        return field_fail(duration, err, ERR_BAD_VALUE, "is given beside frames; keep one of them");
    double seconds = 0;
    return field_is_word(duration, "auto") ||
           (field_number(duration, 0, FIELD_HUGE, &seconds, err) &&
            set_duration(job, seconds, sequence, err));
}

static bool read_range(struct job *job, struct error *err) {
    struct field range = field_member(job->root, "range");
    double ends[2] = {0};
    job->has_range = field_present(range);
    if (!job->has_range)
        return true;
    return field_numbers(range, 2, ends, err) &&
           field_int(field_child(range, range.value->child, 0), -INT_MAX, INT_MAX, &job->plan.first,
                     err) &&
           field_int(field_child(range, range.value->child->next, 1), -INT_MAX, INT_MAX,
                     &job->plan.last, err);
}

static bool read_output(struct job *job, struct error *err) {
    static const char *const compressions[] = {"fast", "small", NULL};
    struct output_plan *plan = &job->plan;
    struct field output = field_member(job->root, "output");
    int format = -1, compression = 0;
    plan->matte = (struct color){1, 1, 1, 1};
    bool ok = field_choice(field_member(job->root, "format"), output_format_names, &format, err) &&
              field_choice(field_member(output, "compression"), compressions, &compression, err) &&
              field_int(field_member(output, "columns"), 1, INT_MAX, &plan->columns, err) &&
              field_int(field_member(output, "plays"), 0, OUTPUT_MOST_PLAYS, &plan->plays, err) &&
              field_number(field_member(output, "hold"), 0, 600, &plan->hold, err) &&
              field_bool(field_member(output, "poster"), &plan->poster, err) &&
              field_int(field_member(output, "quality"), 1, 100, &plan->quality, err) &&
              field_bool(field_member(output, "dither"), &plan->dither, err) &&
              field_color(field_member(output, "matte"), &plan->matte, err) && read_range(job, err);
    job->has_format = format >= 0;
    plan->format = job->has_format ? (enum output_format)format : OUTPUT_PNG;
    plan->small = compression == 1;
    return ok;
}

bool job_read(struct job *job, const struct request *request, const struct limits *limits,
              struct error *err) {
    *job = (struct job){.limits = limits, .is_inspected = request->is_inspected};
    if (!document_open(&job->document, request, limits, err))
        return false;
    job->root = document_root(&job->document);
    return job_keys_check(job->root, err) && read_drawing(job, &job->values, err) &&
           read_frame(job, err) && read_sequence(job, err) && read_output(job, err) &&
           read_layers(job, err);
}

void job_release(struct job *job) {
    document_release(&job->document);
    arena_release(&job->values);
}

/* The side that keeps the texture's aspect within the margin. */
static int other_side(int side, int margin, int texels, int other_texels) {
    double room = round((double)(side - 2 * margin) * other_texels / texels);
    return (int)CLAMPED(room, 1, INT_MAX / 4) + 2 * margin;
}

bool job_settle_size(const struct job *job, struct job_defaults defaults, struct staging *staging,
                     struct error *err) {
    int across = defaults.width ? defaults.width : DEFAULT_SIDE;
    int down = defaults.height ? defaults.height : DEFAULT_SIDE;
    if (!staging->width && !staging->height) {
        staging->width = across;
        staging->height = down;
    } else if (!staging->height) {
        staging->height = other_side(staging->width, staging->margin, across, down);
    } else if (!staging->width) {
        staging->width = other_side(staging->height, staging->margin, down, across);
    }
    int shorter = LESSER(staging->width, staging->height);
    if (2 * staging->margin >= shorter)
        return field_fail(field_member(job->root, "margin"), err, ERR_BAD_VALUE,
                          "is %d, which leaves nothing of a side of %d pixels; lower it, or give "
                          "a larger width and height",
                          staging->margin, shorter);
    return true;
}

static bool settle_duration(const struct job *job, double seconds, struct sequence *sequence,
                            struct error *err) {
    bool has_clip = field_present(field_member(job->root, "animation"));
    if (seconds <= 0 && !has_clip)
        return field_fail(field_member(job->root, "duration"), err, ERR_BAD_VALUE,
                          "is \"auto\", which needs an animation, an animated image, or "
                          "handwriting (text, strokes, "
                          "svg or scan) as textures.main; give a number of seconds");
    return set_duration(job, fmax(seconds, (has_clip ? 1 : 2) / sequence->fps), sequence, err);
}

static bool check_views(const struct job *job, const struct sequence *sequence, struct error *err) {
    int64_t length = (int64_t)sequence->frames * sequence->views;
    return length <= LESSER(job->limits->frames, INT_MAX) ||
           field_fail(field_member(job->root, "views"), err, ERR_LIMIT,
                      "is %d, which makes %lld frames in all; this server allows %lld",
                      sequence->views, (long long)length, (long long)job->limits->frames);
}

bool job_waits_for_defaults(const struct job *job) {
    const struct staging *staging = &job->staging;
    bool has_main = field_present(field_member(field_member(job->root, "textures"), "main"));
    bool has_clip = field_present(field_member(job->root, "animation"));
    bool has_own = has_main || job->draws == DRAWS_SCENE || job->draws == DRAWS_LAYERS;
    bool may_play = has_clip || job->draws == DRAWS_MATERIAL || job->has_background_image ||
                    field_present(field_member(job->root, "textures"));
    return (!staging->sequence.frames && (has_own || may_play)) ||
           ((!staging->width || !staging->height) && has_own);
}

/* A negative index counts from the end. One that is out of range stays as it was given. */
static int frame_at(int index, int count) {
    return index < 0 && index >= -count ? count + index : index;
}

bool job_settle(const struct job *job, struct job_defaults defaults, struct staging *staging,
                struct output_plan *plan, struct error *err) {
    struct sequence *sequence = &staging->sequence;
    if (!job_settle_size(job, defaults, staging, err) ||
        (!sequence->frames && !settle_duration(job, defaults.seconds, sequence, err)) ||
        !check_views(job, sequence, err))
        return false;
    *plan = job->plan;
    plan->width = staging->width;
    plan->height = staging->height;
    plan->frame_count = sequence_length(sequence);
    plan->fps = sequence->fps;
    plan->first = frame_at(plan->first, plan->frame_count);
    plan->last = frame_at(job->has_range ? plan->last : -1, plan->frame_count);
    if (!job->has_format && plan->frame_count > 1)
        plan->format = OUTPUT_ZIP;
    if (!plan->columns && sequence->views > 1)
        plan->columns = sequence->frames;
    return output_check(plan, job->limits, err);
}
