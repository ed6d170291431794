/* A beam search: the best few part-written routes are each taken one line further, until done. */
#include "renderer/ink/trace/route.h"

#include "renderer/ink/trace/flow.h"
#include "renderer/ink/trace/move.h"

#include <stdlib.h>
#include <string.h>

/* A page gets a narrower beam than a word, to keep its lines times the width near BEAM_WORK. */
enum { WIDEST_BEAM = 24, BEAM_WORK = 12000 };

/* What a unit of line against the flow counts for, beside the moves. */
static const double FLOW_WEIGHT = 0.7;

/* A route that costs this much more than the best is given up. */
static const double HOPELESS = 12;

/* The last move of a route. */
struct step {
    int end, parent; /* the parent is an index into the beam before */
    double cost;     /* of the whole route */
    uint64_t hash;   /* of the set of lines written */
};

/* Cheapest first. */
struct beam {
    struct step *steps;
    int count;
};

struct search {
    struct moves moves;
    const struct habits *habits;
    double *flow_costs; /* for each end */
    int width;
    struct step *steps; /* `width` for each line of a piece, and for the start */
    uint8_t *written;   /* for the routes of two beams */
};

/* Of two routes that have written the same and end alike, only the cheaper can win. */
static void offer(struct beam *beam, int width, struct step step) {
    int at = 0;
    while (at < beam->count &&
           (beam->steps[at].hash != step.hash || beam->steps[at].end != step.end))
        at++;
    if (at == beam->count && beam->count < width)
        beam->count++;
    else if (beam->steps[at = LESSER(at, width - 1)].cost <= step.cost)
        return;
    for (; at > 0 && beam->steps[at - 1].cost > step.cost; at--)
        beam->steps[at] = beam->steps[at - 1];
    beam->steps[at] = step;
}

static uint64_t hash_line(int line) {
    uint64_t spread = (uint64_t)(line + 1) * 0x9E3779B97F4A7C15U;
    return (spread ^ spread >> 29U) * spread;
}

static void extend(const struct search *search, const struct progress *progress, struct step from,
                   int parent, struct beam *next) {
    struct choices choices = moves_list(&search->moves, progress);
    for (const int *end = choices.ends; end < choices.ends + choices.count; end++) {
        double cost = from.cost + FLOW_WEIGHT * search->flow_costs[*end];
        cost += moves_penalty(&search->moves, progress, *end);
        if (next->count == search->width && cost > next->steps[next->count - 1].cost)
            continue;
        struct features features;
        struct activations hidden;
        moves_describe(&search->moves, progress, &choices, *end, &features);
        cost += network_surprise(network_score(&search->habits->move, &features, &hidden));
        offer(next, search->width,
              (struct step){*end, parent, cost, from.hash ^ hash_line(*end / 2)});
    }
}

static void search_piece(const struct search *search, struct piece_lines lines, int *ends) {
    size_t bytes = progress_bytes(lines);
    struct progress both[2][WIDEST_BEAM] = {{{lines, search->written, .last = GRAPH_NONE}}};
    memset(search->written, 0, bytes);
    struct beam beam = {search->steps, 1};
    beam.steps[0] = (struct step){GRAPH_NONE};
    for (int done = 1; done <= lines.count; done++) {
        struct progress *before = both[1 - done % 2], *after = both[done % 2];
        struct beam next = {beam.steps + search->width};
        for (int i = 0; i < beam.count && beam.steps[i].cost <= beam.steps[0].cost + HOPELESS; i++)
            extend(search, &before[i], beam.steps[i], i, &next);
        uint8_t *written_before = search->written + (1 - done % 2) * search->width * bytes;
        uint8_t *written_after = search->written + done % 2 * search->width * bytes;
        for (int i = 0; i < next.count; i++) {
            int parent = next.steps[i].parent;
            after[i] = before[parent];
            after[i].written =
                memcpy(written_after + i * bytes, written_before + parent * bytes, bytes);
            moves_make(&search->moves, &after[i], next.steps[i].end);
        }
        beam = next;
    }
    for (int done = lines.count, best = 0; done > 0; done--) {
        struct step step = search->steps[done * search->width + best];
        ends[done - 1] = step.end;
        best = step.parent;
    }
}

bool route_search(struct route *route, struct graph *graph, const struct pieces *pieces,
                  const struct habits *habits, struct error *err) {
    if (!pieces->count)
        return true;
    size_t lines = (size_t)graph->line_count, width = CLAMPED(BEAM_WORK / lines, 1, WIDEST_BEAM);
    struct search search = {
        .habits = habits,
        .flow_costs = arena_alloc(&graph->arena, 2 * lines, sizeof(double)),
        .width = (int)width,
        .steps = arena_alloc(&graph->arena, (lines + 1) * width, sizeof(struct step)),
        .written = arena_alloc(&graph->arena, 2 * width, lines / 8 + 1)};
    if (!search.flow_costs || !search.steps || !search.written)
        return fail_memory(err);
    struct flow flow;
    if (!flow_create(&flow, graph, pieces->unit, err) ||
        !moves_create(&search.moves, graph, pieces, err))
        return false;
    for (const struct piece *piece = pieces->items; piece < pieces->items + pieces->count;
         piece++) {
        struct piece_lines own = pieces->lines[piece->id];
        for (const int *line = own.items; line < own.items + own.count; line++)
            flow_costs(&flow, &habits->flow, *line, &search.flow_costs[2 * *line]);
        search_piece(&search, own, route->ends + route->count);
        route->count += own.count;
    }
    return true;
}
