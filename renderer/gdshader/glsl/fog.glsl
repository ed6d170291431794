// Godot's fog, for a point in view space: its colour, and how much of that is seen.
#if SCENE_FOG && defined(FRAGMENT_STAGE)
vec4 fog_at(vec3 point) {
    float away = length(point);
    vec3 color = scene_fog_color.rgb;
#if SCENE_SKY_FOG
    float farness = (abs(point.z) - scene_depth_range.x) / (scene_depth_range.y - scene_depth_range.x);
    color = mix(color, sky_light(point, 1.0 - farness * 6.0 / 7.0), scene_fog_shape.w);
#endif
    for (int i = 0; i < SCENE_SUNS; i++)
        color += scene_sun_color[i].rgb * HALF_TURN * scene_fog_shape.z *
                 pow(max(dot(point / away, scene_sun_direction[i].xyz), 0.0), 8.0);
#if SCENE_FOG == 2
    float amount = scene_fog_color.a *
                   pow(smoothstep(scene_fog_depth.x, scene_fog_depth.y, away), scene_fog_depth.z);
#else
    float amount = 1.0 - exp(-max(away * scene_fog_color.a, 0.0));
#endif
    float below = scene_fog_shape.x - (scene_inverse_view * vec4(point, 1.0)).y;
    return vec4(color, max(amount, 1.0 - exp(-max(below * scene_fog_shape.y, 0.0))));
}
#endif
