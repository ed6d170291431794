#include "renderer/godot/material_classes.h"
#include "renderer/godot/material_property.h"

EMBED_FILE(sky_procedural, "renderer/godot/sky_procedural.gdshader");
EMBED_FILE(sky_physical, "renderer/godot/sky_physical.gdshader");
EMBED_FILE(sky_panorama, "renderer/godot/sky_panorama.gdshader");

static const struct sky_class {
    const char *type, *body, *texture;
    bool debands;
} skies[] = {
    {"ProceduralSkyMaterial", sky_procedural, "sky_cover", true},
    {"PhysicalSkyMaterial", sky_physical, "night_sky", true},
    {"PanoramaSkyMaterial", sky_panorama, "panorama", false},
};

bool sky_material_load(struct assets *assets, const struct resource *resource,
                       const char *const *later, struct material **out, struct error *err) {
    const struct sky_class *sky = skies;
    while (sky < &skies[COUNT_OF(skies) - 1] && !resource_is(resource, sky->type))
        sky++;
    bool has_texture = variant_is(resource_value(resource, sky->texture), VARIANT_REFERENCE) ||
                       material_property_is_listed(later, sky->texture);
    const char *code = arena_printf(&assets->arena, "shader_type sky;\n%s%s%s",
                                    resource_bool(resource, "use_debanding", sky->debands)
                                        ? "render_mode use_debanding;\n"
                                        : "",
                                    has_texture ? "#define HAS_TEXTURE\n" : "", sky->body);
    if (!material_load_from_code(assets, resource, code, later, out, err))
        return false;
    material_slot(*out, sky->texture)->filter =
        resource_bool(resource, "filter", true) ? FILTER_LINEAR : FILTER_NEAREST;
    return true;
}
