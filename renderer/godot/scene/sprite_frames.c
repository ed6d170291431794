#include "renderer/godot/scene/sprite_frames.h"

#include <math.h>
#include <string.h>

enum { MOST_CELLS_ACROSS = 1 << 14 };
enum loop { LOOP_NONE, LOOP_LINEAR, LOOP_PING_PONG };

static int cells(const struct scene_node *node, const char *name) {
    int count = variant_int(node_value(node, name), 1);
    return CLAMPED(count, 1, MOST_CELLS_ACROSS);
}

vec4s sprite_frames_region(const struct scene_node *node, vec2s size) {
    vec4s rect = {{0, 0, size.x, size.y}};
    if (variant_bool(node_value(node, "region_enabled"), false))
        rect = variant_vec4(node_value(node, "region_rect"), (vec4s){0});
    int columns = cells(node, "hframes"), rows = cells(node, "vframes");
    int frame = variant_int(node_value(node, "frame"), 0);
    frame = frame >= 0 && frame < columns * rows ? frame : 0;
    int row = frame / columns;
    vec2s cell = variant_vec2(node_value(node, "frame_coords"),
                              (vec2s){{(float)(frame % columns), (float)row}});
    float width = rect.z / (float)columns, height = rect.w / (float)rows;
    return (vec4s){{rect.x + cell.x * width, rect.y + cell.y * height, width, height}};
}

static const struct variant *find_animation(const struct scene_node *node, const char *property,
                                            const char *usual) {
    const char *name = variant_text(node_value(node, property), usual);
    for (size_t i = 0; *name && i < variant_length(node->loaded); i++) {
        const struct variant *animation = variant_item(node->loaded, i);
        if (strcmp(variant_text(variant_member(animation, "name"), ""), name) == 0)
            return animation;
    }
    return NULL;
}

static double duration(const struct variant *frames, size_t index) {
    return fmax(variant_number(variant_member(variant_item(frames, index), "duration"), 1), 0.01);
}

/* The frame that is reached `played` units of duration after a point within `start`. */
static size_t play(const struct variant *animation, size_t start, double progress, double played) {
    const struct variant *frames = variant_member(animation, "frames");
    size_t count = variant_length(frames), frame = 0;
    double length = 0, at = played + progress * duration(frames, start) + 1e-6;
    for (size_t i = 0; i < count; i++) {
        length += duration(frames, i);
        at += i < start ? duration(frames, i) : 0;
    }
    int loop = variant_int(variant_member(animation, "loop"), LOOP_LINEAR);
    if (loop == LOOP_PING_PONG)
        at = fabs(remainder(at, 2 * length));
    else if (loop == LOOP_LINEAR)
        at -= floor(at / length) * length;
    for (; frame + 1 < count && at >= duration(frames, frame); frame++)
        at -= duration(frames, frame);
    return frame;
}

static double speed_of(const struct scene_node *node, const struct variant *animation) {
    return variant_number(variant_member(animation, "speed"), 5) *
           variant_number(node_value(node, "speed_scale"), 1);
}

double sprite_frames_seconds(const struct scene_node *node) {
    const struct variant *animation =
        node_is(node, "AnimatedSprite2D") ? find_animation(node, "autoplay", "") : NULL;
    const struct variant *frames = variant_member(animation, "frames");
    double length = 0, speed = animation ? fabs(speed_of(node, animation)) : 0;
    for (size_t i = 0; i < variant_length(frames); i++)
        length += duration(frames, i);
    return speed > 0 ? length / speed : 0;
}

static bool is_overridden(const struct scene_node *node, const char *name) {
    return node_value(node, name) != resource_value(node->resource, name);
}

static void check_override(const struct scene_node *node, const char *property,
                           struct warnings *warnings) {
    const char *name = variant_text(node_value(node, property), "");
    if (*name && is_overridden(node, property) && !find_animation(node, property, ""))
        warnings_add(warnings, "the sprite %.80s has no animation \"%.80s\"", node->name, name);
}

bool sprite_frames_load(struct assets *assets, struct scene_node *node, struct error *err) {
    const struct resource *frames = NULL;
    if (!resource_follow(assets, node_value(node, "sprite_frames"), &frames, err))
        return false;
    node->loaded = (void *)resource_value(frames, "animations");
    check_override(node, "animation", assets->warnings);
    check_override(node, "autoplay", assets->warnings);
    return true;
}

const struct variant *sprite_frames_texture(const struct scene_node *node, double time) {
    const struct variant *saved = find_animation(node, "animation", "default"), *playing = NULL;
    saved = saved ? saved : variant_item(node->loaded, 0);
    if (!is_overridden(node, "frame") && !is_overridden(node, "animation"))
        playing = find_animation(node, "autoplay", "");
    const struct variant *frames = variant_member(playing ? playing : saved, "frames");
    bool restarts = playing && playing != saved;
    int given = restarts ? 0 : variant_int(node_value(node, "frame"), 0);
    size_t frame = LESSER((size_t)GREATER(given, 0), variant_length(frames) - 1);
    if (playing) {
        double progress = restarts ? 0 : variant_number(node_value(node, "frame_progress"), 0);
        frame = play(playing, frame, progress, time * speed_of(node, playing));
    }
    return variant_member(variant_item(frames, frame), "texture");
}
