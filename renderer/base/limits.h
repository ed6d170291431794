/* How large a job may be. Plain data, safe to copy between processes. */
#pragma once

#include <stdint.h>

struct limits {
    int64_t json_values;
    int64_t frame_side;
    int64_t frame_pixels;
    int64_t frames;
    int64_t image_pixels;
    int64_t triangles;
    int64_t shader_bytes; /* after includes and macros */
    int64_t shader_depth;
    int64_t webp_pixels;    /* of all frames together */
    int64_t files;          /* entries in a ZIP or a map, or that a search of a folder looks at */
    int64_t unpacked_bytes; /* that a job reads of a ZIP */
    int64_t cache_bytes;    /* of programs and decoded inputs that a worker keeps between jobs */
};

static inline struct limits limits_defaults(void) {
    return (struct limits){
        .json_values = 1000000,
        .frame_side = 8192,
        .frame_pixels = 34000000,
        .frames = 3600,
        .image_pixels = 64000000,
        .triangles = 5000000,
        .shader_bytes = 1 << 20,
        .shader_depth = 256,
        .webp_pixels = 256000000,
        .files = 100000,
        .unpacked_bytes = 512 << 20,
        .cache_bytes = 256 << 20,
    };
}
