// The scene's lights, its sky and its fog, as spatial and sky shaders meet them. All is in view
// space and linear light. draw/lighting.c fills the uniforms.
const float HALF_TURN = 3.14159265359;

uniform vec4 scene_ambient;          // and the sky's share of it
uniform vec4 scene_sun_direction[8]; // towards it; and its specular amount
uniform vec4 scene_sun_color[8];     // times energy; and how its size widens the light
uniform vec4 scene_lamp_position[32]; // and 1 / range
uniform vec4 scene_lamp_color[32];    // times energy; and its specular amount
uniform vec4 scene_lamp_cone[32];     // back along its axis; and the cosine of its edge
uniform vec4 scene_lamp_falloff[32];  // powers of distance and of angle; size; 1 for a spot light

uniform mat3 scene_view_to_sky;
uniform vec2 scene_sky_energy; // of what is seen of it, and of what it sheds
uniform vec2 scene_depth_range;
uniform vec4 scene_fog_color; // and density
uniform vec4 scene_fog_shape; // height, density below that, sun scatter, aerial perspective
uniform vec4 scene_fog_depth; // begin, end, curve, and how much the sky takes

#ifdef FRAGMENT_STAGE
// Noise that differs as much as it can between neighbours (Jimenez, 2014).
float gradient_noise() {
    return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
}

#if SCENE_SKY_AMBIENT || SCENE_SKY_REFLECTIONS || SCENE_SKY_FOG
uniform highp sampler3D scene_radiance; // see image/radiance.h

// `blur` is the root of a roughness.
vec3 sky_light(vec3 toward, float blur) {
    const vec3 SIZE = vec3(129.0, 129.0, 8.0);
    vec3 point = scene_view_to_sky * toward;
    point /= abs(point.x) + abs(point.y) + abs(point.z);
    vec2 outer = 1.0 - abs(point.zx);
    vec2 folded = point.y >= 0.0 ? point.xz : mix(outer, -outer, lessThan(point.xz, vec2(0.0)));
    vec3 at = (vec3(0.5 * folded + 0.5, blur) * (SIZE - 1.0) + 0.5) / SIZE;
    return textureLod(scene_radiance, at, 0.0).rgb * scene_sky_energy.y;
}
#endif
#endif
