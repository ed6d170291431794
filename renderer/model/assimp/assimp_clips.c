/* assimp_read_clips(): each starts at its first key. */
#include "renderer/model/assimp/assimp_scene.h"
#include "renderer/model/clip.h"

#include <float.h>

/* For a file that gives none. */
enum { USUAL_TICKS_PER_SECOND = 25 };

struct clip_reader {
    struct assimp_scene *in;
    const struct aiAnimation *animation;
    struct buffer tracks;
    double start;          /* in ticks */
    float *times, *values; /* of the last track */
};

static bool add_track(struct clip_reader *reader, int node, enum track_path path, unsigned keys,
                      int width) {
    struct reader *out = reader->in->reader;
    reader->times = reader_alloc(out, keys, sizeof(float));
    reader->values = reader_alloc(out, keys, (size_t)width * sizeof(float));
    struct track track = {node,  path,          TRACK_LINEAR,  (int)keys,
                          width, reader->times, reader->values};
    return reader->times && reader->values &&
           (!keys || buffer_append(&reader->tracks, &track, sizeof track) || fail_memory(out->err));
}

/* Never before the key ahead of it. */
static void set_time(const struct clip_reader *reader, unsigned key, double ticks) {
    double rate = reader->animation->mTicksPerSecond;
    double seconds = (ticks - reader->start) / (rate > 0 ? rate : USUAL_TICKS_PER_SECOND);
    reader->times[key] = (float)fmin(fmax(seconds, key ? reader->times[key - 1] : 0), FLT_MAX);
}

static bool read_vectors(struct clip_reader *reader, int node, enum track_path path,
                         const struct aiVectorKey *keys, unsigned count) {
    if (!add_track(reader, node, path, count, 3))
        return false;
    for (unsigned i = 0; i < count; i++) {
        set_time(reader, i, keys[i].mTime);
        memcpy(reader->values + (size_t)3 * i, &keys[i].mValue, sizeof(float[3]));
    }
    return true;
}

static bool read_channel(struct clip_reader *reader, const struct aiNodeAnim *channel) {
    const struct assimp_node *node = assimp_find_node(reader->in, channel->mNodeName.data);
    if (!node)
        return true;
    if (!add_track(reader, node->index, PATH_ROTATION, channel->mNumRotationKeys, 4))
        return false;
    for (unsigned i = 0; i < channel->mNumRotationKeys; i++) {
        struct aiQuaternion turn = channel->mRotationKeys[i].mValue;
        set_time(reader, i, channel->mRotationKeys[i].mTime);
        memcpy(reader->values + (size_t)4 * i, (float[]){turn.x, turn.y, turn.z, turn.w},
               sizeof(float[4]));
    }
    return read_vectors(reader, node->index, PATH_TRANSLATION, channel->mPositionKeys,
                        channel->mNumPositionKeys) &&
           read_vectors(reader, node->index, PATH_SCALE, channel->mScalingKeys,
                        channel->mNumScalingKeys);
}

static bool read_weights(struct clip_reader *reader, const struct aiMeshMorphAnim *channel,
                         int node) {
    size_t width = (size_t)reader->in->reader->model->nodes[node].weight_count;
    if (width == 0)
        return true;
    if (!add_track(reader, node, PATH_WEIGHTS, channel->mNumKeys, (int)width))
        return false;
    for (unsigned i = 0; i < channel->mNumKeys; i++) {
        const struct aiMeshMorphKey *key = &channel->mKeys[i];
        set_time(reader, i, key->mTime);
        for (unsigned k = 0; k < key->mNumValuesAndWeights; k++)
            if (key->mValues[k] < width)
                reader->values[i * width + key->mValues[k]] = (float)key->mWeights[k];
    }
    return true;
}

/* It goes by its node's name, perhaps with "*" and a number after it. */
static bool read_morph_channel(struct clip_reader *reader, const struct aiMeshMorphAnim *channel) {
    struct aiString name = channel->mName;
    name.data[strcspn(name.data, "*")] = 0;
    const struct assimp_node *node = assimp_find_node(reader->in, name.data);
    bool ok = true;
    for (int i = 0; node && ok && i < node->mesh_count; i++)
        ok = read_weights(reader, channel, node->index + (node->mesh_count > 1) + i);
    return ok;
}

static double first_tick(const struct aiAnimation *animation) {
    double first = INFINITY;
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *channel = animation->mChannels[i];
        if (channel->mNumPositionKeys > 1)
            first = fmin(first, channel->mPositionKeys->mTime);
        if (channel->mNumRotationKeys > 1)
            first = fmin(first, channel->mRotationKeys->mTime);
        if (channel->mNumScalingKeys > 1)
            first = fmin(first, channel->mScalingKeys->mTime);
    }
    for (unsigned i = 0; i < animation->mNumMorphMeshChannels; i++)
        if (animation->mMorphMeshChannels[i]->mNumKeys > 1)
            first = fmin(first, animation->mMorphMeshChannels[i]->mKeys->mTime);
    return isfinite(first) ? first : 0;
}

static bool read_clip(struct assimp_scene *in, const struct aiAnimation *animation,
                      struct clip *clip) {
    struct clip_reader reader = {in, animation, .start = first_tick(animation)};
    bool ok = (clip->name = reader_copy_text(in->reader, animation->mName.data,
                                             strlen(animation->mName.data)));
    for (unsigned i = 0; ok && i < animation->mNumChannels; i++)
        ok = read_channel(&reader, animation->mChannels[i]);
    for (unsigned i = 0; ok && i < animation->mNumMorphMeshChannels; i++)
        ok = read_morph_channel(&reader, animation->mMorphMeshChannels[i]);
    ok = ok && ((clip->tracks = arena_copy(&in->reader->model->arena, reader.tracks.data,
                                           reader.tracks.size)) ||
                fail_memory(in->reader->err));
    if (ok) {
        clip->track_count = (int)(reader.tracks.size / sizeof *clip->tracks);
        clip_complete(clip);
    }
    buffer_release(&reader.tracks);
    return ok;
}

bool assimp_read_clips(struct assimp_scene *in) {
    struct model *model = in->reader->model;
    model->clips = reader_alloc(in->reader, in->scene->mNumAnimations, sizeof *model->clips);
    bool ok = model->clips;
    for (unsigned i = 0; ok && i < in->scene->mNumAnimations; i++)
        ok = read_clip(in, in->scene->mAnimations[i], &model->clips[model->clip_count++]);
    return ok;
}
