#include "renderer/effects/rows.h"

EMBED_FILE(comic_vert, "renderer/effects/comic.vert");
EMBED_FILE(comic_frag, "renderer/effects/comic.frag");

static const char *const styles[] = {"dots", "outline", "fade", "animated", NULL};

static const struct uniform uniforms[] = {
    {CHOICE("style", styles, 3),
     .description = "All dots; with a solid rim; with dots that fade with distance; or moving."},
    {NUMBER("power", 3, 0.5, 8, 0.1), .description = "Higher keeps the colour nearer the edge."},
    {NUMBER("dot_spacing", 10, 2, 40, 0.5), .description = "Pixels from dot to dot."},
    {NUMBER("dot_size", 2, 0.5, 20, 0.1), .description = "A dot's radius, in pixels."},
    {NUMBER("dots_hiding_threshold", 0.003, 0, 0.02, 0.0001),
     .description = "How fast the dots give way to solid colour with distance."},
    {NUMBER("edge_start", 0.01, 0, 0.5, 0.001), .description = "Where the dots begin."},
    {NUMBER("edge_solid", 0.1, 0, 1, 0.001), .description = "Where the solid rim begins."},
    {NUMBER("angle", 0, 0, 90, 1), .description = "Degrees added to the angle of every screen."},
    {NUMBER("reference_height", 0, 0, 2160, 1),
     .description = "When set, dots scale by height / reference_height."},
    {COLOR("cyan_color", 0, 1, 1), .group = "colors", .description = "The upper left zone."},
    {COLOR("yellow_color", 1, 1, 0), .group = "colors", .description = "The upper right zone."},
    {COLOR("magenta_color", 1, 0, 1), .group = "colors", .description = "The lower zone."},
    {COLOR("ink_color", 0, 0, 0), .group = "colors", .description = "What faces the camera."},
    {ROW("own_colors", "bool", SCALAR_BOOL, 1, 0), .group = "colors",
     .description = "The model's own colours and textures in the place of the ink."},
    {NUMBER("yellow_swing", 2, 0, 4, 0.01), .group = "wave",
     .description = "How far yellow's border swings."},
    {NUMBER("yellow_offset", -0.3, -1, 1, 0.01), .group = "wave",
     .description = "Where yellow's border rests."},
    {NUMBER("magenta_offset", 0.05, -1, 1, 0.01), .group = "wave",
     .description = "Where magenta's border rests."},
    {ROW("magenta_swing", "vec2", SCALAR_FLOAT, 2, 0.1, 0.12), .group = "wave",
     .description = "The heights of the sine and the cosine that move magenta's border."},
    {NUMBER("magenta_phase", 2, 0, 6.28, 0.01), .group = "wave",
     .description = "That cosine's lead, in radians."},
    {ROW("zone_angles", "vec3", SCALAR_FLOAT, 3, 56.5, 13.2, 43.3), .group = "wave",
     .description = "The angles of the cyan, yellow and magenta screens, in radians."},
    {NUMBER("wobble", 0.00143, 0, 0.05, 0.00001), .group = "wave",
     .description = "How far the yellow and magenta screens turn to and fro, in radians."},
};

enum { SMOOTH = 1, CUBED = 2, OWN_COLORS = 4 };
static const char *const switch_names[] = {"SMOOTH", "CUBED", "OWN_COLORS", NULL};

static bool is_always(const struct animated *value, double number) {
    return value->key_count == 1 && value->keys[0].value[0] == number;
}

static unsigned switches(const struct material *material, bool antialias) {
    return (antialias ? SMOOTH : 0) |
           (is_always(material_value(material, "power"), 3) ? CUBED : 0) |
           (is_always(material_value(material, "own_colors"), 0) ? 0 : OWN_COLORS);
}

static const struct sampler own_texture = {"own_texture",
                                           "own_texture",
                                           "sampler2D",
                                           .source = SOURCE_ITEM,
                                           .default_filter = FILTER_LINEAR_MIPMAP,
                                           .default_repeat = REPEAT_ENABLED,
                                           .unset = {255, 255, 255, 255}};

const struct effect effect_comic = {
    .description = "A mesh in black ink, rimmed with cyan, magenta and yellow halftone dots.",
    .program = {.kind = PROGRAM_SPATIAL,
                .vertex_source = comic_vert,
                .fragment_source = comic_frag,
                .uniforms = uniforms,
                .uniform_count = COUNT_OF(uniforms),
                .samplers = &own_texture,
                .sampler_count = 1,
                .switches = switch_names,
                .state = {.blend = BLEND_DISABLED,
                          .depth_write = true,
                          .smooths_in_srgb = true,
                          .reads_time = true}},
    .default_mesh = "spider",
    .switches = switches,
    .colors_switch = OWN_COLORS,
};
