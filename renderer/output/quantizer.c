#include "renderer/output/quantizer.h"

#include "renderer/output/frame.h"

#include <stdlib.h>

enum {
    SAMPLES_A_FRAME = 16384,
    MOST_FLAT_COLORS = 64,
    FLAT_SHARE = 200, /* a colour is flat if, commoner ones aside, one sample in so many has it */
};

struct sample {
    uint8_t color[4];
    uint32_t count;
};

static void add_color(struct palette *palette, const uint8_t *color) {
    palette_index(palette, color, 1, (uint8_t[1]){0});
}

VECTORISED static size_t count_drawn(const uint8_t *rgba, size_t count, uint32_t ground) {
    uint32_t drawn = 0;
    for (size_t i = 0; i < count; i++)
        drawn += pixel_load(rgba + i * 4) != ground;
    return drawn;
}

static void take_samples(struct quantizer *quantizer, const struct frame *frame) {
    uint32_t ground = pixel_load(frame->ground);
    size_t area = rect_area(frame->box), drawn = count_drawn(frame->pixels, area, ground);
    struct sample *samples =
        (struct sample *)buffer_reserve(&quantizer->samples, SAMPLES_A_FRAME * sizeof *samples);
    if (!samples || !drawn)
        return;
    size_t count = 0, owed = 0;
    for (const uint8_t *pixel = frame->pixels; pixel < frame->pixels + area * 4; pixel += 4) {
        if (pixel_load(pixel) == ground || (owed += LESSER(SAMPLES_A_FRAME, drawn)) < drawn)
            continue;
        owed -= drawn;
        if (pixel[3])
            samples[count++] = (struct sample){{pixel[0], pixel[1], pixel[2], pixel[3]}, 1};
    }
    buffer_commit(&quantizer->samples, count * sizeof *samples);
}

void quantizer_learn(struct quantizer *quantizer, const struct frame *frame) {
    static const uint8_t transparent[4];
    add_color(&quantizer->palette, transparent);
    add_color(&quantizer->grounds, transparent);
    add_color(&quantizer->grounds, frame->ground);

    uint8_t indices[1024];
    bool fits =
        !quantizer->overflowed && palette_index(&quantizer->palette, frame->ground, 1, indices);
    for (size_t at = 0, area = rect_area(frame->box); fits && at < area; at += sizeof indices)
        fits = palette_index(&quantizer->palette, frame->pixels + at * 4,
                             LESSER(area - at, sizeof indices), indices);
    quantizer->overflowed = !fits;
    take_samples(quantizer, frame);
}

/* Leaves each colour once, and returns how many there are. `slots` is a hash table of their places
 * plus one, all zero at first. */
static size_t tally(struct sample *samples, size_t count, uint32_t *slots, int slot_bits) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t color = pixel_load(samples[i].color), at = hash_word(color, slot_bits);
        while (slots[at] && pixel_load(samples[slots[at] - 1].color) != color)
            at = (at + 1) & ((1U << slot_bits) - 1);
        if (slots[at]) {
            samples[slots[at] - 1].count++;
        } else {
            samples[kept] = samples[i];
            slots[at] = (uint32_t)++kept;
        }
    }
    return kept;
}

static bool is_commoner(const struct sample *a, const struct sample *b) {
    return a->count != b->count ? a->count > b->count : memcmp(a->color, b->color, 4) < 0;
}

/* Adds the flat colours to the palette, moves their samples to the front, and counts them. */
static size_t add_flat_colors(struct palette *palette, struct sample *samples, size_t count,
                              size_t total) {
    size_t flat = 0;
    for (; flat < LESSER(count, MOST_FLAT_COLORS); flat++) {
        struct sample *commonest = &samples[flat];
        for (struct sample *sample = commonest; sample < samples + count; sample++)
            if (is_commoner(sample, commonest))
                commonest = sample;
        struct sample found = *commonest;
        if (found.count * FLAT_SHARE < total)
            break;
        *commonest = samples[flat];
        samples[flat] = found;
        add_color(palette, found.color);
        total -= found.count;
    }
    return flat;
}

/* Samples that will share a colour. */
struct cluster {
    struct sample *samples;
    size_t count;
    double mean[3];
    int widest;    /* the channel that varies most */
    double spread; /* its sum of squared distances from the mean */
};

static struct cluster cluster_of(struct sample *samples, size_t count) {
    struct cluster cluster = {samples, count};
    uint64_t weight = 0, sums[3] = {0}, squares[3] = {0};
    for (const struct sample *sample = samples; sample < samples + count; sample++) {
        weight += sample->count;
#pragma GCC unroll 3
        for (int channel = 0; channel < 3; channel++) {
            uint64_t weighted = (uint64_t)sample->count * sample->color[channel];
            sums[channel] += weighted;
            squares[channel] += weighted * sample->color[channel];
        }
    }
    for (int channel = 0; channel < 3; channel++) {
        cluster.mean[channel] = (double)sums[channel] / (double)weight;
        double spread = (double)squares[channel] - (double)sums[channel] * cluster.mean[channel];
        if (spread > cluster.spread) {
            cluster.spread = spread;
            cluster.widest = channel;
        }
    }
    return cluster;
}

/* Cuts it at the mean of its widest channel, and returns the upper part. */
static struct cluster split(struct cluster *cluster) {
    struct sample *samples = cluster->samples;
    size_t count = cluster->count, lower = 0;
    int channel = cluster->widest, cut = (int)ceil(cluster->mean[channel]);
    /* With no branch, which could not be foreseen. */
    for (size_t i = 0; i < count; i++) {
        struct sample moved = samples[i];
        samples[i] = samples[lower];
        samples[lower] = moved;
        lower += moved.color[channel] < cut;
    }
    *cluster = cluster_of(samples, lower);
    return cluster_of(samples + lower, count - lower);
}

/* Fills the palette with the means of clusters, always splitting the most spread out. */
static void add_cluster_means(struct palette *palette, struct sample *samples,
                              size_t sample_count) {
    struct cluster clusters[PALETTE_MAX] = {cluster_of(samples, sample_count)};
    int count = 1;
    for (; count < PALETTE_MAX - palette->count; count++) {
        struct cluster *worst = clusters;
        for (int i = 1; i < count; i++)
            if (clusters[i].spread > worst->spread)
                worst = &clusters[i];
        if (worst->spread == 0)
            break;
        clusters[count] = split(worst);
    }
    for (int i = 0; i < count; i++) {
        const double *mean = clusters[i].mean;
        add_color(palette, (uint8_t[]){lrint(mean[0]), lrint(mean[1]), lrint(mean[2]), 255});
    }
}

static int32_t squared_length(const uint8_t *color) {
    return color[0] * color[0] + color[1] * color[1] + color[2] * color[2];
}

static void find_terms(struct quantizer *quantizer) {
    for (int i = 0; i < PALETTE_MAX; i++) {
        const uint8_t *color = quantizer->palette.colors[i];
        bool is_color = i > 0 && i < quantizer->palette.count;
        quantizer->terms.constant[i] = is_color ? squared_length(color) * PALETTE_MAX + i : 1 << 30;
        for (int channel = 0; channel < 3; channel++)
            quantizer->terms.factors[channel][i] = -2 * PALETTE_MAX * color[channel];
    }
}

bool quantizer_settle(struct quantizer *quantizer, struct error *err) {
    if (quantizer->samples.failed)
        return fail_memory(err);
    struct sample *samples = (struct sample *)quantizer->samples.data;
    size_t total = quantizer->samples.size / sizeof *samples;
    if (!quantizer->overflowed || !total) {
        find_terms(quantizer);
        return true;
    }

    int slot_bits = ilogb((double)total) + 2;
    uint32_t *slots = calloc((size_t)1 << slot_bits, sizeof *slots);
    if (!slots)
        return fail_memory(err);
    size_t count = tally(samples, total, slots, slot_bits);
    free(slots);
    quantizer->palette = quantizer->grounds;
    size_t flat = add_flat_colors(&quantizer->palette, samples, count, total);
    if (flat < count)
        add_cluster_means(&quantizer->palette, samples + flat, count - flat);
    find_terms(quantizer);
    for (size_t i = flat; i < count; i++) {
        double error = quantizer_match(quantizer, pixel_load(samples[i].color)).error;
        quantizer->usual_error += error * samples[i].count / (double)total;
    }
    return true;
}

VECTORISED struct match quantizer_search(const struct quantizer *quantizer, uint32_t pixel) {
    uint8_t color[4];
    memcpy(color, &pixel, sizeof color);
    const struct distance_terms *terms = &quantizer->terms;
    int32_t best = INT32_MAX;
    for (int i = 0; i < PALETTE_MAX; i++)
        best = LESSER(best, terms->constant[i] + terms->factors[0][i] * color[0] +
                                terms->factors[1][i] * color[1] + terms->factors[2][i] * color[2]);
    uint32_t ranked = (uint32_t)best + squared_length(color) * PALETTE_MAX;
    return (struct match){pixel, ranked % PALETTE_MAX, ranked / PALETTE_MAX};
}

void quantizer_release(struct quantizer *quantizer) {
    buffer_release(&quantizer->samples);
    memset(quantizer, 0, sizeof *quantizer);
}
