#include "renderer/ink/trace/flow.h"

/* In units: how far along the line its course is noted, and how far apart a line is judged. */
static const double STAGES[] = {0.3, 0.4, 0.6, 0.9, 1.2, 1.6}, SAMPLE_SPACING = 0.6;
static const double FINE_SPACING = 0.8, COARSE_SPACING = 2;

/* How many corners of each grid are seen, to each side. */
enum { FINE_REACH = 2, COARSE_REACH = 2 };

static bool create_grid(struct ink_grid *grid, struct graph *graph, double spacing, int reach) {
    struct box box = box_grow(points_spine(path_from(&graph->points, 0)), (reach + 1) * spacing);
    *grid = (struct ink_grid){{box.left, box.top},
                              spacing,
                              (int)(box_width(box) / spacing) + 2,
                              (int)(box_height(box) / spacing) + 2};
    grid->corners = arena_alloc(&graph->arena, (size_t)grid->width * (size_t)grid->height,
                                sizeof *grid->corners);
    return grid->corners;
}

/* The four corners around a point, and the share that each has in it. */
struct cell {
    int corners[4];
    float shares[4];
};

static struct cell cell_at(const struct ink_grid *grid, struct point at) {
    at = point_scale(point_subtract(at, grid->origin), 1 / grid->spacing);
    int first = (int)at.y * grid->width + (int)at.x;
    float x = (float)(at.x - (int)at.x), y = (float)(at.y - (int)at.y);
    return (struct cell){{first, first + 1, first + grid->width, first + grid->width + 1},
                         {(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y}};
}

static void add_ink(struct ink_grid *grid, struct point at, struct point heading, double length) {
    double level = heading.x * heading.x - heading.y * heading.y;
    double falling = 2 * heading.x * heading.y;
    double slants[FLOW_SLANTS] = {level, -level, falling, -falling};
    struct cell cell = cell_at(grid, at);
    for (int k = 0; k < 4; k++)
        for (int s = 0; s < FLOW_SLANTS; s++)
            grid->corners[cell.corners[k]][s] +=
                cell.shares[k] * (float)(GREATER(slants[s], 0) * length / grid->spacing);
}

bool flow_create(struct flow *flow, struct graph *graph, double unit, struct error *err) {
    *flow = (struct flow){graph, unit};
    if (!create_grid(&flow->fine, graph, FINE_SPACING * unit, FINE_REACH) ||
        !create_grid(&flow->coarse, graph, COARSE_SPACING * unit, COARSE_REACH))
        return fail_memory(err);
    size_t step = (size_t)(unit / 4) + 2;
    for (int end = 0; end < 2 * graph->line_count; end += 2) {
        size_t last = graph->lines[end / 2].gone ? 0 : graph_line_size(graph, end) - 1;
        for (size_t i = 0; i < last; i += step) {
            struct point from = graph_point(graph, end, i).at;
            struct point to = graph_point(graph, end, LESSER(i + step, last)).at;
            struct point middle = point_mix(from, to, 0.5), heading = point_heading(from, to);
            add_ink(&flow->fine, middle, heading, point_distance(from, to));
            add_ink(&flow->coarse, middle, heading, point_distance(from, to));
        }
    }
    return true;
}

/* Adds the ink around a point: of each slant apart, or of all together. */
static void describe_ink(const struct ink_grid *grid, struct point at, int reach, bool by_slant,
                         struct features *features) {
    struct cell cell = cell_at(grid, at);
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++) {
            float ink[FLOW_SLANTS] = {0};
            for (int k = 0; k < 4; k++)
                for (int s = 0; s < FLOW_SLANTS; s++)
                    ink[s] +=
                        cell.shares[k] * grid->corners[cell.corners[k] + y * grid->width + x][s];
            for (int s = 0; s < FLOW_SLANTS && by_slant; s++)
                features_add(features, 2 * ink[s]);
            if (!by_slant)
                features_add(features, (ink[0] + ink[1] + ink[2] + ink[3]) / 2);
        }
}

/* Adds the headings on the way from a place, where the ink ends, and what comes first. */
static void describe_course(const struct flow *flow, struct graph_place place,
                            struct features *features) {
    const struct graph *graph = flow->graph;
    int degree = graph_node_of(graph, place.end ^ 1)->degree;
    double nearness =
        1 / (1 + (double)(graph_line_size(graph, place.end) - place.index) / flow->unit);
    for (int kind = 1; kind <= 4; kind++)
        features_add(features, LESSER(degree, 4) == kind ? 2 * nearness : 0);
    for (size_t i = 0; i < COUNT_OF(STAGES); i++) {
        struct point from = graph_at(graph, place);
        features_add(features, !graph_advance(graph, &place, (size_t)(STAGES[i] * flow->unit) + 1));
        features_add_point(features, point_heading(from, graph_at(graph, place)));
    }
}

void flow_describe(const struct flow *flow, struct graph_place place, struct features ways[2]) {
    struct point at = graph_at(flow->graph, place);
    struct graph_place back = {place.end ^ 1,
                               graph_line_size(flow->graph, place.end) - 1 - place.index};
    ways[0].count = 0;
    describe_ink(&flow->fine, at, FINE_REACH, true, &ways[0]);
    describe_ink(&flow->coarse, at, COARSE_REACH, false, &ways[0]);
    ways[1] = ways[0];
    describe_course(flow, place, &ways[0]);
    describe_course(flow, back, &ways[0]);
    describe_course(flow, back, &ways[1]);
    describe_course(flow, place, &ways[1]);
}

void flow_costs(const struct flow *flow, const struct network *network, int line, double costs[2]) {
    size_t size = graph_line_size(flow->graph, 2 * line);
    double length = (double)size / flow->unit;
    int samples = (int)ceil(length / SAMPLE_SPACING);
    double forward = 0;
    for (int i = 0; i < samples; i++) {
        struct features ways[2];
        struct activations hidden;
        flow_describe(flow, (struct graph_place){2 * line, size * (2 * i + 1) / (2 * samples)},
                      ways);
        double odds =
            network_score(network, &ways[0], &hidden) - network_score(network, &ways[1], &hidden);
        forward += odds * length / samples;
    }
    costs[0] = fmax(-forward, 0);
    costs[1] = fmax(forward, 0);
}
