// post.c sets the macros. The curves are the published ones that each comment names, with the
// constants that Godot gives them.
#define REINHARD 1
#define FILMIC 2
#define ACES 3
#define AGX 4

#define GLOW_ADD 0
#define GLOW_SCREEN 1
#define GLOW_SOFT_LIGHT 2
#define GLOW_REPLACE 3
#define GLOW_MIX 4

// It is premultiplied.
#if SAMPLED
uniform highp sampler2DMS source;
#else
uniform sampler2D source;
#endif
uniform sampler2D glow;
uniform sampler2D glow_map;
#if CORRECTION == 3
uniform highp sampler3D correction;
#else
uniform sampler2D correction;
#endif
uniform vec3 tone;       // exposure, white, and AgX's contrast
uniform vec2 glowing;    // intensity, and the map's strength
uniform vec3 adjustment; // brightness, contrast and saturation
in vec2 uv;
flat in vec4 between_ground;

#if TONEMAPPER == REINHARD
// Reinhard and others, 2002, with a white point.
vec3 curve(vec3 light) {
    return light * (1.0 + light / (tone.y * tone.y)) / (1.0 + light);
}
#elif TONEMAPPER == FILMIC
// Hable, 2010.
vec3 hable(vec3 light) {
    vec3 x = 2.0 * light;
    return (x * (0.22 * x + 0.03) + 0.002) / (x * (0.22 * x + 0.3) + 0.06) - 1.0 / 30.0;
}

vec3 curve(vec3 light) {
    return hable(light) / hable(tone.yyy);
}
#elif TONEMAPPER == ACES
// Hill's fit of the reference and output transforms.
vec3 hill(vec3 light) {
    vec3 x = 1.8 * light;
    return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
}

vec3 curve(vec3 light) {
    const mat3 INTO = mat3(0.59719, 0.076, 0.0284, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 BACK = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    return BACK * hill(INTO * light) / hill(tone.yyy);
}
#elif TONEMAPPER == AGX
// Sobotka's primaries, with Pestaluky's curve: a toe and a shoulder that meet at middle grey.
vec3 curve(vec3 light) {
    const mat3 INTO = mat3(0.544815, 0.140417, 0.08881, 0.373787, 0.754138, 0.178872, 0.081398, 0.105445, 0.732318);
    const mat3 BACK = mat3(1.964887, -0.299313, -0.164353, -0.855988, 1.326398, -0.238184, -0.108899, -0.027085, 1.402537);
    const float GREY = 0.18, ROOM = 1.0 - GREY;
    vec3 x = INTO * light;
    vec3 raised = pow(x / GREY, tone.zzz);
    vec3 toe = GREY * raised / (GREY * raised + ROOM);
    float slope = tone.z * ROOM, reach = tone.y - GREY;
    vec3 rise = slope * (x - GREY);
    vec3 shoulder = GREY + (rise + ROOM * (x - GREY) * (x - GREY) / (reach * reach)) / (1.0 + rise / ROOM);
    return BACK * min(mix(shoulder, toe, lessThan(x, vec3(GREY))), 1.0);
}
#endif

vec3 tonemapped(vec3 light) {
#if TONEMAPPER == 0
    return light;
#else
    return curve(max(light, 0.0));
#endif
}

vec3 with_glow(vec3 light) {
#if GLOW < 0
    return tonemapped(light);
#else
    vec3 halo = texture(glow, uv).rgb * glowing.x;
#if GLOW_MAP
    halo *= mix(vec3(1.0), texture(glow_map, uv).rgb, glowing.y);
#endif
#if GLOW == GLOW_ADD
    return tonemapped(light + halo);
#elif GLOW == GLOW_SCREEN
    return tonemapped(light + clamp(halo, 0.0, tone.y) * (1.0 - light / tone.y));
#elif GLOW == GLOW_REPLACE
    return tonemapped(halo);
#elif GLOW == GLOW_MIX
    return tonemapped(light * (1.0 - glowing.x) + halo);
#else
    // The lightening half of the W3C's soft light.
    vec3 base = tonemapped(light);
    vec3 lifted = mix(sqrt(max(base, 0.0)), base * (4.0 + base * (16.0 * base - 12.0)),
                      lessThan(base, vec3(0.25)));
    return mix(base, max(lifted, base), clamp(tonemapped(halo), 0.0, 1.0));
#endif
#endif
}

vec3 adjusted(vec3 light) {
    light = max(light * adjustment.x, 0.0);
    vec3 color = mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 12.92 * light,
                     lessThan(light, vec3(0.0031308)));
    color = 0.5 + (color - 0.5) * adjustment.y;
    color = clamp(mix(vec3((color.r + color.g + color.b) / 3.0), color, adjustment.z), 0.0, 1.0);
#if CORRECTION == 3
    color = textureLod(correction, color, 0.0).rgb;
#elif CORRECTION == 1
    for (int i = 0; i < 3; i++)
        color[i] = textureLod(correction, vec2(color[i], 0.0), 0.0)[i];
#endif
    return color;
}

vec3 encoded(vec3 light) {
#if EXPOSES
    light = with_glow(light * tone.x);
#endif
#if ADJUSTS
    return adjusted(light);
#else
    return scene_to_srgb(light);
#endif
}

#if SAMPLED
vec4 sample_at(int index) {
    vec4 texel = texelFetch(source, ivec2(gl_FragCoord.xy), index);
#if PACKED
    return texel.r == 0.0 ? between_ground : vec4(scene_unpack(texel.r), 1.0);
#else
    return texel;
#endif
}

vec4 pixel() {
    return 0.25 * (sample_at(0) + sample_at(1) + sample_at(2) + sample_at(3));
}
#else
vec4 pixel() {
    return texture(source, uv);
}
#endif

vec4 finished(vec4 texel) {
    float alpha = OPAQUE == 1 ? 1.0 : clamp(texel.a, 0.0, 1.0);
    vec3 color = alpha > 0.0 ? encoded(texel.rgb / alpha) : vec3(0.0);
#if SPILLS
    // Light beyond what covers a pixel gets the least alpha that can show it.
    color = alpha * color + (1.0 - alpha) * encoded(max(texel.rgb - alpha, 0.0));
    alpha = max(max(color.r, color.g), max(color.b, alpha));
    color /= max(alpha, 1e-6);
#endif
#if PREMULTIPLIES
    color *= alpha;
#endif
    return vec4(color, alpha);
}

void main() {
    scene_output = IS_ENCODED == 1 ? pixel() : finished(pixel());
}
