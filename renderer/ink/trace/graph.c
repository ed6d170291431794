#include "renderer/ink/trace/graph.h"

#include <stdlib.h>

/* What a texel of the skeleton's lines holds, beside 1 for one not yet reached. */
enum { FOLLOWED = 2, NODE = 3 };

/* The cosine of the least turn that is a corner. */
static const double CORNER = 0.5;

struct builder {
    struct graph *graph;
    struct skeleton *skeleton;
    int32_t *node_at; /* for each texel that is a NODE */
    int *merged;      /* for each node, one that it has become part of, or itself */
};

/* Nodes that have been merged into one. */
struct cluster {
    double extent;
    int degree;
};

static int count_neighbours(const struct skeleton *skeleton, int index) {
    return __builtin_popcount(skeleton_neighbours(skeleton, index));
}

static void add_node(struct builder *builder, int index) {
    builder->skeleton->lines.values[index] = NODE;
    builder->node_at[index] = builder->graph->node_count++;
}

static struct graph_line line_of(const struct graph *graph, struct span points) {
    return (struct graph_line){points, points_spine(path_slice(&graph->points, points))};
}

/* Follows a line from a node through its neighbour `next`, as far as the next node. */
static void follow(struct builder *builder, int start, int next) {
    struct graph *graph = builder->graph;
    struct skeleton *skeleton = builder->skeleton;
    size_t first = graph->points.count;
    path_add(&graph->points, skeleton_point(skeleton, start));
    for (int from = start; skeleton->lines.values[next] != NODE;) {
        path_add(&graph->points, skeleton_point(skeleton, next));
        skeleton->lines.values[next] = FOLLOWED;
        int here = next;
        for (int k = 0; k < 8; k++)
            if (skeleton->lines.values[here + skeleton->around[k]] &&
                here + skeleton->around[k] != from)
                next = here + skeleton->around[k];
        from = here;
    }
    if (next != start || graph->points.count > first + 1)
        path_add(&graph->points, skeleton_point(skeleton, next));
    struct span points = path_since(&graph->points, first);
    struct graph_end ends[] = {{builder->node_at[start]}, {builder->node_at[next]}};
    if (graph->line_count < graph->capacity) {
        graph->lines[graph->line_count] = line_of(graph, points);
        graph->ends[2 * graph->line_count] = ends[0];
        graph->ends[2 * graph->line_count + 1] = ends[1];
    }
    graph->line_count++;
}

static void follow_all_from(struct builder *builder, int index) {
    const struct skeleton *skeleton = builder->skeleton;
    if (!count_neighbours(skeleton, index))
        follow(builder, index, index);
    for (int k = 7; k >= 0; k--) { /* leftward first, as a hand starts a ring */
        int next = index + skeleton->around[k];
        uint8_t value = skeleton->lines.values[next];
        if (value == 1 || (value == NODE && next > index))
            follow(builder, index, next);
    }
}

static void find_lines(struct builder *builder) {
    int size = (int)rect_area(builder->skeleton->lines.area);
    const uint8_t *values = builder->skeleton->lines.values;
    for (int i = 0; i < size; i++)
        if (values[i] && count_neighbours(builder->skeleton, i) != 2)
            add_node(builder, i);
    for (int i = 0; i < size; i++)
        if (values[i] == NODE)
            follow_all_from(builder, i);
    for (int i = 0; i < size; i++)
        if (values[i] == 1) { /* only rings are left */
            add_node(builder, i);
            follow_all_from(builder, i);
        }
}

static int root_of(int *merged, int node) {
    while (merged[node] != node)
        node = merged[node] = merged[merged[node]];
    return node;
}

/* Lists at each node the ends of the lines that are left. */
static void link_ends(struct builder *builder) {
    struct graph *graph = builder->graph;
    for (int i = 0; i < graph->node_count; i++)
        graph->nodes[i] = (struct graph_node){GRAPH_NONE};
    for (int end = 2 * graph->line_count - 1; end >= 0; end--) {
        if (graph->lines[end / 2].gone)
            continue;
        graph->ends[end].node = root_of(builder->merged, graph->ends[end].node);
        struct graph_node *node = &graph->nodes[graph->ends[end].node];
        graph->ends[end].next = node->first_end;
        node->first_end = end;
        node->degree++;
    }
}

static double length_of(const struct graph *graph, int end) {
    return points_length(path_slice(&graph->points, graph->lines[end / 2].points));
}

/* Thinning grows a spur toward every bump and corner. A true branch leaves the ink of its fork. */
static void prune_spurs(struct graph *graph) {
    for (int end = 0; end < 2 * graph->line_count; end++) {
        struct graph_node *fork = graph_node_of(graph, end);
        if (graph->lines[end / 2].gone || fork->degree < 3 ||
            graph_node_of(graph, end ^ 1)->degree != 1)
            continue;
        double reach = length_of(graph, end) + graph_point(graph, end ^ 1, 0).radius;
        if (reach < 1.7 * graph_point(graph, end, 0).radius + 1) {
            graph->lines[end / 2].gone = true;
            fork->degree--;
        }
    }
}

/* Whether the other lines at this end's fork both lead straight away from its own. */
static bool is_narrow_fork(const struct graph *graph, int end) {
    int away = 0;
    for (int other = graph_node_of(graph, end)->first_end; other != GRAPH_NONE;
         other = graph->ends[other].next)
        away += !graph->lines[other / 2].gone &&
                point_dot(graph->ends[other].heading, graph->ends[end].heading) < -0.75;
    return away == 2 && graph_node_of(graph, end)->degree == 3;
}

/* How long a line between two forks may be, and yet be only the middle of a crossing. */
static double longest_crossing(const struct graph *graph, int end) {
    double width = graph_point(graph, end, 0).radius + graph_point(graph, end ^ 1, 0).radius;
    return width * (is_narrow_fork(graph, end) && is_narrow_fork(graph, end ^ 1) ? 3 : 1.2);
}

/* Thinning turns a crossing into forks with short lines between. This undoes that, but leaves
 * enough of a chain of such lines for the pen to cover the ink, and one line of a blot. */
static void merge_forks(struct builder *builder, struct cluster *clusters) {
    struct graph *graph = builder->graph;
    for (int i = 0; i < graph->node_count; i++)
        clusters[i].degree = graph->nodes[i].degree;
    for (int end = 0; end < 2 * graph->line_count; end += 2) {
        if (graph->lines[end / 2].gone || graph_node_of(graph, end)->degree < 3 ||
            graph_node_of(graph, end + 1)->degree < 3)
            continue;
        int from = root_of(builder->merged, graph->ends[end].node);
        int to = root_of(builder->merged, graph->ends[end + 1].node);
        struct cluster other = from == to ? (struct cluster){0} : clusters[from];
        double extent =
            length_of(graph, end) + (from == to ? 0 : other.extent + clusters[to].extent);
        int degree = other.degree + clusters[to].degree - 2;
        if (degree == 0 || extent > longest_crossing(graph, end))
            continue;
        graph->lines[end / 2].gone = true;
        builder->merged[from] = to;
        clusters[to] = (struct cluster){fmax(clusters[to].extent, extent), degree};
    }
}

/* Lines bend toward a fork as they near it, so headings are taken from a little way out. */
static void find_headings(struct graph *graph) {
    for (int end = 0; end < 2 * graph->line_count; end++) {
        size_t last = graph->lines[end / 2].points.count - 1;
        double radius = graph_point(graph, end, 0).radius;
        size_t far = LESSER((size_t)(3 * radius) + 3, last), near = LESSER((size_t)radius, far / 3);
        graph->ends[end].heading =
            point_heading(graph_point(graph, end, near).at, graph_point(graph, end, far).at);
    }
}

/* The first corner of a line, or 0: the sharpest point of a bend that is as tight as the pen. */
static size_t find_corner(const struct graph *graph, int end) {
    double sharpest = CORNER;
    size_t corner = 0, size = graph_line_size(graph, end);
    for (size_t i = 1; i < size; i++) {
        struct pen_point here = graph_point(graph, end, i);
        size_t reach = (size_t)(1.5 * here.radius) + 3;
        if (corner && i > corner + reach)
            break;
        if (i < reach || i + reach >= size)
            continue;
        double turn = point_dot(point_heading(graph_point(graph, end, i - reach).at, here.at),
                                point_heading(here.at, graph_point(graph, end, i + reach).at));
        if (turn < sharpest) {
            sharpest = turn;
            corner = i;
        }
    }
    return corner;
}

/* Two strokes may meet at a corner, as in D and 口, so it becomes a node. */
static void split_corners(struct graph *graph) {
    for (int line = 0; line < graph->line_count && graph->line_count < graph->capacity; line++) {
        size_t corner = graph->lines[line].gone ? 0 : find_corner(graph, 2 * line);
        if (!corner)
            continue;
        struct span all = graph->lines[line].points;
        int rest = graph->line_count++, node = graph->node_count++;
        graph->lines[line] = line_of(graph, (struct span){all.first, corner + 1});
        graph->lines[rest] = line_of(graph, (struct span){all.first + corner, all.count - corner});
        graph->ends[2 * rest + 1] = graph->ends[2 * line + 1];
        graph->ends[2 * line + 1].node = graph->ends[2 * rest].node = node;
    }
}

int graph_exits(const struct graph *graph, int end, int *exits) {
    int count = 0;
    for (int other = graph_node_of(graph, end)->first_end;
         other != GRAPH_NONE && count < GRAPH_MOST_EXITS; other = graph->ends[other].next)
        if (other != end)
            exits[count++] = other;
    return count;
}

static void find_onward(struct graph *graph, int arrival) {
    int exits[GRAPH_MOST_EXITS], count = graph_exits(graph, arrival, exits);
    double best = count == 1 ? -INFINITY : 0;
    graph->ends[arrival].onward = GRAPH_NONE;
    for (int i = 0; i < count; i++)
        if (graph_straightness(graph, arrival, exits[i]) > best) {
            best = graph_straightness(graph, arrival, exits[i]);
            graph->ends[arrival].onward = exits[i];
        }
}

bool graph_advance(const struct graph *graph, struct graph_place *place, size_t points) {
    for (place->index += points; place->index >= graph_line_size(graph, place->end);) {
        size_t size = graph_line_size(graph, place->end);
        int onward = graph->ends[place->end ^ 1].onward;
        if (onward == GRAPH_NONE) {
            place->index = size - 1;
            return false;
        }
        *place = (struct graph_place){onward, place->index - size};
    }
    return true;
}

static bool simplify(struct builder *builder, struct error *err) {
    struct graph *graph = builder->graph;
    size_t count = (size_t)graph->node_count + graph->points.count / 3; /* with any corners */
    graph->nodes = arena_alloc(&graph->arena, count, sizeof *graph->nodes);
    builder->merged = arena_alloc(&graph->arena, count, sizeof *builder->merged);
    struct cluster *clusters = arena_alloc(&graph->arena, count, sizeof *clusters);
    if (!graph->nodes || !builder->merged || !clusters)
        return fail_memory(err);
    for (size_t i = 0; i < count; i++)
        builder->merged[i] = (int)i;
    find_headings(graph);
    link_ends(builder);
    merge_forks(builder, clusters); /* first those that are a knot of texels */
    link_ends(builder);
    prune_spurs(graph);
    merge_forks(builder, clusters);
    split_corners(graph);
    link_ends(builder);
    find_headings(graph);
    for (int end = 0; end < 2 * graph->line_count; end++)
        if (!graph->lines[end / 2].gone)
            find_onward(graph, end);
    return true;
}

bool graph_create(struct graph *graph, struct skeleton *skeleton, struct error *err) {
    size_t size = rect_area(skeleton->lines.area);
    *graph = (struct graph){.capacity = (int)LESSER(size, GRAPH_MAX_LINES)};
    graph->lines = arena_alloc(&graph->arena, (size_t)graph->capacity, sizeof *graph->lines);
    graph->ends = arena_alloc(&graph->arena, 2 * (size_t)graph->capacity, sizeof *graph->ends);
    struct builder builder = {graph, skeleton, arena_alloc(&graph->arena, size, sizeof(int32_t))};
    if (!graph->lines || !graph->ends || !builder.node_at)
        return fail_memory(err);
    find_lines(&builder);
    if (graph->line_count > graph->capacity)
        return fail(err, ERR_LIMIT,
                    "the ink falls into more than %d pieces, too many for handwriting; crop it to "
                    "the writing, or ask for a smaller picture",
                    graph->capacity);
    return path_check(&graph->points, err) && simplify(&builder, err);
}

void graph_release(struct graph *graph) {
    arena_release(&graph->arena);
    path_release(&graph->points);
}
