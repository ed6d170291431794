/* Godot's StandardMaterial3D and ORMMaterial3D as plain data, which a resource or a model's reader
 * fills. Members have the names of Godot's properties, and choices have Godot's numbers. Colours
 * are sRGB. The shader's uniforms and samplers have those names too. */
#pragma once

#include "renderer/base/color.h"
#include "renderer/scene/material.h"

struct assets;

enum standard_texture {
    STANDARD_ALBEDO,
    STANDARD_METALLIC,
    STANDARD_ROUGHNESS,
    STANDARD_ORM,
    STANDARD_EMISSION,
    STANDARD_NORMAL,
    STANDARD_RIM,
    STANDARD_CLEARCOAT,
    STANDARD_FLOW,
    STANDARD_AO,
    STANDARD_HEIGHT,
    STANDARD_BACKLIGHT,
    STANDARD_REFRACTION,
    STANDARD_DETAIL_MASK,
    STANDARD_DETAIL_ALBEDO,
    STANDARD_DETAIL_NORMAL,
    STANDARD_TEXTURE_COUNT
};

enum { CHANNEL_RED, CHANNEL_GREEN, CHANNEL_BLUE, CHANNEL_ALPHA, CHANNEL_GRAY };
enum standard_wrap { WRAP_AS_MATERIAL, WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR };

/* A texture, and how it is read. */
struct standard_map {
    struct texture *texture; /* borrowed; NULL where unset */
    bool is_set_later;       /* the shader reads it although it is unset for now */
    int channel;             /* of the metallic, roughness, AO and refraction textures */
    bool on_uv2;             /* but never the height map */
    /* What glTF has and Godot lacks. */
    enum texture_filter filter; /* FILTER_UNSET for the material's */
    enum standard_wrap wrap[2]; /* of u and of v */
    bool has_transform;         /* then the UV is scaled, turned and moved, in that order */
    float scale[2], rotation, offset[2];
};

enum {
    TRANSPARENCY_DISABLED,
    TRANSPARENCY_ALPHA,
    TRANSPARENCY_SCISSOR,
    TRANSPARENCY_HASH,
    TRANSPARENCY_PREPASS
};
enum { SHADING_UNSHADED, SHADING_PER_PIXEL, SHADING_PER_VERTEX };
enum { DIFFUSE_BURLEY, DIFFUSE_LAMBERT, DIFFUSE_LAMBERT_WRAP, DIFFUSE_TOON };
enum { EMISSION_ADD, EMISSION_MULTIPLY };
enum { BILLBOARD_DISABLED, BILLBOARD_ENABLED, BILLBOARD_FIXED_Y, BILLBOARD_PARTICLES };
enum { FADE_DISABLED, FADE_PIXEL_ALPHA, FADE_PIXEL_DITHER, FADE_OBJECT_DITHER };
enum { STENCIL_MODE_DISABLED, STENCIL_MODE_OUTLINE, STENCIL_MODE_XRAY, STENCIL_MODE_CUSTOM };
enum { STENCIL_FLAG_READ = 1, STENCIL_FLAG_WRITE = 2, STENCIL_FLAG_WRITE_DEPTH_FAIL = 4 };

/* Godot's uv1_ and uv2_ properties. */
struct standard_uv {
    float scale[3], offset[3], triplanar_sharpness;
    bool triplanar, world_triplanar;
};

struct standard_material {
    struct standard_map maps[STANDARD_TEXTURE_COUNT];
    int render_priority;

    int transparency, alpha_antialiasing_mode;
    float alpha_scissor_threshold, alpha_hash_scale, alpha_antialiasing_edge;
    int blend_mode; /* an enum blend_mode */
    int cull_mode;  /* an enum cull_mode */
    int depth_draw_mode, depth_test;

    int shading_mode, diffuse_mode, specular_mode;
    bool disable_ambient_light, disable_fog, disable_specular_occlusion;
    bool disable_receive_shadows, shadow_to_opacity, no_depth_test;
    bool vertex_color_use_as_albedo, vertex_color_is_srgb;

    struct color albedo_color;
    bool albedo_texture_force_srgb, albedo_texture_msdf;
    bool is_orm; /* one texture holds occlusion, roughness and metal */
    float msdf_pixel_range, msdf_outline_size;
    float metallic, metallic_specular, roughness;

    bool emission_enabled;
    struct color emission;
    float emission_energy_multiplier;
    int emission_operator; /* how the colour meets the texture, which is black where unset */

    bool normal_enabled, rim_enabled, clearcoat_enabled, anisotropy_enabled, ao_enabled;
    float normal_scale, rim, rim_tint, clearcoat, clearcoat_roughness, anisotropy, ao_light_affect;
    float ao_strength; /* glTF's: how much of the texture counts */

    bool heightmap_enabled, heightmap_deep_parallax;
    bool heightmap_flip_tangent, heightmap_flip_binormal, heightmap_flip_texture;
    float heightmap_scale;
    int heightmap_min_layers, heightmap_max_layers;

    bool backlight_enabled, refraction_enabled, detail_enabled;
    struct color backlight;
    float refraction_scale;
    int detail_blend_mode, detail_uv_layer;

    struct standard_uv uv1, uv2;
    int texture_filter; /* an enum texture_filter less FILTER_NEAREST */
    bool texture_repeat;

    bool billboard_keep_scale, grow, fixed_size, use_point_size, use_z_clip_scale, use_fov_override;
    int billboard_mode, particles_anim_h_frames, particles_anim_v_frames;
    float grow_amount, point_size, z_clip_scale, fov_override;

    bool proximity_fade_enabled;
    int distance_fade_mode;
    float proximity_fade_distance, distance_fade_min_distance, distance_fade_max_distance;

    int stencil_mode, stencil_flags, stencil_compare, stencil_reference;
    struct color stencil_color;
    float stencil_outline_thickness;
};

/* As a new material is in Godot. */
struct standard_material standard_material_defaults(void);

/* Whether it brings a next pass of its own. */
static inline bool standard_material_has_stencil_pass(const struct standard_material *standard) {
    return standard->stencil_mode == STENCIL_MODE_OUTLINE ||
           standard->stencil_mode == STENCIL_MODE_XRAY;
}

/* Compiles a shader for the features in use, and gives it the values and textures. The result
 * lives as long as `assets`, and borrows the textures but not `standard`. NULL on failure. */
struct material *standard_material_build(const struct standard_material *standard,
                                         struct assets *assets, struct error *err);
