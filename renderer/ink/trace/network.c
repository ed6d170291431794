#include "renderer/ink/trace/network.h"

#include <string.h>

VECTORISED static void run_layer(const float (*rows)[NETWORK_HIDDEN], const float *inputs,
                                 int count, float *outputs) {
    int used[NETWORK_MOST_FEATURES], used_count = 0; /* about half are 0, unpredictably */
    for (int i = 0; i < count; i++) {
        used[used_count] = i;
        used_count += inputs[i] != 0;
    }
    float sums[NETWORK_HIDDEN];
    memcpy(sums, rows[0], sizeof sums);
    for (int i = 0; i < used_count; i++)
        for (int k = 0; k < NETWORK_HIDDEN; k++)
            sums[k] += inputs[used[i]] * rows[1 + used[i]][k];
    for (int k = 0; k < NETWORK_HIDDEN; k++)
        outputs[k] = GREATER(sums[k], 0);
}

float network_score(const struct network *network, const struct features *features,
                    struct activations *hidden) {
    run_layer(network->first, features->values, features->count, hidden->first);
    run_layer(network->second, hidden->first, NETWORK_HIDDEN, hidden->second);
    float score = 0;
    for (int k = 0; k < NETWORK_HIDDEN; k++)
        score += hidden->second[k] * network->output[k];
    return score;
}
