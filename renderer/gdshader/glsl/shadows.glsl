// How much of a light reaches a point with this normal, in view space. draw/shadows.c fills the
// uniforms. Places in the atlas are in texels.
#if (SCENE_SUN_SHADOWS || SCENE_LAMP_SHADOWS) && defined(FRAGMENT_STAGE)
uniform highp sampler2DShadow scene_shadows;
uniform vec2 scene_shadow_texel;

uniform mat4 scene_sun_shadow_space[8];
uniform vec4 scene_sun_shadow[8]; // depth from z, as a scale and an offset; where it fades and ends
uniform vec4 scene_sun_split_ends[8]; // of the first three, and the share of each that blends
// These have a column for each split.
uniform mat4 scene_sun_split_map[8];  // texels a unit, the place of the origin, and opacity
uniform mat4 scene_sun_split_tile[8]; // its first and last places
uniform mat4 scene_sun_split_bias[8]; // towards the light, along the normal, and the blur

uniform mat4 scene_lamp_shadow_space[32];
// The first tile's middle, its focal length, and the step to an omni light's next tile;
// depth from distance, as a scale and an offset, and the biases towards it and along the normal;
// the blur, opacity, and how far a tile reaches from its middle.
uniform mat4 scene_lamp_shadow[32];

float shadow_tap(vec2 place, float depth) {
    return textureLod(scene_shadows, vec3(place * scene_shadow_texel, depth), 0.0);
}

float filtered_shadow(vec2 place, float depth, float blur, int taps) {
    float sum = 0.0;
    depth = clamp(depth, 0.0, 1.0);
    // Points of a sunflower's spiral, turned by noise.
    float turn = 2.0 * HALF_TURN * gradient_noise();
    vec2 across = blur * vec2(cos(turn), sin(turn)), down = vec2(across.y, -across.x);
    for (int i = 0; i < taps; i++) {
        float angle = 2.4 * float(i), radius = sqrt((float(i) + 0.5) / float(taps));
        sum += shadow_tap(place + radius * (cos(angle) * across + sin(angle) * down), depth);
    }
    return taps > 0 ? sum / float(taps) : shadow_tap(place, depth);
}

#if SCENE_SMOOTH_SHADOWS
// Sixteen taps a texel apart, weighted 1, 3, 3, 1 each way. They cover five texels a side, which
// the driver's own blending reads two at a time (Castano, 2013).
float smooth_shadow(vec2 place, float depth) {
    vec2 part = fract(place), first = floor(place) - 1.5;
    vec2 weights[3] = vec2[](4.0 - 3.0 * part, 4.0 + 2.0 * part, part);
    vec2 places[3] = vec2[](first + (3.0 - 2.0 * part) / weights[0],
                            first + 2.0 + (1.0 + 2.0 * part) / weights[1], first + 4.0);
    float sum = 0.0;
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            sum += weights[x].x * weights[y].y *
                   shadow_tap(vec2(places[x].x, places[y].y), clamp(depth, 0.0, 1.0));
    return sum / 64.0;
}
#endif

float sun_shadow(int i, vec3 point, vec3 normal) {
    // Splits blend by noise, which saves reading two.
    vec4 ends = scene_sun_split_ends[i];
    vec4 is_before = step(-point.z, vec4(ends.xyz * (1.0 - ends.w * gradient_noise()), 3e38));
    vec4 split = is_before - vec4(0.0, is_before.xyz);
    vec4 map = scene_sun_split_map[i] * split, tile = scene_sun_split_tile[i] * split;
    vec3 bias = (scene_sun_split_bias[i] * split).xyz;
    vec3 own = (scene_sun_shadow_space[i] * vec4(point, 1.0)).xyz;
    vec3 facing = mat3(scene_sun_shadow_space[i]) * normal;
    own += vec3(facing.xy * bias.y * (1.0 - max(-facing.z, 0.0)), bias.x);
    vec2 place = clamp(vec2(own.x, -own.y) * map.x + map.yz, tile.xy, tile.zw);
    float depth = own.z * scene_sun_shadow[i].x + scene_sun_shadow[i].y;
#if SCENE_SMOOTH_SHADOWS
    float lit = smooth_shadow(place, depth);
#else
    float lit = filtered_shadow(place, depth, bias.z, SCENE_SUN_TAPS);
#endif
    float fade = smoothstep(scene_sun_shadow[i].z, scene_sun_shadow[i].w, -point.z);
    return 1.0 - (1.0 - lit) * map.w * (1.0 - fade);
}

float lamp_shadow(int i, vec3 point, vec3 normal) {
    vec4 tile = scene_lamp_shadow[i][0], depth = scene_lamp_shadow[i][1], look = scene_lamp_shadow[i][2];
    vec3 own = (scene_lamp_shadow_space[i] * vec4(point, 1.0)).xyz;
    vec3 facing = mat3(scene_lamp_shadow_space[i]) * normal;
    float away = length(own);
    own += facing * depth.w * (away - abs(dot(facing, own)));
    own *= (away - depth.z) / length(own);

    vec3 size = abs(own);
    float axis = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    vec3 turned = axis == 0.0 ? own : axis == 1.0 ? own.yzx : own.zxy;
    vec3 seen = tile.w > 0.0 ? vec3(-sign(turned.x) * turned.y, turned.z, abs(turned.x))
                             : vec3(own.xy, max(-own.z, 1e-6));
    tile.x += tile.w * (2.0 * axis + float(turned.x < 0.0));
    vec2 place = tile.xy + clamp(vec2(seen.x, -seen.y) * tile.z / seen.z, -look.z, look.z);
    return mix(1.0, filtered_shadow(place, depth.x / seen.z + depth.y, look.x, SCENE_LAMP_TAPS), look.y);
}
#endif
