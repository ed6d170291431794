/* A neural network of two hidden layers, which gives a score to a list of features. */
#pragma once

#include "renderer/ink/geometry.h"

enum { NETWORK_HIDDEN = 64, NETWORK_MOST_FEATURES = 169 };

struct features {
    float values[NETWORK_MOST_FEATURES];
    int count;
};

/* Each layer has a row of biases, and then a row of weights for each of its inputs. */
struct network {
    float output[NETWORK_HIDDEN];
    float second[1 + NETWORK_HIDDEN][NETWORK_HIDDEN];
    float first[1 + NETWORK_MOST_FEATURES][NETWORK_HIDDEN];
};

/* What the hidden layers gave. */
struct activations {
    float first[NETWORK_HIDDEN], second[NETWORK_HIDDEN];
};

static inline void features_add(struct features *features, double value) {
    features->values[features->count++] = (float)value;
}

static inline void features_add_point(struct features *features, struct point point) {
    features_add(features, point.x);
    features_add(features, point.y);
}

float network_score(const struct network *network, const struct features *features,
                    struct activations *hidden);

/* Minus the logarithm of the chance that these log odds give. */
static inline double network_surprise(double log_odds) {
    return fmax(-log_odds, 0) + log1pf(expf((float)-fabs(log_odds)));
}
