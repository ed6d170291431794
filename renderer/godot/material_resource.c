#include "renderer/godot/material_resource.h"

#include "renderer/godot/material_classes.h"

enum { MOST_PASSES = 32, BUCKETS = 509 };

static const struct {
    const char *type;
    material_loader *load;
} classes[] = {
    {"ShaderMaterial", shader_material_load},     {"StandardMaterial3D", standard_resource_load},
    {"ORMMaterial3D", standard_resource_load},    {"CanvasItemMaterial", canvas_material_load},
    {"ProceduralSkyMaterial", sky_material_load}, {"PhysicalSkyMaterial", sky_material_load},
    {"PanoramaSkyMaterial", sky_material_load},
};

struct known_material {
    const struct resource *resource;
    struct material *material;
    struct known_material *next;
};

/* A hash table by the resource's address. */
struct known_materials {
    struct known_material *buckets[BUCKETS];
};

static material_loader *loader_of(const struct resource *resource) {
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (resource_is(resource, classes[i].type))
            return classes[i].load;
    return NULL;
}

bool material_resource_is_drawn(const struct resource *resource) {
    return loader_of(resource) != NULL;
}

/* Godot saves the pass that it makes for an outline or an x-ray, but a standard material here
 * brings its own. */
static bool next_pass_of(struct assets *assets, const struct resource *resource,
                         const struct resource **out, struct error *err) {
    return resource_child(assets, resource, "next_pass", out, err) &&
           (!resource_bool(*out, "metadata/_stencil_owned", false) ||
            resource_child(assets, *out, "next_pass", out, err));
}

/* Before any is loaded, so that loading them one from another is sure to end. */
static bool check_passes(struct assets *assets, const struct resource *first, struct error *err) {
    const struct resource *pass = first;
    for (int count = 0; pass; count++) {
        if (count == MOST_PASSES)
            return resource_fail(first, err, ERR_BAD_FILE,
                                 "has a next_pass that leads round in a ring, or to more than %d "
                                 "passes",
                                 MOST_PASSES);
        if (!next_pass_of(assets, pass, &pass, err))
            return false;
    }
    return true;
}

static bool add_next_pass(struct assets *assets, const struct resource *resource,
                          struct material *material, struct error *err) {
    const struct resource *next = NULL;
    struct material *pass = NULL;
    if (!next_pass_of(assets, resource, &next, err) ||
        !material_of_resource(assets, next, &pass, err))
        return false;
    if (pass && pass->program->kind != PROGRAM_SPATIAL) {
        resource_warn(next, assets->warnings, "is left out: a next_pass must be for 3D");
        return true;
    }
    while (material->next_pass)
        material = material->next_pass;
    material->next_pass = pass;
    return true;
}

bool material_of_resource_unshared(struct assets *assets, const struct resource *resource,
                                   const char *const *later, struct material **out,
                                   struct error *err) {
    material_loader *load = loader_of(resource);
    *out = NULL;
    if (!load) {
        resource_warn(resource, assets->warnings, "is left out: it is no material that is drawn");
        return true;
    }
    if (!check_passes(assets, resource, err) || !load(assets, resource, later, out, err))
        return false;
    if (variant_is(resource_value(resource, "script"), VARIANT_REFERENCE))
        resource_warn(resource, assets->warnings, "has a script, which is not run");
    if (!*out || (*out)->program->kind != PROGRAM_SPATIAL)
        return true;
    (*out)->priority = resource_int(resource, "render_priority", 0);
    return add_next_pass(assets, resource, *out, err);
}

bool material_of_resource(struct assets *assets, const struct resource *resource,
                          struct material **out, struct error *err) {
    *out = NULL;
    if (!resource)
        return true;
    if (!assets->materials)
        assets->materials = arena_alloc(&assets->arena, 1, sizeof *assets->materials);
    if (!assets->materials)
        return fail_memory(err);
    struct known_material **bucket = &assets->materials->buckets[(uintptr_t)resource % BUCKETS];
    struct known_material *known = *bucket;
    while (known && known->resource != resource)
        known = known->next;
    if (known) {
        *out = known->material;
        return true;
    }
    known = arena_alloc(&assets->arena, 1, sizeof *known);
    if (!known)
        return fail_memory(err);
    if (!material_of_resource_unshared(assets, resource, NULL, out, err))
        return false;
    *known = (struct known_material){resource, *out, *bucket};
    *bucket = known;
    return true;
}
