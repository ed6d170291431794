// Godot's functions that GLSL ES lacks, or leaves undefined where shaders rely on them.
#define fma(a, b, c) ((a) * (b) + (c))

// Godot's drivers multiply out pow(x, 3.0), so that shaders rely on it for a negative x.
float library_cube(float x) { return x * x * x; }
vec2 library_cube(vec2 x) { return x * x * x; }
vec3 library_cube(vec3 x) { return x * x * x; }
vec4 library_cube(vec4 x) { return x * x * x; }

// For uniforms that are folded: see struct uniform.
#if SCENE_AT_DEFAULTS == 1
#define FOLDED_BOOL(name, value) bool name = value

// As pow() does, it gives no number for a negative x.
float library_folded_pow(float x, float exponent, int factors) {
    float product = x;
    for (int i = 1; i < factors; i++)
        product *= x;
    return x < 0.0 ? intBitsToFloat(0x7fc00000) : product;
}
#else
#define FOLDED_BOOL(name, value) uniform bool name
#define library_folded_pow(x, exponent, factors) pow(x, exponent)
#endif

// Under Vulkan, a remainder has the sign of the divisor.
int library_remainder(int a, int b) {
    int rest = sign(a) * (abs(a) % abs(b));
    return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
}

ivec2 library_remainder(ivec2 a, ivec2 b) { return ivec2(library_remainder(a.x, b.x), library_remainder(a.y, b.y)); }
ivec3 library_remainder(ivec3 a, ivec3 b) { return ivec3(library_remainder(a.xy, b.xy), library_remainder(a.z, b.z)); }
ivec4 library_remainder(ivec4 a, ivec4 b) { return ivec4(library_remainder(a.xy, b.xy), library_remainder(a.zw, b.zw)); }
int library_keep_remainder(inout int a, int b) { return a = library_remainder(a, b); }
ivec2 library_keep_remainder(inout ivec2 a, ivec2 b) { return a = library_remainder(a, b); }
ivec3 library_keep_remainder(inout ivec3 a, ivec3 b) { return a = library_remainder(a, b); }
ivec4 library_keep_remainder(inout ivec4 a, ivec4 b) { return a = library_remainder(a, b); }

// A texture has one level or all of them; the screen lacks the last. One it lacks has no width.
#define library_last_level(map) int(log2(float(max(textureSize(map, 0).x, textureSize(map, 0).y)) + 0.5))
#define library_has_level(map, level) (textureSize(map, level).x > 0)
#define textureQueryLevels(map) (library_has_level(map, 1) ? library_last_level(map) + int(library_has_level(map, library_last_level(map))) : 1)

#ifdef FRAGMENT_STAGE
#define dFdxCoarse dFdx
#define dFdxFine dFdx
#define dFdyCoarse dFdy
#define dFdyFine dFdy
#define fwidthCoarse fwidth
#define fwidthFine fwidth

vec2 library_level(vec2 texel, int levels) {
    float level = log2(max(length(dFdx(texel)), length(dFdy(texel))));
    return vec2(clamp(level, 0.0, float(levels - 1)), level);
}

#define textureQueryLod(map, at) library_level((at).xy * vec2(textureSize(map, 0).xy), textureQueryLevels(map))

// The 2D scene has no occluders.
#define texture_sdf(at) 16384.0
#define texture_sdf_normal(at) vec2(0.0)
#define sdf_to_screen_uv(at) ((at) / scene_size)
#define screen_uv_to_sdf(at) ((at) * scene_size)

// A sampler of GLES has no bias of its own.
#define LIBRARY_BIAS (float(SCENE_MIPMAP_BIAS) / float(SCENE_MIPMAP_BIAS_STEPS))
#if SCENE_MIPMAP_BIAS
#define library_texture(map, at) texture(map, at, LIBRARY_BIAS)
#else
#define library_texture texture
#endif

// Anisotropic filtering as the Vulkan specification suggests it: a few reads along the pixel's
// footprint, an ellipse, at the level of its width. Drivers' own differ, and older llvmpipe's blurs.
vec4 library_anisotropic(sampler2D map, vec2 at) {
    const float MOST = float(SCENE_ANISOTROPY);
    vec2 size = vec2(textureSize(map, 0)), across = dFdx(at) * size, down = dFdy(at) * size;
    vec2 squares = across * across + down * down;
    float middle = 0.5 * (squares.x + squares.y);
    float spread = length(vec2(middle - squares.y, across.x * across.y + down.x * down.y));
    float width_squared = max(max(middle - spread, (middle + spread) / (MOST * MOST)), 1e-20);
    float reads = clamp(ceil(sqrt((middle + spread) / width_squared)), 1.0, MOST);
    vec2 stride = (dot(across, across) > dot(down, down) ? across : down) / (size * (reads + 1.0));
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < reads; i++)
        sum += textureLod(map, at + (i - 0.5 * reads) * stride, 0.5 * log2(width_squared) + LIBRARY_BIAS);
    return sum / reads;
}
#else
#define library_texture texture
#define library_anisotropic texture
#endif
