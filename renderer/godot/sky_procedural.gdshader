// Godot's ProceduralSkyMaterial: two gradients, and a disc with a halo for each sun.
#define SRGB source_color, color_conversion_disabled

uniform vec4 sky_top_color : SRGB = vec4(0.385, 0.454, 0.55, 1.0);
uniform vec4 sky_horizon_color : SRGB = vec4(0.6463, 0.6558, 0.6708, 1.0);
uniform float sky_curve = 0.15;
uniform float sky_energy_multiplier = 1.0;
uniform sampler2D sky_cover : source_color, hint_default_black;
uniform vec4 sky_cover_modulate : source_color = vec4(1.0);
uniform vec4 ground_bottom_color : SRGB = vec4(0.2, 0.169, 0.133, 1.0);
uniform vec4 ground_horizon_color : SRGB = vec4(0.6463, 0.6558, 0.6708, 1.0);
uniform float ground_curve = 0.02;
uniform float ground_energy_multiplier = 1.0;
uniform float sun_angle_max = 30.0;
uniform float sun_curve = 0.15;
uniform float energy_multiplier = 1.0;

vec3 decoded(vec3 srgb) {
    return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}

vec3 with_sun(vec3 color, vec3 eye, vec3 direction, float size, vec3 sun) {
    float nearness = dot(eye, direction);
    float edge = cos(size);
    float halo = cos(radians(sun_angle_max));
    if (nearness > edge) {
        return sun;
    }
    if (nearness <= halo) {
        return color;
    }
    float share = pow((nearness - halo) / (edge - halo), 1.6 / pow(sun_curve, 1.4));
    return mix(color, sun, min(share, 1.0));
}

void sky() {
    bool is_up = EYEDIR.y >= 0.0;
    // Godot multiplies these colours while they are still sRGB.
    float energy = is_up ? sky_energy_multiplier : ground_energy_multiplier;
    vec3 pole = decoded(energy * (is_up ? sky_top_color : ground_bottom_color).rgb);
    vec3 horizon = decoded(energy * (is_up ? sky_horizon_color : ground_horizon_color).rgb);
    float lowness = max(1.0 - abs(EYEDIR.y), 0.0);
    float curve = is_up ? sky_curve : ground_curve;
    vec3 color = mix(pole, horizon, min(pow(lowness, 0.6 / curve), 1.0));
    if (is_up) {
        if (LIGHT0_ENABLED) {
            color = with_sun(color, EYEDIR, LIGHT0_DIRECTION, LIGHT0_SIZE,
                             LIGHT0_ENERGY * LIGHT0_COLOR);
        }
        if (LIGHT1_ENABLED) {
            color = with_sun(color, EYEDIR, LIGHT1_DIRECTION, LIGHT1_SIZE,
                             LIGHT1_ENERGY * LIGHT1_COLOR);
        }
        if (LIGHT2_ENABLED) {
            color = with_sun(color, EYEDIR, LIGHT2_DIRECTION, LIGHT2_SIZE,
                             LIGHT2_ENERGY * LIGHT2_COLOR);
        }
        if (LIGHT3_ENABLED) {
            color = with_sun(color, EYEDIR, LIGHT3_DIRECTION, LIGHT3_SIZE,
                             LIGHT3_ENERGY * LIGHT3_COLOR);
        }
#ifdef HAS_TEXTURE
        vec4 cover = textureLod(sky_cover, SKY_COORDS, 0.0) * sky_cover_modulate;
        color += sky_energy_multiplier * cover.a * cover.rgb;
#endif
    }
    COLOR = energy_multiplier * color;
}
