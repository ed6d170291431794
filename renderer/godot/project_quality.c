#include "renderer/godot/project_quality.h"

#include <math.h>

enum { MOST_ANISOTROPY_LEVEL = 4, LEAST_SUN_ATLAS = 256 };
enum { SCALING_FSR2 = 2 };

static const double MOST_BIAS = 2;

static const struct {
    const char *name;
    double usual;
} unapplied[] = {
    {"rendering/anti_aliasing/quality/screen_space_aa"},
    {"rendering/anti_aliasing/quality/use_taa"},
    {"rendering/anti_aliasing/screen_space_roughness_limiter/enabled", 1},
    {"rendering/lights_and_shadows/positional_shadow/atlas_size", 4096},
    {"rendering/lights_and_shadows/use_physical_light_units"},
    {"rendering/scaling_3d/scale", 1},
    {"rendering/shading/overrides/force_lambert_over_burley"},
    {"rendering/shading/overrides/force_vertex_shading"},
    {"rendering/textures/default_filters/use_nearest_mipmap_filter"},
    {"rendering/vrs/mode"},
};

static void warn_of_unapplied(const struct resource *project, struct warnings *warnings) {
    for (size_t i = 0; i < COUNT_OF(unapplied); i++)
        if (resource_number(project, unapplied[i].name, unapplied[i].usual) != unapplied[i].usual)
            warnings_add(warnings, "the project's %s is not applied", unapplied[i].name);
}

static float read_bias(const struct resource *project, struct warnings *warnings) {
    double bias =
        resource_number(project, "rendering/textures/default_filters/texture_mipmap_bias", 0);
    /* Godot reads sharper textures for an upscaler that gathers many frames. */
    if (resource_int(project, "rendering/scaling_3d/mode", 0) == SCALING_FSR2) {
        bias -= 0.5;
        warnings_add(warnings, "the project's FSR 2 does not smooth or sharpen the picture");
    }
    return (float)fmin(fmax(bias, -MOST_BIAS), MOST_BIAS);
}

bool project_quality_read(struct assets *assets, struct quality *quality, struct error *err) {
    const struct resource *project = NULL;
    if (!resource_project_settings(assets, &project, err))
        return false;
    warn_of_unapplied(project, assets->warnings);
    int level =
        resource_int(project, "rendering/textures/default_filters/anisotropic_filtering_level", 2);
    int atlas = resource_int(project, "rendering/lights_and_shadows/directional_shadow/size",
                             USUAL_SUN_ATLAS);
    *quality = (struct quality){read_bias(project, assets->warnings),
                                1 << CLAMPED(level, 0, MOST_ANISOTROPY_LEVEL), LEAST_SUN_ATLAS};
    /* A larger one would take four times the memory, for an edge that is half as wide. */
    if (atlas > USUAL_SUN_ATLAS)
        warnings_add(assets->warnings, "the project's directional_shadow/size is taken as %d",
                     USUAL_SUN_ATLAS);
    while (quality->sun_atlas < LESSER(atlas, USUAL_SUN_ATLAS))
        quality->sun_atlas *= 2;
    return true;
}
