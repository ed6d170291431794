/* Godot's FastNoiseLite, with the same pattern for a seed. Enums have Godot's numbers. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum noise_type {
    NOISE_SIMPLEX,
    NOISE_SIMPLEX_SMOOTH,
    NOISE_CELLULAR,
    NOISE_PERLIN,
    NOISE_VALUE_CUBIC,
    NOISE_VALUE
};

enum noise_fractal { FRACTAL_NONE, FRACTAL_FBM, FRACTAL_RIDGED, FRACTAL_PING_PONG };

enum cell_metric { CELL_EUCLIDEAN, CELL_EUCLIDEAN_SQUARED, CELL_MANHATTAN, CELL_HYBRID };

/* Of the distances to the nearest point and to the second nearest. */
enum cell_result {
    CELL_VALUE,
    CELL_FIRST,
    CELL_SECOND,
    CELL_MEAN,
    CELL_DIFFERENCE,
    CELL_PRODUCT,
    CELL_RATIO
};

enum warp_type { WARP_SIMPLEX, WARP_SIMPLEX_REDUCED, WARP_GRID };

/* Whether each octave warps what the one before gave, or the first position. */
enum warp_fractal { WARP_ONCE, WARP_PROGRESSIVE, WARP_INDEPENDENT };

struct octaves {
    int count;
    double frequency;        /* of the first */
    double lacunarity, gain; /* the frequency and strength of each, over those of the one before */
};

struct noise {
    enum noise_type type;
    uint32_t seed;
    double offset[3];
    enum noise_fractal fractal;
    struct octaves octaves;
    double weighted_strength, ping_pong_strength;
    enum cell_metric cell_metric;
    enum cell_result cell_result;
    double jitter;
    struct warp {
        bool enabled;
        enum warp_type type;
        enum warp_fractal fractal;
        struct octaves octaves;
        double amplitude;
    } warp;
};

/* The options that are any number, by Godot's names; then one with no name. */
extern const struct noise_number {
    const char *name;
    size_t offset;
} noise_numbers[];

static inline double *noise_number_in(struct noise *noise, const struct noise_number *number) {
    return (double *)((char *)noise + number->offset);
}

/* Godot's. */
struct noise noise_defaults(void);

/* The values, from about -1 to 1, at (x, y) or (x, y, z) for x from 0 to `count` - 1. Options out
 * of all measure may give NaN. */
void noise_row(const struct noise *noise, int dimensions, int y, int z, int count, float *values);

/* How many octaves a value takes, those of its warp included. */
double noise_work(const struct noise *noise);
