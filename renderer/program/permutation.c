#include "renderer/program/permutation.h"

#include "renderer/base/buffer.h"

#include <string.h>

const char *permutation_source(const struct program *program, const char *source,
                               struct permutation permutation, struct arena *arena) {
    const struct {
        const char *name;
        int value;
    } macros[] = {
        {"PASS", permutation.pass},
        {"LINEAR", permutation.linear},
        {"PACKED", permutation.packed},
        {"SUNS", permutation.suns},
        {"SUN_SHADOWS", permutation.sun_shadows},
        {"LAMPS", permutation.lamps},
        {"LAMP_SHADOWS", permutation.lamp_shadows},
        {"SMOOTH_SHADOWS", permutation.smooth_shadows},
        {"SUN_TAPS", permutation.sun_taps},
        {"LAMP_TAPS", permutation.lamp_taps},
        {"FADES", permutation.fades},
        {"SKY_AMBIENT", permutation.sky_ambient},
        {"SKY_REFLECTIONS", permutation.sky_reflections},
        {"SKY_FOG", permutation.sky_fog},
        {"EASES_HIGHLIGHTS", permutation.eases_highlights},
        {"ANISOTROPY", permutation.anisotropy},
        {"MIPMAP_BIAS", permutation.mipmap_bias},
        {"MIPMAP_BIAS_STEPS", MIPMAP_BIAS_STEPS},
        {"AT_DEFAULTS", permutation.at_defaults},
        {"OF_NODE", permutation.of_node},
        {"FOG", permutation.fog},
    };
    struct buffer text = {0};
    const char *after_version = strchr(source, '\n') + 1;
    buffer_append(&text, source, (size_t)(after_version - source));
    for (size_t i = 0; i < COUNT_OF(macros); i++)
        buffer_printf(&text, "#define SCENE_%s %d\n", macros[i].name, macros[i].value);
    for (int i = 0; program->switches && program->switches[i]; i++)
        if (permutation.switches >> i & 1)
            buffer_printf(&text, "#define %s\n", program->switches[i]);
    buffer_append_text(&text, after_version);
    const char *whole = text.failed ? NULL : arena_copy(arena, text.data, text.size);
    buffer_release(&text);
    return whole;
}
