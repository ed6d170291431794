/* Every kind of noise is made of what the lattice points near a sample hold. This finds those
 * points and their weights, for several samples at once.
 *
 * Keep the order of its arithmetic: each octave of a progressive warp magnifies the rounding of the
 * one before, so only the very same floats give Godot's pattern. */
#pragma once

#include <stdint.h>

enum { LANES = 8 };

#define IN_LANES __attribute__((vector_size(4 * LANES), aligned(4 * LANES)))
typedef float floats IN_LANES;
typedef int32_t ints IN_LANES; /* a comparison gives -1 where it holds */
typedef uint32_t uints IN_LANES;

/* Macros, since how a function passes lanes depends on the processor that it is built for. */
#define LANES_PICK(mask, yes, no) ((floats)(((mask) & (ints)(yes)) | (~(mask) & (ints)(no))))
#define LANES_ABS(value) ((floats)((ints)(value)&INT32_MAX))
#define LANES_FLOAT(whole) __builtin_convertvector((ints)(whole), floats)
#define LANES_TRUNCATE(value) __builtin_convertvector(value, ints)

/* For the helpers of a VECTORISED function, so that each of its builds has its own. */
#define INLINED static inline __attribute__((always_inline))

struct samples {
    floats at[3]; /* z is unused in two dimensions */
    int dimensions;
};

enum lattice {
    LATTICE_SIMPLEX,
    LATTICE_SIMPLEX_WARP, /* differs only in how its second grid is seeded */
    LATTICE_SIMPLEX_WIDE,
    LATTICE_QUINTIC, /* the rest are square grids, named for their weights */
    LATTICE_HERMITE,
    LATTICE_CUBIC,
    LATTICE_CELLS /* the nearest point and all its neighbours, unweighted */
};

struct sites {
    struct site {
        uints hash;
        floats weight;
        floats away[3]; /* from the point to the sample */
    } list[4 * 4 * 4];
    floats row_weights[3][4]; /* of a square grid, along each axis */
    int count, dimensions;
};

/* Brings samples into the lattice's own axes, which for a simplex are skewed or turned. */
void lattice_enter(enum lattice lattice, struct samples *samples);

void lattice_find_sites(enum lattice lattice, const struct samples *samples, uint32_t seed,
                        struct sites *sites);
