/* Fits a network by Adam's form of gradient descent, with weight decay. */
#pragma once

#include "renderer/ink/trace/network.h"

/* Start from {0}. */
struct learner {
    struct network *network;
    struct network gradient, mean, mean_square;
    int feature_count; /* the most that it has been shown */
};

/* Gives the network small random weights, from drand48(). */
void learner_start(struct learner *learner, struct network *network);

/* Adds to the gradient, given the hidden layers and how fast the loss grows with the score. */
void learner_blame(struct learner *learner, const struct features *features,
                   const struct activations *hidden, float slope);

/* Moves the weights against the gradient, and clears that. */
void learner_step(struct learner *learner, float rate);

/* As a C initialiser. */
void learner_print(const struct learner *learner);
