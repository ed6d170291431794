// A spatial shader's fragment(), and what surrounds it.
#if SCENE_FADES
uniform float scene_opacity;
#endif

void take_over() {
#if SCENE_FADES
    ALPHA = scene_opacity;
#endif
    PROJECTION_MATRIX = scene_projection;
#ifdef PASSES_VERTEX
    VERTEX = LIGHT_VERTEX = between_vertex;
    VIEW = -normalize(VERTEX);
#endif
#ifdef PASSES_NORMAL
    NORMAL = between_normal;
#if defined(MODE_cull_disabled) || defined(MODE_cull_front)
    NORMAL = gl_FrontFacing ? NORMAL : -NORMAL;
#endif
#endif
#ifdef PASSES_TANGENTS
    TANGENT = between_tangent;
    BINORMAL = between_binormal;
#endif
#ifdef USES_UV
    UV = RELAYED(between_uv);
#endif
#ifdef USES_UV2
    UV2 = between_uv2;
#endif
#ifdef USES_COLOR
    COLOR = between_color;
#endif
#ifdef DRAWS_POINTS
    POINT_COORD = vec2(gl_PointCoord.x, 1.0 - gl_PointCoord.y);
#endif
}

#ifdef USES_ALPHA_HASH_SCALE
float hash(vec2 at) {
    return fract(1e4 * sin(17.0 * at.x + 0.1 * at.y) * (0.1 + abs(sin(13.0 * at.y + at.x))));
}

float hash(vec3 at) {
    return hash(vec2(hash(at.xy), at.z));
}

// Hashed alpha testing (Wyman and McGuire, 2017): noise fixed to the model at about a pixel's
// size, blended from the two nearest scales and then spread evenly again.
float hashed_threshold() {
    vec3 at = (inverse(scene_model_view) * vec4(VERTEX, 1.0)).xyz;
    float level = -log2(ALPHA_HASH_SCALE * max(length(dFdx(at)), length(dFdy(at))));
    float noise = mix(hash(floor(exp2(floor(level)) * at)), hash(floor(exp2(ceil(level)) * at)),
                      fract(level));
    float ramp = min(fract(level), 1.0 - fract(level)), area = 2.0 * ramp * (1.0 - ramp);
    float even = noise < ramp         ? noise * noise / area
                 : noise < 1.0 - ramp ? (noise - 0.5 * ramp) / (1.0 - ramp)
                                      : 1.0 - (1.0 - noise) * (1.0 - noise) / area;
    return clamp(even, 1e-5, 1.0);
}
#endif

#ifdef USES_ALPHA_ANTIALIASING_EDGE
// An edge one pixel wide, kept from thinning in far mipmaps (Golus, 2017).
float sharpened_alpha() {
    vec2 across = dFdx(ALPHA_TEXTURE_COORDINATE), down = dFdy(ALPHA_TEXTURE_COORDINATE);
    float level = max(0.5 * log2(max(dot(across, across), dot(down, down))), 0.0);
    float alpha = ALPHA * (1.0 + 0.25 * level), edge = ALPHA_ANTIALIASING_EDGE;
#ifdef USES_ALPHA_SCISSOR_THRESHOLD
    edge = clamp(edge + ALPHA_SCISSOR_THRESHOLD, 0.0, 1.0);
#endif
    return clamp((alpha - edge) / max(fwidth(alpha), 1e-4) + 0.5, 0.0, 1.0);
}
#endif

#ifdef COVERS_BY_ALPHA
// Dithered over 2 x 2 pixels, as Mesa's Vulkan driver does. GLES's own has no alpha-to-one.
void cover_samples() {
    ivec2 at = ivec2(gl_FragCoord.xy) & 1;
    float dither = 0.125 + 0.5 * float(at.x ^ at.y) + 0.25 * float(at.y);
    int covered = int(ceil(clamp(ALPHA, 0.0, 1.0) * float(gl_NumSamples > 1 ? 4 : 1) - dither));
    if (covered == 0)
        discard;
    gl_SampleMask[0] = (1 << covered) - 1;
#ifdef MODE_alpha_to_coverage_and_one
    ALPHA = 1.0;
#endif
}
#endif

void cut_out() {
#if defined(CULLS_EDGES) && defined(MODE_cull_front)
    if (between_facing > 0.0)
        discard;
#elif defined(CULLS_EDGES)
    if (between_facing < 0.0)
        discard;
#endif
#ifdef USES_ALPHA_SCISSOR_THRESHOLD
    if (ALPHA < ALPHA_SCISSOR_THRESHOLD)
        discard;
#endif
#ifdef USES_ALPHA_HASH_SCALE
    if (ALPHA < hashed_threshold())
        discard;
#endif
#ifdef USES_ALPHA_ANTIALIASING_EDGE
    ALPHA = sharpened_alpha();
#endif
#if defined(HAS_PREPASS) && defined(KEEPS_ALPHA) && SCENE_PASS != PASS_COLOR
    if (ALPHA < (SCENE_PASS == PASS_SHADOW ? 0.1 : 0.99))
        discard;
#endif
#ifdef COVERS_BY_ALPHA
    cover_samples();
#endif
#ifdef MISSES_PREPASS
    if (DEPTH != gl_FragCoord.z)
        discard;
#endif
}

vec4 surface_color() {
#ifdef LIT
    vec3 color = shade();
#else
    vec3 color = ALBEDO;
#endif
#if SCENE_FOG && !defined(USES_FOG)
    FOG = fog_at(VERTEX);
#endif
#if (SCENE_FOG || defined(USES_FOG)) && !defined(MODE_fog_disabled)
    color = mix(color, FOG.rgb, FOG.a);
#endif
#if SCENE_FADES && !defined(USES_ALPHA)
    // It stays the item's opacity.
#elif !defined(KEEPS_ALPHA) && !(defined(MODE_shadow_to_opacity) && defined(LIT) && defined(BLENDS))
    ALPHA = 1.0;
#endif
    color *= PREMUL_ALPHA_FACTOR;
#if defined(BLENDS) || SCENE_FADES
    return vec4(color, ALPHA);
#else
    return vec4(scene_encode(color), 1.0);
#endif
}

void main() {
    take_over();
    run_fragment();
    cut_out();
#ifdef USES_DEPTH
    gl_FragDepth = DEPTH;
#endif
#if SCENE_PASS == PASS_COLOR
    scene_output = surface_color();
#elif SCENE_PASS == PASS_NORMALS
#ifdef LIT
    settle_surface();
#endif
    scene_output = vec4(0.5 * normalize(NORMAL) + 0.5, ROUGHNESS);
#endif
}
