#include "renderer/godot/mesh_primitive.h"

#include "renderer/mesh/mesh_asset.h"
#include "renderer/mesh/primitives.h"

#include <cglm/cglm.h>

enum { POINT = SOLID_PRISM + 1, MOST_CUTS = 1 << 20 };

static const char *const classes[] = {[SOLID_SPHERE] = "SphereMesh",
                                      [SOLID_BOX] = "BoxMesh",
                                      [SOLID_PLANE] = "PlaneMesh",
                                      [SOLID_QUAD] = "QuadMesh",
                                      [SOLID_CYLINDER] = "CylinderMesh",
                                      [SOLID_CAPSULE] = "CapsuleMesh",
                                      [SOLID_TORUS] = "TorusMesh",
                                      [SOLID_PRISM] = "PrismMesh",
                                      [POINT] = "PointMesh"};

static int class_of(const struct resource *resource) {
    for (int i = 0; i < (int)COUNT_OF(classes); i++)
        if (resource_is(resource, classes[i]))
            return i;
    return -1;
}

bool mesh_primitive_is_one(const struct resource *resource) {
    return class_of(resource) >= 0;
}

static int count_of(const struct resource *resource, const char *name, int fallback, int least) {
    int count = resource_int(resource, name, fallback);
    return CLAMPED(count, least, MOST_CUTS);
}

static void read_round(const struct resource *resource, struct solid *solid) {
    bool is_torus = solid->kind == SOLID_TORUS;
    const char *radius = is_torus                        ? "outer_radius"
                         : solid->kind == SOLID_CYLINDER ? "bottom_radius"
                                                         : "radius";
    solid->radius = resource_number(resource, radius, solid->radius);
    solid->height = resource_number(resource, "height", solid->height);
    solid->top_radius = resource_number(resource, "top_radius", solid->top_radius);
    solid->inner_radius = resource_number(resource, "inner_radius", solid->inner_radius);
    solid->segments = is_torus ? count_of(resource, "rings", solid->segments, 3)
                               : count_of(resource, "radial_segments", solid->segments, 4);
    solid->rings = is_torus
                       ? count_of(resource, "ring_segments", solid->rings, 3)
                       : count_of(resource, "rings", solid->rings, solid->kind == SOLID_SPHERE);
    solid->is_hemisphere = resource_bool(resource, "is_hemisphere", false);
    solid->has_top = resource_bool(resource, "cap_top", true);
    solid->has_bottom = resource_bool(resource, "cap_bottom", true);
    if (solid->kind == SOLID_CAPSULE && resource_value(resource, "height"))
        solid->radius = fmin(solid->radius, solid->height / 2);
    else if (solid->kind == SOLID_CAPSULE)
        solid->height = fmax(solid->height, 2 * solid->radius);
}

static void read_flat(const struct resource *resource, struct solid *solid) {
    bool is_plane = solid->kind == SOLID_PLANE || solid->kind == SOLID_QUAD;
    resource_numbers(resource, "size", 3, solid->size);
    resource_numbers(resource, "center_offset", 3, solid->offset);
    solid->cuts[0] = count_of(resource, "subdivide_width", 0, 0);
    solid->cuts[1] = count_of(resource, "subdivide_height", 0, 0);
    solid->cuts[is_plane ? 1 : 2] = count_of(resource, "subdivide_depth", 0, 0);
    solid->facing_axis = count_of(resource, "orientation", solid->facing_axis, 0) % 3;
    solid->apex = resource_number(resource, "left_to_right", solid->apex);
}

struct recipe {
    struct solid solid;
    bool is_point, flips_faces;
};

static void flip_faces(struct mesh *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++)
        glm_vec3_negate(mesh->vertices[i].normal);
    for (size_t i = 0; i + 2 < mesh->index_count; i += 3) {
        uint32_t last = mesh->indices[i + 2];
        mesh->indices[i + 2] = mesh->indices[i + 1];
        mesh->indices[i + 1] = last;
    }
}

static bool build(struct assets *assets, const void *input, struct mesh *mesh, struct error *err) {
    (void)assets;
    const struct recipe *recipe = input;
    struct shape shape = {0};
    if (recipe->is_point) {
        struct vertex point = {.normal = {0, 0, 1}, .tangent = {1, 0, 0, 1}, .color = {1, 1, 1, 1}};
        buffer_append(&shape.indices, &(uint32_t){shape_add_vertex(&shape, &point)},
                      sizeof(uint32_t));
    } else {
        primitives_generate(&recipe->solid, &shape);
    }
    if (!shape_to_mesh(&shape, mesh, err))
        return false;
    mesh->primitive = recipe->is_point ? PRIMITIVE_POINTS : PRIMITIVE_TRIANGLES;
    if (recipe->flips_faces)
        flip_faces(mesh);
    shape_finish(mesh, false);
    return true;
}

static void add_to_key(struct cache_key *key, const struct recipe *recipe) {
    const struct solid *solid = &recipe->solid;
    const double numbers[] = {recipe->is_point,     recipe->flips_faces, solid->kind,
                              solid->radius,        solid->height,       solid->top_radius,
                              solid->inner_radius,  solid->segments,     solid->rings,
                              solid->is_hemisphere, solid->has_top,      solid->has_bottom,
                              solid->facing_axis,   solid->apex};
    cache_key_add_bytes(key, numbers, sizeof numbers);
    cache_key_add_bytes(key, solid->size, sizeof solid->size);
    cache_key_add_bytes(key, solid->offset, sizeof solid->offset);
    cache_key_add_bytes(key, solid->cuts, sizeof solid->cuts);
}

struct mesh *mesh_primitive_load(struct assets *assets, const struct resource *resource,
                                 struct error *err) {
    int class = class_of(resource);
    struct recipe recipe = {
        primitives_defaults(class == POINT ? SOLID_QUAD : (enum solid_kind) class), class == POINT,
        resource_bool(resource, "flip_faces", false)};
    (recipe.solid.segments ? read_round : read_flat)(resource, &recipe.solid);
    if (primitives_triangles(&recipe.solid) > (double)assets->limits->triangles) {
        resource_error(resource, err, ERR_LIMIT, "has more than this server's %lld triangles",
                       (long long)assets->limits->triangles);
        return NULL;
    }
    struct cache_key key;
    cache_key_start(&key, &mesh_cache_kind);
    add_to_key(&key, &recipe);
    return assets_mesh(assets, &key, build, &recipe, err);
}
