/* The containers that lay their children out in a line, in a grid, or on top of each other. */
#include "renderer/godot/scene/control_layout.h"

#include <cglm/struct.h>

#define CONSTANT "theme_override_constants/"

enum { THEME_SEPARATION = 4 };

static struct canvas_node *first(const struct canvas_node *self) {
    return control_next_laid_out(self->first_child);
}

static struct canvas_node *next(const struct canvas_node *child) {
    return control_next_laid_out(child->next_sibling);
}

/* Of the spare room, what lies before: none, half or all. */
static float alignment(const struct canvas_node *self, const char *name, int usual) {
    int choice = canvas_int(self, name, usual);
    return (float)CLAMPED(choice, 0, 2) / 2;
}

static vec2s measure_largest(const struct canvas_node *self) {
    vec2s least = {0};
    for (struct canvas_node *child = first(self); child; child = next(child))
        least = glms_vec2_maxv(least, child->least);
    return least;
}

static vec4s margins(const struct canvas_node *self) {
    return (vec4s){{canvas_float(self, CONSTANT "margin_left", 0),
                    canvas_float(self, CONSTANT "margin_top", 0),
                    canvas_float(self, CONSTANT "margin_right", 0),
                    canvas_float(self, CONSTANT "margin_bottom", 0)}};
}

static vec2s measure_margin(const struct canvas_node *self) {
    vec4s margin = margins(self);
    return glms_vec2_add(measure_largest(self),
                         (vec2s){{margin.x + margin.z, margin.y + margin.w}});
}

static void arrange_margin(struct canvas_node *self) {
    vec4s margin = margins(self);
    for (struct canvas_node *child = first(self); child; child = next(child))
        control_fit(child, (vec4s){{margin.x, margin.y, truncf(self->rect.z - margin.x - margin.z),
                                    truncf(self->rect.w - margin.y - margin.w)}});
}

const struct canvas_class margin_container_class = {.measure = measure_margin,
                                                    .arrange = arrange_margin};

static vec2s measure_center(const struct canvas_node *self) {
    return canvas_bool(self, "use_top_left", false) ? (vec2s){0} : measure_largest(self);
}

static void arrange_center(struct canvas_node *self) {
    vec4s room = canvas_bool(self, "use_top_left", false) ? glms_vec4_zero() : self->rect;
    for (struct canvas_node *child = first(self); child; child = next(child)) {
        vec2s size = child->least;
        control_fit(child, (vec4s){{floorf((room.z - size.x) / 2), floorf((room.w - size.y) / 2),
                                    size.x, size.y}});
    }
}

const struct canvas_class center_container_class = {.measure = measure_center,
                                                    .arrange = arrange_center};

static void arrange_aspect(struct canvas_node *self) {
    enum { BY_WIDTH, BY_HEIGHT, FIT, COVER };
    float ratio = canvas_float(self, "ratio", 1);
    float by_width = self->rect.z / ratio, by_height = self->rect.w;
    const float heights[] = {[BY_WIDTH] = by_width,
                             [BY_HEIGHT] = by_height,
                             [FIT] = fminf(by_width, by_height),
                             [COVER] = fmaxf(by_width, by_height)};
    float height = heights[canvas_int(self, "stretch_mode", FIT) & 3];
    for (struct canvas_node *child = first(self); child; child = next(child)) {
        vec2s size = glms_vec2_maxv((vec2s){{height * ratio, height}}, child->least);
        float x = (self->rect.z - size.x) * alignment(self, "alignment_horizontal", 1);
        float y = (self->rect.w - size.y) * alignment(self, "alignment_vertical", 1);
        control_fit(child, (vec4s){{x, y, size.x, size.y}});
    }
}

const struct canvas_class aspect_container_class = {.measure = measure_largest,
                                                    .arrange = arrange_aspect};

/* One cell of a box, or one column or row of a grid, in whole pixels. */
struct track {
    float start, length;
    float weight; /* its share of the spare room */
};

/* A box is a grid of one row or one column. */
struct grid {
    bool is_box;
    int counts[2];
    float gaps[2];
    struct track *tracks[2];
};

static bool load_grid(struct assets *assets, struct canvas_node *self, struct error *err) {
    size_t most = 1;
    for (const struct scene_node *child = self->node->first_child; child;
         child = child->next_sibling)
        most++;
    self->loaded = arena_alloc(&assets->arena, 2 * most, sizeof(struct track));
    return self->loaded || fail_memory(err);
}

static int box_axis(const struct canvas_node *self) {
    return canvas_bool(self, "vertical", node_is(self->node, "VBoxContainer"));
}

static struct grid shape_grid(const struct canvas_node *self) {
    struct grid grid = {self->class == &box_container_class};
    int count = 0, columns = canvas_int(self, "columns", 1);
    for (struct canvas_node *child = first(self); child; child = next(child))
        count++;
    columns = !grid.is_box ? columns : box_axis(self) ? 1 : count;
    grid.counts[0] = CLAMPED(columns, 1, GREATER(count, 1));
    grid.counts[1] = GREATER((count + grid.counts[0] - 1) / grid.counts[0], 1);
    grid.gaps[0] = canvas_float(self, grid.is_box ? CONSTANT "separation" : CONSTANT "h_separation",
                                THEME_SEPARATION);
    grid.gaps[1] = canvas_float(self, grid.is_box ? CONSTANT "separation" : CONSTANT "v_separation",
                                THEME_SEPARATION);
    grid.tracks[0] = self->loaded;
    grid.tracks[1] = grid.tracks[0] + grid.counts[0];
    return grid;
}

static struct track *track_of(const struct grid *grid, int index, int axis) {
    return &grid->tracks[axis][axis ? index / grid->counts[0] : index % grid->counts[0]];
}

/* With each track at its least length. */
static struct grid grid_of(const struct canvas_node *self) {
    struct grid grid = shape_grid(self);
    for (int i = 0; i < grid.counts[0] + grid.counts[1]; i++)
        grid.tracks[0][i] = (struct track){0};
    int index = 0;
    for (struct canvas_node *child = first(self); child; child = next(child)) {
        for (int axis = 0; axis < 2; axis++) {
            struct track *track = track_of(&grid, index, axis);
            track->length = fmaxf(track->length, truncf(child->least.raw[axis]));
            if (control_expands(child, axis))
                track->weight =
                    grid.is_box ? canvas_float(child, "size_flags_stretch_ratio", 1) : 1;
        }
        index++;
    }
    return grid;
}

static float grid_length(const struct grid *grid, int axis) {
    float length = grid->gaps[axis] * (float)(grid->counts[axis] - 1);
    for (int i = 0; i < grid->counts[axis]; i++)
        length += grid->tracks[axis][i].length;
    return length;
}

static vec2s measure_grid(const struct canvas_node *self) {
    struct grid grid = grid_of(self);
    return (vec2s){{grid_length(&grid, 0), grid_length(&grid, 1)}};
}

/* The length for each unit of weight. A track that needs more than its share loses its weight. */
static double find_share(struct track *tracks, int count, float spare) {
    double share = 0;
    for (bool is_settled = false; !is_settled;) {
        double room = spare, weight = 0;
        for (int i = 0; i < count; i++) {
            room += tracks[i].weight > 0 ? tracks[i].length : 0;
            weight += fmaxf(tracks[i].weight, 0);
        }
        share = weight > 0 ? room / weight : 0;
        is_settled = true;
        for (int i = 0; i < count; i++) {
            if (tracks[i].weight > 0 && tracks[i].weight * share < tracks[i].length) {
                tracks[i].weight = 0;
                is_settled = false;
            }
        }
    }
    return share;
}

/* A box hands on each fraction of a pixel; a grid gives the odd pixels to its first tracks. */
static void spread(const struct canvas_node *self, struct grid *grid, int axis) {
    struct track *tracks = grid->tracks[axis];
    float room = truncf(self->rect.raw[axis + 2]);
    if (grid->is_box && axis != box_axis(self)) {
        tracks->length = room;
        return;
    }
    double share = find_share(tracks, grid->counts[axis], fmaxf(room - grid_length(grid, axis), 0));
    double owed = 1e-6;
    for (struct track *track = tracks; track < tracks + grid->counts[axis]; track++) {
        if (track->weight > 0) {
            owed = (grid->is_box ? owed : 0) + track->weight * share;
            track->length = (float)floor(owed);
            owed -= track->length;
        }
    }
    float spare = fmaxf(room - grid_length(grid, axis), 0);
    float at = grid->is_box ? floorf(spare * alignment(self, "alignment", 0)) : 0;
    for (struct track *track = tracks; track < tracks + grid->counts[axis]; track++) {
        if (track->weight > 0 && spare-- > 0)
            track->length++;
        track->start = at;
        at += track->length + grid->gaps[axis];
    }
}

static void arrange_grid(struct canvas_node *self) {
    struct grid grid = grid_of(self);
    spread(self, &grid, 0);
    spread(self, &grid, 1);
    int index = 0;
    for (struct canvas_node *child = first(self); child; child = next(child)) {
        const struct track *column = track_of(&grid, index, 0), *row = track_of(&grid, index, 1);
        control_fit(child, (vec4s){{column->start, row->start, column->length, row->length}});
        index++;
    }
}

const struct canvas_class box_container_class = {load_grid, .measure = measure_grid,
                                                 .arrange = arrange_grid};
const struct canvas_class grid_container_class = {load_grid, .measure = measure_grid,
                                                  .arrange = arrange_grid};
