// Calls add_light() for each light that reaches a point, with these set for it.
vec3 LIGHT;
vec3 light_color;
float light_width; // added to cosines, for a light that has a size
float light_reach; // what is left of it at the point, but for shadows
float ATTENUATION;
float SPECULAR_AMOUNT;
bool LIGHT_IS_DIRECTIONAL;

void add_light();

// The first sun is all that most scenes have, so it comes the fast way: see RELAYED.
flat BETWEEN vec4 between_sun_direction;
flat BETWEEN vec4 between_sun_color;
flat BETWEEN vec4 between_ambient;

void add_sun(vec4 direction, vec4 color, float lit) {
    LIGHT = direction.xyz;
    SPECULAR_AMOUNT = direction.w;
    light_color = color.rgb;
    light_width = color.w;
    light_reach = 1.0;
    ATTENUATION = lit;
    LIGHT_IS_DIRECTIONAL = true;
    add_light();
}

void add_lamp(int i, vec3 point, float lit) {
    vec4 falloff = scene_lamp_falloff[i], cone = scene_lamp_cone[i];
    vec3 to_lamp = scene_lamp_position[i].xyz - point;
    float away = max(length(to_lamp), 1e-4), share = away * scene_lamp_position[i].w;
    if (share >= 1.0)
        return;
    LIGHT = to_lamp / away;
    // A power of the distance, windowed to end at the range (Karis, 2013).
    float window = 1.0 - share * share * share * share;
    float off_axis = clamp((1.0 - dot(LIGHT, cone.xyz)) / (1.0 - cone.w), 1e-4, 1.0);
    light_reach = window * window * pow(away, -falloff.x) *
                  (falloff.w > 0.0 ? 1.0 - pow(off_axis, falloff.y) : 1.0);
    ATTENUATION = lit * light_reach;
    light_color = scene_lamp_color[i].rgb;
    SPECULAR_AMOUNT = scene_lamp_color[i].w;
    light_width = 1.0 - away * inversesqrt(away * away + falloff.z * falloff.z);
    LIGHT_IS_DIRECTIONAL = false;
    add_light();
}

#if (SCENE_SUN_SHADOWS || SCENE_LAMP_SHADOWS) && defined(FRAGMENT_STAGE)
#define SUN_LIT(i) (i < SCENE_SUN_SHADOWS ? sun_shadow(i, point, normal) : 1.0)
#define LAMP_LIT(i) (i < SCENE_LAMP_SHADOWS ? lamp_shadow(i, point, normal) : 1.0)
#else
#define SUN_LIT(i) 1.0
#define LAMP_LIT(i) 1.0
#endif

void add_lights(vec3 point, vec3 normal) {
#if SCENE_SUNS
    add_sun(between_sun_direction, between_sun_color, SUN_LIT(0));
#endif
#if SCENE_SUNS > 1
    for (int i = 1; i < SCENE_SUNS; i++)
        add_sun(scene_sun_direction[i], scene_sun_color[i], SUN_LIT(i));
#endif
#if SCENE_LAMPS
    for (int i = 0; i < SCENE_LAMPS; i++)
        add_lamp(i, point, LAMP_LIT(i));
#endif
}
