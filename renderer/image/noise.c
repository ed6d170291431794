#include "renderer/image/noise.h"

#include "renderer/base/macros.h"
#include "renderer/image/noise_directions.h"
#include "renderer/image/noise_lattice.h"

#include <math.h>
#include <string.h>

struct kind {
    enum lattice lattice;
    float scales[2]; /* in two dimensions and in three; for cells, of their jitter */
};

static const struct kind noise_kinds[] = {
    [NOISE_SIMPLEX] = {LATTICE_SIMPLEX, {99.83685F, 32.694283F}},
    [NOISE_SIMPLEX_SMOOTH] = {LATTICE_SIMPLEX_WIDE, {18.241962F, 9.046026F}},
    [NOISE_CELLULAR] = {LATTICE_CELLS, {0.43701595F, 0.39614353F}},
    [NOISE_PERLIN] = {LATTICE_QUINTIC, {1.4247692F, 0.9649214F}},
    [NOISE_VALUE_CUBIC] = {LATTICE_CUBIC, {1 / 2.25F, 1 / 3.375F}},
    [NOISE_VALUE] = {LATTICE_HERMITE, {1, 1}},
};

static const struct kind warp_kinds[] = {
    [WARP_SIMPLEX] = {LATTICE_SIMPLEX_WARP, {38.283687591552734375F, 32.694283F}},
    [WARP_SIMPLEX_REDUCED] = {LATTICE_SIMPLEX_WARP, {16, 7.716049F}},
    [WARP_GRID] = {LATTICE_HERMITE, {1, 1}},
};

const struct noise_number noise_numbers[] = {
    {"frequency", offsetof(struct noise, octaves.frequency)},
    {"fractal_lacunarity", offsetof(struct noise, octaves.lacunarity)},
    {"fractal_gain", offsetof(struct noise, octaves.gain)},
    {"fractal_weighted_strength", offsetof(struct noise, weighted_strength)},
    {"fractal_ping_pong_strength", offsetof(struct noise, ping_pong_strength)},
    {"cellular_jitter", offsetof(struct noise, jitter)},
    {"domain_warp_amplitude", offsetof(struct noise, warp.amplitude)},
    {"domain_warp_frequency", offsetof(struct noise, warp.octaves.frequency)},
    {"domain_warp_fractal_lacunarity", offsetof(struct noise, warp.octaves.lacunarity)},
    {"domain_warp_fractal_gain", offsetof(struct noise, warp.octaves.gain)},
    {NULL},
};

struct noise noise_defaults(void) {
    return (struct noise){
        .type = NOISE_SIMPLEX_SMOOTH,
        .fractal = FRACTAL_FBM,
        .octaves = {.count = 5, .frequency = 0.01, .lacunarity = 2, .gain = 0.5},
        .ping_pong_strength = 2,
        .cell_result = CELL_FIRST,
        .jitter = 1,
        .warp = {.fractal = WARP_PROGRESSIVE,
                 .octaves = {.count = 5, .frequency = 0.05, .lacunarity = 6, .gain = 0.5},
                 .amplitude = 30},
    };
}

INLINED void gather(const float *table, const uints *index, floats *out) {
    uints at = *index;
    float picked[LANES];
    for (int i = 0; i < LANES; i++)
        picked[i] = table[at[i]];
    memcpy(out, picked, sizeof picked);
}

/* For each lane, the row of `table` that `*index` names. */
INLINED void look_up(const float *table, uint32_t stride, const uints *index, int dimensions,
                     floats vector[3]) {
    uints at = *index * stride;
    gather(table, &at, &vector[0]);
    gather(table + 1, &at, &vector[1]);
    vector[2] = (floats){0};
    if (dimensions == 3)
        gather(table + 2, &at, &vector[2]);
}

INLINED void scatter(const uints *hash, int shift, int dimensions, floats vector[3]) {
    uints index = *hash >> shift & (NOISE_SCATTER_COUNT - 1);
    look_up(dimensions == 2 ? noise_scatter_2d[0] : noise_scatter_3d[0], (uint32_t)dimensions,
            &index, dimensions, vector);
}

/* The height, at the sample, of a plane through the site with the slope that `*hash` picks. */
INLINED void slope_height(const float *slopes, const struct site *site, const uints *hash,
                          int dimensions, floats *height) {
    uints index = *hash >> (dimensions - 1) & (NOISE_SLOPE_COUNT - 1);
    floats slope[3];
    look_up(slopes, 3, &index, dimensions, slope);
    *height = slope[0] * site->away[0] + slope[1] * site->away[1];
    if (dimensions == 3)
        *height += slope[2] * site->away[2];
}

INLINED void sum_slopes(const struct sites *sites, floats *sum) {
    const float *slopes = noise_slopes(sites->dimensions);
    for (const struct site *site = sites->list; site < sites->list + sites->count; site++) {
        uints hash = site->hash ^ site->hash >> 15;
        floats height;
        slope_height(slopes, site, &hash, sites->dimensions, &height);
        *sum += site->weight * height;
    }
}

INLINED void sum_values(const struct sites *sites, floats *sum) {
    for (const struct site *site = sites->list; site < sites->list + sites->count; site++) {
        uints square = site->hash * site->hash;
        *sum += site->weight * LANES_FLOAT(square ^ square << 19) * 0x1p-31F;
    }
}

struct cells {
    floats first, second; /* distances, which for CELL_EUCLIDEAN are still squared */
    floats value;
};

INLINED void meet_cell(const struct site *site, int dimensions, enum cell_metric metric,
                       float jitter, struct cells *cells) {
    floats shift[3], blocks = {0}, squares = {0};
    scatter(&site->hash, dimensions - 1, dimensions, shift);
    for (int axis = 0; axis < dimensions; axis++) {
        floats gap = shift[axis] * jitter - site->away[axis];
        blocks += LANES_ABS(gap);
        squares += gap * gap;
    }
    floats distance = metric == CELL_MANHATTAN ? blocks
                      : metric == CELL_HYBRID  ? blocks + squares
                                               : squares;
    ints is_first = distance < cells->first;
    floats loser = LANES_PICK(is_first, cells->first, distance);
    cells->second = LANES_PICK(loser < cells->second, loser, cells->second);
    cells->first = LANES_PICK(is_first, distance, cells->first);
    cells->value = LANES_PICK(is_first, LANES_FLOAT(site->hash) * 0x1p-31F, cells->value);
}

INLINED void measure_cells(const struct noise *noise, const struct sites *sites, float jitter,
                           floats *value) {
    const floats far = (floats){0} + 1e10F;
    struct cells cells = {far, far};
    for (int i = 0; i < sites->count; i++)
        meet_cell(&sites->list[i], sites->dimensions, noise->cell_metric, jitter, &cells);
    floats first = cells.first, second = cells.second;
    for (int i = 0; i < LANES && noise->cell_metric == CELL_EUCLIDEAN; i++) {
        first[i] = sqrtf(first[i]);
        second[i] = sqrtf(second[i]);
    }
    const floats results[] = {
        [CELL_VALUE] = cells.value,
        [CELL_FIRST] = first - 1,
        [CELL_SECOND] = second - 1,
        [CELL_MEAN] = (first + second) / 2 - 1,
        [CELL_DIFFERENCE] = second - first - 1,
        [CELL_PRODUCT] = first * second / 2 - 1,
        [CELL_RATIO] = first / second - 1,
    };
    *value = results[noise->cell_result];
}

VECTORISED static void sample_octave(const struct noise *noise, const struct samples *samples,
                                     uint32_t seed, floats *value) {
    const struct kind *kind = &noise_kinds[noise->type];
    float scale = kind->scales[samples->dimensions - 2];
    struct sites sites;
    lattice_find_sites(kind->lattice, samples, seed, &sites);
    if (noise->type == NOISE_CELLULAR) {
        measure_cells(noise, &sites, scale * (float)noise->jitter, value);
        return;
    }
    floats sum = {0};
    if (noise->type >= NOISE_VALUE_CUBIC)
        sum_values(&sites, &sum);
    else
        sum_slopes(&sites, &sum);
    *value = sum * scale;
}

/* The first octave's strength, such that all add up to 1. */
static float first_strength(const struct octaves *octaves) {
    enum { MOST_THAT_COUNT = 256 };
    float strength = 1, total = 1;
    for (int i = 1; i < LESSER(octaves->count, MOST_THAT_COUNT); i++) {
        strength *= fabsf((float)octaves->gain);
        total += strength;
    }
    return 1 / total;
}

INLINED void scale_samples(struct samples *samples, float factor) {
    for (int axis = 0; axis < samples->dimensions; axis++)
        samples->at[axis] *= factor;
}

/* Folds an octave's value as the fractal asks, and brings it to between 0 and 1. */
INLINED void fold(const struct noise *noise, floats *value) {
    if (noise->fractal == FRACTAL_FBM) {
        *value = (*value + 1) / 2;
    } else if (noise->fractal == FRACTAL_RIDGED) {
        *value = 1 - LANES_ABS(*value);
    } else {
        floats run = (*value + 1) * (float)noise->ping_pong_strength;
        *value = 1 - LANES_ABS(run - 2 * LANES_FLOAT(LANES_TRUNCATE(run / 2)) - 1);
    }
}

VECTORISED static void sample_fractal(const struct noise *noise, struct samples *samples,
                                      float first, floats *sum) {
    scale_samples(samples, (float)noise->octaves.frequency);
    lattice_enter(noise_kinds[noise->type].lattice, samples);
    if (noise->fractal == FRACTAL_NONE) {
        sample_octave(noise, samples, noise->seed, sum);
        return;
    }
    const floats one = (floats){0} + 1;
    floats strength = one * first, level;
    *sum = (floats){0};
    for (int i = 0; i < noise->octaves.count; i++) {
        sample_octave(noise, samples, noise->seed + (uint32_t)i, &level);
        fold(noise, &level);
        *sum += (2 * level - 1) * strength;
        if (samples->dimensions == 2)
            level = LANES_PICK(level < 1, level, one);
        strength *= (1 + (level - 1) * (float)noise->weighted_strength);
        strength *= (float)noise->octaves.gain;
        scale_samples(samples, (float)noise->octaves.lacunarity);
    }
}

INLINED void sum_pushes(const struct sites *sites, bool is_sloped, floats sum[3]) {
    int dimensions = sites->dimensions;
    const float *slopes = noise_slopes(dimensions);
    for (const struct site *site = sites->list; site < sites->list + sites->count; site++) {
        floats direction[3], height = (floats){0} + 1;
        scatter(&site->hash, is_sloped ? 8 : dimensions - 1, dimensions, direction);
        if (is_sloped)
            slope_height(slopes, site, &site->hash, dimensions, &height);
        for (int axis = 0; axis < dimensions; axis++)
            sum[axis] += site->weight * (height * direction[axis]);
    }
}

/* A grid's corners are blended one axis at a time, which rounds as Godot does. */
INLINED void blend_pushes(const struct sites *sites, floats blend[3]) {
    int dimensions = sites->dimensions;
    floats pushes[8][3] = {{{0}}};
    for (int i = 0; i < sites->count; i++)
        scatter(&sites->list[i].hash, dimensions - 1, dimensions, pushes[i]);
    for (int along = 0, half = sites->count / 2; half > 0; along++, half /= 2)
        for (int i = 0; i < half; i++)
            for (int axis = 0; axis < dimensions; axis++)
                pushes[i][axis] +=
                    sites->row_weights[along][1] * (pushes[i + half][axis] - pushes[i][axis]);
    memcpy(blend, pushes[0], sizeof pushes[0]);
}

/* Moves the samples by one octave of the warp, read at `where`. */
VECTORISED static void push(enum warp_type type, const struct samples *where, uint32_t seed,
                            float reach, struct samples *samples) {
    struct sites sites;
    lattice_find_sites(warp_kinds[type].lattice, where, seed, &sites);
    floats sum[3] = {{0}};
    if (type == WARP_GRID)
        blend_pushes(&sites, sum);
    else
        sum_pushes(&sites, type == WARP_SIMPLEX, sum);
    for (int axis = 0; axis < where->dimensions; axis++)
        samples->at[axis] += sum[axis] * (reach * warp_kinds[type].scales[where->dimensions - 2]);
}

static int warp_octaves(const struct warp *warp) {
    return !warp->enabled ? 0 : warp->fractal == WARP_ONCE ? 1 : GREATER(warp->octaves.count, 0);
}

static void warp_samples(const struct warp *warp, uint32_t seed, float reach,
                         struct samples *samples) {
    const struct samples start = *samples;
    float frequency = (float)warp->octaves.frequency;
    for (int i = 0; i < warp_octaves(warp); i++) {
        struct samples where = warp->fractal == WARP_INDEPENDENT ? start : *samples;
        lattice_enter(warp_kinds[warp->type].lattice, &where);
        scale_samples(&where, frequency);
        push(warp->type, &where, seed + (uint32_t)i, reach, samples);
        reach *= (float)warp->octaves.gain;
        frequency *= (float)warp->octaves.lacunarity;
    }
}

void noise_row(const struct noise *noise, int dimensions, int y, int z, int count, float *values) {
    const floats across = {0, 1, 2, 3, 4, 5, 6, 7}, zero = {0};
    float first = first_strength(&noise->octaves);
    float reach = (float)noise->warp.amplitude * first_strength(&noise->warp.octaves);
    for (int x = 0; x < count; x += LANES) {
        struct samples samples = {{across + (float)x, zero + (float)y, zero + (float)z},
                                  dimensions};
        for (int axis = 0; axis < dimensions; axis++)
            samples.at[axis] += (float)noise->offset[axis];
        floats row;
        warp_samples(&noise->warp, noise->seed, reach, &samples);
        sample_fractal(noise, &samples, first, &row);
        memcpy(values + x, &row, (size_t)LESSER(count - x, LANES) * sizeof *values);
    }
}

double noise_work(const struct noise *noise) {
    double octaves = noise->fractal == FRACTAL_NONE ? 1 : GREATER(noise->octaves.count, 1);
    return octaves + warp_octaves(&noise->warp);
}
