// What surrounds a sky shader's sky(). Its suns are in the world's space, with their energy after
// the direction and their size after the colour.
BETWEEN vec3 between_ray;

#ifdef VERTEX_STAGE
void main() {
    vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    vec4 near = scene_inverse_projection * vec4(corner, 1.0, 1.0);
    between_ray = near.xyz / near.w;
    run_vertex();
    gl_Position = scene_position(vec4(corner, 0.0, 1.0));
}
#else
uniform highp samplerCube RADIANCE;

vec3 EYEDIR;
vec2 SKY_COORDS;
vec3 COLOR;
float ALPHA;
vec4 FOG;
bool AT_HALF_RES_PASS = false;
bool AT_QUARTER_RES_PASS = false;
vec4 HALF_RES_COLOR = vec4(1.0);
vec4 QUARTER_RES_COLOR = vec4(1.0);

vec3 direction() {
#if SCENE_PASS == PASS_RADIANCE
    vec2 folded = (gl_FragCoord.xy - 0.5) / 128.0 - 1.0, outer = 1.0 - abs(folded.yx);
    float up = outer.x + outer.y - 1.0;
    folded = up >= 0.0 ? folded : mix(outer, -outer, lessThan(folded, vec2(0.0)));
    return vec3(folded.x, up, folded.y);
#elif SCENE_PASS == PASS_PANORAMA
    vec2 angles = gl_FragCoord.xy / scene_size * vec2(2.0, 1.0) * HALF_TURN;
    vec3 in_world = vec3(sin(angles.x) * sin(angles.y), cos(angles.y), -cos(angles.x) * sin(angles.y));
    return scene_view_to_sky * (mat3(scene_view) * in_world);
#else
    return scene_view_to_sky * between_ray;
#endif
}

// Godot's smaller passes only save time, so here each runs for every pixel.
vec4 run_pass(bool is_half, bool is_quarter) {
    AT_HALF_RES_PASS = is_half;
    AT_QUARTER_RES_PASS = is_quarter;
    COLOR = vec3(0.0);
    ALPHA = 1.0;
    FOG = vec4(0.0);
    run_fragment();
    return vec4(COLOR, ALPHA);
}

vec3 with_fog(vec3 color) {
#if SCENE_FOG
    vec3 fog = mix(scene_fog_color.rgb, color, scene_fog_shape.w);
    for (int i = 0; i < SCENE_SUNS; i++)
        fog += scene_sun_color[i].rgb * scene_sun_direction[i].w * HALF_TURN * scene_fog_shape.z *
               pow(max(dot(EYEDIR, scene_sun_direction[i].xyz), 0.0), 8.0);
    color = mix(color, fog, scene_fog_depth.w);
#endif
    return mix(color, FOG.rgb, max(FOG.a, 0.0));
}

void main() {
    EYEDIR = normalize(direction());
    SKY_COORDS = vec2(fract(atan(EYEDIR.x, -EYEDIR.z) / (2.0 * HALF_TURN)),
                      acos(clamp(EYEDIR.y, -1.0, 1.0)) / HALF_TURN);
#if defined(MODE_use_quarter_res_pass) && defined(USES_QUARTER_RES_COLOR)
    QUARTER_RES_COLOR = run_pass(false, true);
#endif
#if defined(MODE_use_half_res_pass) && defined(USES_HALF_RES_COLOR)
    HALF_RES_COLOR = run_pass(true, false);
#endif
    vec3 color = run_pass(false, false).rgb;
#if SCENE_PASS != PASS_RADIANCE
    color *= scene_sky_energy.x;
#ifndef MODE_disable_fog
    color = with_fog(color);
#endif
#ifdef MODE_use_debanding
    color += vec3(1.0, -1.0, 1.0) * (2.0 * gradient_noise() - 1.0) / 255.0;
#endif
#endif
    scene_output = vec4(scene_encode(color), 1.0);
}
#endif
