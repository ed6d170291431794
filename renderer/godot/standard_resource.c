#include "renderer/godot/material_classes.h"
#include "renderer/godot/material_property.h"
#include "renderer/godot/standard_property.h"
#include "renderer/godot/texture.h"

static bool read_numbers(const struct resource *resource, struct standard_material *standard,
                         struct error *err) {
    for (size_t i = 0; i < resource->properties.count; i++) {
        const struct property *property = &resource->properties.list[i];
        double numbers[4];
        if (!standard_property_get(standard, property->name, numbers))
            continue;
        int count = (int)variant_numbers(&property->value, COUNT_OF(numbers), numbers);
        if (count && !standard_property_set(standard, property->name, numbers, count))
            return resource_fail(resource, err, ERR_BAD_FILE,
                                 "has %s = %g, which is none of Godot's choices", property->name,
                                 numbers[0]);
    }
    return true;
}

static bool read_textures(struct assets *assets, const struct resource *resource,
                          const char *const *later, struct standard_material *standard,
                          struct error *err) {
    for (enum standard_texture each = 0; each < STANDARD_TEXTURE_COUNT; each++) {
        struct standard_map *map = &standard->maps[each];
        const char *name = standard_texture_name(each);
        map->is_set_later = material_property_is_listed(later, name);
        if (map->is_set_later || !standard_texture_matters(standard, each) ||
            !resource_value(resource, name))
            continue;
        if (!texture_of_value(assets, resource_value(resource, name), &map->texture, err))
            return false;
        if (map->texture && map->texture->shape != SAMPLER_2D)
            return resource_fail(resource, err, ERR_BAD_FILE, "has a %s that is no 2D texture",
                                 name);
    }
    return true;
}

static void warn_of_undrawn(const struct resource *resource, struct warnings *warnings) {
    static const char *const undrawn[][2] = {
        {"subsurf_scatter_enabled", "subsurface scattering"},
        {"subsurf_scatter_transmittance_enabled", "transmittance"},
        {"bent_normal_enabled", "a bent normal map"},
    };
    for (size_t i = 0; i < COUNT_OF(undrawn); i++)
        if (resource_bool(resource, undrawn[i][0], false))
            resource_warn(resource, warnings, "has %s, which is not drawn", undrawn[i][1]);
}

bool standard_resource_load(struct assets *assets, const struct resource *resource,
                            const char *const *later, struct material **out, struct error *err) {
    const struct standard_material *imported = resource->imported;
    struct standard_material standard = imported ? *imported : standard_material_defaults();
    standard.is_orm = resource_is(resource, "ORMMaterial3D");
    if (!read_numbers(resource, &standard, err) ||
        !read_textures(assets, resource, later, &standard, err))
        return false;
    warn_of_undrawn(resource, assets->warnings);
    *out = standard_material_build(&standard, assets, err);
    return *out;
}
