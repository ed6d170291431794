#include "api/load/job_scene.h"

#include "api/load/asset_resource.h"
#include "api/load/job_assets.h"
#include "api/load/job_pose.h"
#include "api/load/job_set.h"
#include "renderer/base/nearest.h"
#include "renderer/base/wildcard.h"
#include "renderer/godot/resource_text.h"
#include "renderer/godot/scene/scene_subject.h"
#include "renderer/godot/scene/tree.h"

#include <string.h>

/* By name, else by its place among all the scene's. */
static bool find_clip(struct field animation, const struct scene_clip *clips, const char **name,
                      struct error *err) {
    struct nearest nearest = {.typed = ""};
    struct error no_index;
    int index = -1;
    if (!field_present(animation))
        return true;
    if (field_is_text(animation) && !field_text(animation, &nearest.typed, err))
        return false;
    if (!field_int(animation, 0, INT32_MAX, &index, &no_index))
        index = -1;
    for (const struct scene_clip *clip = clips; clip; clip = clip->next, index--) {
        nearest_offer(&nearest, clip->name);
        if (strcmp(clip->name, nearest.typed) == 0 || (index == 0 && !*name))
            *name = clip->name;
    }
    if (!clips)
        return field_fail(
            animation, err, ERR_BAD_VALUE,
            "is given, but the scene has no clips; to play an AnimatedSprite2D, set its autoplay");
    return *name || field_fail(animation, err, ERR_BAD_VALUE,
                               "is none of the scene's clips; give an index from 0, or a name such "
                               "as \"%.80s\" (inspect lists them)",
                               nearest.name);
}

static bool hide_matches(const char *pattern, struct scene_node *root,
                         struct node_channels *channels, struct error *err) {
    bool found = false;
    for (struct scene_node *node = root; node; node = node_next(node, root)) {
        struct node_channel_part part;
        if (!wildcard_matches(pattern, node->name))
            continue;
        found = true;
        /* A node that is neither 2D nor 3D does not pass its visibility on. */
        for (struct scene_node *below = node; below; below = node_next(below, node)) {
            if (!node_channel_open(channels, below, "visible", false, &part, err))
                return false;
            node_channel_hold(part, &(struct variant){VARIANT_BOOL, "bool"});
        }
    }
    if (!found)
        warnings_add(channels->assets->warnings,
                     "hide has \"%.80s\", which is no node's name; inspect lists them", pattern);
    return true;
}

static bool read_motion(const struct job *job, struct scene_tree *tree, struct error *err) {
    struct motion *motion = &tree->motion;
    struct assets *assets = motion->channels.assets;
    const char **patterns = NULL, *clip = NULL;
    if (!job_set_read(field_member(job->root, "set"), tree->root, motion, err) ||
        !job_pose_patterns(field_member(job->root, "hide"), &patterns, err))
        return false;
    for (; *patterns; patterns++)
        if (!hide_matches(*patterns, tree->root, &motion->channels, err))
            return false;
    return player_list_clips(assets, tree->root, &tree->clips, err) &&
           find_clip(field_member(job->root, "animation"), tree->clips, &clip, err) &&
           player_start(&motion->playback, tree->clips, clip, &motion->channels, err);
}

static bool check_kind(struct field field, const struct resource *scene, struct error *err) {
    return (scene->text && scene->text->node_count) ||
           field_fail(field, err, ERR_BAD_FILE,
                      "is no .tscn with nodes; give a model as mesh, and a .tres as material");
}

struct subject *job_scene_load(const struct job *job, struct assets *assets,
                               struct assembly *assembly, struct error *err) {
    struct field field = field_member(job->root, "scene");
    const struct resource *scene = NULL;
    struct scene_tree *tree = &assembly->tree;
    struct subject *subject = NULL;
    tree->motion.channels.assets = assets;
    assembly->scene.frames_canvas =
        field_present(field_member(field_member(job->root, "camera"), "fill"));
    if (assets_read_includes(assets, field_member(job->root, "includes"), err) &&
        field_resource(assets, field, &scene, err) && check_kind(field, scene, err))
        tree->root = tree_build(assets, scene, err);
    if (tree->root && read_motion(job, tree, err))
        subject = scene_subject_create(assets, tree->root, &tree->motion, err);
    else
        node_release(tree->root);
    if (!subject)
        error_locate(err, field.path);
    return subject;
}

static bool check_default_environment(const struct job *job, const struct subject *subject,
                                      struct assets *assets, struct error *err) {
    const struct resource *project = NULL;
    if (!subject->has_world || subject->has_environment ||
        field_present(field_member(job->root, "environment")))
        return true;
    if (!resource_project_settings(assets, &project, err))
        return false;
    const char *name =
        resource_string(project, "rendering/environment/defaults/default_environment", "");
    if (*name)
        warnings_add(assets->warnings,
                     "the project's default_environment is not applied; give %.160s as environment",
                     name);
    return true;
}

bool job_scene_check(const struct job *job, struct assembly *assembly, struct error *err) {
    struct field set = field_member(job->root, "set");
    struct scene_tree *tree = &assembly->tree;
    if (!tree->root)
        return true;
    if (!check_default_environment(job, assembly->scene.subject, tree->motion.channels.assets, err))
        return false;
    return !field_present(set) || (scene_update(&assembly->scene, 0, err) &&
                                   job_set_check(set, tree->root, &tree->motion, err));
}
