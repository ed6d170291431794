#include "renderer/godot/scene/player.h"

#include "renderer/godot/scene/keys.h"
#include "renderer/godot/scene/skeleton_3d.h"

#include <stdio.h>
#include <string.h>

enum { NAME_SIZE = 64 };

struct playing_track {
    struct node_channel_part part;
    struct keys keys;
    enum loop_mode loop;
    double speed;
    struct playing_track *next;
};

struct lister {
    struct assets *assets;
    struct scene_node *player;
    struct scene_clip **end;
    struct error *err;
};

static bool add_clip(struct lister *lister, const char *library, const char *name,
                     const struct variant *animation) {
    struct arena *arena = &lister->assets->arena;
    struct scene_clip *clip = *lister->end = arena_alloc(arena, 1, sizeof *clip);
    const char *whole = arena_printf(arena, "%s%s%s", library, *library ? "/" : "", name);
    if (!clip || !whole)
        return fail_memory(lister->err);
    *clip = (struct scene_clip){whole, lister->player, animation};
    lister->end = &clip->next;
    return true;
}

static bool add_library(struct lister *lister, const char *name, const struct variant *reference) {
    const struct resource *library = NULL;
    const char *file = variant_is(reference, VARIANT_REFERENCE) && !reference->reference->inner
                           ? reference->reference->name
                           : "";
    bool is_binary = path_has_extension(file, ".res");
    if (!is_binary && !resource_follow(lister->assets, reference, &library, lister->err))
        return false;
    if (is_binary || (library && library->file))
        warnings_add(lister->assets->warnings,
                     "the clips of %.160s are not played, as it is no text resource", file);
    const struct variant *data = resource_value(library, "_data");
    for (size_t i = 0; variant_is(data, VARIANT_DICTIONARY) && i < data->count; i++)
        if (!add_clip(lister, name, variant_text(&data->items[2 * i], ""), &data->items[2 * i + 1]))
            return false;
    return true;
}

static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* Godot has saved a player's animations in three ways. */
static bool add_property(struct lister *lister, const struct property *property) {
    const struct variant *value = &property->value;
    const char *library = after(property->name, "libraries/"),
               *name = after(property->name, "anims/");
    if (library || name)
        return library ? add_library(lister, library, value) : add_clip(lister, "", name, value);
    bool is_map = strcmp(property->name, "libraries") == 0 && value->kind == VARIANT_DICTIONARY;
    for (size_t i = 0; is_map && i < value->count; i++)
        if (!add_library(lister, variant_text(&value->items[2 * i], ""), &value->items[2 * i + 1]))
            return false;
    return true;
}

bool player_list_clips(struct assets *assets, struct scene_node *root, struct scene_clip **clips,
                       struct error *err) {
    struct lister lister = {assets, .end = clips, .err = err};
    for (lister.player = root; lister.player; lister.player = node_next(lister.player, root)) {
        const struct properties *properties = &lister.player->resource->properties;
        for (size_t i = 0; node_is(lister.player, "AnimationPlayer") && i < properties->count;
             i++) {
            const struct property *property = &properties->list[i];
            bool is_last = properties_find(properties, property->name) == &property->value;
            if (is_last && !add_property(&lister, property))
                return false;
        }
    }
    return true;
}

static const struct variant *track_value(const struct resource *animation, int track,
                                         const char *key) {
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "tracks/%d/%s", track, key);
    return resource_value(animation, name);
}

/* The property that a track changes, given what follows the node in its path. */
static const char *property_path(struct scene_node *node, const char *type, const char *rest,
                                 struct arena *arena) {
    if (strcmp(type, "blend_shape") == 0)
        return arena_printf(arena, "blend_shapes/%s", rest);
    if (!strstr(type, "_3d"))
        return rest;
    int length = (int)strcspn(type, "_");
    if (*rest && !skeleton_3d_index_bones(node, arena))
        return NULL;
    if (*rest)
        return arena_printf(arena, "bones/%d/%.*s", skeleton_3d_bone_named(node, rest), length,
                            type);
    return after(type, "rotation") ? "quaternion" : arena_printf(arena, "%.*s", length, type);
}

static bool open_channel(struct node_channels *channels, struct scene_node *root, const char *type,
                         const char *path, struct node_channel_part *part, struct error *err) {
    struct arena *arena = &channels->assets->arena;
    size_t length = strcspn(path, ":");
    const char *node_path = arena_copy(arena, path, length);
    struct scene_node *node = node_path ? node_find(root, node_path) : NULL;
    if (!node)
        return node_path || fail_memory(err);
    const char *property = property_path(node, type, path + length + (path[length] == ':'), arena);
    return property ? node_channel_open(channels, node, property, true, part, err)
                    : fail_memory(err);
}

/* `track` has what the whole animation gives it. */
static bool start_track(struct playback *playback, struct playing_track track,
                        const struct resource *animation, int index, struct scene_node *root,
                        struct node_channels *channels, struct error *err) {
    const char *type = variant_text(track_value(animation, index, "type"), "");
    if (!variant_bool(track_value(animation, index, "enabled"), true) ||
        strcmp(type, "method") == 0 || strcmp(type, "audio") == 0)
        return true;
    if (strcmp(type, "animation") == 0 || track_value(animation, index, "compressed_track")) {
        resource_warn(animation, channels->assets->warnings,
                      "has tracks that are not played: compressed ones, or those that play others");
        return true;
    }
    int interpolation = variant_int(track_value(animation, index, "interp"), KEYS_LINEAR);
    track.keys.interpolation = (enum key_interpolation)CLAMPED(interpolation, 0, KEYS_CUBIC_ANGLE);
    track.keys.wraps =
        track.loop == LOOP_LINEAR && variant_bool(track_value(animation, index, "loop_wrap"), true);
    const char *path = variant_text(track_value(animation, index, "path"), "");
    if (!keys_read(&track.keys, type, track_value(animation, index, "keys")))
        return true;
    if (!open_channel(channels, root, type, path, &track.part, err))
        return false;
    if (!track.part.channel)
        return true;
    node_channel_drive(track.part, track.keys.items);
    *playback->end = arena_copy(&channels->assets->arena, &track, sizeof track);
    if (!*playback->end)
        return fail_memory(err);
    playback->end = &(*playback->end)->next;
    return true;
}

static bool start_clip(struct playback *playback, const struct scene_clip *clip,
                       struct node_channels *channels, struct error *err) {
    const struct resource *animation = NULL, *player = clip->player->resource;
    if (!resource_follow(channels->assets, clip->animation, &animation, err))
        return false;
    struct scene_node *root = node_find(clip->player, resource_string(player, "root_node", ".."));
    struct playing_track track = {
        .keys.length = fmax(resource_number(animation, "length", 1), 0.001),
        .loop = (enum loop_mode)(resource_int(animation, "loop_mode", LOOP_NONE) & 3),
        .speed = resource_number(player, "speed_scale", 1)};
    if (track.speed != 0)
        playback->seconds = fmax(playback->seconds, track.keys.length / fabs(track.speed) *
                                                        (track.loop == LOOP_PING_PONG ? 2 : 1));
    for (int i = 0; root && track_value(animation, i, "type"); i++)
        if (!start_track(playback, track, animation, i, root, channels, err))
            return false;
    return true;
}

bool player_start(struct playback *playback, const struct scene_clip *clips, const char *name,
                  struct node_channels *channels, struct error *err) {
    playback->end = &playback->tracks;
    for (const struct scene_clip *clip = clips; clip; clip = clip->next) {
        const char *wanted = name ? name : resource_string(clip->player->resource, "autoplay", "");
        if (strcmp(clip->name, wanted) == 0 && !start_clip(playback, clip, channels, err))
            return false;
    }
    return true;
}

static double time_within(const struct playing_track *track, double seconds) {
    double length = track->keys.length, time = seconds * track->speed;
    if (track->loop == LOOP_LINEAR)
        return time - floor(time / length) * length;
    return track->loop == LOOP_PING_PONG ? fabs(remainder(time, 2 * length))
                                         : CLAMPED(time, 0, length);
}

void player_advance(const struct playback *playback, double seconds) {
    for (const struct playing_track *track = playback->tracks; track; track = track->next) {
        struct keyed_value value;
        if (keys_at(&track->keys, time_within(track, seconds), &value))
            node_channel_write(track->part, &value.variant);
    }
}
