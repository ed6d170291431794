// What the scene gives to every program. Row 0 of a target is the top of the picture, so
// gl_FragCoord, derivatives and screen textures all run as in Godot.
precision highp float;
precision highp int;
precision highp sampler2D;

uniform float scene_time;
uniform vec2 scene_size; // of the frame, in pixels

// In 3D these are Forward+'s: y down in clip space, and depth from 1 (near) to 0 (far).
// In 2D the model matrix puts the rectangle in place, and the projection takes pixels to clip space.
uniform mat4 scene_model;
uniform mat4 scene_view;
uniform mat4 scene_inverse_view;
uniform mat4 scene_main_inverse_view; // the camera's, in a shadow's pass too
uniform mat4 scene_model_view;
uniform mat3 scene_model_normal;
uniform mat3 scene_model_view_normal;
uniform mat4 scene_projection;
uniform mat4 scene_inverse_projection;

uniform vec2 scene_texel_size;      // of the main texture, in UV; 1 where there is none
uniform vec4 scene_modulate;        // sRGB

// The values of SCENE_PASS. program/permutation.h says what the other SCENE_ macros are.
#define PASS_COLOR 0
#define PASS_DEPTH 1
#define PASS_NORMALS 2
#define PASS_SHADOW 3
#define PASS_RADIANCE 4
#define PASS_PANORAMA 5

#ifdef VERTEX_STAGE
// In 2D only position (pixels from the rectangle's corner) and uv vary.
layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec3 mesh_normal;
layout(location = 2) in vec4 mesh_tangent;
layout(location = 3) in vec2 mesh_uv;
layout(location = 4) in vec2 mesh_uv2;
layout(location = 5) in vec4 mesh_color;

// What gl_Position must be for a point in Godot's clip space.
vec4 scene_position(vec4 clip) {
    return vec4(clip.xy, 2.0 * clip.z - clip.w, clip.w);
}
#endif

#ifdef FRAGMENT_STAGE
// A canvas program writes sRGB with straight alpha; so does a spatial one, unless
// SCENE_LINEAR asks for linear light, which blending and MSAA need.
layout(location = 0) out vec4 scene_output;

vec3 scene_to_srgb(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    // 1.055 * light ^ (1 / 2.4) - 0.055 within 1/200 of a step, at a third of pow()'s cost on a CPU.
    vec3 half_power = sqrt(light), root = sqrt(half_power);
    vec3 curve = (1.24408733 + 0.27537194 * half_power) * half_power - 0.06169525 +
                 (0.16530423 - (0.559096 + 0.06398317 * half_power) * half_power) * root;
    return mix(curve, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

// Opaque light in one float, which llvmpipe stores and fetches far faster than four. It has ten bits
// of each channel's root, and is never zero. Its sign says that they reach to 4, and not to 1:
// a brighter sample would whiten its pixel all the same.
float scene_pack(vec3 light) {
    vec3 root = sqrt(clamp(light, 0.0, 4.0));
    bool is_bright = max(root.r, max(root.g, root.b)) > 1.0;
    ivec3 steps = ivec3(root * (is_bright ? 507.5 : 1015.0) + 0.5);
    return intBitsToFloat(steps.r | steps.g << 10 | steps.b << 20 | (is_bright ? 3 : 1) << 30);
}

vec3 scene_unpack(float word) {
    int bits = floatBitsToInt(word);
    vec3 root = vec3(ivec3(bits, bits >> 10, bits >> 20) & 1023) * (bits < 0 ? 1.0 / 507.5 : 1.0 / 1015.0);
    return root * root;
}

#define scene_encode(light) (SCENE_PACKED == 1 ? vec3(scene_pack(light)) : SCENE_LINEAR == 1 ? light : scene_to_srgb(light))
#endif
