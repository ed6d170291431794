/* The effects that draw a main texture: `signature` and `texture`. */
#include "renderer/effects/rows.h"
#include "renderer/ink/fountain.h"

EMBED_FILE(signature_vert, "renderer/effects/signature.vert");
EMBED_FILE(signature_frag, "renderer/effects/signature.frag");
EMBED_FILE(texture_vert, "renderer/effects/texture.vert");
EMBED_FILE(texture_frag, "renderer/effects/texture.frag");

#define MAIN_TEXTURE(what)                                                                         \
    &(const struct sampler) {                                                                      \
        .name = "main", .glsl_name = "main_texture", .type = "sampler2D", .source = SOURCE_ITEM,   \
        .default_filter = FILTER_LINEAR, .default_repeat = REPEAT_DISABLED, .required = true,      \
        .description = (what)                                                                      \
    }

enum { SIGNATURE_GREY, SIGNATURE_FLAT, SIGNATURE_WET, SIGNATURE_FOUNTAIN };
static const char *const styles[] = {"grey", "flat", "wet", "fountain", NULL};

static const struct uniform signature_uniforms[] = {
    {NUMBER("progress", 1, 0, 1, 0.001),
     .description = "How much is written. Over a sequence it runs from 0 to 1 unless it is set."},
    {ROW("signature_color", "vec4", SCALAR_FLOAT, 4, 0x2b / 255.0, 0x4b / 255.0, 0xb5 / 255.0, 1),
     .is_color = true, .description = "The ink."},
    {CHOICE("style", styles, SIGNATURE_WET),
     .description = "The texture's own greys, flat ink, ink that is dark until it dries, or a "
                    "fountain pen's, which pools and shines."},
    {NUMBER("dry_time", 0.1, 0, 1, 0.01),
     .description = "How long wet ink takes to dry, as a share of the writing."},
    {ROW("black_first", "bool", SCALAR_BOOL, 1, 0),
     .description = "For a timing texture that runs from black to white."},
};

static double number_of(const struct material *material, const char *name, double u) {
    return animated_number(material_value(material, name), u);
}

static double signature_written(const struct material *material, double u) {
    double written = number_of(material, "progress", u);
    if ((int)number_of(material, "style", u) >= SIGNATURE_WET)
        written *= 1 + fmax(number_of(material, "dry_time", u), 0);
    return number_of(material, "black_first", u) >= 1 ? 1 - written : written;
}

enum { FOUNTAIN = 1 };
static const char *const switch_names[] = {"FOUNTAIN", NULL};

/* It reads another texture, so a style that ever is fountain is so throughout. */
static unsigned signature_switches(const struct material *material, bool antialias) {
    (void)antialias;
    const struct animated *style = material_value(material, "style");
    for (int i = 0; i < style->key_count; i++)
        if (style->keys[i].value[0] == SIGNATURE_FOUNTAIN)
            return FOUNTAIN;
    return 0;
}

static struct texture *signature_samples(const struct material *material, struct texture *main,
                                         struct error *err) {
    return material->switches & FOUNTAIN ? fountain_texture(main, err) : main;
}

const struct effect effect_signature = {
    .description = "Handwriting that writes itself in wet ink.",
    .program = {.kind = PROGRAM_CANVAS,
                .vertex_source = signature_vert,
                .fragment_source = signature_frag,
                .uniforms = signature_uniforms,
                .uniform_count = COUNT_OF(signature_uniforms),
                .samplers = MAIN_TEXTURE("The handwriting: text, strokes, an SVG, a scan, or a "
                                         "timing texture whose ink runs from white to black."),
                .sampler_count = 1,
                .switches = switch_names,
                .state = {.blend = BLEND_MIX, .skips_clear_texels = true}},
    .switches = signature_switches,
    .written = signature_written,
    .samples = signature_samples,
};

const struct effect effect_texture = {
    .description = "The main texture as it was built, in 8 bits.",
    .program = {.kind = PROGRAM_CANVAS,
                .vertex_source = texture_vert,
                .fragment_source = texture_frag,
                .samplers = MAIN_TEXTURE("Any texture."),
                .sampler_count = 1,
                .state = {.blend = BLEND_MIX}},
};
