/* gltf_read_clips(): the animations. Tracks share the numbers that their samplers share. */
#include "renderer/model/clip.h"
#include "renderer/model/gltf/gltf_accessor.h"

static const char *const paths[] = {[PATH_TRANSLATION] = "translation",
                                    [PATH_ROTATION] = "rotation",
                                    [PATH_SCALE] = "scale",
                                    [PATH_WEIGHTS] = "weights",
                                    NULL};
static const char *const interpolations[] = {
    [TRACK_LINEAR] = "LINEAR", [TRACK_STEP] = "STEP", [TRACK_CUBIC] = "CUBICSPLINE", NULL};

static int find_word(const cJSON *word, const char *const *words, int fallback) {
    for (int i = 0; words[i]; i++)
        if (strcmp(gltf_text(word), words[i]) == 0)
            return i;
    return fallback;
}

/* The accessor with its `floats`, and their count; NULL on failure. */
static const struct gltf_item *keep_floats(struct gltf *gltf, const cJSON *number, size_t *count) {
    struct gltf_array array;
    if (!gltf_accessor(gltf, number, &array))
        return NULL;
    struct gltf_item *item = gltf_find(&gltf->accessors, number);
    *count = array.count * array.width;
    if (item->floats)
        return item;
    float *floats = reader_alloc(gltf->reader, *count, sizeof *floats);
    if (!floats)
        return NULL;
    gltf_array_read(&array, (struct gltf_picks){NULL, array.count}, array.width, floats,
                    array.width * sizeof *floats);
    item->floats = floats;
    item->ascends = *count > 0;
    for (size_t i = 0; item->ascends && i < *count; i++)
        item->ascends = isfinite(floats[i]) && (i == 0 || floats[i] >= floats[i - 1]);
    return item;
}

static bool read_keys(struct gltf *gltf, const cJSON *sampler, struct track track,
                      struct clip *clip) {
    size_t time_count = 0, value_count = 0;
    const struct gltf_item *times = keep_floats(gltf, gltf_member(sampler, "input"), &time_count);
    const struct gltf_item *values =
        times ? keep_floats(gltf, gltf_member(sampler, "output"), &value_count) : NULL;
    if (!values)
        return false;
    track.interpolation =
        find_word(gltf_member(sampler, "interpolation"), interpolations, TRACK_LINEAR);
    size_t per_key = (size_t)track.width * (track.interpolation == TRACK_CUBIC ? 3 : 1);
    if (!times->ascends || value_count != time_count * per_key) {
        warnings_add(gltf->reader->warnings,
                     "a track of the clip \"%.80s\" is left out: its times are out of order, or "
                     "its values do not fit them",
                     clip->name);
        return true;
    }
    track.key_count = (int)time_count;
    track.times = times->floats;
    track.values = values->floats;
    clip->tracks[clip->track_count++] = track;
    return true;
}

/* One for anything but a node's own parts belongs to an extension, which has had its warning. */
static bool read_channel(struct gltf *gltf, const cJSON *channel, const struct gltf_table *samplers,
                         struct clip *clip) {
    const cJSON *target = gltf_member(channel, "target");
    const struct gltf_item *node = gltf_find(&gltf->nodes, gltf_member(target, "node"));
    int path = find_word(gltf_member(target, "path"), paths, NO_INDEX);
    if (!node || path == NO_INDEX)
        return true;
    struct track track = {node->index, path, .width = path == PATH_ROTATION ? 4 : 3};
    if (path == PATH_WEIGHTS)
        track.width = gltf->reader->model->nodes[node->index].weight_count;
    return !track.width ||
           read_keys(gltf, gltf_json(samplers, gltf_member(channel, "sampler")), track, clip);
}

static bool read_clip(struct gltf *gltf, const cJSON *json, struct clip *clip) {
    const cJSON *channels = gltf_member(json, "channels"), *channel;
    struct gltf_table samplers = {0};
    clip->name = reader_copy_text(gltf->reader, gltf_name(json), strlen(gltf_name(json)));
    clip->tracks =
        reader_alloc(gltf->reader, (size_t)cJSON_GetArraySize(channels), sizeof *clip->tracks);
    if (!clip->name || !clip->tracks || !gltf_fill_table(gltf, json, "samplers", &samplers))
        return false;
    cJSON_ArrayForEach (channel, channels)
        if (!read_channel(gltf, channel, &samplers, clip))
            return false;
    clip_complete(clip);
    return true;
}

bool gltf_read_clips(struct gltf *gltf) {
    struct model *model = gltf->reader->model;
    const cJSON *list = gltf_member(gltf->root, "animations"), *json;
    model->clips =
        reader_alloc(gltf->reader, (size_t)cJSON_GetArraySize(list), sizeof *model->clips);
    if (!model->clips)
        return false;
    cJSON_ArrayForEach (json, list)
        if (!read_clip(gltf, json, &model->clips[model->clip_count++]))
            return false;
    return true;
}
