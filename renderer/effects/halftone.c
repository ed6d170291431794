/* The `halftone` effect. */
#include "renderer/effects/rows.h"

EMBED_FILE(halftone_vert, "renderer/effects/halftone.vert");
EMBED_FILE(halftone_frag, "renderer/effects/halftone.frag");

static const struct uniform uniforms[] = {
    {NUMBER("dot_spacing", 5, 3, 40, 0.5), .description = "Pixels from dot to dot."},
    {NUMBER("angle", 0, 0, 90, 1), .description = "Degrees added to the angle of every screen."},
    {NUMBER("black", 0.7, 0, 1, 0.01),
     .description = "How far into the lighter greys black ink replaces the three colours."},
    {COLOR("cyan_color", 0, 0.93, 1), .group = "colors", .description = "The screen at 15°."},
    {COLOR("magenta_color", 1, 0.04, 0.92), .group = "colors", .description = "The screen at 75°."},
    {COLOR("yellow_color", 1, 1, 0), .group = "colors", .description = "The screen at 0°."},
    {COLOR("ink_color", 0.08, 0.07, 0.08), .group = "colors", .description = "The screen at 45°."},
    {COLOR("paper_color", 1, 1, 1), .group = "colors", .description = "What lies under them."},
};

static const struct sampler picture = {
    "main",
    "main_texture",
    "sampler2D",
    .source = SOURCE_ITEM,
    .default_filter = FILTER_LINEAR_MIPMAP,
    .default_repeat = REPEAT_DISABLED,
    .required = true,
    .description = "The picture. A layer that has none prints what lies under it."};

const struct effect effect_halftone = {
    .description = "A picture as it is printed, in cyan, magenta, yellow and black dots.",
    .program = {.kind = PROGRAM_CANVAS,
                .vertex_source = halftone_vert,
                .fragment_source = halftone_frag,
                .uniforms = uniforms,
                .uniform_count = COUNT_OF(uniforms),
                .samplers = &picture,
                .sampler_count = 1,
                .state = {.blend = BLEND_MIX}},
    .takes_what_is_under = true,
};
