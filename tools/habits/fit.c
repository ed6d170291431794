/* Fits the tracer's habits to words whose pen paths are known, and prints them as habits.inc.
 *
 *     fit-habits WORDS.jsonl [HELD_OUT.jsonl]
 *
 * Each line has "strokes": [[[x, y], ...], ...], with letters about 70 apart, as unipen.py prints
 * them. The second file is not fitted to; the order is scored on it. */
#include "renderer/base/buffer.h"
#include "renderer/ink/trace/flow.h"
#include "renderer/ink/trace/move.h"
#include "renderer/ink/trace/route.h"
#include "tools/habits/learner.h"
#include "tools/habits/score.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>

/* A lesson is one word, distorted anew. */
enum { LESSONS = 70000, VISITS_APART = 6 };
static const double PEN_RADIUS = 3, FIRST_RATE = 0.004;

/* A move that is judged this nearly right is not worth learning from. */
static const float NEGLIGIBLE = 0.003F;

struct words {
    struct path points;
    struct buffer spans;
};

struct fitting {
    struct habits habits;
    struct learner flow, move;
};

static size_t word_count(const struct words *words) {
    return words->spans.size / sizeof(struct span);
}

static struct points word_at(const struct words *words, size_t index) {
    return path_slice(&words->points, ((const struct span *)words->spans.data)[index]);
}

static bool add_word(struct words *words, const cJSON *json, struct error *err) {
    const cJSON *stroke = NULL, *point = NULL;
    size_t first = words->points.count;
    cJSON_ArrayForEach (stroke, cJSON_GetObjectItem(json, "strokes")) {
        cJSON_ArrayForEach (point, stroke) {
            struct point at = {cJSON_GetNumberValue(cJSON_GetArrayItem(point, 0)),
                               cJSON_GetNumberValue(cJSON_GetArrayItem(point, 1))};
            path_add(&words->points, (struct pen_point){at, .starts = point == stroke->child});
        }
    }
    struct span span = path_since(&words->points, first);
    if (!path_check(&words->points, err))
        return false;
    if (!span.count)
        return fail(err, ERR_BAD_FILE, "line %zu has no strokes", word_count(words) + 1);
    return buffer_append(&words->spans, &span, sizeof span) || fail_memory(err);
}

static bool read_words(struct words *words, const char *path, struct error *err) {
    FILE *file = fopen(path, "re");
    if (!file)
        return fail(err, ERR_BAD_FILE, "%s cannot be opened", path);
    char *line = NULL;
    bool ok = true;
    for (size_t size = 0; ok && getline(&line, &size, file) > 0;) {
        cJSON *json = cJSON_Parse(line);
        ok = add_word(words, json, err);
        cJSON_Delete(json);
    }
    free(line);
    (void)fclose(file);
    return ok && (word_count(words) || fail(err, ERR_BAD_FILE, "%s is empty", path));
}

static double between(double least, double most) {
    return mix(least, most, drand48());
}

/* As another hand might write it: of another size, width and slant, and a little warped. */
static void distort(struct points points, double scale) {
    double wide = exp(between(-0.2, 0.2));
    points_transform(points,
                     (struct affine){wide, between(-0.07, 0.07), between(-0.2, 0.2), 1 / wide});
    for (int wave = 0; wave < 3; wave++) {
        struct point along = {between(-0.05, 0.05), between(-0.05, 0.05)};
        struct point push = {between(-3, 3), between(-3, 3)};
        double phase = between(0, 2 * M_PI);
        for (struct pen_point *point = points.items; point < points.items + points.count; point++)
            point->at =
                point_add(point->at, point_scale(push, sin(point_dot(point->at, along) + phase)));
    }
    points_transform(points, affine_place(scale, (struct point){0, 0}));
}

static float chance(float log_odds) {
    return 1 / (1 + expf(-log_odds));
}

static bool learn_flow(struct learner *learner, struct sample *sample, struct error *err) {
    struct flow flow;
    if (!flow_create(&flow, &sample->graph, sample->pieces.unit, err))
        return false;
    for (size_t i = (size_t)between(0, VISITS_APART); i < sample->visit_count; i += VISITS_APART) {
        struct features ways[2];
        struct activations hidden[2];
        flow_describe(&flow, sample->visits[i].place, ways);
        float wrong = chance(network_score(learner->network, &ways[1], &hidden[1]) -
                             network_score(learner->network, &ways[0], &hidden[0]));
        learner_blame(learner, &ways[0], &hidden[0], -wrong);
        learner_blame(learner, &ways[1], &hidden[1], wrong);
    }
    return true;
}

static void learn_move(struct learner *learner, const struct moves *moves,
                       const struct progress *progress, int right) {
    struct choices choices = moves_list(moves, progress);
    for (const int *end = choices.ends; end < choices.ends + choices.count; end++) {
        struct features features;
        struct activations hidden;
        moves_describe(moves, progress, &choices, *end, &features);
        float slope =
            chance(network_score(learner->network, &features, &hidden)) - (float)(*end == right);
        if (fabsf(slope) > NEGLIGIBLE)
            learner_blame(learner, &features, &hidden, slope);
    }
}

static bool learn_moves(struct learner *learner, struct sample *sample, struct error *err) {
    struct moves moves;
    if (!moves_create(&moves, &sample->graph, &sample->pieces, err))
        return false;
    for (int piece = 0; piece < sample->pieces.count; piece++) {
        struct piece_lines lines = sample->pieces.lines[piece];
        struct progress progress = {
            lines, arena_alloc(&sample->graph.arena, progress_bytes(lines), 1), .last = GRAPH_NONE};
        int *route = NULL;
        if (!(progress.written || fail_memory(err)) ||
            !sample_true_route(sample, lines, &route, err))
            return false;
        for (int i = 0; i < lines.count; i++) {
            learn_move(learner, &moves, &progress, route[i]);
            moves_make(&moves, &progress, route[i]);
        }
    }
    return true;
}

static bool learn_word(struct fitting *fitting, struct points word, struct error *err) {
    struct path strokes = {0};
    struct sample sample = {0};
    double scale = between(0.4, 0.7), radius = fmax(PEN_RADIUS * scale * between(0.8, 1.5), 1.2);
    path_append(&strokes, word);
    distort(path_from(&strokes, 0), scale);
    bool ok = path_check(&strokes, err) &&
              sample_create(&sample, path_from(&strokes, 0), radius, err) &&
              learn_flow(&fitting->flow, &sample, err) && learn_moves(&fitting->move, &sample, err);
    graph_release(&sample.graph);
    path_release(&strokes);
    return ok;
}

static bool fit(struct fitting *fitting, const struct words *words, struct error *err) {
    srand48(1);
    learner_start(&fitting->flow, &fitting->habits.flow);
    learner_start(&fitting->move, &fitting->habits.move);
    for (int lesson = 0; lesson < LESSONS; lesson++) {
        if (!learn_word(fitting, word_at(words, (size_t)lrand48() % word_count(words)), err))
            return false;
        float rate = (float)(FIRST_RATE * (LESSONS - lesson) / LESSONS);
        learner_step(&fitting->flow, rate);
        learner_step(&fitting->move, rate);
    }
    return true;
}

static bool report(const struct habits *habits, const struct words *words, struct error *err) {
    struct score sum = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < word_count(words); i++) {
        struct sample sample;
        ok = sample_create(&sample, word_at(words, i), PEN_RADIUS, err) &&
             score_add(&sum, &sample, habits, err);
        graph_release(&sample.graph);
    }
    if (ok && sum.words)
        (void)fprintf(stderr, "%d words held out: direction %.3f, sequence %.3f\n", sum.words,
                      sum.direction / sum.words, sum.sequence / sum.words);
    return ok;
}

int main(int argc, char **argv) {
    static struct fitting fitting;
    static struct words words, held_out;
    struct error err = {0};
    if (argc < 2) {
        (void)fputs("usage: fit-habits WORDS.jsonl [HELD_OUT.jsonl]\n", stderr);
        return EXIT_FAILURE;
    }
    if (!read_words(&words, argv[1], &err) || (argc > 2 && !read_words(&held_out, argv[2], &err)) ||
        !fit(&fitting, &words, &err) || !report(&fitting.habits, &held_out, &err)) {
        (void)fprintf(stderr, "%s\n", err.detail);
        return EXIT_FAILURE;
    }
    learner_print(&fitting.flow);
    learner_print(&fitting.move);
    return EXIT_SUCCESS;
}
