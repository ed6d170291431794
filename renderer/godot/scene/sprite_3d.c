/* Sprite3D: a quad in a standard material. */
#include "renderer/godot/scene/geometry_instance.h"
#include "renderer/godot/scene/sprite_frames.h"
#include "renderer/godot/standard_material.h"
#include "renderer/godot/texture.h"

#include <cglm/struct.h>
#include <string.h>

struct sprite {
    struct geometry_instance instance;
    struct instance_surface surface;
    struct texture *texture;
    struct mesh mesh; /* of the two arrays below */
    struct vertex corners[4];
    uint32_t indices[6];
};

static bool flag(const struct scene_node *node, const char *name, bool fallback) {
    return variant_bool(node_value(node, name), fallback);
}

static int choice(const struct scene_node *node, const char *name, int fallback, int count) {
    int value = variant_int(node_value(node, name), fallback);
    return value >= 0 && value < count ? value : fallback;
}

static struct standard_material material_of(const struct scene_node *node,
                                            struct texture *texture) {
    static const int cuts[] = {TRANSPARENCY_ALPHA, TRANSPARENCY_SCISSOR, TRANSPARENCY_PREPASS,
                               TRANSPARENCY_HASH};
    struct standard_material standard = standard_material_defaults();
    standard.maps[STANDARD_ALBEDO].texture = texture;
    if (flag(node, "transparent", true))
        standard.transparency = cuts[choice(node, "alpha_cut", 0, COUNT_OF(cuts))];
    standard.alpha_scissor_threshold =
        (float)variant_number(node_value(node, "alpha_scissor_threshold"), 0.5);
    standard.shading_mode = flag(node, "shaded", false) ? SHADING_PER_PIXEL : SHADING_UNSHADED;
    standard.cull_mode = flag(node, "double_sided", true) ? CULL_DISABLED : CULL_BACK;
    standard.vertex_color_use_as_albedo = standard.vertex_color_is_srgb = true;
    standard.no_depth_test = flag(node, "no_depth_test", false);
    standard.fixed_size = flag(node, "fixed_size", false);
    standard.billboard_mode = choice(node, "billboard", BILLBOARD_DISABLED, BILLBOARD_PARTICLES);
    standard.billboard_keep_scale = true;
    standard.texture_filter = choice(node, "texture_filter", 3, FILTER_LINEAR_MIPMAP_ANISOTROPIC);
    standard.texture_repeat = false;
    standard.render_priority = variant_int(node_value(node, "render_priority"), 0);
    return standard;
}

static bool load(struct assets *assets, struct scene_node *node, struct error *err) {
    struct sprite *sprite = node->loaded = arena_alloc(&assets->arena, 1, sizeof *sprite);
    if (!sprite)
        return fail_memory(err);
    if (!texture_of_value(assets, node_value(node, "texture"), &sprite->texture, err))
        return false;
    if (!sprite->texture)
        return true;
    memcpy(sprite->indices, (uint32_t[]){0, 2, 1, 1, 2, 3}, sizeof sprite->indices);
    sprite->mesh = (struct mesh){sprite->corners, 4, sprite->indices, 6};
    struct standard_material standard = material_of(node, sprite->texture);
    sprite->surface =
        (struct instance_surface){&sprite->mesh, standard_material_build(&standard, assets, err)};
    sprite->instance = (struct geometry_instance){&sprite->surface, 1};
    return sprite->surface.material && geometry_instance_load(assets, node, &sprite->instance, err);
}

static void release(struct scene_node *node) {
    gpu_copy_release(&((struct sprite *)node->loaded)->mesh.gpu);
}

/* A sprite under another takes its colour too. */
static vec4s color_of(const struct scene_node *node) {
    vec4s color = glms_vec4_one();
    for (; node && node_is(node, "Sprite3D"); node = node->parent)
        color = glms_vec4_mul(color, variant_vec4(node_value(node, "modulate"), glms_vec4_one()));
    return glms_vec4_clamp(color, 0, 1);
}

static void find_corners(const struct scene_node *node, const struct texture *texture,
                         struct vertex corners[4]) {
    static const vec3s rights[] = {{{0, 0, -1}}, {{1, 0, 0}}, {{1, 0, 0}}};
    static const vec3s ups[] = {{{0, 1, 0}}, {{0, 0, -1}}, {{0, 1, 0}}};
    struct texture_layout layout = texture_layout(texture);
    vec4s frame = sprite_frames_region(node, (vec2s){{layout.width, layout.height}});
    vec4s color = color_of(node);
    vec2s start = variant_vec2(node_value(node, "offset"), (vec2s){0});
    if (flag(node, "centered", true))
        start = (vec2s){{start.x - frame.z / 2, start.y - frame.w / 2}};
    float unit = (float)variant_number(node_value(node, "pixel_size"), 0.01);
    int axis = choice(node, "axis", 2, 3);
    for (int i = 0; i < 4; i++) {
        int right = i & 1, low = i >> 1;
        struct vertex *corner = &corners[i];
        *corner = (struct vertex){.color = {color.x, color.y, color.z, color.w}};
        corner->normal[axis] = 1;
        memcpy(corner->tangent, rights[axis].raw, sizeof(vec3));
        corner->tangent[3] = 1;
        for (int k = 0; k < 3; k++)
            corner->position[k] = unit * (rights[axis].raw[k] * (start.x + (float)right * frame.z) +
                                          ups[axis].raw[k] * (start.y + (float)!low * frame.w));
        float x = frame.x + (float)(right ^ flag(node, "flip_h", false)) * frame.z;
        float y = frame.y + (float)(low ^ flag(node, "flip_v", false)) * frame.w;
        x = layout.region.x + (x - layout.place.x) * layout.region.width / layout.place.width;
        y = layout.region.y + (y - layout.place.y) * layout.region.height / layout.place.height;
        corner->uv[0] = x / (float)texture->image.width;
        corner->uv[1] = y / (float)texture->image.height;
    }
}

static bool add(struct placed_node *placed, struct world *world, struct error *err) {
    struct sprite *sprite = placed->node->loaded;
    if (!sprite->texture)
        return true;
    find_corners(placed->node, sprite->texture, sprite->corners);
    sprite->mesh.revision++;
    return geometry_instance_add(&sprite->instance, placed, world, err);
}

const struct world_class sprite_3d_class = {load, release, add};
