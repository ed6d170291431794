#include "renderer/godot/standard_property.h"

#include <string.h>

enum property_kind { FLAG, WHOLE, CHOICE, FLOATS };

#define AT(member) offsetof(struct standard_material, member)
#define NAMED(member) #member, AT(member)

static const struct property {
    const char *name;
    size_t offset;
    enum property_kind kind;
    int count; /* of choices, or of floats */
    double defaults[4];
} properties[] = {
    {NAMED(render_priority), WHOLE},
    {NAMED(transparency), CHOICE, 5},
    {NAMED(alpha_scissor_threshold), FLOATS, 1, {0.5}},
    {NAMED(alpha_hash_scale), FLOATS, 1, {1}},
    {NAMED(alpha_antialiasing_mode), CHOICE, 3},
    {NAMED(alpha_antialiasing_edge), FLOATS, 1, {0.3}},
    {NAMED(blend_mode), CHOICE, 5},
    {NAMED(cull_mode), CHOICE, 3},
    {NAMED(depth_draw_mode), CHOICE, 3},
    {NAMED(no_depth_test), FLAG},
    {NAMED(depth_test), CHOICE, 2},
    {NAMED(shading_mode), CHOICE, 3, {SHADING_PER_PIXEL}},
    {NAMED(diffuse_mode), CHOICE, 4},
    {NAMED(specular_mode), CHOICE, 3},
    {NAMED(disable_ambient_light), FLAG},
    {NAMED(disable_fog), FLAG},
    {NAMED(disable_specular_occlusion), FLAG},
    {NAMED(disable_receive_shadows), FLAG},
    {NAMED(shadow_to_opacity), FLAG},
    {NAMED(vertex_color_use_as_albedo), FLAG},
    {NAMED(vertex_color_is_srgb), FLAG},
    {NAMED(albedo_color), FLOATS, 4, {1, 1, 1, 1}},
    {NAMED(albedo_texture_force_srgb), FLAG},
    {NAMED(albedo_texture_msdf), FLAG},
    {NAMED(msdf_pixel_range), FLOATS, 1, {4}},
    {NAMED(msdf_outline_size), FLOATS, 1},
    {NAMED(metallic), FLOATS, 1},
    {NAMED(metallic_specular), FLOATS, 1, {0.5}},
    {"metallic_texture_channel", AT(maps[STANDARD_METALLIC].channel), CHOICE, 5},
    {NAMED(roughness), FLOATS, 1, {1}},
    {"roughness_texture_channel", AT(maps[STANDARD_ROUGHNESS].channel), CHOICE, 5},
    {NAMED(emission_enabled), FLAG},
    {NAMED(emission), FLOATS, 4, {0, 0, 0, 1}},
    {NAMED(emission_energy_multiplier), FLOATS, 1, {1}},
    {NAMED(emission_operator), CHOICE, 2},
    {"emission_on_uv2", AT(maps[STANDARD_EMISSION].on_uv2), FLAG},
    {NAMED(normal_enabled), FLAG},
    {NAMED(normal_scale), FLOATS, 1, {1}},
    {NAMED(rim_enabled), FLAG},
    {NAMED(rim), FLOATS, 1, {1}},
    {NAMED(rim_tint), FLOATS, 1, {0.5}},
    {NAMED(clearcoat_enabled), FLAG},
    {NAMED(clearcoat), FLOATS, 1, {1}},
    {NAMED(clearcoat_roughness), FLOATS, 1, {0.5}},
    {NAMED(anisotropy_enabled), FLAG},
    {NAMED(anisotropy), FLOATS, 1},
    {NAMED(ao_enabled), FLAG},
    {NAMED(ao_light_affect), FLOATS, 1},
    {NAMED(ao_strength), FLOATS, 1, {1}},
    {"ao_on_uv2", AT(maps[STANDARD_AO].on_uv2), FLAG},
    {"ao_texture_channel", AT(maps[STANDARD_AO].channel), CHOICE, 5},
    {NAMED(heightmap_enabled), FLAG},
    {NAMED(heightmap_scale), FLOATS, 1, {5}},
    {NAMED(heightmap_deep_parallax), FLAG},
    {NAMED(heightmap_min_layers), WHOLE, 0, {8}},
    {NAMED(heightmap_max_layers), WHOLE, 0, {32}},
    {NAMED(heightmap_flip_tangent), FLAG},
    {NAMED(heightmap_flip_binormal), FLAG},
    {NAMED(heightmap_flip_texture), FLAG},
    {NAMED(backlight_enabled), FLAG},
    {NAMED(backlight), FLOATS, 4, {0, 0, 0, 1}},
    {NAMED(refraction_enabled), FLAG},
    {NAMED(refraction_scale), FLOATS, 1, {0.05}},
    {"refraction_texture_channel", AT(maps[STANDARD_REFRACTION].channel), CHOICE, 5},
    {NAMED(detail_enabled), FLAG},
    {NAMED(detail_blend_mode), CHOICE, 4},
    {NAMED(detail_uv_layer), CHOICE, 2},
    {"uv1_scale", AT(uv1.scale), FLOATS, 3, {1, 1, 1}},
    {"uv1_offset", AT(uv1.offset), FLOATS, 3},
    {"uv1_triplanar", AT(uv1.triplanar), FLAG},
    {"uv1_triplanar_sharpness", AT(uv1.triplanar_sharpness), FLOATS, 1, {1}},
    {"uv1_world_triplanar", AT(uv1.world_triplanar), FLAG},
    {"uv2_scale", AT(uv2.scale), FLOATS, 3, {1, 1, 1}},
    {"uv2_offset", AT(uv2.offset), FLOATS, 3},
    {"uv2_triplanar", AT(uv2.triplanar), FLAG},
    {"uv2_triplanar_sharpness", AT(uv2.triplanar_sharpness), FLOATS, 1, {1}},
    {"uv2_world_triplanar", AT(uv2.world_triplanar), FLAG},
    {NAMED(texture_filter), CHOICE, 6, {FILTER_LINEAR_MIPMAP - FILTER_NEAREST}},
    {NAMED(texture_repeat), FLAG, 0, {true}},
    {NAMED(billboard_mode), CHOICE, 4},
    {NAMED(billboard_keep_scale), FLAG},
    {NAMED(particles_anim_h_frames), WHOLE, 0, {1}},
    {NAMED(particles_anim_v_frames), WHOLE, 0, {1}},
    {NAMED(grow), FLAG},
    {NAMED(grow_amount), FLOATS, 1},
    {NAMED(fixed_size), FLAG},
    {NAMED(use_point_size), FLAG},
    {NAMED(point_size), FLOATS, 1, {1}},
    {NAMED(use_z_clip_scale), FLAG},
    {NAMED(z_clip_scale), FLOATS, 1, {1}},
    {NAMED(use_fov_override), FLAG},
    {NAMED(fov_override), FLOATS, 1, {75}},
    {NAMED(proximity_fade_enabled), FLAG},
    {NAMED(proximity_fade_distance), FLOATS, 1, {1}},
    {NAMED(distance_fade_mode), CHOICE, 4},
    {NAMED(distance_fade_min_distance), FLOATS, 1},
    {NAMED(distance_fade_max_distance), FLOATS, 1, {10}},
    {NAMED(stencil_mode), CHOICE, 4},
    {NAMED(stencil_flags), CHOICE, 8},
    {NAMED(stencil_compare), CHOICE, 7},
    {NAMED(stencil_reference), CHOICE, 256, {1}},
    {NAMED(stencil_color), FLOATS, 4, {0, 0, 0, 1}},
    {NAMED(stencil_outline_thickness), FLOATS, 1, {0.01}},
};

static const struct property *find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(properties); i++)
        if (strcmp(properties[i].name, name) == 0)
            return &properties[i];
    return NULL;
}

static void set(struct standard_material *standard, const struct property *property,
                const double *numbers, int count) {
    void *member = (char *)standard + property->offset;
    if (property->kind == FLAG)
        *(bool *)member = numbers[0] != 0;
    else if (property->kind != FLOATS)
        *(int *)member = (int)fmin(fmax(numbers[0], INT16_MIN), INT16_MAX);
    else
        for (int i = 0; i < LESSER(count, property->count); i++)
            ((float *)member)[i] = (float)numbers[i];
}

struct standard_material standard_material_defaults(void) {
    struct standard_material standard = {0};
    for (size_t i = 0; i < COUNT_OF(properties); i++)
        set(&standard, &properties[i], properties[i].defaults, 4);
    return standard;
}

bool standard_property_set(struct standard_material *standard, const char *name,
                           const double *numbers, int count) {
    const struct property *property = find(name);
    if (!property || count < 1 ||
        (property->kind == CHOICE && !(numbers[0] >= 0 && numbers[0] < property->count)))
        return false;
    set(standard, property, numbers, count);
    return true;
}

int standard_property_get(const struct standard_material *standard, const char *name,
                          double numbers[4]) {
    const struct property *property = find(name);
    if (!property)
        return 0;
    const void *member = (const char *)standard + property->offset;
    if (property->kind != FLOATS) {
        numbers[0] = property->kind == FLAG ? *(const bool *)member : *(const int *)member;
        return 1;
    }
    for (int i = 0; i < property->count; i++)
        numbers[i] = ((const float *)member)[i];
    return property->count;
}

const char *standard_texture_name(enum standard_texture texture) {
    static const char *const names[STANDARD_TEXTURE_COUNT] = {
        [STANDARD_ALBEDO] = "albedo_texture",
        [STANDARD_METALLIC] = "metallic_texture",
        [STANDARD_ROUGHNESS] = "roughness_texture",
        [STANDARD_ORM] = "orm_texture",
        [STANDARD_EMISSION] = "emission_texture",
        [STANDARD_NORMAL] = "normal_texture",
        [STANDARD_RIM] = "rim_texture",
        [STANDARD_CLEARCOAT] = "clearcoat_texture",
        [STANDARD_FLOW] = "anisotropy_flowmap",
        [STANDARD_AO] = "ao_texture",
        [STANDARD_HEIGHT] = "heightmap_texture",
        [STANDARD_BACKLIGHT] = "backlight_texture",
        [STANDARD_REFRACTION] = "refraction_texture",
        [STANDARD_DETAIL_MASK] = "detail_mask",
        [STANDARD_DETAIL_ALBEDO] = "detail_albedo",
        [STANDARD_DETAIL_NORMAL] = "detail_normal",
    };
    return names[texture];
}

bool standard_texture_matters(const struct standard_material *standard,
                              enum standard_texture texture) {
    bool lit = standard->shading_mode != SHADING_UNSHADED, is_orm = standard->is_orm;
    const bool matters[STANDARD_TEXTURE_COUNT] = {
        [STANDARD_ALBEDO] = true,
        [STANDARD_METALLIC] = lit && !is_orm,
        [STANDARD_ROUGHNESS] = lit && !is_orm,
        [STANDARD_ORM] = lit && is_orm,
        [STANDARD_EMISSION] = lit && standard->emission_enabled,
        [STANDARD_NORMAL] = lit && standard->normal_enabled,
        [STANDARD_RIM] = lit && standard->rim_enabled,
        [STANDARD_CLEARCOAT] = lit && standard->clearcoat_enabled,
        [STANDARD_FLOW] = lit && standard->anisotropy_enabled,
        [STANDARD_AO] = lit && standard->ao_enabled && !is_orm,
        [STANDARD_HEIGHT] = standard->heightmap_enabled && !standard->uv1.triplanar,
        [STANDARD_BACKLIGHT] = lit && standard->backlight_enabled,
        [STANDARD_REFRACTION] = lit && standard->refraction_enabled,
        [STANDARD_DETAIL_MASK] = standard->detail_enabled,
        [STANDARD_DETAIL_ALBEDO] = standard->detail_enabled,
        [STANDARD_DETAIL_NORMAL] = lit && standard->detail_enabled,
    };
    return matters[texture];
}
