#include "renderer/godot/scene/camera_2d.h"

#include <cglm/struct.h>

enum { ANCHOR_TOP_LEFT, ANCHOR_CENTER };

static const struct axis_names {
    const char *limits[2], *margins[2], *drag_offset;
} names[] = {
    {{"limit_left", "limit_right"},
     {"drag_left_margin", "drag_right_margin"},
     "drag_horizontal_offset"},
    {{"limit_top", "limit_bottom"},
     {"drag_top_margin", "drag_bottom_margin"},
     "drag_vertical_offset"},
};

static float drag(const struct canvas_node *camera, int axis) {
    float offset = canvas_float(camera, names[axis].drag_offset, 0);
    return offset * canvas_float(camera, names[axis].margins[offset < 0], 0.2);
}

/* A view that is larger than its limits is centred on them. */
static float limit(const struct canvas_node *camera, int axis, float start, float length) {
    float least = canvas_float(camera, names[axis].limits[0], -1e7);
    float most = canvas_float(camera, names[axis].limits[1], 1e7) - length;
    if (!canvas_bool(camera, "limit_enabled", true))
        return start;
    return least > most ? (least + most) / 2 : CLAMPED(start, least, most);
}

mat4s camera_2d_view(const struct canvas_node *camera, vec2s size) {
    vec2s zoom = canvas_vec2(camera, "zoom", glms_vec2_one());
    zoom = zoom.x != 0 && zoom.y != 0 ? zoom : glms_vec2_one();
    vec2s seen = glms_vec2_div(size, zoom), corner = canvas_vec2(camera, "offset", (vec2s){0});
    vec4s right = camera->transform.col[0];
    float angle = canvas_bool(camera, "ignore_rotation", true) ? 0 : atan2f(right.y, right.x);
    float share = canvas_int(camera, "anchor_mode", ANCHOR_CENTER) == ANCHOR_CENTER ? 0.5F : 0;
    vec2s to_center = glms_vec2_rotate(glms_vec2_scale(seen, share), angle);
    for (int axis = 0; axis < 2; axis++) {
        float at = camera->transform.raw[3][axis] + share * size.raw[axis] * drag(camera, axis);
        /* Of a camera that is anchored at its corner, only that corner is limited. */
        corner.raw[axis] +=
            limit(camera, axis, at - to_center.raw[axis], 2 * share * seen.raw[axis]);
    }
    return glms_mat4_mul(canvas_transform((vec2s){0}, 0, zoom, 0),
                         glms_translate(canvas_transform((vec2s){0}, -angle, glms_vec2_one(), 0),
                                        (vec3s){{-corner.x, -corner.y, 0}}));
}
