#include "renderer/godot/material_classes.h"

/* What is no particle shows the first frame of a particle's sheet, at that frame's size. */
static const char first_frame[] =
    "uniform int particles_anim_h_frames = 1;\n"
    "uniform int particles_anim_v_frames = 1;\n"
    "void vertex() {\n"
    "    vec2 frames = vec2(ivec2(particles_anim_h_frames, particles_anim_v_frames));\n"
    "    VERTEX /= frames;\n"
    "    UV /= frames;\n"
    "}\n";

bool canvas_material_load(struct assets *assets, const struct resource *resource,
                          const char *const *later, struct material **out, struct error *err) {
    static const char *const blends[] = {"mix", "add", "sub", "mul", "premul_alpha"};
    static const char *const lights[] = {"", ", unshaded", ", light_only"};
    size_t blend = (size_t)resource_int(resource, "blend_mode", 0);
    size_t light = (size_t)resource_int(resource, "light_mode", 0);
    if (blend >= COUNT_OF(blends) || light >= COUNT_OF(lights))
        return resource_fail(resource, err, ERR_BAD_FILE,
                             "has a blend_mode or light_mode that Godot 4 does not have");
    const char *code = arena_printf(
        &assets->arena, "shader_type canvas_item;\nrender_mode blend_%s%s;\n%s", blends[blend],
        lights[light], resource_bool(resource, "particles_animation", false) ? first_frame : "");
    return material_load_from_code(assets, resource, code, later, out, err);
}
