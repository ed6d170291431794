#include "renderer/godot/standard_shader.h"

#include "renderer/godot/standard_property.h"

EMBED_FILE(standard_body, "renderer/godot/standard.gdshader");

#define WHITE "vec4(1.0)"
#define BLACK "vec4(0.0, 0.0, 0.0, 1.0)"
#define FLAT "vec4(128.0, 128.0, 255.0, 255.0) / 255.0"

static const struct texel {
    const char *name;  /* the body's macro, less its _TEXEL */
    const char *unset; /* what it is with no texture */
    bool is_color, has_channel;
} texels[STANDARD_TEXTURE_COUNT] = {
    [STANDARD_ALBEDO] = {"ALBEDO", WHITE, .is_color = true},
    [STANDARD_METALLIC] = {"METALLIC", "1.0", .has_channel = true},
    [STANDARD_ROUGHNESS] = {"ROUGHNESS", "1.0", .has_channel = true},
    [STANDARD_ORM] = {"ORM", WHITE},
    [STANDARD_EMISSION] = {"EMISSION", BLACK, .is_color = true},
    [STANDARD_NORMAL] = {"NORMAL", FLAT},
    [STANDARD_RIM] = {"RIM", WHITE},
    [STANDARD_CLEARCOAT] = {"CLEARCOAT", WHITE},
    [STANDARD_FLOW] = {"FLOW", "vec4(1.0, 0.5, 1.0, 1.0)"},
    [STANDARD_AO] = {"AO", "1.0", .has_channel = true},
    [STANDARD_HEIGHT] = {"HEIGHT", BLACK},
    [STANDARD_BACKLIGHT] = {"BACKLIGHT", BLACK},
    [STANDARD_REFRACTION] = {"REFRACTION", "1.0", .has_channel = true},
    [STANDARD_DETAIL_MASK] = {"DETAIL_MASK", WHITE},
    [STANDARD_DETAIL_ALBEDO] = {"DETAIL_ALBEDO", WHITE, .is_color = true},
    [STANDARD_DETAIL_NORMAL] = {"DETAIL_NORMAL", FLAT},
};

/* A word of the text, and whether the material calls for it. */
struct word {
    bool is_used;
    const char *text;
};

static void write_words(struct buffer *text, const char *format, const struct word *words,
                        size_t count) {
    for (size_t i = 0; i < count; i++)
        if (words[i].is_used)
            buffer_printf(text, format, words[i].text);
}

static bool is_cut_out(const struct standard_material *standard) {
    return standard->transparency == TRANSPARENCY_SCISSOR ||
           standard->transparency == TRANSPARENCY_HASH;
}

static bool has_soft_edge(const struct standard_material *standard) {
    return is_cut_out(standard) && standard->alpha_antialiasing_mode;
}

static void write_render_mode(const struct standard_material *standard, struct buffer *text) {
    static const char *const blends[] = {"mix", "add", "sub", "mul", "premul_alpha"};
    static const char *const culls[] = {"back", "front", "disabled"};
    static const char *const depth_draws[] = {"opaque", "always", "never"};
    static const char *const diffuses[] = {"burley", "lambert", "lambert_wrap", "toon"};
    static const char *const speculars[] = {"schlick_ggx", "toon", "disabled"};
    const struct word modes[] = {
        {standard->shading_mode == SHADING_UNSHADED, "unshaded"},
        {standard->shading_mode == SHADING_PER_VERTEX, "vertex_lighting"},
        {standard->no_depth_test, "depth_test_disabled"},
        {!standard->no_depth_test && standard->depth_test, "depth_test_inverted"},
        {standard->transparency == TRANSPARENCY_PREPASS, "depth_prepass_alpha"},
        {has_soft_edge(standard), standard->alpha_antialiasing_mode == 1
                                      ? "alpha_to_coverage"
                                      : "alpha_to_coverage_and_one"},
        {standard->disable_receive_shadows, "shadows_disabled"},
        {standard->disable_ambient_light, "ambient_light_disabled"},
        {standard->shadow_to_opacity, "shadow_to_opacity"},
        {standard->disable_fog, "fog_disabled"},
        {standard->disable_specular_occlusion, "specular_occlusion_disabled"},
    };
    buffer_printf(text, "render_mode blend_%s, cull_%s, depth_draw_%s, diffuse_%s, specular_%s",
                  blends[standard->blend_mode], culls[standard->cull_mode],
                  standard->refraction_enabled ? "always" : depth_draws[standard->depth_draw_mode],
                  diffuses[standard->diffuse_mode], speculars[standard->specular_mode]);
    write_words(text, ", %s", modes, COUNT_OF(modes));
    buffer_append_text(text, ";\n");
}

static void write_stencil_mode(const struct standard_material *standard, struct buffer *text) {
    static const char *const compares[] = {
        "always", "less", "equal", "less_or_equal", "greater", "not_equal", "greater_or_equal"};
    bool is_custom = standard->stencil_mode == STENCIL_MODE_CUSTOM;
    int flags = is_custom ? standard->stencil_flags : STENCIL_FLAG_WRITE;
    if (standard->stencil_mode == STENCIL_MODE_DISABLED || !flags)
        return;
    const struct word uses[] = {
        {flags & STENCIL_FLAG_READ, "read"},
        {flags & STENCIL_FLAG_WRITE, "write"},
        {flags & STENCIL_FLAG_WRITE_DEPTH_FAIL, "write_depth_fail"},
    };
    buffer_append_text(text, "stencil_mode ");
    write_words(text, "%s, ", uses, COUNT_OF(uses));
    buffer_printf(text, "compare_%s, %d;\n", compares[is_custom ? standard->stencil_compare : 0],
                  standard->stencil_reference);
}

static bool is_read(const struct standard_material *standard, enum standard_texture texture) {
    const struct standard_map *map = &standard->maps[texture];
    return (map->texture || map->is_set_later) && standard_texture_matters(standard, texture);
}

/* 1 or 2. */
static int uv_set(const struct standard_material *standard, enum standard_texture texture) {
    bool is_detail = texture == STANDARD_DETAIL_ALBEDO || texture == STANDARD_DETAIL_NORMAL;
    return 1 + (is_detail ? standard->detail_uv_layer : standard->maps[texture].on_uv2);
}

static bool is_triplanar(const struct standard_material *standard, int set) {
    return (set == 1 ? standard->uv1 : standard->uv2).triplanar;
}

static bool reads_set(const struct standard_material *standard, int set) {
    for (enum standard_texture each = 0; each < STANDARD_TEXTURE_COUNT; each++)
        if (is_read(standard, each) && uv_set(standard, each) == set)
            return true;
    return false;
}

static enum standard_wrap wrap_of(const struct standard_material *standard,
                                  const struct standard_map *map, int axis) {
    if (map->wrap[axis] != WRAP_AS_MATERIAL)
        return map->wrap[axis];
    return standard->texture_repeat ? WRAP_REPEAT : WRAP_CLAMP;
}

enum texture_repeat standard_shader_repeat(const struct standard_material *standard,
                                           const struct standard_map *map) {
    return wrap_of(standard, map, 0) == WRAP_REPEAT || wrap_of(standard, map, 1) == WRAP_REPEAT
               ? REPEAT_ENABLED
               : REPEAT_DISABLED;
}

enum texture_filter standard_shader_filter(const struct standard_material *standard,
                                           enum standard_texture texture) {
    enum texture_filter filter = standard->maps[texture].filter;
    if (filter == FILTER_UNSET)
        filter = FILTER_NEAREST + standard->texture_filter;
    /* Godot smooths a relief always; each linear filter follows its nearest one. */
    bool is_nearest = (filter - FILTER_NEAREST) % 2 == 0;
    return filter + (texture == STANDARD_HEIGHT && is_nearest);
}

static bool are_read_alike(const struct standard_map *a, const struct standard_map *b) {
    return a->texture == b->texture && !a->is_set_later && !b->is_set_later &&
           a->filter == b->filter && a->wrap[0] == b->wrap[0] && a->wrap[1] == b->wrap[1] &&
           a->has_transform == b->has_transform && a->rotation == b->rotation &&
           a->scale[0] == b->scale[0] && a->scale[1] == b->scale[1] &&
           a->offset[0] == b->offset[0] && a->offset[1] == b->offset[1];
}

/* Maps that are channels of one texture share its sampler, so that the driver reads it once. */
static enum standard_texture sampler_owner(const struct standard_material *standard,
                                           enum standard_texture texture) {
    for (enum standard_texture each = 0; each < texture && texels[texture].has_channel; each++)
        if (texels[each].has_channel && is_read(standard, each) &&
            are_read_alike(&standard->maps[each], &standard->maps[texture]))
            return each;
    return texture;
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static bool wraps_in_shader(const struct standard_material *standard,
                            const struct standard_map *map) {
    enum standard_wrap u = wrap_of(standard, map, 0), v = wrap_of(standard, map, 1);
    return u != v || u == WRAP_MIRROR;
}

static void write_read(const struct standard_material *standard, enum standard_texture texture,
                       struct buffer *text) {
    const struct standard_map *map = &standard->maps[texture];
    const char *sampler = standard_texture_name(sampler_owner(standard, texture));
    int set = uv_set(standard, texture);
    if (texture == STANDARD_ALBEDO && standard->use_point_size) {
        buffer_printf(text, "texture(%s, POINT_COORD)", sampler);
        return;
    }
    if (is_triplanar(standard, set)) {
        buffer_printf(text, "triplanar(%s, place%d, weights%d)", sampler, set, set);
        return;
    }
    buffer_printf(text, "%s(%s, ", wraps_in_shader(standard, map) ? "wrapped" : "texture", sampler);
    if (map->has_transform)
        buffer_printf(text, "(%s_transform * vec3(uv%d, 1.0)).xy", sampler, set);
    else
        buffer_printf(text, "uv%d", set);
    enum standard_wrap u = wrap_of(standard, map, 0), v = wrap_of(standard, map, 1);
    if (wraps_in_shader(standard, map))
        buffer_printf(text, ", bvec2(%s, %s), bvec2(%s, %s)", truth(u == WRAP_MIRROR),
                      truth(v == WRAP_MIRROR), truth(u == WRAP_REPEAT), truth(v == WRAP_REPEAT));
    buffer_append_text(text, ")");
}

static void write_sampler(const struct standard_material *standard, enum standard_texture texture,
                          struct buffer *text) {
    const char *name = standard_texture_name(texture);
    enum texture_filter filter = standard_shader_filter(standard, texture);
    buffer_printf(text, "uniform sampler2D %s : hint_default_white%s", name,
                  texels[texture].is_color ? ", source_color" : "");
    /* Any other filter is the slot's to give, and leaves the text as it is. */
    if (filter >= FILTER_NEAREST_MIPMAP_ANISOTROPIC)
        buffer_printf(text, ", filter_%s", texture_filter_names[filter - FILTER_NEAREST]);
    buffer_append_text(text, ";\n");
    if (standard->maps[texture].has_transform)
        buffer_printf(text, "uniform mat3 %s_transform;\n", name);
}

static void write_texel(const struct standard_material *standard, enum standard_texture texture,
                        struct buffer *text) {
    const struct texel *texel = &texels[texture];
    if (!is_read(standard, texture)) {
        buffer_printf(text, "#define %s_TEXEL (%s)\n", texel->name, texel->unset);
        return;
    }
    if (sampler_owner(standard, texture) == texture)
        write_sampler(standard, texture, text);
    int channel = standard->maps[texture].channel;
    bool is_gray = texel->has_channel && channel == CHANNEL_GRAY;
    buffer_printf(text, "#define %s_TEXEL %s", texel->name, is_gray ? "dot(" : "");
    write_read(standard, texture, text);
    if (is_gray)
        buffer_append_text(text, ".rgb, vec3(1.0 / 3.0))");
    else if (texel->has_channel)
        buffer_printf(text, ".%c", "rgba"[channel]);
    buffer_append_text(text, "\n");
}

static void write_vertex_features(const struct standard_material *standard, struct buffer *text) {
    bool reads_uv1 =
        reads_set(standard, 1) || standard->heightmap_enabled || standard->albedo_texture_msdf;
    bool reads_uv2 = reads_set(standard, 2), wraps = false;
    for (size_t i = 0; i < STANDARD_TEXTURE_COUNT; i++)
        wraps |= wraps_in_shader(standard, &standard->maps[i]);
    const struct word features[] = {
        {reads_uv1 && !standard->uv1.triplanar, "READS_UV1"},
        {reads_uv2 && !standard->uv2.triplanar, "READS_UV2"},
        {reads_uv2 && !standard->uv2.triplanar && standard->detail_uv_layer, "MOVES_UV2"},
        {standard->uv1.triplanar, "UV1_TRIPLANAR"},
        {standard->uv2.triplanar, "UV2_TRIPLANAR"},
        {standard->uv1.world_triplanar, "UV1_IN_WORLD"},
        {standard->uv2.world_triplanar, "UV2_IN_WORLD"},
        {standard->normal_enabled || standard->anisotropy_enabled || standard->detail_enabled,
         "NEEDS_TANGENTS"},
        {wraps, "WRAPS"},
        {standard->vertex_color_use_as_albedo, "VERTEX_COLORS"},
        {standard->vertex_color_use_as_albedo && standard->vertex_color_is_srgb, "SRGB_COLORS"},
        {standard->shading_mode == SHADING_PER_VERTEX, "LIT_PER_VERTEX"},
        {standard->billboard_mode != BILLBOARD_DISABLED, "BILLBOARD"},
        {standard->billboard_mode == BILLBOARD_FIXED_Y, "BILLBOARD_FIXED_Y"},
        {standard->billboard_mode == BILLBOARD_PARTICLES, "BILLBOARD_PARTICLES"},
        {standard->billboard_keep_scale, "KEEPS_SCALE"},
        {standard->fixed_size, "FIXED_SIZE"},
        {standard->use_point_size, "POINTS"},
        {standard->grow, "GROWS"},
        {standard->use_z_clip_scale, "SCALES_DEPTH"},
        {standard->use_fov_override, "OWN_FOV"},
    };
    write_words(text, "#define %s\n", features, COUNT_OF(features));
}

static void write_alpha_features(const struct standard_material *standard, struct buffer *text) {
    int fade = standard->distance_fade_mode;
    bool has_albedo = is_read(standard, STANDARD_ALBEDO);
    const struct word features[] = {
        {standard->transparency != TRANSPARENCY_DISABLED || standard->shadow_to_opacity ||
             standard->proximity_fade_enabled || fade == FADE_PIXEL_ALPHA,
         "HAS_ALPHA"},
        {standard->transparency == TRANSPARENCY_SCISSOR, "SCISSOR"},
        {standard->transparency == TRANSPARENCY_HASH, "HASH"},
        {has_soft_edge(standard), "SOFT_EDGE"},
        {has_albedo, "HAS_ALBEDO_TEXTURE"},
        {has_albedo && standard->albedo_texture_msdf && !standard->uv1.triplanar, "MSDF"},
        {standard->proximity_fade_enabled, "PROXIMITY_FADE"},
        {fade != FADE_DISABLED, "DISTANCE_FADE"},
        {fade == FADE_PIXEL_DITHER || fade == FADE_OBJECT_DITHER, "DITHERS"},
        {fade == FADE_OBJECT_DITHER, "FADES_WHOLE"},
        {standard->refraction_enabled, "REFRACTS"},
    };
    write_words(text, "#define %s\n", features, COUNT_OF(features));
}

static void write_surface_features(const struct standard_material *standard, struct buffer *text) {
    static const char *const detailed[] = {"detail.rgb", "(ALBEDO + detail.rgb)",
                                           "(ALBEDO - detail.rgb)", "(ALBEDO * detail.rgb)"};
    const struct word features[] = {
        {standard->is_orm, "ORM"},
        {standard->albedo_texture_force_srgb, "FORCE_SRGB"},
        {standard->emission_enabled, "EMITS"},
        {standard->emission_operator == EMISSION_MULTIPLY, "EMISSION_MULTIPLIES"},
        {standard->normal_enabled, "BUMPS"},
        {standard->rim_enabled, "RIMS"},
        {standard->clearcoat_enabled, "COATED"},
        {standard->anisotropy_enabled, "BRUSHED"},
        {standard->ao_enabled, "OCCLUDES"},
        {standard->backlight_enabled, "BACKLIT"},
        {standard_texture_matters(standard, STANDARD_HEIGHT), "PARALLAX"},
        {standard->heightmap_deep_parallax, "DEEP_PARALLAX"},
    };
    write_words(text, "#define %s\n", features, COUNT_OF(features));
    if (standard->detail_enabled)
        buffer_printf(text, "#define DETAILED %s\n", detailed[standard->detail_blend_mode]);
}

void standard_shader_write(const struct standard_material *standard, struct buffer *text) {
    buffer_append_text(text, "shader_type spatial;\n");
    write_render_mode(standard, text);
    write_stencil_mode(standard, text);
    write_vertex_features(standard, text);
    write_alpha_features(standard, text);
    write_surface_features(standard, text);
    for (enum standard_texture each = 0; each < STANDARD_TEXTURE_COUNT; each++)
        write_texel(standard, each, text);
    buffer_append_text(text, standard_body);
}
