#include "renderer/image/noise_lattice.h"

#include "renderer/base/macros.h"

#include <stdbool.h>

#define ROOT_3 1.7320508F
#define UNSKEW ((3 - ROOT_3) / 6)

static const uint32_t primes[] = {501125321, 1136930381, 1720413743};
static const uint32_t hash_factor = 0x27d4eb2d, second_grid_seed = 1293373;

/* The lattice point that steps are counted from. */
struct origin {
    uints key[3];
    floats away[3];
    uint32_t seed;
    int dimensions;
};

/* The point below each sample, or the nearest, on a grid that is moved back by `shift`. */
INLINED void find_origin(const struct samples *samples, int dimensions, float shift, bool nearest,
                         uint32_t seed, struct origin *origin) {
    origin->seed = seed;
    origin->dimensions = dimensions;
    for (int axis = 0; axis < dimensions; axis++) {
        floats at = samples->at[axis] + shift;
        ints negative = at < 0;
        uints cell = nearest ? (uints)LANES_TRUNCATE(at + (LANES_FLOAT(negative) + 0.5F))
                             : (uints)LANES_TRUNCATE(at) + (uints)negative;
        origin->key[axis] = cell * primes[axis];
        origin->away[axis] = at - LANES_FLOAT(cell);
    }
}

INLINED struct site *add_site(struct sites *sites, const struct origin *origin,
                              const ints steps[3]) {
    struct site *site = &sites->list[sites->count++];
    uints hash = (uints){0} + origin->seed;
    for (int axis = 0; axis < origin->dimensions; axis++) {
        hash ^= origin->key[axis] + (uints)steps[axis] * primes[axis];
        site->away[axis] = origin->away[axis] - LANES_FLOAT(steps[axis]);
    }
    site->hash = hash * hash_factor;
    return site;
}

/* `*room` is how far the site's squared distance is short of its reach. */
INLINED void weigh_round(struct site *site, const floats *room) {
    site->weight = LANES_PICK(*room > 0, (*room * *room) * (*room * *room), (floats){0});
}

/* Of a triangle. The origin's `away` is already unskewed. */
INLINED struct site *add_corner(struct sites *sites, const struct origin *origin,
                                const ints steps[3], float reach) {
    struct site *site = add_site(sites, origin, steps);
    floats room = (floats){0} + reach;
    for (int axis = 0; axis < 2; axis++) {
        floats skew = LANES_FLOAT(steps[0] + steps[1]) * UNSKEW;
        site->away[axis] = origin->away[axis] + (skew - LANES_FLOAT(steps[axis]));
        room -= site->away[axis] * site->away[axis];
    }
    weigh_round(site, &room);
    return site;
}

/* A rhombus's short diagonal, and one or two more corners on the sample's side of it. */
INLINED void find_triangles(const struct samples *samples, bool wide, uint32_t seed,
                            struct sites *sites) {
    struct origin origin;
    find_origin(samples, 2, 0, false, seed, &origin);
    floats *away = origin.away;
    const floats x = away[0], y = away[1], skew = (x + y) * UNSKEW;
    away[0] -= skew;
    away[1] -= skew;
    const ints zero = {0}, one = zero + 1;
    const float reach = wide ? 2.0F / 3 : 0.5F, diagonal = 1 - 2 * UNSKEW;
    floats room = reach - away[0] * away[0] - away[1] * away[1];
    floats far_room = 2 * diagonal * (1 / UNSKEW - 2) * skew + (room - 2 * diagonal * diagonal);
    add_corner(sites, &origin, (ints[3]){zero, zero}, reach);
    weigh_round(add_corner(sites, &origin, (ints[3]){one, one}, reach), &far_room);
    if (!wide) {
        ints down = -(away[1] > away[0]);
        add_corner(sites, &origin, (ints[3]){1 - down, down}, reach);
        return;
    }
    ints near = -(x + y > 1);
    floats edge = LANES_FLOAT(near);
    add_corner(sites, &origin, (ints[3]){near + ((2 * x - y < edge) | 1), near}, reach);
    add_corner(sites, &origin, (ints[3]){near, near + ((2 * y - x < edge) | 1)}, reach);
}

/* The origin, which has `*room`, and its neighbour on the axis along which the sample is farthest.
 */
INLINED void add_pair(struct sites *sites, const struct origin *origin, const floats *room) {
    const floats *away = origin->away;
    floats x = LANES_ABS(away[0]), y = LANES_ABS(away[1]), z = LANES_ABS(away[2]);
    ints along_x = (x >= y) & (x >= z), along_y = ~along_x & (y >= z);
    ints steps[3] = {along_x, along_y, ~(along_x | along_y)};
    for (int axis = 0; axis < 3; axis++)
        steps[axis] &= (away[axis] < 0) | 1;
    floats next_room = (*room + 1) - 2 * (1 - LANES_PICK(along_x, x, LANES_PICK(along_y, y, z)));
    weigh_round(add_site(sites, origin, (ints[3]){{0}}), room);
    weigh_round(add_site(sites, origin, steps), &next_room);
}

/* The two nearest points of a grid, and of a second whose points are in the middles of its cubes.
 */
INLINED void find_pairs(const struct samples *samples, uint32_t seed, uint32_t second_seed,
                        struct sites *sites) {
    struct origin origin;
    find_origin(samples, 3, 0, true, seed, &origin);
    floats *away = origin.away;
    floats room = (0.6F - away[0] * away[0]) - (away[1] * away[1] + away[2] * away[2]);
    add_pair(sites, &origin, &room);
    origin.seed = second_seed;
    for (int axis = 0; axis < 3; axis++) {
        ints ahead = away[axis] >= 0;
        origin.key[axis] += (uints)ahead & primes[axis];
        away[axis] += LANES_FLOAT(ahead) + 0.5F;
    }
    room += (0.75F - LANES_ABS(away[0])) - (LANES_ABS(away[1]) + LANES_ABS(away[2]));
    add_pair(sites, &origin, &room);
}

/* On one of those two grids, all corners of the sample's cube. */
INLINED void find_cube(const struct samples *samples, float shift, uint32_t seed,
                       struct sites *sites) {
    struct origin origin;
    find_origin(samples, 3, shift, false, seed, &origin);
    const ints zero = {0};
    for (int i = 0; i < 8; i++) {
        struct site *site =
            add_site(sites, &origin, (ints[3]){zero + i / 4, zero + i / 2 % 2, zero + i % 2});
        const floats *away = site->away;
        floats room = 0.75F - away[0] * away[0] - away[1] * away[1] - away[2] * away[2];
        weigh_round(site, &room);
    }
}

/* The weights of a row of points, for samples `*share` of the way between the middle two. */
INLINED void weigh_row(enum lattice lattice, const floats *share, floats weights[4]) {
    floats t = *share, rest = 1 - t;
    if (lattice == LATTICE_CUBIC) {
        weights[0] = -t * rest * rest;
        weights[1] = rest * (1 + t * rest);
        weights[2] = t * (1 + t * rest);
        weights[3] = -t * t * rest;
    } else {
        weights[1] =
            lattice == LATTICE_QUINTIC ? t * t * t * (10 + t * (6 * t - 15)) : t * t * (3 - 2 * t);
        weights[2] = weights[0] = 1 - weights[1];
    }
}

/* A block of `side` points along each axis, in the order in which Godot breaks ties. */
INLINED void find_block(enum lattice lattice, const struct samples *samples, int dimensions,
                        uint32_t seed, struct sites *sites) {
    int side = lattice == LATTICE_CUBIC ? 4 : lattice == LATTICE_CELLS ? 3 : 2;
    struct origin origin;
    find_origin(samples, dimensions, 0, lattice == LATTICE_CELLS, seed, &origin);
    floats(*weights)[4] = sites->row_weights;
    for (int axis = 0; axis < dimensions; axis++)
        weigh_row(lattice, &origin.away[axis], weights[axis]);
    const ints first = (ints){0} - (side > 2);
    for (int x = 0; x < side; x++)
        for (int y = 0; y < side; y++)
            for (int z = 0; z < (dimensions == 3 ? side : 1); z++) {
                floats weight = weights[0][x] * weights[1][y];
                add_site(sites, &origin, (ints[3]){first + x, first + y, first + z})->weight =
                    dimensions == 3 ? weight * weights[2][z] : weight;
            }
}

VECTORISED void lattice_enter(enum lattice lattice, struct samples *samples) {
    floats *at = samples->at;
    if (lattice > LATTICE_SIMPLEX_WIDE)
        return;
    if (samples->dimensions == 2) {
        floats skew = (at[0] + at[1]) * (0.5F * (ROOT_3 - 1));
        at[0] += skew;
        at[1] += skew;
        return;
    }
    /* Half a turn about the cube's diagonal. */
    floats mirror = (at[0] + at[1] + at[2]) * (2.0F / 3);
    for (int axis = 0; axis < 3; axis++)
        at[axis] = mirror - at[axis];
}

VECTORISED void lattice_find_sites(enum lattice lattice, const struct samples *samples,
                                   uint32_t seed, struct sites *sites) {
    sites->count = 0;
    sites->dimensions = samples->dimensions;
    if (lattice > LATTICE_SIMPLEX_WIDE && samples->dimensions == 2) {
        find_block(lattice, samples, 2, seed, sites);
    } else if (lattice > LATTICE_SIMPLEX_WIDE) {
        find_block(lattice, samples, 3, seed, sites);
    } else if (samples->dimensions == 2) {
        find_triangles(samples, lattice == LATTICE_SIMPLEX_WIDE, seed, sites);
    } else if (lattice == LATTICE_SIMPLEX_WIDE) {
        find_cube(samples, 0, seed, sites);
        find_cube(samples, 0.5F, seed + second_grid_seed, sites);
    } else {
        find_pairs(samples, seed, lattice == LATTICE_SIMPLEX ? ~seed : seed + second_grid_seed,
                   sites);
    }
}
