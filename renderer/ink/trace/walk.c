#include "renderer/ink/trace/walk.h"

/* Cosines of turns at a node: one that still carries a stroke on, and one that goes straight. */
static const double ONWARD = 0.3, STRAIGHT = 0.75;

/* How many lines are looked ahead, and how many ends of a node are weighed. */
enum { SIGHT = 24, CHOICES = 8 };

/* Lists the ends at the same node as `end` whose lines are still to write. */
static int list_exits(const struct graph *graph, int end, int *exits) {
    int count = 0, other = graph->nodes[graph->ends[end].node].first_end;
    for (int seen = 0; other != GRAPH_NONE && seen < CHOICES; seen++) {
        if (other != end && !graph->lines[other / 2].gone)
            exits[count++] = other;
        other = graph->ends[other].next;
    }
    return count;
}

static int degree_at(const struct graph *graph, int end) {
    return graph->nodes[graph->ends[end].node].degree;
}

/* The cosine of the turn from arriving by one end to leaving by another. */
static double straightness(const struct graph *graph, int arrival, int exit) {
    if (degree_at(graph, arrival) == 2)
        return 1;
    return -point_dot(graph->ends[arrival].heading, graph->ends[exit].heading);
}

static int straightest(const struct graph *graph, int arrival, const int *exits, int count) {
    int best = GRAPH_NONE;
    for (int i = 0; i < count; i++)
        if (best == GRAPH_NONE ||
            straightness(graph, arrival, exits[i]) > straightness(graph, arrival, best))
            best = exits[i];
    return best;
}

static int straightest_exit(const struct graph *graph, int arrival) {
    int exits[CHOICES];
    return straightest(graph, arrival, exits, list_exits(graph, arrival, exits));
}

/* The end that carries on from `arrival`, if each is the other's best choice. */
static int partner(const struct graph *graph, int arrival) {
    int exit = straightest_exit(graph, arrival);
    bool mutual = exit != GRAPH_NONE && straightness(graph, arrival, exit) > ONWARD &&
                  straightest_exit(graph, exit) == arrival;
    return mutual ? exit : GRAPH_NONE;
}

/* Whether the lines beyond an exit go on to later letters, rather than finish this one. */
static bool leads_on(const struct graph *graph, int exit, double letter_size) {
    double beyond = graph_point(graph, exit, 0).at.x + 0.6 * letter_size;
    int queue[SIGHT] = {exit}, count = 1;
    for (int i = 0; i < count; i++) {
        if (graph->lines[queue[i] / 2].box.right > beyond)
            return true;
        int exits[CHOICES], arrival = queue[i] ^ 1;
        bool back = graph->ends[arrival].node == graph->ends[exit].node;
        for (int k = back ? 0 : list_exits(graph, arrival, exits); k-- > 0 && count < SIGHT;) {
            bool known = false;
            for (int seen = 0; seen < count; seen++)
                known |= queue[seen] / 2 == exits[k] / 2;
            if (!known)
                queue[count++] = exits[k];
        }
    }
    return false;
}

/* Whether the way through an exit comes to an end before any fork. */
static bool is_dead_end(const struct graph *graph, int exit) {
    for (int i = 0; i < SIGHT && exit != GRAPH_NONE; i++) {
        if (degree_at(graph, exit ^ 1) != 2)
            return degree_at(graph, exit ^ 1) == 1;
        exit = straightest_exit(graph, exit ^ 1);
    }
    return false;
}

/* Whatever finishes this letter comes first, and then the straightest way. But a hand goes straight
 * on past a crossbar, or through any line that just crosses and ends. */
static int choose_exit(const struct graph *graph, int arrival, double letter_size) {
    int exits[CHOICES], near[CHOICES], near_count = 0;
    int count = list_exits(graph, arrival, exits);
    int best = straightest(graph, arrival, exits, count);
    bool crossing = count >= 3 && straightness(graph, arrival, best) > STRAIGHT;
    for (int i = 0; i < count && count > 1; i++)
        if ((!crossing || exits[i] == best || !is_dead_end(graph, exits[i])) &&
            !leads_on(graph, exits[i], letter_size))
            near[near_count++] = exits[i];
    return near_count ? straightest(graph, arrival, near, near_count) : best;
}

/* The far end of the smooth run of lines that goes out through `end`. */
static int end_of_run(const struct graph *graph, int end) {
    int last = end;
    for (int i = 0, next; i < SIGHT && (next = partner(graph, last)) != GRAPH_NONE; i++) {
        if (next / 2 == end / 2) /* a ring */
            return end;
        last = next ^ 1;
    }
    return last;
}

/* A hand starts high up and early in the line. */
static double lateness(const struct graph *graph, int end) {
    struct point at = graph_point(graph, end, 0).at;
    return at.x + 0.8 * at.y;
}

static void write_line(struct graph *graph, int end, bool starts, struct path *strokes) {
    graph->lines[end / 2].gone = true;
    for (size_t i = 0; i < graph->lines[end / 2].points.count; i++) {
        struct pen_point point = graph_point(graph, end, i);
        point.starts = starts && i == 0;
        path_add(strokes, point);
    }
}

void walk_stroke(struct graph *graph, int line, double letter_size, struct path *strokes) {
    int one = end_of_run(graph, 2 * line), other = end_of_run(graph, 2 * line + 1);
    int end = lateness(graph, one) <= lateness(graph, other) ? one : other;
    for (bool starts = true; end != GRAPH_NONE; starts = false) {
        write_line(graph, end, starts, strokes);
        end = choose_exit(graph, end ^ 1, letter_size);
    }
}
