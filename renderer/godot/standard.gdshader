// The body of every standard material. standard_shader.c puts the modes and samplers before it,
// defines the names of the features in use, and defines each X_TEXEL as a read or a constant.

#ifdef SCISSOR
uniform float alpha_scissor_threshold;
#endif
#ifdef HASH
uniform float alpha_hash_scale;
#endif
#ifdef SOFT_EDGE
uniform float alpha_antialiasing_edge;
#endif
uniform vec4 albedo_color : source_color;
#ifdef MSDF
uniform float msdf_pixel_range;
uniform float msdf_outline_size;
#endif
#ifndef ORM
uniform float metallic;
uniform float metallic_specular;
uniform float roughness;
#endif
#ifdef EMITS
uniform vec4 emission : source_color;
uniform float emission_energy_multiplier;
#endif
#ifdef BUMPS
uniform float normal_scale;
#endif
#ifdef RIMS
uniform float rim;
uniform float rim_tint;
#endif
#ifdef COATED
uniform float clearcoat;
uniform float clearcoat_roughness;
#endif
#ifdef BRUSHED
uniform float anisotropy;
#endif
#ifdef OCCLUDES
uniform float ao_light_affect;
uniform float ao_strength;
#endif
#ifdef PARALLAX
uniform float heightmap_scale;
uniform int heightmap_min_layers;
uniform int heightmap_max_layers;
uniform bool heightmap_flip_tangent;
uniform bool heightmap_flip_binormal;
uniform bool heightmap_flip_texture;
#endif
#ifdef BACKLIT
uniform vec4 backlight : source_color;
#endif
#ifdef REFRACTS
uniform float refraction_scale;
uniform sampler2D screen_texture : hint_screen_texture, repeat_disable, filter_linear_mipmap;
#endif
uniform vec3 uv1_scale;
uniform vec3 uv1_offset;
uniform vec3 uv2_scale;
uniform vec3 uv2_offset;
#ifdef UV1_TRIPLANAR
uniform float uv1_triplanar_sharpness;
varying vec3 place1;
varying vec3 weights1;
#endif
#ifdef UV2_TRIPLANAR
uniform float uv2_triplanar_sharpness;
varying vec3 place2;
varying vec3 weights2;
#endif
#ifdef BILLBOARD_PARTICLES
uniform int particles_anim_h_frames;
uniform int particles_anim_v_frames;
#endif
#ifdef GROWS
uniform float grow_amount;
#endif
#ifdef POINTS
uniform float point_size;
#endif
#ifdef SCALES_DEPTH
uniform float z_clip_scale;
#endif
#ifdef OWN_FOV
uniform float fov_override;
#endif
#ifdef PROXIMITY_FADE
uniform float proximity_fade_distance;
#endif
#ifdef DISTANCE_FADE
uniform float distance_fade_min_distance;
uniform float distance_fade_max_distance;
#endif

#if defined(REFRACTS) || defined(PROXIMITY_FADE)
uniform sampler2D depth_texture : hint_depth_texture, repeat_disable, filter_nearest;

// The view-space z of the opaque scene at a point of the screen.
float scene_z(vec2 at, mat4 unproject) {
    vec4 point = unproject * vec4(2.0 * at - 1.0, textureLod(depth_texture, at, 0.0).r, 1.0);
    return point.z / point.w;
}
#endif

#if defined(SRGB_COLORS) || defined(FORCE_SRGB)
vec3 decoded(vec3 srgb) {
    return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}
#endif

#ifdef MSDF
// How much of a pixel the shape covers, by its multi-channel distance field (Chlumsky, 2015).
float msdf_coverage(vec4 texel, vec2 texels_per_pixel) {
    vec3 field = mix(1.055 * pow(texel.rgb, vec3(1.0 / 2.4)) - 0.055, 12.92 * texel.rgb,
                     lessThan(texel.rgb, vec3(0.0031308)));
    float median = clamp(field.b, min(field.r, field.g), max(field.r, field.g));
    float steepness = max(0.5 * dot(vec2(msdf_pixel_range), 1.0 / texels_per_pixel), 1.0);
    if (msdf_outline_size <= 0.0) {
        return clamp((median - 0.5) * steepness + 0.5, 0.0, 1.0);
    }
    float widening = min(msdf_outline_size, 0.5 * msdf_pixel_range - 1.0) / msdf_pixel_range;
    return clamp((min(median, texel.a) - 0.5 + widening) * steepness, 0.0, 1.0);
}
#endif

#if defined(UV1_TRIPLANAR) || defined(UV2_TRIPLANAR)
vec3 plane_weights(vec3 normal, float sharpness) {
    vec3 weights = pow(abs(normal), vec3(clamp(sharpness, 0.0, 150.0)));
    return weights / (weights.x + weights.y + weights.z);
}

vec4 triplanar(sampler2D image, vec3 at, vec3 weights) {
    return weights.x * texture(image, vec2(-at.z, -at.y)) + weights.y * texture(image, at.xz) +
           weights.z * texture(image, vec2(at.x, -at.y));
}
#endif

#ifdef WRAPS
// A sampler wraps both axes alike, and never mirrors. `inset` keeps an axis from its repeating.
vec4 wrapped(sampler2D image, vec2 at, bvec2 mirrors, bvec2 repeats) {
    vec2 inset = 0.5 / vec2(textureSize(image, 0));
    vec2 folded = mix(at, 1.0 - abs(mod(at, 2.0) - 1.0), mirrors);
    return textureGrad(image, mix(clamp(folded, inset, 1.0 - inset), at, repeats), dFdx(at),
                       dFdy(at));
}
#endif

#ifdef PARALLAX
float depth_at(vec2 uv1) {
    float height = HEIGHT_TEXEL.r;
    return heightmap_flip_texture ? height : 1.0 - height;
}

// Where a ray along `view`, in tangent space, meets the relief (Tatarchuk, 2006, for the deep one).
vec2 parallax(vec2 start, vec3 view) {
    vec2 reach = view.xy * heightmap_scale * 0.01;
#ifdef DEEP_PARALLAX
    float layers = mix(float(heightmap_max_layers), float(heightmap_min_layers), abs(view.z));
    layers = clamp(layers, 1.0, 256.0);
    vec2 at = start;
    float ray = 0.0;
    float ground = depth_at(at);
    while (ray < min(ground, 16.0)) {
        at -= reach / layers;
        ray += 1.0 / layers;
        ground = depth_at(at);
    }
    vec2 before = at + reach / layers;
    float under = ray - ground;
    float over = depth_at(before) - ray + 1.0 / layers;
    return mix(at, before, under / (under + over));
#else
    return start - reach * depth_at(start);
#endif
}
#endif

void vertex() {
#ifdef SRGB_COLORS
    COLOR.rgb = decoded(COLOR.rgb);
#endif
#ifdef POINTS
    POINT_SIZE = point_size;
#endif
#if defined(LIT_PER_VERTEX) && !defined(ORM)
    ROUGHNESS = roughness;
#endif
#ifdef READS_UV1
    UV = UV * uv1_scale.xy + uv1_offset.xy;
#endif
#ifdef MOVES_UV2
    UV2 = UV2 * uv2_scale.xy + uv2_offset.xy;
#endif

#ifdef BILLBOARD
    mat3 axes = mat3(MAIN_CAM_INV_VIEW_MATRIX);
#ifdef BILLBOARD_FIXED_Y
    vec3 up = vec3(0.0, 1.0, 0.0);
    axes = mat3(normalize(cross(up, axes[2])), up, normalize(cross(axes[0], up)));
#endif
#ifdef KEEPS_SCALE
    axes[0] *= length(MODEL_MATRIX[0].xyz);
    axes[1] *= length(MODEL_MATRIX[1].xyz);
    axes[2] *= length(MODEL_MATRIX[2].xyz);
#endif
    MODELVIEW_MATRIX = VIEW_MATRIX * mat4(vec4(axes[0], 0.0), vec4(axes[1], 0.0),
                                          vec4(axes[2], 0.0), MODEL_MATRIX[3]);
    MODELVIEW_NORMAL_MATRIX = mat3(MODELVIEW_MATRIX);
#endif
#if defined(BILLBOARD_PARTICLES) && defined(READS_UV1)
    // A mesh that is no particle shows the first frame.
    UV /= vec2(float(particles_anim_h_frames), float(particles_anim_v_frames));
#endif
#ifdef FIXED_SIZE
    bool is_orthogonal = PROJECTION_MATRIX[3][3] != 0.0;
    float zoom = is_orthogonal ? 1.0 / abs(PROJECTION_MATRIX[1][1]) : -MODELVIEW_MATRIX[3].z;
    MODELVIEW_MATRIX[0] *= zoom;
    MODELVIEW_MATRIX[1] *= zoom;
    MODELVIEW_MATRIX[2] *= zoom;
#endif

#if defined(UV1_TRIPLANAR) || defined(UV2_TRIPLANAR)
#ifdef UV1_IN_WORLD
    vec3 point1 = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
    vec3 facing = abs(MODEL_NORMAL_MATRIX * NORMAL);
#else
    vec3 point1 = VERTEX;
    vec3 facing = abs(NORMAL);
#endif
#ifdef NEEDS_TANGENTS
    TANGENT = normalize(vec3(facing.y + facing.z, 0.0, -facing.x));
    BINORMAL = normalize(vec3(0.0, facing.x + facing.z, -facing.y));
#ifdef UV1_IN_WORLD
    TANGENT = inverse(MODEL_NORMAL_MATRIX) * TANGENT;
    BINORMAL = inverse(MODEL_NORMAL_MATRIX) * BINORMAL;
#endif
#endif
#endif
#ifdef UV1_TRIPLANAR
    place1 = point1 * uv1_scale + uv1_offset;
    weights1 = plane_weights(facing, uv1_triplanar_sharpness);
#endif
#if defined(UV2_TRIPLANAR) && defined(UV2_IN_WORLD)
    place2 = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz * uv2_scale + uv2_offset;
    weights2 = plane_weights(mat3(MODEL_MATRIX) * NORMAL, uv2_triplanar_sharpness);
#elif defined(UV2_TRIPLANAR)
    place2 = VERTEX * uv2_scale + uv2_offset;
    weights2 = plane_weights(NORMAL, uv2_triplanar_sharpness);
#endif

#ifdef GROWS
    VERTEX += grow_amount * NORMAL;
#endif
#ifdef SCALES_DEPTH
    Z_CLIP_SCALE = z_clip_scale;
#endif
#ifdef OWN_FOV
    if (!IN_SHADOW_PASS) {
        float gain = 1.0 / (abs(PROJECTION_MATRIX[1][1]) * tan(0.5 * radians(fov_override)));
        PROJECTION_MATRIX[0][0] *= gain;
        PROJECTION_MATRIX[1][1] *= gain;
    }
#endif
}

void fragment() {
#ifdef READS_UV1
    vec2 uv1 = UV;
#endif
#ifdef READS_UV2
    vec2 uv2 = UV2;
#endif
#ifdef PARALLAX
    mat3 frame = mat3(heightmap_flip_tangent ? -TANGENT : TANGENT,
                      heightmap_flip_binormal ? BINORMAL : -BINORMAL, NORMAL);
    uv1 = parallax(uv1, normalize(-VERTEX * frame));
#ifdef MOVES_UV2
    uv2 -= uv1;
#endif
#endif

    vec4 base = ALBEDO_TEXEL;
#ifdef MSDF
    vec2 texels_per_pixel = fwidth(uv1) * vec2(textureSize(albedo_texture, 0));
    base = vec4(1.0, 1.0, 1.0, msdf_coverage(base, texels_per_pixel));
#elif defined(FORCE_SRGB)
    base.rgb = decoded(base.rgb);
#endif
#ifdef VERTEX_COLORS
    base *= COLOR;
#endif
    base *= albedo_color;
    ALBEDO = base.rgb;

#ifdef ORM
    vec4 orm = ORM_TEXEL;
    ROUGHNESS = orm.g;
    METALLIC = orm.b;
#else
    METALLIC = metallic * METALLIC_TEXEL;
    SPECULAR = metallic_specular;
    ROUGHNESS = roughness * ROUGHNESS_TEXEL;
#endif
#ifdef BUMPS
    NORMAL_MAP = NORMAL_TEXEL.rgb;
    NORMAL_MAP_DEPTH = normal_scale;
#endif
#if defined(EMITS) && defined(EMISSION_MULTIPLIES)
    EMISSION = emission_energy_multiplier * emission.rgb * EMISSION_TEXEL.rgb;
#elif defined(EMITS)
    EMISSION = emission_energy_multiplier * (emission.rgb + EMISSION_TEXEL.rgb);
#endif

#ifdef REFRACTS
    vec3 bent = NORMAL;
#ifdef BUMPS
    vec2 slope = 2.0 * NORMAL_MAP.xy - 1.0;
    vec3 bump = vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0)));
    bent = normalize(mix(NORMAL, mat3(TANGENT, BINORMAL, NORMAL) * bump, normal_scale));
#endif
    vec2 seen = SCREEN_UV - refraction_scale * REFRACTION_TEXEL * bent.xy;
    // What stands in front is not refracted.
    float gap = VERTEX.z - scene_z(seen, INV_PROJECTION_MATRIX);
    seen = mix(SCREEN_UV, seen, smoothstep(0.0, 1.0, gap));
    EMISSION += (1.0 - base.a) * EXPOSURE * textureLod(screen_texture, seen, 8.0 * ROUGHNESS).rgb;
    ALBEDO *= base.a;
    ALPHA = 1.0;
#elif defined(HAS_ALPHA)
    ALPHA *= base.a;
#endif
#ifdef SCISSOR
    ALPHA_SCISSOR_THRESHOLD = alpha_scissor_threshold;
#endif
#ifdef HASH
    ALPHA_HASH_SCALE = alpha_hash_scale;
#endif
#ifdef SOFT_EDGE
    ALPHA_ANTIALIASING_EDGE = alpha_antialiasing_edge;
#ifdef HAS_ALBEDO_TEXTURE
    ALPHA_TEXTURE_COORDINATE = UV * vec2(textureSize(albedo_texture, 0));
#endif
#endif
#ifdef PROXIMITY_FADE
    float clearance = VERTEX.z - scene_z(SCREEN_UV, INV_PROJECTION_MATRIX);
    ALPHA *= smoothstep(0.0, 1.0, clearance / proximity_fade_distance);
#endif
#ifdef DISTANCE_FADE
#ifdef FADES_WHOLE
    float away = length(VIEW_MATRIX * MODEL_MATRIX[3]);
#else
    float away = length(VERTEX);
#endif
    float span = distance_fade_max_distance - distance_fade_min_distance;
    float shown = smoothstep(0.0, 1.0, (away - distance_fade_min_distance) / span);
#ifdef DITHERS
    // Interleaved gradient noise (Jimenez, 2014).
    float noise = fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715))));
    if (shown < max(noise, 0.001)) {
        discard;
    }
#else
    ALPHA *= shown;
#endif
#endif

#ifdef RIMS
    vec2 rims = vec2(rim, rim_tint) * RIM_TEXEL.rg;
    RIM = rims.x;
    RIM_TINT = rims.y;
#endif
#ifdef COATED
    vec2 coat = vec2(clearcoat, clearcoat_roughness) * CLEARCOAT_TEXEL.rg;
    CLEARCOAT = coat.x;
    CLEARCOAT_ROUGHNESS = coat.y;
#endif
#ifdef BRUSHED
    vec4 flow = FLOW_TEXEL;
    ANISOTROPY = anisotropy * flow.a;
    ANISOTROPY_FLOW = 2.0 * flow.rg - 1.0;
#endif
#ifdef OCCLUDES
#ifdef ORM
    AO = mix(1.0, orm.r, ao_strength);
#else
    AO = mix(1.0, AO_TEXEL, ao_strength);
#endif
    AO_LIGHT_AFFECT = ao_light_affect;
#endif
#ifdef BACKLIT
    BACKLIGHT = backlight.rgb + BACKLIGHT_TEXEL.rgb;
#endif

#ifdef DETAILED
    vec4 detail = DETAIL_ALBEDO_TEXEL;
    float share = detail.a * DETAIL_MASK_TEXEL.r;
    ALBEDO = mix(ALBEDO, DETAILED, share);
#ifdef BUMPS
    NORMAL_MAP = mix(NORMAL_MAP, DETAIL_NORMAL_TEXEL.rgb, share);
#else
    // Godot mixes it with a flat map even where the normal map is off.
    NORMAL_MAP = mix(vec3(0.5), DETAIL_NORMAL_TEXEL.rgb, share);
#endif
#endif
}
