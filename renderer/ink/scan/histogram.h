/* How often each value of a mask occurs. */
#pragma once

#include "renderer/ink/mask.h"

struct histogram {
    size_t counts[256];
};

static inline struct histogram histogram_of(const struct mask *mask) {
    struct histogram histogram = {0};
    for (size_t i = 0; i < rect_area(mask->area); i++)
        histogram.counts[mask->values[i]]++;
    return histogram;
}

/* Of the middle third, across and down. */
static inline struct histogram histogram_of_middle(const struct mask *mask) {
    struct histogram histogram = {0};
    struct rect area = mask->area;
    for (int y = area.height / 3; y < area.height - area.height / 3; y++)
        for (int x = area.width / 3; x < area.width - area.width / 3; x++)
            histogram.counts[mask->values[mask_index(mask, area.x + x, area.y + y)]]++;
    return histogram;
}

/* How many values are `least` or more. */
static inline size_t histogram_count(const struct histogram *histogram, int least) {
    size_t count = 0;
    for (int value = least; value < 256; value++)
        count += histogram->counts[value];
    return count;
}

/* Of the values from `least` up, the one with `share` of them below it; 0 if there are none. */
static inline int histogram_quantile(const struct histogram *histogram, int least, double share) {
    double left = share * (double)histogram_count(histogram, least);
    for (int value = least; value < 256; value++) {
        left -= (double)histogram->counts[value];
        if (left < 0)
            return value;
    }
    return 0;
}
