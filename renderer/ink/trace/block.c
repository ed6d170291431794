#include "renderer/ink/trace/block.h"

#include <stdlib.h>

/* Cosines of turns: what a stroke takes through a fork, and what it takes as a mere bend. */
static const double STRAIGHT = 0.7, BEND = 0.45;

/* As shares of the character's size: the longest hook, and how far two parts may overlap. */
static const double HOOK = 0.17, OVERLAP = 0.1;

struct stroke {
    int first; /* the end that it starts from */
    struct box box;
    struct box lead; /* around its start, for as long as that runs to the right */
    bool ends_part;  /* it is known to come before the strokes after it */
};

struct block {
    const struct graph *graph;
    double size;
    int joined[2 * BLOCK_MOST_LINES]; /* for each end, the one that its stroke goes on by */
    struct stroke strokes[BLOCK_MOST_LINES];
    int count;
};

/* Strokes run the way that this grows: down, or else to the right. */
static double descent(struct point way) {
    return 0.5 * way.x + way.y;
}

static bool is_rightward(struct point heading) {
    return heading.x > 0.85;
}

static bool is_flat(struct box box) {
    return box_width(box) > 2 * box_height(box);
}

static bool is_hook(const struct block *block, int end) {
    return graph_node_of(block->graph, end ^ 1)->degree == 1 &&
           box_diagonal(block->graph->lines[end / 2].box) < HOOK * block->size;
}

/* The far end of the straight run that leaves by `end`. */
static int end_of_run(const struct graph *graph, int end) {
    for (int i = 0; i < BLOCK_MOST_LINES; i++) {
        int onward = graph->ends[end ^ 1].onward;
        if (onward == GRAPH_NONE || graph_straightness(graph, end ^ 1, onward) < STRAIGHT)
            break;
        end = onward;
    }
    return end ^ 1;
}

/* The foot of a box is a stroke of its own, as in 口; that of an open shape is not, as in 山. */
static bool is_foot_of_box(const struct graph *graph, int side, int foot) {
    return is_rightward(graph->ends[foot].heading) && graph->ends[side].heading.y < -0.85 &&
           graph_node_of(graph, end_of_run(graph, side))->degree > 1 &&
           graph_node_of(graph, end_of_run(graph, foot))->degree > 1;
}

/* Whether a stroke that arrives by one end turns the corner, and leaves by the other. */
static bool turns(const struct block *block, int arrival, int exit) {
    const struct graph *graph = block->graph;
    struct point in = point_scale(graph->ends[arrival].heading, -1),
                 out = graph->ends[exit].heading;
    if (graph_node_of(graph, arrival)->degree > 2)
        return is_rightward(in) && out.y > 0.6;
    return point_dot(in, out) > BEND || is_hook(block, exit) ||
           (descent(in) > 0 && descent(out) > 0 && !is_foot_of_box(graph, arrival, exit));
}

static bool runs_straight(const struct block *block, int arrival, int exit) {
    const struct graph_end *ends = block->graph->ends;
    return ends[arrival].onward == exit && ends[exit].onward == arrival &&
           graph_straightness(block->graph, arrival, exit) > STRAIGHT;
}

static void join_ends(struct block *block, bool joins(const struct block *, int, int)) {
    for (int end = 0; end < 2 * block->graph->line_count; end++) {
        int exits[GRAPH_MOST_EXITS];
        int count = block->graph->lines[end / 2].gone ? 0 : graph_exits(block->graph, end, exits);
        for (const int *exit = exits; exit < exits + count; exit++)
            if (block->joined[end] == GRAPH_NONE && block->joined[*exit] == GRAPH_NONE &&
                joins(block, end, *exit)) {
                block->joined[end] = *exit;
                block->joined[*exit] = end;
            }
    }
}

/* The end that the stroke goes on by after the line of `end`; GRAPH_NONE when it is over. */
static int next_end(const struct block *block, int first, int end) {
    return block->joined[end ^ 1] == first ? GRAPH_NONE : block->joined[end ^ 1];
}

/* The stroke that has this line. A ring starts at its top, and goes left from there. */
static struct stroke stroke_through(const struct block *block, int line, bool *taken) {
    const struct graph *graph = block->graph;
    int first = 2 * line, last = first;
    for (int end = first ^ 1; end != GRAPH_NONE; end = next_end(block, 2 * line + 1, end))
        first = end ^ 1;
    struct stroke stroke = {first, BOX_EMPTY};
    for (int end = first; end != GRAPH_NONE; end = next_end(block, first, end)) {
        stroke.box = box_join(stroke.box, graph->lines[end / 2].box);
        taken[end / 2] = true;
        last = end ^ 1;
    }
    struct point way =
        point_subtract(graph_point(graph, last, 0).at, graph_point(graph, first, 0).at);
    if (block->joined[first] == GRAPH_NONE ? descent(way) < 0 : graph->ends[first].heading.x > 0)
        stroke.first = last;
    stroke.lead = BOX_EMPTY;
    for (int end = stroke.first; end != GRAPH_NONE && is_flat(graph->lines[end / 2].box);
         end = next_end(block, stroke.first, end))
        stroke.lead = box_join(stroke.lead, graph->lines[end / 2].box);
    return stroke;
}

static struct box transposed_if(struct box box, bool transposes) {
    return transposes ? (struct box){box.top, box.left, box.bottom, box.right} : box;
}

static int by_middle(const void *left, const void *right, void *downward) {
    const struct stroke *a = left, *b = right;
    double order = box_centre(transposed_if(a->box, *(bool *)downward)).x -
                   box_centre(transposed_if(b->box, *(bool *)downward)).x;
    return order != 0 ? (order > 0) - (order < 0) : a->first - b->first;
}

struct cut {
    int before; /* how many strokes lie to its left, or above it */
    double gap;
};

/* Sorts the strokes across or down, and finds the widest gap between them. */
static struct cut find_cut(struct stroke *strokes, int count, bool downward) {
    qsort_r(strokes, (size_t)count, sizeof *strokes, by_middle, &downward);
    struct cut best = {0, -INFINITY};
    double reached = -INFINITY;
    for (int before = 1; before < count; before++) {
        reached = fmax(reached, transposed_if(strokes[before - 1].box, downward).right);
        double gap = INFINITY;
        for (int i = before; i < count; i++)
            gap = fmin(gap, transposed_if(strokes[i].box, downward).left - reached);
        if (gap > best.gap)
            best = (struct cut){before, gap};
    }
    return best;
}

/* Among strokes that cross, the highest is first; but a bar comes before what goes through it,
 * even if it then turns down, as in 力. */
static int first_of_tangle(const struct stroke *strokes, int count) {
    int highest = 0, bar = -1;
    for (int i = 1; i < count; i++)
        if (strokes[i].box.top + strokes[i].box.left / 4 <
            strokes[highest].box.top + strokes[highest].box.left / 4)
            highest = i;
    struct box stem = strokes[highest].box;
    for (int i = 0; i < count; i++) {
        struct box box = strokes[i].box;
        if (box_width(box) <= 3 * box_height(box))
            box = strokes[i].lead;
        bool crosses = !box_is_empty(box) && i != highest && box.left < box_centre(stem).x &&
                       box.right > stem.right && box.bottom < stem.bottom - box_height(stem) / 8;
        if (crosses && (bar < 0 || box.top < strokes[bar].box.top))
            bar = i;
    }
    return bar < 0 ? highest : bar;
}

/* Whether a few short strokes hang on each side of this one, as in 小 and 水. The tick of 가
 * is level, and does not hang. */
static bool is_flanked(const struct stroke *strokes, int count, int middle) {
    enum { MOST_ON_A_SIDE = 2 };
    struct box stem = strokes[middle].box;
    double height = box_height(stem);
    int left = 0, right = 0;
    for (int i = 0; i < count; i++) {
        struct box box = strokes[i].box;
        if (i == middle || is_flat(box) || box.top < stem.top + height / 10 ||
            box_height(box) > 0.8 * height)
            continue;
        left += box.right < stem.right;
        right += box.right >= stem.right && box.left > stem.right - height / 6;
    }
    return box_width(stem) < height / 2 && left + right == count - 1 && LESSER(left, right) > 0 &&
           GREATER(left, right) <= MOST_ON_A_SIDE;
}

/* Parts strokes into those written first and the rest: left before right, or top before bottom. */
static void split_part(struct stroke *strokes, int count, double size) {
    struct cut across = find_cut(strokes, count, false), cut = find_cut(strokes, count, true);
    if (across.gap > cut.gap)
        cut = find_cut(strokes, count, false);
    int first = 0;
    while (first < count && !is_flanked(strokes, count, first))
        first++;
    if (first < count || cut.gap < -OVERLAP * size) {
        first = first < count ? first : first_of_tangle(strokes, count);
        struct stroke displaced = strokes[0];
        strokes[0] = strokes[first];
        strokes[first] = displaced;
        cut.before = 1;
    }
    for (int i = 0; i < count; i++)
        strokes[i].ends_part = i == cut.before - 1 || i == count - 1;
}

void block_route(struct route *route, const struct graph *graph) {
    struct box box = points_spine(path_from(&graph->points, 0));
    struct block block = {graph, fmax(box_width(box), box_height(box))};
    for (int end = 0; end < 2 * graph->line_count; end++)
        block.joined[end] = GRAPH_NONE;
    join_ends(&block, runs_straight);
    join_ends(&block, turns);
    bool taken[BLOCK_MOST_LINES] = {0};
    for (int line = 0; line < graph->line_count; line++)
        if (!graph->lines[line].gone && !taken[line])
            block.strokes[block.count++] = stroke_through(&block, line, taken);
    for (struct stroke *stroke = block.strokes; stroke < block.strokes + block.count; stroke++) {
        for (int count = (int)(block.strokes + block.count - stroke); count > 1;) {
            int part = 1;
            while (part < count && !stroke[part - 1].ends_part)
                part++;
            if (part > 1)
                split_part(stroke, part, block.size);
            count = part;
        }
        for (int end = stroke->first; end != GRAPH_NONE; end = next_end(&block, stroke->first, end))
            route->ends[route->count++] = end;
    }
}
