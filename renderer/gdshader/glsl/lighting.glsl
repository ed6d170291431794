// How a surface takes light, as Forward+ shades it. The models are the published ones that each
// comment names; their constants were measured on Godot's frames.
#ifdef MODE_vertex_lighting
BETWEEN vec3 between_diffuse;
BETWEEN vec3 between_specular;
#endif

float fifth_power(float x) {
    float square = x * x;
    return square * square * x;
}

#ifdef VERTEX_STAGE
#ifdef MODE_vertex_lighting
void add_light() {
    vec3 normal = normalize(NORMAL);
    vec3 halfway = normalize(LIGHT - normalize(VERTEX));
    float facing = dot(normal, LIGHT);
#ifdef MODE_diffuse_lambert_wrap
    float diffuse = max((facing + ROUGHNESS) / ((1.0 + ROUGHNESS) * (1.0 + ROUGHNESS)), 0.0);
#else
    float diffuse = max(facing, 0.0);
#endif
    between_diffuse += light_color * ATTENUATION * diffuse;

    // Blinn's highlight.
    float exponent = 2000.0 * fifth_power(1.2 - ROUGHNESS);
    float highlight = pow(max(dot(normal, halfway), 0.0), exponent) * (exponent + 2.0) / 8.0;
#ifdef MODE_specular_disabled
    highlight = 0.0;
#endif
    between_specular += light_color * ATTENUATION * highlight * max(facing, 0.0);
}
#else
void add_light() {}
#endif

void pass_light() {
    between_sun_direction = RELAYED(scene_sun_direction[0]);
    between_sun_color = RELAYED(scene_sun_color[0]);
    between_ambient = RELAYED(scene_ambient);
#ifdef MODE_vertex_lighting
    between_diffuse = between_specular = vec3(0.0);
    add_lights(VERTEX, NORMAL);
#endif
}
#else
void light();

vec3 smooth_normal; // before any normal map
vec3 bounce_gain;

// Cosines between the normal, the light, the view, and the vector halfway between the last two.
struct Angles {
    vec3 halfway;
    float unclamped_light, light, view, normal_halfway, light_halfway;
};

Angles angles_at(vec3 normal) {
    vec3 halfway = normalize(VIEW + LIGHT);
    float facing = min(light_width + dot(normal, LIGHT), 1.0);
    return Angles(halfway, facing, max(facing, 0.0), max(dot(normal, VIEW), 1e-4),
                  clamp(light_width + dot(normal, halfway), 0.0, 1.0),
                  clamp(light_width + dot(LIGHT, halfway), 0.0, 1.0));
}

// Reflectance head on. SPECULAR's 0.5 is the 4% of common materials (Lagarde and de Rousiers, 2014).
vec3 reflectance() {
    return mix(vec3(0.16 * SPECULAR * SPECULAR), ALBEDO, METALLIC);
}

float diffuse_share(Angles cosine) {
#if defined(MODE_diffuse_lambert_wrap)
    // McAuley's wrap, which keeps the energy.
    return max((cosine.unclamped_light + ROUGHNESS) / ((1.0 + ROUGHNESS) * (1.0 + ROUGHNESS)), 0.0);
#elif defined(MODE_diffuse_toon)
    return smoothstep(-ROUGHNESS, max(ROUGHNESS, 0.01), cosine.unclamped_light);
#elif defined(MODE_diffuse_burley)
    // Burley, 2012.
    float grazing = 2.0 * ROUGHNESS * cosine.light_halfway * cosine.light_halfway - 0.5;
    return cosine.light * (1.0 + grazing * fifth_power(1.0 - cosine.light)) *
           (1.0 + grazing * fifth_power(1.0 - cosine.view));
#else
    return cosine.light;
#endif
}

// Trowbridge and Reitz's distribution of facets, "GGX".
float facet_share(float normal_halfway, float width) {
    float ratio = width / (1.0 + normal_halfway * normal_halfway * (width * width - 1.0));
    return ratio * ratio / HALF_TURN;
}

#ifdef USES_ANISOTROPY
// Burley's stretched distribution, times Heitz's masking for it (2014).
float visible_facets(Angles cosine, float width) {
    float aspect = sqrt(1.0 - 0.9 * ANISOTROPY);
    vec2 widths = vec2(width / aspect, width * aspect);
    vec2 flow = ANISOTROPY > 0.01 ? ANISOTROPY_FLOW : vec2(1.0, 0.0);
    vec3 along = normalize(TANGENT), across = normalize(BINORMAL);
    mat2x3 axes = mat2x3(normalize(flow.x * along + flow.y * across),
                         normalize(flow.x * across - flow.y * along));
    vec3 slope = vec3(cosine.halfway * axes / widths, cosine.normal_halfway);
    float facets = 1.0 / (HALF_TURN * widths.x * widths.y * dot(slope, slope) * dot(slope, slope));
    float to_view = length(vec3(VIEW * axes * widths, cosine.view));
    float to_light = length(vec3(LIGHT * axes * widths, cosine.light));
    return facets * 0.5 / (cosine.light * to_view + cosine.view * to_light);
}
#else
// With Hammon's approximation of Smith's masking (2017).
float visible_facets(Angles cosine, float width) {
    float masking = mix(2.0 * cosine.light * cosine.view, cosine.light + cosine.view, width);
    return facet_share(cosine.normal_halfway, width) * 0.5 / max(masking, 1e-9);
}
#endif

// The share of even light that the facets reflect in one bounce, and that share weighted by
// Schlick's term (Karis, 2013). Each matrix is a least-squares fit to the integral, cubic in the
// roughness and in the root of the view's cosine.
vec2 single_bounce(float view) {
    const mat4 WHOLE = mat4(0.7754, -2.2503, 7.1884, -5.1053,
                            1.5167, -3.7566, -6.8223, 9.0472,
                            -2.4268, 15.3995, -14.5959, 1.0517,
                            1.0906, -8.5933, 11.8034, -4.0135);
    const mat4 GRAZING = mat4(2.2377, -9.3448, 13.1269, -6.0317,
                              -6.7724, 34.9064, -55.3756, 27.4618,
                              6.7071, -42.7958, 74.4755, -38.8346,
                              -2.1663, 17.2622, -32.3246, 17.4699);
    float x = sqrt(clamp(view, 0.07, 1.0)), y = ROUGHNESS;
    vec4 across = vec4(1.0, x, x * x, x * x * x), down = vec4(1.0, y, y * y, y * y * y);
    return clamp(vec2(dot(down, WHOLE * across), dot(down, GRAZING * across)), 0.0, 1.0);
}

// Below 2%, reflectance stands for occlusion, and dims grazing light too.
float grazing_reflectance() {
    return min(max(dot(reflectance(), vec3(16.5)), METALLIC), 1.0);
}

// With Schlick's Fresnel term.
vec3 specular_share(Angles cosine) {
    vec3 fresnel = mix(reflectance(), vec3(grazing_reflectance()),
                       fifth_power(1.0 - cosine.light_halfway));
    return HALF_TURN * cosine.light * visible_facets(cosine, ROUGHNESS * ROUGHNESS) * fresnel *
           bounce_gain;
}

float toon_highlight() {
    float mirrored = dot(normalize(reflect(-LIGHT, NORMAL)), VIEW);
    float middle = (1.0 - ROUGHNESS) * (1.0 - ROUGHNESS), blur = 0.5 * ROUGHNESS;
    return HALF_TURN * middle * smoothstep(middle - blur, middle + blur, mirrored);
}

// A varnish that ignores the normal map, with Kelemen's masking (2001).
float clearcoat_share(float light) {
    Angles cosine = angles_at(smooth_normal);
    float facets = facet_share(cosine.normal_halfway, mix(0.001, 0.1, CLEARCOAT_ROUGHNESS));
    float masking = 0.25 / (cosine.light_halfway * cosine.light_halfway + 1e-4);
    float fresnel = mix(0.04, 1.0, fifth_power(1.0 - cosine.light_halfway));
    return HALF_TURN * CLEARCOAT * facets * masking * fresnel * light;
}

void standard_light() {
    Angles cosine = angles_at(NORMAL);
    vec3 diffuse = vec3(diffuse_share(cosine)), specular = vec3(0.0);
#ifdef USES_BACKLIGHT
    diffuse += (1.0 - diffuse) * BACKLIGHT;
#endif
    diffuse *= METALLIC < 1.0 ? 1.0 : 0.0; // so that a METALLIC above 1 takes no light away
#if defined(MODE_specular_toon)
    diffuse += ROUGHNESS > 0.0 ? toon_highlight() * SPECULAR_AMOUNT : 0.0;
#elif !defined(MODE_specular_disabled)
    specular = ROUGHNESS > 0.0 ? specular_share(cosine) : specular;
#endif
#ifdef USES_CLEARCOAT
    specular += clearcoat_share(cosine.light);
#endif
    diffuse *= ATTENUATION;
#ifdef USES_RIM
    // As in Godot, it shows in shadow too.
    float rim = pow(max(1.0 - cosine.view, 1e-4), max(16.0 * (1.0 - ROUGHNESS), 0.0));
    diffuse += HALF_TURN * RIM * rim * light_reach * mix(vec3(1.0), ALBEDO, RIM_TINT);
#endif
    DIFFUSE_LIGHT += light_color * diffuse;
    SPECULAR_LIGHT += light_color * specular * (ATTENUATION * SPECULAR_AMOUNT);
#ifdef MODE_shadow_to_opacity
    ALPHA = min(ALPHA, clamp(1.0 - ATTENUATION, 0.0, 1.0));
#endif
}

void add_light() {
#ifdef HAS_LIGHT_FUNCTION
    light();
#else
    standard_light();
#endif
}

// The map's blue is worked out from its red and green.
vec3 mapped_normal() {
    vec2 slope = 2.0 * NORMAL_MAP.xy - 1.0;
    float height = sqrt(max(1.0 - dot(slope, slope), 0.0));
    return mix(NORMAL, mat3(TANGENT, BINORMAL, NORMAL) * vec3(slope, height), NORMAL_MAP_DEPTH);
}

// Rougher where the normal turns fast, against sparkle (Tokuyoshi and Kaplanyan, 2019).
float filtered_roughness() {
    vec3 across = dFdx(NORMAL), down = dFdy(NORMAL);
    float spread = min(0.5 * (dot(across, across) + dot(down, down)), 0.18);
    return sqrt(min(ROUGHNESS * ROUGHNESS + spread, 1.0));
}

void settle_surface() {
    smooth_normal = normalize(NORMAL);
#ifdef USES_NORMAL_MAP
    NORMAL = mapped_normal();
#endif
    NORMAL = normalize(NORMAL);
    ROUGHNESS = filtered_roughness();
}

vec3 ambient_light() {
    vec3 light = between_ambient.rgb;
#if SCENE_SKY_AMBIENT
    light = mix(light, sky_light(NORMAL, 1.0), between_ambient.a);
#endif
    return mix(light, IRRADIANCE.rgb, IRRADIANCE.a);
}

#if SCENE_SKY_REFLECTIONS
// A rough surface leans towards its normal, and nothing is reflected from below its horizon
// (Lagarde and de Rousiers, 2014).
vec3 mirrored_sky(vec3 normal, float roughness, float blur) {
    vec3 toward = mix(reflect(-VIEW, normal), normal, roughness * roughness);
    float horizon = min(1.0 + dot(toward, NORMAL), 1.0);
    return sky_light(toward, blur) * horizon * horizon;
}

// A brushed surface reflects as if it were bent about its grooves (McAuley, 2015).
vec3 reflecting_normal() {
#ifdef USES_ANISOTROPY
    vec3 groove = ANISOTROPY >= 0.0 ? ANISOTROPY_FLOW.x * BINORMAL - ANISOTROPY_FLOW.y * TANGENT : TANGENT;
    groove = normalize(groove);
    return normalize(mix(NORMAL, VIEW - groove * dot(groove, VIEW),
                         abs(ANISOTROPY) * min(5.0 * ROUGHNESS, 1.0)));
#else
    return NORMAL;
#endif
}
#endif

// Godot takes a dim ambient light for a sign that reflections are hidden too, but less so on metal.
float specular_occlusion(vec3 ambient) {
#ifdef MODE_specular_occlusion_disabled
    return 1.0;
#else
    float open = min(8.0 * dot(ambient, vec3(0.3, 0.59, 0.11)), 1.0);
    return min(open * max(10.0 * (1.0 - ROUGHNESS) * METALLIC, 1.0), 1.0);
#endif
}

// Gives the ambient light that reaches the surface, and what it reflects of the sky.
vec3 take_surroundings(vec2 share, out vec3 reflected) {
    vec3 ambient = ambient_light();
    reflected = vec3(0.0);
#if SCENE_SKY_REFLECTIONS
    reflected = mirrored_sky(reflecting_normal(), ROUGHNESS, sqrt(ROUGHNESS));
#endif
    reflected = mix(reflected, RADIANCE.rgb, RADIANCE.a);
#if SCENE_SKY_REFLECTIONS && defined(USES_CLEARCOAT)
    float coat = CLEARCOAT * mix(0.04, 1.0, fifth_power(1.0 - max(dot(smooth_normal, VIEW), 0.0)));
    ambient *= 1.0 - coat;
    reflected = mix(reflected, mirrored_sky(smooth_normal, CLEARCOAT_ROUGHNESS,
                                            mix(0.001, 0.1, sqrt(CLEARCOAT_ROUGHNESS))), coat);
#endif
    ambient *= AO;
#if SCENE_SKY_REFLECTIONS || defined(USES_RADIANCE)
    reflected *= specular_occlusion(ambient);
#ifdef MODE_diffuse_toon
    reflected *= 2.0 * SPECULAR * METALLIC * ALBEDO;
#else
    reflected *= bounce_gain * (reflectance() * (share.x - share.y) + grazing_reflectance() * share.y);
#endif
#endif
    return ambient;
}

// Keeps the hue and all that is dark, and turns only a glint white, as Khronos's PBR Neutral does.
vec3 eased(vec3 light) {
#if SCENE_EASES_HIGHLIGHTS
    const float KNEE = 0.68, ROOM = 1.0 - KNEE;
    float peak = max(max(light.r, light.g), max(light.b, KNEE));
    float kept = 1.0 - ROOM * ROOM / (peak - KNEE + ROOM);
    light = mix(vec3(kept), light * (kept / peak), 1.0 / (1.0 + 0.12 * max(peak - 1.2, 0.0)));
#endif
    return light;
}

vec3 shade() {
    settle_surface();
#ifdef USES_LIGHT_VERTEX
    VERTEX = LIGHT_VERTEX;
    VIEW = -normalize(LIGHT_VERTEX);
#endif
    // Gives back the light that bounces more than once (Kulla and Conty, 2017).
    vec2 share = single_bounce(max(dot(NORMAL, VIEW), 1e-4));
    bounce_gain = 1.0 + reflectance() * (1.0 / share.x - 1.0);
    vec3 ambient = vec3(0.0), reflected = vec3(0.0);
#ifndef MODE_ambient_light_disabled
    ambient = take_surroundings(share, reflected);
#endif
#ifdef MODE_vertex_lighting
    float lit = 1.0;
#if SCENE_SUN_SHADOWS
    lit = sun_shadow(0, VERTEX, smooth_normal);
#endif
    DIFFUSE_LIGHT = lit * between_diffuse;
    SPECULAR_LIGHT = lit * between_specular * reflectance();
#else
    add_lights(VERTEX, smooth_normal);
#endif
#ifdef MODE_shadow_to_opacity
    ALPHA = min(ALPHA, length(ambient * ALBEDO));
#endif
    float direct = mix(1.0, AO, AO_LIGHT_AFFECT);
    return EMISSION + eased(ALBEDO * (1.0 - METALLIC) * (ambient + direct * DIFFUSE_LIGHT) +
                            direct * SPECULAR_LIGHT + reflected);
}
#endif
