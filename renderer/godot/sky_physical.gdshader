// Godot's PhysicalSkyMaterial: sunlight scattered once by air (Rayleigh) and by haze (Mie), after
// Hoffman and Preetham (2002). Its constants were held against Godot's frames.

uniform float rayleigh_coefficient = 2.0;
uniform vec4 rayleigh_color : source_color = vec4(0.3, 0.405, 0.6, 1.0);
uniform float mie_coefficient = 0.005;
uniform float mie_eccentricity = 0.8;
uniform vec4 mie_color : source_color = vec4(0.69, 0.729, 0.812, 1.0);
uniform float turbidity = 10.0;
uniform float sun_disk_scale = 1.0;
uniform vec4 ground_color : source_color = vec4(0.1, 0.07, 0.034, 1.0);
uniform float energy_multiplier = 1.0;
uniform sampler2D night_sky : source_color, hint_default_black;

// In metres, straight up.
const float AIR_DEPTH = 8400.0;
const float HAZE_DEPTH = 1250.0;

// How many times more air a ray crosses than one straight up (Kasten, 1966).
float air_mass(float height) {
    return 1.0 / (height + 0.15 * pow(3.885 + 54.5 * height, -1.253));
}

float air_phase(float nearness) {
    float forward = 0.5 + 0.5 * nearness;
    return 3.0 / (16.0 * PI) * (1.0 + forward * forward);
}

// Henyey and Greenstein, 1941.
float haze_phase(float nearness) {
    float square = mie_eccentricity * mie_eccentricity;
    return (1.0 - square) / (4.0 * PI * pow(1.0 + square - 2.0 * mie_eccentricity * nearness, 1.5));
}

void sky() {
    vec3 color = vec3(0.0);
#ifdef HAS_TEXTURE
    color = textureLod(night_sky, SKY_COORDS, 0.0).rgb;
#endif
    if (LIGHT0_ENABLED) {
        vec3 sun = normalize(LIGHT0_DIRECTION);
        float nearness = dot(EYEDIR, sun);
        float day = min(exp(sun.y), 1.0);
        float sunlight = 0.757 * max(sun.y, 0.0) * LIGHT0_ENERGY;
        vec3 air = 1e-4 * (rayleigh_coefficient + day - 1.0) * rayleigh_color.rgb;
        vec3 haze = 4.34e-4 * turbidity * mie_coefficient * mie_color.rgb;
        vec3 passed = exp(-air_mass(max(EYEDIR.y, 0.0)) * (AIR_DEPTH * air + HAZE_DEPTH * haze));

        vec3 phase = (air_phase(nearness) * air + haze_phase(nearness) * haze) / (air + haze);
        vec3 turned = sunlight * phase;
        vec3 glow = pow(turned * (1.0 - passed), vec3(1.5));
        glow *= mix(vec3(1.0), sqrt(turned * passed), min(pow(max(1.0 - sun.y, 0.0), 5.0), 1.0));
        glow *= mix(ground_color.rgb, vec3(1.0), smoothstep(-0.1, 0.1, EYEDIR.y));

        float radius = LIGHT0_SIZE * sun_disk_scale;
        float disc = radius > 0.0 ? smoothstep(cos(radius), cos(0.5 * radius), nearness) : 0.0;
        color = glow + passed * (color + disc * sunlight * LIGHT0_COLOR);
        color = pow(color, vec3(1.0 / (1.2 + 1.2 * day)));
    }
    COLOR = energy_multiplier * color;
}
