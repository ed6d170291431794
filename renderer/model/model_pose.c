#include "renderer/model/model_pose.h"

#include "renderer/base/memory.h"
#include "renderer/base/wildcard.h"
#include "renderer/model/clip.h"
#include "renderer/model/deform.h"
#include "renderer/model/transform.h"

#include <cglm/mat4.h>

/* What the last update found for a node. */
struct node_state {
    struct trs trs;
    struct transform place;
    bool is_hidden;
    unsigned moved_at, morphed_at, shown_at; /* revisions of the pose */
    struct mesh *meshes; /* for each of its surfaces; empty where the model's serves */
};

/* As in Godot, skinned vertices are in the space of the node that their skeleton hangs from. */
struct skin_state {
    int base_node;
    struct transform base, from_model;
    mat4 *joints;
    unsigned moved_at;
};

struct pose_work {
    struct node_state *nodes;
    struct skin_state *skins;
    float *weights; /* as of the last update */
    struct arena arena;
};

static bool is_skinned(const struct node *node, const struct surface *surface) {
    return node->skin != NO_INDEX && surface->influences;
}

static bool prepare_node(struct model_pose *pose, int index, struct error *err) {
    const struct node *node = &pose->model->nodes[index];
    struct node_state *state = &pose->work->nodes[index];
    pose->hidden[index] = node->is_hidden;
    state->meshes =
        arena_alloc(&pose->work->arena, (size_t)node->surface_count, sizeof *state->meshes);
    for (int i = 0; state->meshes && i < node->surface_count; i++) {
        const struct surface *surface = &pose->model->surfaces[node->first_surface + i];
        if ((surface->morphs || is_skinned(node, surface)) &&
            !mesh_copy(&surface->mesh, &state->meshes[i], err))
            return false;
    }
    return state->meshes || fail_memory(err);
}

static bool prepare_skin(struct model_pose *pose, int index, struct error *err) {
    const struct skin *skin = &pose->model->skins[index];
    struct skin_state *state = &pose->work->skins[index];
    int top = pose->model->node_count - 1;
    for (int i = 0; i < skin->joint_count; i++)
        top = LESSER(top, skin->joints[i].node);
    state->base_node = pose->model->nodes[top].parent;
    state->joints = arena_alloc(&pose->work->arena, (size_t)skin->joint_count, sizeof(mat4));
    return state->joints || fail_memory(err);
}

static bool allocate(struct model_pose *pose) {
    const struct model *model = pose->model;
    struct pose_work *work = pose->work;
    struct arena *arena = &work->arena;
    size_t nodes = (size_t)model->node_count, weights = (size_t)model->weight_count, shown = 0;
    for (size_t i = 0; i < nodes; i++)
        shown += (size_t)model->nodes[i].surface_count;
    return (pose->nodes = arena_alloc(arena, nodes, sizeof *pose->nodes)) &&
           (pose->weights = arena_alloc(arena, weights, sizeof *pose->weights)) &&
           (pose->hidden = arena_alloc(arena, nodes, sizeof *pose->hidden)) &&
           (pose->surfaces = arena_alloc(arena, shown, sizeof *pose->surfaces)) &&
           (work->nodes = arena_alloc(arena, nodes, sizeof *work->nodes)) &&
           (work->skins = arena_alloc(arena, (size_t)model->skin_count, sizeof *work->skins)) &&
           (work->weights = arena_alloc(arena, weights, sizeof *work->weights));
}

struct model_pose *model_pose_create(struct model *model, struct error *err) {
    struct model_pose *pose = memory_array(1, sizeof *pose, err);
    if (!pose)
        return NULL;
    pose->model = model;
    pose->work = memory_array(1, sizeof *pose->work, err);
    bool ok = pose->work && (allocate(pose) || fail_memory(err));
    for (int i = 0; ok && i < model->node_count; i++)
        ok = prepare_node(pose, i, err);
    for (int i = 0; ok && i < model->skin_count; i++)
        ok = prepare_skin(pose, i, err);
    if (!ok) {
        model_pose_destroy(pose);
        return NULL;
    }
    model_pose_rest(pose);
    return pose;
}

void model_pose_destroy(struct model_pose *pose) {
    struct pose_work *work = pose ? pose->work : NULL;
    for (int i = 0; work && work->nodes && i < pose->model->node_count; i++)
        for (int k = 0; work->nodes[i].meshes && k < pose->model->nodes[i].surface_count; k++)
            mesh_release(&work->nodes[i].meshes[k]);
    if (work)
        arena_release(&work->arena);
    free(work);
    free(pose);
}

void model_pose_rest(struct model_pose *pose) {
    for (int i = 0; i < pose->model->node_count; i++)
        pose->nodes[i] = pose->model->nodes[i].rest;
    for (int i = 0; i < pose->model->weight_count; i++)
        pose->weights[i] = pose->model->weights[i];
}

void model_pose_play(struct model_pose *pose, const struct clip *clip, double seconds) {
    double time = clip_time(clip, seconds);
    for (int i = 0; i < clip->track_count; i++) {
        const struct track *track = &clip->tracks[i];
        struct trs *trs = &pose->nodes[track->node];
        double *const parts[] = {[PATH_TRANSLATION] = trs->translation,
                                 [PATH_ROTATION] = trs->rotation,
                                 [PATH_SCALE] = trs->scale};
        if (track->path != PATH_WEIGHTS)
            clip_sample(clip, track, time, 0, track->width, parts[track->path]);
        for (int k = 0; track->path == PATH_WEIGHTS && k < track->width; k++) {
            double weight = 0;
            clip_sample(clip, track, time, k, 1, &weight);
            pose->weights[pose->model->nodes[track->node].first_weight + k] = (float)weight;
        }
    }
}

int model_pose_hide(struct model_pose *pose, const char *pattern) {
    int count = 0;
    for (int i = 0; i < pose->model->node_count; i++)
        if (wildcard_matches(pattern, pose->model->nodes[i].name)) {
            pose->hidden[i] = true;
            count++;
        }
    return count;
}

/* Whether it had to. */
static bool copy_if_changed(void *to, const void *from, size_t size) {
    return memcmp(to, from, size) != 0 && memcpy(to, from, size);
}

/* Whether anything about it has changed. */
static bool update_node(struct model_pose *pose, int index, unsigned revision) {
    const struct node *node = &pose->model->nodes[index];
    struct node_state *state = &pose->work->nodes[index];
    const struct node_state *parent =
        node->parent == NO_INDEX ? NULL : &pose->work->nodes[node->parent];
    if (copy_if_changed(&state->trs, &pose->nodes[index], sizeof state->trs) || revision == 1 ||
        (parent && parent->moved_at == revision)) {
        state->place = transform_from_trs(&state->trs);
        if (parent)
            state->place = transform_combine(&parent->place, &state->place);
        state->moved_at = revision;
    }
    if (copy_if_changed(pose->work->weights + node->first_weight,
                        pose->weights + node->first_weight,
                        (size_t)node->weight_count * sizeof *pose->weights) ||
        revision == 1)
        state->morphed_at = revision;
    bool was_hidden = state->is_hidden;
    state->is_hidden = pose->hidden[index] || (parent && parent->is_hidden);
    return state->moved_at == revision || state->morphed_at == revision ||
           state->is_hidden != was_hidden;
}

static void update_skin(const struct model_pose *pose, const struct skin *skin,
                        struct skin_state *state) {
    const struct node_state *nodes = pose->work->nodes;
    for (int i = 0; i < skin->joint_count; i++)
        state->moved_at = GREATER(state->moved_at, nodes[skin->joints[i].node].moved_at);
    if (state->moved_at != pose->revision)
        return;
    state->base = state->base_node == NO_INDEX ? TRANSFORM_IDENTITY : nodes[state->base_node].place;
    if (!transform_invert(&state->base, &state->from_model))
        state->base = state->from_model = TRANSFORM_IDENTITY;
    for (int i = 0; i < skin->joint_count; i++) {
        struct transform joint = transform_from_matrix(skin->joints[i].inverse_bind);
        joint = transform_combine(&nodes[skin->joints[i].node].place, &joint);
        joint = transform_combine(&state->from_model, &joint);
        transform_to_matrix(&joint, state->joints[i]);
    }
}

static void bend(const struct model_pose *pose, const struct posed_surface *posed,
                 const struct skin_state *skin) {
    const struct node_state *state = &pose->work->nodes[posed->node];
    unsigned changed_at = state->morphed_at;
    mat4 loose = GLM_MAT4_IDENTITY_INIT;
    if (skin) {
        changed_at = GREATER(changed_at, GREATER(skin->moved_at, state->moved_at));
        struct transform place = transform_combine(&skin->from_model, &state->place);
        transform_to_matrix(&place, loose);
    }
    if (changed_at <= state->shown_at)
        return;
    deform_surface(&pose->model->surfaces[posed->surface],
                   pose->weights + pose->model->nodes[posed->node].first_weight,
                   skin ? skin->joints : NULL, loose, posed->mesh->vertices);
    posed->mesh->revision++;
}

static void show_node(struct model_pose *pose, int index) {
    const struct node *node = &pose->model->nodes[index];
    struct node_state *state = &pose->work->nodes[index];
    for (int i = 0; i < node->surface_count; i++) {
        struct surface *surface = &pose->model->surfaces[node->first_surface + i];
        const struct skin_state *skin =
            is_skinned(node, surface) ? &pose->work->skins[node->skin] : NULL;
        bool bends = state->meshes[i].vertices;
        struct posed_surface *posed = &pose->surfaces[pose->surface_count++];
        *posed = (struct posed_surface){.mesh = bends ? &state->meshes[i] : &surface->mesh,
                                        .exact = skin ? &skin->base : &state->place,
                                        .node = index,
                                        .surface = node->first_surface + i,
                                        .material = surface->material};
        transform_to_matrix(posed->exact, posed->transform);
        if (bends)
            bend(pose, posed, skin);
    }
    state->shown_at = pose->revision;
}

void model_pose_update(struct model_pose *pose) {
    const struct model *model = pose->model;
    bool changed = false;
    for (int i = 0; i < model->node_count; i++)
        changed |= update_node(pose, i, pose->revision + 1);
    if (!changed)
        return;
    pose->revision++;
    for (int i = 0; i < model->skin_count; i++)
        update_skin(pose, &model->skins[i], &pose->work->skins[i]);
    pose->surface_count = 0;
    for (int i = 0; i < model->node_count; i++)
        if (!pose->work->nodes[i].is_hidden)
            show_node(pose, i);
}
