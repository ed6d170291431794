/* Cubic interpolation, for resampling. */
#pragma once

/* The Catmull-Rom curve through four evenly spaced values, `share` of the way from the second to
 * the third. */
static inline float spline_at(const float values[4], float share) {
    float rise = values[2] - values[1];
    float leaving = (values[2] - values[0]) / 2, arriving = (values[3] - values[1]) / 2;
    float bend = (1 - share) * (leaving - rise) - share * (arriving - rise);
    return values[1] + share * (rise + (1 - share) * bend);
}
