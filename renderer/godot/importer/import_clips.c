/* import_library(): a model's clips as Animations, each baked only when it is asked for. */
#include "renderer/godot/importer/import.h"
#include "renderer/model/clip.h"

#include <math.h>

enum { TRANSFORM_PARTS = PATH_WEIGHTS, MOST_KEYS = 4000000 };
enum { INTERP_NEAREST, INTERP_LINEAR };

/* What all of a model's clips share. */
struct clip_targets {
    const struct model *model;
    const struct import_node *nodes;
    bool (*moves)[TRANSFORM_PARTS]; /* for each node: whether any clip takes it from its rest */
    double scale, fps;
    bool trims;
};

struct imported_clip {
    const struct clip_targets *targets;
    const struct clip *clip;
    int loop_mode;
};

struct baker {
    struct draft draft;
    const struct clip_targets *targets;
    const struct clip *clip;
    double start; /* within the clip */
    int track_count;
};

static const double *rest_of(const struct node *node, enum track_path path) {
    return path == PATH_TRANSLATION ? node->rest.translation
           : path == PATH_ROTATION  ? node->rest.rotation
                                    : node->rest.scale;
}

static double scale_of(const struct clip_targets *targets, const struct track *track) {
    return track->path == PATH_TRANSLATION ? targets->scale : 1;
}

static bool leaves_rest(const struct clip_targets *targets, const struct track *track) {
    const double *rest = rest_of(&targets->model->nodes[track->node], track->path);
    for (int i = 0; i < track->key_count * track->width; i++)
        if (fabs(track->values[i] * scale_of(targets, track) - rest[i % track->width]) > 1e-5)
            return true;
    return false;
}

static void draft_track(struct baker *baker, const char *type, const char *path, int interp,
                        struct variant keys) {
    struct draft *draft = &baker->draft;
    int number = baker->track_count++;
    draft_set(draft, draft_printf(draft, "tracks/%d/type", number), draft_string(type));
    draft_set(draft, draft_printf(draft, "tracks/%d/path", number), draft_string(path));
    draft_set(draft, draft_printf(draft, "tracks/%d/interp", number), draft_number(interp));
    draft_set(draft, draft_printf(draft, "tracks/%d/keys", number), keys);
}

static double count_frames(const struct baker *baker) {
    return ceil(fmax(baker->clip->seconds - baker->start, 0) * baker->targets->fps - 1e-4) + 1;
}

/* A key is its time, its transition and `width` numbers. */
static struct variant bake_keys(struct baker *baker, const struct track *track, int first,
                                int width) {
    bool keeps_times = track->path == PATH_WEIGHTS && track->interpolation != TRACK_CUBIC;
    size_t count = keeps_times ? (size_t)track->key_count : (size_t)count_frames(baker);
    size_t stride = 2 + (size_t)width;
    double *keys = draft_alloc(&baker->draft, count * stride, sizeof *keys);
    for (size_t i = 0; keys && i < count; i++) {
        double *key = keys + i * stride;
        double time = keeps_times ? track->times[i]
                                  : fmin(baker->start + (double)i / baker->targets->fps,
                                         baker->clip->seconds);
        key[0] = time - baker->start;
        key[1] = 1;
        clip_sample(baker->clip, track, time, first, width, key + 2);
        for (int k = 0; k < width; k++)
            key[2 + k] *= scale_of(baker->targets, track);
    }
    return (struct variant){VARIANT_NUMBERS, "PackedFloat32Array", count * stride, .numbers = keys};
}

static int interp_of(const struct track *track) {
    return track && track->interpolation == TRACK_STEP ? INTERP_NEAREST : INTERP_LINEAR;
}

static void bake_weights(struct baker *baker, const struct track *track) {
    const char *mesh = baker->targets->nodes[track->node].mesh_path;
    const struct node *node = &baker->targets->model->nodes[track->node];
    for (int i = 0; mesh && i < track->width; i++)
        draft_track(
            baker, "blend_shape",
            draft_printf(&baker->draft, "%s:%s", mesh, import_shape_name(&baker->draft, node, i)),
            interp_of(track), bake_keys(baker, track, i, 1));
}

/* What another clip moves, and this has no `track` for, is held at rest. */
static void bake_part(struct baker *baker, int node, enum track_path path,
                      const struct track *track) {
    static const char *const types[] = {[PATH_TRANSLATION] = "position_3d",
                                        [PATH_ROTATION] = "rotation_3d",
                                        [PATH_SCALE] = "scale_3d"};
    const struct clip_targets *targets = baker->targets;
    if (!targets->nodes[node].moved_path || !targets->moves[node][path])
        return;
    int width = path == PATH_ROTATION ? 4 : 3;
    double rest[6] = {0, 1};
    for (int i = 0; i < width; i++)
        rest[2 + i] = rest_of(&targets->model->nodes[node], path)[i];
    draft_track(baker, types[path], targets->nodes[node].moved_path, interp_of(track),
                track
                    ? bake_keys(baker, track, 0, width)
                    : draft_numbers(&baker->draft, "PackedFloat32Array", 2 + (size_t)width, rest));
}

static void bake_tracks(struct baker *baker) {
    const struct clip *clip = baker->clip;
    int node_count = baker->targets->model->node_count;
    const struct track *(*tracks)[TRANSFORM_PARTS] =
        draft_alloc(&baker->draft, (size_t)node_count, sizeof *tracks);
    for (const struct track *track = clip->tracks;
         tracks && track < clip->tracks + clip->track_count; track++)
        if (track->path == PATH_WEIGHTS)
            bake_weights(baker, track);
        else
            tracks[track->node][track->path] = track;
    for (int node = 0; tracks && node < node_count; node++)
        for (int path = 0; path < TRANSFORM_PARTS; path++)
            bake_part(baker, node, path, tracks[node][path]);
}

static const struct resource *bake(struct arena *arena, const struct reference *reference,
                                   struct error *err) {
    const struct imported_clip *imported = reference->source;
    const struct clip *clip = imported->clip;
    struct baker baker = {{arena, reference->from}, imported->targets, clip};
    baker.start = imported->targets->trims ? clip->seconds : 0;
    for (int i = 0; imported->targets->trims && i < clip->track_count; i++)
        baker.start = fmin(baker.start, clip->tracks[i].times[0]);
    if (!(count_frames(&baker) * clip->track_count <= MOST_KEYS)) {
        error_set(err, ERR_LIMIT, "%.200s: the clip \"%.80s\" takes more than %d keys; shorten it",
                  reference->from, clip->name, MOST_KEYS);
        return NULL;
    }
    draft_set(&baker.draft, "length", draft_number(clip->seconds - baker.start));
    draft_set(&baker.draft, "loop_mode", draft_number(imported->loop_mode));
    bake_tracks(&baker);
    struct variant animation = draft_sub_resource(&baker.draft, "Animation", reference->name, NULL);
    return draft_end(&baker.draft, err) ? animation.reference->inner : NULL;
}

static const struct clip_targets *find_targets(struct import *import) {
    const struct model *model = import->model;
    struct clip_targets *targets = draft_alloc(&import->draft, 1, sizeof *targets);
    void *moves = draft_alloc(&import->draft, (size_t)model->node_count, sizeof *targets->moves);
    if (!targets || !moves)
        return NULL;
    *targets = (struct clip_targets){
        model,
        import->nodes,
        moves,
        import->scale,
        fmax(resource_number(import->settings, "params/animation/fps", 30), 1),
        resource_bool(import->settings, "params/animation/trimming", false)};
    bool keeps_all =
        !resource_bool(import->settings, "params/animation/remove_immutable_tracks", true);
    for (const struct clip *clip = model->clips; clip < model->clips + model->clip_count; clip++)
        for (const struct track *track = clip->tracks; track < clip->tracks + clip->track_count;
             track++)
            if (track->path != PATH_WEIGHTS && !targets->moves[track->node][track->path])
                targets->moves[track->node][track->path] = keeps_all || leaves_rest(targets, track);
    return targets;
}

/* Gives its name. */
static const char *describe_clip(struct import *import, void **taken,
                                 struct imported_clip *imported) {
    static const char *const loop_suffixes[] = {"loop_mode", "loop", "cycle"};
    struct draft *draft = &import->draft;
    const char *name = names_valid(draft, imported->clip->name, ":/,[");
    name = names_take(draft, taken, *name ? name : "Animation", "");
    imported->loop_mode = imported->clip->loops;
    for (size_t i = 0; i < COUNT_OF(loop_suffixes); i++)
        imported->loop_mode |= import_cut_suffix(import, &name, loop_suffixes[i]);
    const struct variant *settings = import_settings_of(import, "animations", name);
    if (settings)
        imported->loop_mode = variant_int(variant_member(settings, "settings/loop_mode"), 0);
    if (variant_int(variant_member(settings, "slices/amount"), 0) > 0)
        warnings_add(import->assets->warnings, "%.120s: the slices of its clips are not made",
                     draft->path);
    return name;
}

struct variant import_library(struct import *import) {
    struct draft *draft = &import->draft;
    size_t count = (size_t)import->model->clip_count;
    const struct clip_targets *targets = find_targets(import);
    struct imported_clip *clips = draft_alloc(draft, count, sizeof *clips);
    struct variant *pairs = draft_alloc(draft, 2 * count, sizeof *pairs);
    void *taken = NULL;
    for (size_t i = 0; !draft->failed && i < count; i++) {
        clips[i] = (struct imported_clip){targets, &import->model->clips[i]};
        const char *name = describe_clip(import, &taken, &clips[i]);
        pairs[2 * i] = draft_string(name);
        pairs[2 * i + 1] = draft_reference(
            draft, (struct reference){
                       .type = "Animation", .name = name, .make = bake, .source = &clips[i]});
    }
    names_release(&taken);
    draft_set(draft, "_data",
              (struct variant){VARIANT_DICTIONARY, "Dictionary", count, .items = pairs});
    return draft_sub_resource(draft, "AnimationLibrary", "", NULL);
}
