#include "tools/habits/score.h"

/* In the time of visits: four pen widths. */
enum { APART = 12 };

/* Gives each visit the number of points that the route has written before it gets there. */
static void time_visits(const struct sample *sample, struct route route, size_t *times) {
    size_t written = 0;
    for (const int *end = route.ends; end < route.ends + route.count; end++) {
        size_t size = graph_line_size(&sample->graph, *end);
        for (size_t i = 0; i < sample->visit_count; i++) {
            struct graph_place place = sample->visits[i].place;
            if (place.end / 2 == *end / 2)
                times[i] = written + (place.end == *end ? place.index : size - 1 - place.index);
        }
        written += size;
    }
}

bool score_add(struct score *sum, struct sample *sample, const struct habits *habits,
               struct error *err) {
    struct graph *graph = &sample->graph;
    struct route route = {arena_alloc(&graph->arena, (size_t)graph->line_count, sizeof(int))};
    size_t *times = arena_alloc(&graph->arena, sample->visit_count, sizeof *times);
    if (!route.ends || !times)
        return fail_memory(err);
    if (!reading_order(sample->pieces.items, sample->pieces.count, err) ||
        !route_search(&route, graph, &sample->pieces, habits, err))
        return false;
    time_visits(sample, route, times);
    double right = 0, pairs = 0, near_right = 0, near_pairs = 0;
    for (size_t late = 0; late < sample->visit_count; late++)
        for (size_t early = 0; early < late; early++) {
            const struct visit *a = &sample->visits[early], *b = &sample->visits[late];
            double share = ((times[late] > times[early]) + (times[late] >= times[early])) / 2.0;
            bool near = a->stroke == b->stroke && b->time - a->time == APART;
            right += share;
            pairs++;
            near_right += near * share;
            near_pairs += near;
        }
    sum->direction += near_right / fmax(near_pairs, 1);
    sum->sequence += right / fmax(pairs, 1);
    sum->words++;
    return true;
}
