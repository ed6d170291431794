#include "renderer/ink/trace/move.h"

/* In units: how far ahead a course is looked along. */
static const double NEAR = 0.8, FAR = 2.5;

/* The cosine of an angle that passes for none, and what a move against a rule costs. */
static const double ALIGNED = 0.96, PENALTY = 10;

static struct point heading_ahead(const struct graph *graph, int end, double texels) {
    struct graph_place place = {end};
    graph_advance(graph, &place, (size_t)texels + 1);
    return point_heading(graph_point(graph, end, 0).at, graph_at(graph, place));
}

static struct course course_of(const struct graph *graph, int end, double unit) {
    size_t size = graph_line_size(graph, end);
    struct point start = graph_point(graph, end, 0).at, before = {0};
    double area = 0;
    for (size_t i = 1; i < size; i++) {
        struct point here = point_subtract(graph_point(graph, end, i).at, start);
        area += before.x * here.y - before.y * here.x;
        before = here;
    }
    return (struct course){.start = point_scale(start, 1 / unit),
                           .chord = point_scale(before, 1 / unit),
                           .near = heading_ahead(graph, end, NEAR * unit),
                           .far = heading_ahead(graph, end, FAR * unit),
                           .length = (double)size / unit,
                           .bulge = area / unit / unit};
}

bool moves_create(struct moves *moves, struct graph *graph, const struct pieces *pieces,
                  struct error *err) {
    size_t ends = 2 * (size_t)graph->line_count;
    *moves = (struct moves){graph, pieces, arena_alloc(&graph->arena, ends, sizeof(struct course))};
    if (!moves->courses)
        return fail_memory(err);
    for (int end = 0; end < 2 * graph->line_count; end++)
        if (!graph->lines[end / 2].gone)
            moves->courses[end] = course_of(graph, end, pieces->unit);
    return true;
}

static bool has_rank(const struct progress *progress, int rank) {
    return progress->written[rank / 8] >> rank % 8 & 1;
}

static bool is_written(const struct moves *moves, const struct progress *progress, int end) {
    return moves->graph->lines[end / 2].gone || has_rank(progress, moves->pieces->ranks[end / 2]);
}

void moves_make(const struct moves *moves, struct progress *progress, int end) {
    int rank = moves->pieces->ranks[end / 2];
    progress->written[rank / 8] |= 1U << rank % 8;
    progress->last = end;
    while (progress->leftmost < progress->lines.count && has_rank(progress, progress->leftmost))
        progress->leftmost++;
}

/* It turns off at a crossing of two bare lines, as in an x. */
static bool swerves(const struct moves *moves, const struct progress *progress, int end) {
    const struct graph *graph = moves->graph;
    int arrival = progress->last ^ 1, onward = graph->ends[arrival].onward;
    return graph_node_of(graph, arrival)->degree == 4 && onward != GRAPH_NONE && onward != end &&
           graph_node_of(graph, progress->last)->degree == 1 &&
           graph_node_of(graph, onward ^ 1)->degree == 1 && !is_written(moves, progress, onward) &&
           graph_straightness(graph, arrival, onward) > ALIGNED;
}

/* It goes up a bowl from the square foot of a stem, as in a printed B or D. */
static bool climbs_bowl(const struct moves *moves, int end) {
    const struct graph *graph = moves->graph;
    const struct course *course = &moves->courses[end];
    return graph_node_of(graph, end)->degree == 2 && course->chord.y < -1 &&
           course->near.x > ALIGNED && moves->courses[graph->ends[end].onward].near.y < -ALIGNED;
}

double moves_penalty(const struct moves *moves, const struct progress *progress, int end) {
    bool is_odd =
        climbs_bowl(moves, end) || (progress->last != GRAPH_NONE && swerves(moves, progress, end));
    return is_odd ? PENALTY : 0;
}

static void add_choice(struct choices *choices, int end) {
    for (int i = 0; i < choices->count; i++)
        if (choices->ends[i] == end)
            return;
    choices->ends[choices->count++] = end;
}

struct choices moves_list(const struct moves *moves, const struct progress *progress) {
    struct choices choices = {0};
    for (int rank = progress->leftmost;
         rank < progress->lines.count && choices.count < 2 * MOVE_LEFTMOST; rank++)
        for (int side = 0; side < 2 && !has_rank(progress, rank); side++)
            choices.ends[choices.count++] = 2 * progress->lines.items[rank] + side;
    for (int side = 0; side < 2 && progress->last != GRAPH_NONE; side++) {
        int exits[GRAPH_MOST_EXITS];
        for (int i = graph_exits(moves->graph, progress->last ^ side, exits); i-- > 0;)
            if (!is_written(moves, progress, exits[i]))
                add_choice(&choices, exits[i]);
    }
    return choices;
}

/* Keeps small lengths apart, and large ones within bounds. */
static double squash(double length) {
    return 2 * length / (1.5 + fabs(length));
}

static void add_offset(struct features *features, struct point offset) {
    features_add(features, squash(offset.x));
    features_add(features, squash(offset.y));
}

static void describe_course(const struct course *course, struct features *features) {
    features_add_point(features, course->near);
    features_add_point(features, course->far);
    add_offset(features, course->chord);
    features_add(features, squash(course->length));
    features_add(features, squash(course->bulge));
}

/* What else meets at an end's node, and how straight on the written and the other lines lie. */
static void describe_node(const struct moves *moves, const struct progress *progress, int end,
                          struct features *features) {
    int exits[GRAPH_MOST_EXITS], count = graph_exits(moves->graph, end, exits), left = 0;
    double straightest[2] = {0};
    for (int i = 0; i < count; i++) {
        bool written = is_written(moves, progress, exits[i]);
        double straightness = (1 + graph_straightness(moves->graph, end, exits[i])) / 2;
        straightest[written] = GREATER(straightest[written], straightness);
        left += !written;
    }
    features_add(features, count == 0);
    features_add(features, count == 1);
    features_add(features, count == 2);
    features_add(features, left > 0);
    features_add(features, left % 2);
    features_add(features, straightest[0]);
    features_add(features, straightest[1]);
}

/* The end at the node of `end` whose written line leads back to the pen, or GRAPH_NONE. */
static int way_back(const struct moves *moves, const struct progress *progress, int end) {
    const struct graph_end *ends = moves->graph->ends;
    int exits[GRAPH_MOST_EXITS], found = GRAPH_NONE;
    for (int i = graph_exits(moves->graph, end, exits); i-- > 0 && found != progress->last;)
        if (ends[exits[i] ^ 1].node == ends[progress->last ^ 1].node &&
            is_written(moves, progress, exits[i]))
            found = exits[i];
    return found;
}

/* How the pen gets to the line: straight on, over a line that it has written, or through the air.
 */
static void describe_approach(const struct moves *moves, const struct progress *progress, int end,
                              struct features *features) {
    const struct graph *graph = moves->graph;
    int arrival = progress->last ^ 1;
    const struct course *from = &moves->courses[arrival], *to = &moves->courses[end];
    bool joins = graph->ends[arrival].node == graph->ends[end].node;
    int back = joins ? GRAPH_NONE : way_back(moves, progress, end);
    struct point in = graph->ends[arrival].heading, out = graph->ends[end].heading;
    features_add(features, joins);
    features_add(features, joins * graph_straightness(graph, arrival, end));
    features_add(features, joins * (in.x * out.y - in.y * out.x));
    features_add(features, joins * point_dot(from->near, to->near));
    features_add(features, joins && graph->ends[arrival].onward == end);
    features_add(features, joins && graph->ends[end].onward == arrival);
    features_add(features, back != GRAPH_NONE);
    features_add(features, back == progress->last);
    features_add(features, back == GRAPH_NONE ? 0 : graph_straightness(graph, back, end));
    features_add(features, back == GRAPH_NONE ? 0 : squash(moves->courses[back].length));
    features_add(features, squash(point_distance(to->start, from->start)));
    add_offset(features, point_subtract(to->start, from->start));
    features_add_point(features, in);
    describe_course(from, features);
    describe_node(moves, progress, arrival, features);
}

/* Where the line lies in its piece, and how much of what is left it would pass over. */
static void describe_place(const struct moves *moves, const struct progress *progress,
                           const struct choices *choices, int end, struct features *features) {
    const struct course *own = &moves->courses[end];
    double unit = moves->pieces->unit, middle = own->start.x + own->chord.x / 2;
    double passed = 0, far_passed = 0, leftmost = own->start.x, above = 0;
    for (const int *other = choices->ends; other < choices->ends + choices->count; other++) {
        const struct course *course = &moves->courses[*other];
        double lead = middle - course->start.x - course->chord.x / 2;
        passed += course->length * CLAMPED(lead, 0, 1);
        far_passed += course->length * CLAMPED(lead - 1, 0, 1);
        leftmost = LESSER(leftmost, course->start.x);
        if (fabs(course->start.x - own->start.x) < 1.5)
            above = GREATER(above, own->start.y - course->start.y);
    }
    features_add(features, squash(passed / 4));
    features_add(features, squash(far_passed / 4));
    features_add(features, squash(own->start.x - leftmost));
    features_add(features, squash(above));
    struct box box = progress->lines.box;
    add_offset(features,
               point_subtract(own->start, (struct point){box.left / unit, box.top / unit}));
    add_offset(features,
               point_subtract(own->start, (struct point){box.right / unit, box.bottom / unit}));
}

void moves_describe(const struct moves *moves, const struct progress *progress,
                    const struct choices *choices, int end, struct features *features) {
    features->count = 0;
    features_add_point(features, moves->graph->ends[end].heading);
    describe_course(&moves->courses[end], features);
    features_add_point(features, moves->courses[end ^ 1].near);
    features_add(features, moves->graph->ends[end].node == moves->graph->ends[end ^ 1].node);
    describe_node(moves, progress, end, features);
    describe_node(moves, progress, end ^ 1, features);
    describe_place(moves, progress, choices, end, features);
    features_add(features, progress->last == GRAPH_NONE);
    if (progress->last != GRAPH_NONE)
        describe_approach(moves, progress, end, features);
}
