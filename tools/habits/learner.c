#include "tools/habits/learner.h"

#include <stdio.h>
#include <stdlib.h>

static const float MEAN_MEMORY = 0.9F, SQUARE_MEMORY = 0.99F, DECAY = 0.03F;

static void randomise(float (*rows)[NETWORK_HIDDEN], int count, double range) {
    for (int i = 0; i < count; i++)
        for (int k = 0; k < NETWORK_HIDDEN; k++)
            rows[i][k] = (float)((drand48() - 0.5) * range);
}

void learner_start(struct learner *learner, struct network *network) {
    learner->network = network;
    randomise(&network->output, 1, 0.4);
    randomise(network->second + 1, NETWORK_HIDDEN, 0.4);
    randomise(network->first + 1, NETWORK_MOST_FEATURES, 0.25);
}

VECTORISED static void add_row(float *restrict row, const float *restrict values, float factor) {
    for (int k = 0; k < NETWORK_HIDDEN; k++)
        row[k] += factor * values[k];
}

static void blame_layer(float (*rows)[NETWORK_HIDDEN], const float *inputs, int count,
                        const float *slopes) {
    add_row(rows[0], slopes, 1);
    for (int i = 0; i < count; i++)
        if (inputs[i] != 0)
            add_row(rows[1 + i], slopes, inputs[i]);
}

/* In eight sums, so that they need not wait for each other. */
static float dot(const float *a, const float *b) {
    float sums[8] = {0};
    for (int k = 0; k < NETWORK_HIDDEN; k += 8)
        for (int lane = 0; lane < 8; lane++)
            sums[lane] += a[k + lane] * b[k + lane];
    return sums[0] + sums[1] + sums[2] + sums[3] + sums[4] + sums[5] + sums[6] + sums[7];
}

void learner_blame(struct learner *learner, const struct features *features,
                   const struct activations *hidden, float slope) {
    const struct network *network = learner->network;
    struct activations slopes;
    for (int k = 0; k < NETWORK_HIDDEN; k++)
        slopes.second[k] = hidden->second[k] > 0 ? slope * network->output[k] : 0;
    for (int k = 0; k < NETWORK_HIDDEN; k++)
        slopes.first[k] = hidden->first[k] > 0 ? dot(network->second[1 + k], slopes.second) : 0;
    add_row(learner->gradient.output, hidden->second, slope);
    blame_layer(learner->gradient.second, hidden->first, NETWORK_HIDDEN, slopes.second);
    blame_layer(learner->gradient.first, features->values, features->count, slopes.first);
    learner->feature_count = GREATER(learner->feature_count, features->count);
}

static void step_row(float *restrict weights, float *restrict gradient, float *restrict mean,
                     float *restrict square, float rate) {
    for (int k = 0; k < NETWORK_HIDDEN; k++) {
        float slope = gradient[k] + 1e-12F; /* never 0, or the means would sink into denormals */
        mean[k] += (1 - MEAN_MEMORY) * (slope - mean[k]);
        square[k] += (1 - SQUARE_MEMORY) * (slope * slope - square[k]);
        weights[k] -= rate * (mean[k] / sqrtf(square[k] + 1e-8F) + DECAY * weights[k]);
        gradient[k] = 0;
    }
}

void learner_step(struct learner *learner, float rate) {
    struct network *network = learner->network, *gradient = &learner->gradient;
    struct network *mean = &learner->mean, *square = &learner->mean_square;
    step_row(network->output, gradient->output, mean->output, square->output, rate);
    for (int i = 0; i <= NETWORK_HIDDEN; i++)
        step_row(network->second[i], gradient->second[i], mean->second[i], square->second[i], rate);
    for (int i = 0; i <= learner->feature_count; i++)
        step_row(network->first[i], gradient->first[i], mean->first[i], square->first[i], rate);
}

static void print_rows(float (*rows)[NETWORK_HIDDEN], int count) {
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < NETWORK_HIDDEN; k++)
            printf("%s%.3f", k ? "," : "{", rows[i][k]);
        puts("},");
    }
}

void learner_print(const struct learner *learner) {
    puts("{");
    print_rows(&learner->network->output, 1);
    puts("{");
    print_rows(learner->network->second, 1 + NETWORK_HIDDEN);
    puts("}, {");
    print_rows(learner->network->first, 1 + learner->feature_count);
    puts("}},");
}
