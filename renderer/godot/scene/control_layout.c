#include "renderer/godot/scene/control_layout.h"

#include <cglm/struct.h>

enum grow { GROW_BEGIN, GROW_END, GROW_BOTH };
enum { SIZE_FILL = 1, SIZE_EXPAND = 2, SIZE_SHRINK_CENTER = 4, SIZE_SHRINK_END = 8 };
enum { LAYOUT_ANCHORS = 1, LAYOUT_UNCONTROLLED = 3 };

static const struct axis_names {
    const char *anchors[2], *offsets[2], *grow, *flags;
} names[] = {
    {{"anchor_left", "anchor_right"},
     {"offset_left", "offset_right"},
     "grow_horizontal",
     "size_flags_horizontal"},
    {{"anchor_top", "anchor_bottom"},
     {"offset_top", "offset_bottom"},
     "grow_vertical",
     "size_flags_vertical"},
};

struct axis_preset {
    float anchors[2];
    enum grow grow;
};

/* The editor saves all that a preset stands for beside it, but a file written by hand may not. */
static struct axis_preset preset_of(const struct canvas_node *self, int axis) {
    enum { START, END, MIDDLE, WIDE };
    static const struct axis_preset along[] = {
        {{0, 0}, GROW_END}, {{1, 1}, GROW_BEGIN}, {{0.5F, 0.5F}, GROW_BOTH}, {{0, 1}, GROW_BOTH}};
    static const int presets[][2] = {
        {START, START},   {END, START},    {START, END},   {END, END},
        {START, MIDDLE},  {MIDDLE, START}, {END, MIDDLE},  {MIDDLE, END},
        {MIDDLE, MIDDLE}, {START, WIDE},   {WIDE, START},  {END, WIDE},
        {WIDE, END},      {MIDDLE, WIDE},  {WIDE, MIDDLE}, {WIDE, WIDE}};
    size_t preset = (size_t)canvas_int(self, "anchors_preset", 0);
    int mode = canvas_int(self, "layout_mode", 0);
    bool counts =
        preset < COUNT_OF(presets) && (mode == LAYOUT_ANCHORS || mode == LAYOUT_UNCONTROLLED);
    return along[counts ? presets[preset][axis] : START];
}

static void grow_to_least(struct canvas_node *self, int axis) {
    float *span = self->rect.raw + axis, lack = self->least.raw[axis] - span[2];
    if (!(lack > 0))
        return;
    int grow = canvas_int(self, names[axis].grow, (int)preset_of(self, axis).grow);
    span[0] -= grow == GROW_BEGIN ? lack : grow == GROW_BOTH ? lack / 2 : 0;
    span[2] = self->least.raw[axis];
}

/* Only the parent's size counts. `position` and `size` are never saved, but may be keyed. */
static void anchor(struct canvas_node *self, vec4s parent, int axis) {
    const struct axis_names *name = &names[axis];
    struct axis_preset preset = preset_of(self, axis);
    float near = canvas_float(self, name->anchors[0], preset.anchors[0]);
    float far = canvas_float(self, name->anchors[1], fmaxf(preset.anchors[1], near));
    float room = parent.raw[axis + 2];
    float start = fminf(near, far) * room + canvas_float(self, name->offsets[0], 0);
    float end = far * room + canvas_float(self, name->offsets[1], 0);
    self->rect.raw[axis] = start;
    self->rect.raw[axis + 2] = end - start;
    grow_to_least(self, axis);
    vec2s position = canvas_vec2(self, "position", (vec2s){{self->rect.x, self->rect.y}});
    vec2s size = canvas_vec2(self, "size", (vec2s){{self->rect.z, self->rect.w}});
    self->rect.raw[axis] = position.raw[axis];
    self->rect.raw[axis + 2] = fmaxf(size.raw[axis], self->least.raw[axis]);
}

struct canvas_node *control_next_laid_out(struct canvas_node *child) {
    while (child && !(child->is_control && canvas_bool(child, "visible", true)))
        child = child->next_sibling;
    return child;
}

void control_fit(struct canvas_node *child, vec4s cell) {
    child->rect = cell;
    child->is_arranged = true;
    for (int axis = 0; axis < 2; axis++) {
        int flags = canvas_int(child, names[axis].flags, SIZE_FILL);
        float *span = child->rect.raw + axis, spare = span[2] - child->least.raw[axis];
        if (!(flags & SIZE_FILL)) {
            span[0] += flags & SIZE_SHRINK_END      ? spare
                       : flags & SIZE_SHRINK_CENTER ? floorf(spare / 2)
                                                    : 0;
            span[2] = child->least.raw[axis];
        }
        grow_to_least(child, axis);
    }
}

bool control_expands(const struct canvas_node *child, int axis) {
    return canvas_int(child, names[axis].flags, SIZE_FILL) & SIZE_EXPAND;
}

static void measure(struct canvas_node *self, bool is_afresh) {
    for (struct canvas_node *child = self->first_child; child; child = child->next_sibling)
        measure(child, is_afresh);
    if (!self->is_control)
        return;
    if (is_afresh)
        self->rect = glms_vec4_zero();
    self->is_arranged = false;
    self->least = glms_vec2_maxv(self->class->measure ? self->class->measure(self) : (vec2s){0},
                                 canvas_vec2(self, "custom_minimum_size", (vec2s){0}));
}

static void arrange(struct canvas_node *self, vec4s parent, double time) {
    for (int axis = 0; self->is_control && !self->is_arranged && axis < 2; axis++)
        anchor(self, parent, axis);
    if (self->class->arrange)
        self->class->arrange(self);
    if (!self->first_child)
        return;
    vec4s own = self->class->anchor_rect ? self->class->anchor_rect(self, time)
                                         : (vec4s){{0, 0, self->rect.z, self->rect.w}};
    for (struct canvas_node *child = self->first_child; child; child = child->next_sibling)
        arrange(child, own, time);
}

/* Twice, since a TextureRect's least width may follow from the height that it is given. */
void control_layout(struct canvas_node *root, vec2s size, double time) {
    for (int round = 0; round < 2; round++) {
        measure(root, round == 0);
        arrange(root, (vec4s){{0, 0, size.x, size.y}}, time);
    }
}
