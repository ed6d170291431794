#include "renderer/ink/fountain.h"

#include "renderer/base/memory.h"
#include "renderer/ink/mask.h"

#include <stdlib.h>
#include <string.h>

enum { TIME_BINS = 2048, SOLID = 128, BYTES_PER_TEXEL = 16 };

/* Amounts of ink: at the pen's mean speed, stops and all, and where lines cross. */
static const double USUAL = 0.4, CROSSED = 0.95;

static const struct point TO_LIGHT = {-0.7, -0.7};

/* Lengths are in texels, and times are reds. */
struct sheet {
    struct image *image;
    struct mask coverage;
    struct mask seams; /* where ink meets ink of quite another time */
    float *times;
    float *height; /* of the wet ink: its coverage, blurred */
    double edge;   /* the length of all its edges */
    double radius; /* half of a line's mean width */
    double amounts[TIME_BINS];
};

static size_t index_near(const struct sheet *sheet, int x, int y) {
    struct rect area = sheet->coverage.area;
    return mask_index(&sheet->coverage, CLAMPED(x, 0, area.width - 1),
                      CLAMPED(y, 0, area.height - 1));
}

static int coverage_at(const struct sheet *sheet, int x, int y) {
    return sheet->coverage.values[index_near(sheet, x, y)];
}

static int time_bin(double time) {
    return (int)lrint(time * (TIME_BINS - 1));
}

static void read_image(struct sheet *sheet) {
    for (int y = 0, i = 0; y < sheet->image->height; y++)
        for (int x = 0; x < sheet->image->width; x++, i++) {
            struct color texel = image_get(sheet->image, x, y);
            sheet->times[i] = texel.r;
            sheet->height[i] = texel.a * texel.a;
            sheet->coverage.values[i] = color_to_byte(sheet->height[i]);
        }
}

/* Puts in `amounts` how much edge is laid at each time, which is the pen's speed. */
static void measure_edges(struct sheet *sheet) {
    double area = 0;
    for (int y = 0, i = 0; y < sheet->image->height; y++)
        for (int x = 0; x < sheet->image->width; x++, i++) {
            int own = sheet->coverage.values[i];
            if (!own)
                continue;
            int across = LESSER(coverage_at(sheet, x - 1, y), coverage_at(sheet, x + 1, y));
            int down = LESSER(coverage_at(sheet, x, y - 1), coverage_at(sheet, x, y + 1));
            double edge = hypot(GREATER(own - across, 0), GREATER(own - down, 0)) / 255;
            sheet->amounts[time_bin(sheet->times[i])] += edge;
            sheet->edge += edge;
            area += own / 255.0;
        }
    sheet->edge = fmax(sheet->edge, 1);
    sheet->radius = CLAMPED(area / sheet->edge, 0.5, sheet->image->width);
}

/* A lift lays nothing, so a stroke's ends come out slow too. */
static void turn_speeds_to_amounts(struct sheet *sheet) {
    double reach = CLAMPED(TIME_BINS * 5 * sheet->radius / sheet->edge,
                           sheet->image->depth == 8 ? TIME_BINS / 255.0 : 1, TIME_BINS / 30.0);
    double speeds[TIME_BINS] = {0}, usual = 0;
    for (int bin = 0; bin < TIME_BINS; bin++) {
        int first = (int)fmax(bin - 3 * reach, 0), last = (int)fmin(bin + 3 * reach, TIME_BINS - 1);
        for (int k = first; k <= last; k++)
            speeds[bin] += sheet->amounts[k] * exp(-pow((k - bin) / reach, 2) / 2);
        usual += speeds[bin] * sheet->amounts[bin] / sheet->edge;
    }
    for (int bin = 0; bin < TIME_BINS; bin++) {
        double speed = usual > 0 ? speeds[bin] / usual : 1;
        sheet->amounts[bin] = CLAMPED(USUAL + 1 - speed, 0.1, 1);
    }
}

/* A running average along a row or column, there and back. */
static void blur_line(float *values, int count, size_t stride, float keep) {
    for (int i = 1; i < count; i++)
        values[i * stride] += keep * (values[(i - 1) * stride] - values[i * stride]);
    for (int i = count - 1; i-- > 0;)
        values[i * stride] += keep * (values[(i + 1) * stride] - values[i * stride]);
}

static void blur_height(struct sheet *sheet) {
    int width = sheet->image->width, height = sheet->image->height;
    float keep = (float)exp(-2 / sheet->radius);
    for (int y = 0; y < height; y++)
        blur_line(sheet->height + (size_t)y * width, width, 1, keep);
    for (int x = 0; x < width; x++)
        blur_line(sheet->height + x, height, (size_t)width, keep);
}

/* Of a texel and the solid ones beside it, the time that is farthest from `time`. */
static float other_time(const struct sheet *sheet, int x, int y, float time) {
    static const int steps[][2] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    float other = time;
    for (size_t s = 0; s < COUNT_OF(steps); s++) {
        size_t i = index_near(sheet, x + steps[s][0], y + steps[s][1]);
        if (sheet->coverage.values[i] >= SOLID &&
            fabsf(sheet->times[i] - time) > fabsf(other - time))
            other = sheet->times[i];
    }
    return other;
}

static void find_seams(struct sheet *sheet) {
    double jump = fmax(40 * sheet->radius / sheet->edge, sheet->image->depth == 8 ? 2.5 / 255 : 0);
    for (int y = 0, i = 0; y < sheet->image->height; y++)
        for (int x = 0; x < sheet->image->width; x++, i++)
            sheet->seams.values[i] =
                sheet->coverage.values[i] >= SOLID &&
                fabsf(other_time(sheet, x, y, sheet->times[i]) - sheet->times[i]) > jump;
}

static double smooth_step(double from, double to, double value) {
    double share = CLAMPED((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

static double hash(uint32_t x, uint32_t y) {
    uint32_t bits = x * 0x9E3779B1U ^ y * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return (double)((bits ^ bits >> 13) * 0x297A2D39U) / UINT32_MAX;
}

/* From 0 to 1, in patches of about `size`. */
static double paper_grain(int x, int y, double size) {
    uint32_t u = (uint32_t)(x / size), v = (uint32_t)(y / size);
    double across = smooth_step(0, 1, x / size - u), down = smooth_step(0, 1, y / size - v);
    return mix(mix(hash(u, v), hash(u + 1, v), across),
               mix(hash(u, v + 1), hash(u + 1, v + 1), across), down);
}

/* The paper's ridges bite into the edge, a line's by a share of its width. */
static double grainy_coverage(const struct sheet *sheet, int x, int y, double grain) {
    int lowest = LESSER(LESSER(coverage_at(sheet, x - 1, y), coverage_at(sheet, x + 1, y)),
                        LESSER(coverage_at(sheet, x, y - 1), coverage_at(sheet, x, y + 1)));
    double own = coverage_at(sheet, x, y) / 255.0, depth = own + lowest / 255.0;
    double bite = fmin(0.3 + sheet->radius / 6, 1.3) * (grain - 0.4);
    return depth >= 2 ? 1 : CLAMPED(fmin(depth - bite, 3 * own), 0, 1);
}

/* A streak along the ink's ridge, a little towards the light. */
static double shine_at(const struct sheet *sheet, int x, int y) {
    const float *height = sheet->height;
    struct point downhill = {
        height[index_near(sheet, x - 1, y)] - height[index_near(sheet, x + 1, y)],
        height[index_near(sheet, x, y - 1)] - height[index_near(sheet, x, y + 1)]};
    struct point tilt = point_scale(downhill, sheet->radius / 2);
    double off = point_distance(tilt, point_scale(TO_LIGHT, 0.14));
    return smooth_step(0.2, 0.03, off) * smooth_step(0.35, 0.6, height[index_near(sheet, x, y)]);
}

static struct color shade_texel(const struct sheet *sheet, int x, int y, int32_t seam) {
    size_t i = index_near(sheet, x, y);
    float time = sheet->times[i], crossed_at = time;
    double amount = sheet->amounts[time_bin(time)];
    struct point at = {seam % sheet->image->width, (int)(seam / sheet->image->width)};
    double distance = seam < 0 ? INFINITY : point_distance(at, (struct point){x, y});
    double crossed = smooth_step(3 * sheet->radius + 1, 0, distance);
    if (crossed > 0 && amount < CROSSED) {
        amount = mix(amount, CROSSED, crossed);
        crossed_at = other_time(sheet, (int)at.x, (int)at.y, time);
    }
    double grain = paper_grain(x, y, 1.3 + sheet->radius / 5);
    double rim = smooth_step(0.75, 0.4, sheet->height[i]) * smooth_step(1, 4, sheet->radius);
    amount += 0.16 * rim + 0.1 * (0.5 - grain);
    double coverage = grainy_coverage(sheet, x, y, grain);
    double shine = coverage < 1 ? 0 : shine_at(sheet, x, y);
    return (struct color){time, (float)CLAMPED(amount, 0, 1), crossed_at,
                          (float)(coverage + shine) / 2};
}

static bool shade(struct sheet *sheet, struct error *err) {
    read_image(sheet);
    measure_edges(sheet);
    turn_speeds_to_amounts(sheet);
    blur_height(sheet);
    find_seams(sheet);
    int32_t *seams = mask_nearest(&sheet->seams, 1, 1);
    if (!seams)
        return fail_memory(err);
    for (int y = 0, i = 0; y < sheet->image->height; y++)
        for (int x = 0; x < sheet->image->width; x++, i++)
            image_set(sheet->image, x, y,
                      sheet->coverage.values[i]
                          ? shade_texel(sheet, x, y, seams[i])
                          : (struct color){sheet->times[i], (float)USUAL, sheet->times[i], 0});
    free(seams);
    return true;
}

static bool shade_image(struct image *timing, struct error *err) {
    struct rect area = {0, 0, timing->width, timing->height};
    if (!memory_claim(rect_area(area) * BYTES_PER_TEXEL, err))
        return false;
    struct sheet sheet = {timing, .times = calloc(rect_area(area), sizeof(float)),
                          .height = calloc(rect_area(area), sizeof(float))};
    bool ok = ((sheet.times && sheet.height) || fail_memory(err)) &&
              mask_create(&sheet.coverage, area, err) && mask_create(&sheet.seams, area, err) &&
              shade(&sheet, err);
    mask_release(&sheet.coverage);
    mask_release(&sheet.seams);
    free(sheet.times);
    free(sheet.height);
    return ok;
}

static bool copy_pen(const struct texture *from, struct texture *to, struct error *err) {
    if (!from->pen_count)
        return true;
    to->pen = calloc(from->pen_count, sizeof *to->pen);
    if (!to->pen)
        return fail_memory(err);
    to->pen_count = from->pen_count;
    memcpy(to->pen, from->pen, to->pen_count * sizeof *to->pen);
    return true;
}

struct texture *fountain_texture(struct texture *timing, struct error *err) {
    if (timing->fountain)
        return timing->fountain;
    struct texture *shaded = texture_create(err);
    if (!shaded)
        return NULL;
    shaded->layout = timing->layout;
    shaded->is_linear = true;
    if (image_convert(&timing->image, timing->image.depth == 8 ? 8 : 16, &shaded->image, err) &&
        shade_image(&shaded->image, err) && copy_pen(timing, shaded, err))
        return timing->fountain = shaded;
    texture_destroy(shaded);
    return NULL;
}
