// halftone.vert says what the inputs hold. Each pixel is held against its own tone, as a printer's
// screen does, so that fine lines stay whole where the dots are coarse.
uniform sampler2D main_texture;

in vec2 uv;
in vec4 across;
in vec4 down;
flat in vec3 screen;
flat in mat4x3 inks;
flat in vec3 paper;

// Light greys get no black, whose dots would make skin and sky look dirty.
vec4 separated(vec3 color) {
    float grey = 1.0 - max(color.r, max(color.g, color.b));
    float rise = max(grey - screen.y, 0.0) / (1.0 - screen.y);
    float black = grey * rise * rise * (3.0 - 2.0 * rise);
    return vec4(clamp((1.0 - color - black) / max(1.0 - black, 1e-3), 0.0, 1.0), black);
}

// How much of this pixel each screen's dots cover. A dot is round, and has its tone's area: past
// three quarters it meets its neighbours, and must grow faster to fill the corners.
vec4 covered(vec4 tone) {
    vec4 x = fract(across) - 0.5, y = fract(down) - 0.5;
    vec4 crowded = max(tone - 0.785, 0.0) / 0.215;
    vec4 radius = sqrt(tone / 3.14159) + crowded * crowded * (0.143 + 0.5 / screen.x);
    vec4 inside = (radius - sqrt(x * x + y * y)) * screen.x;
    // One that is smaller than a pixel fades out.
    return clamp(inside + 0.5, vec4(0.0), min(2.0 * radius * screen.x, 1.0));
}

void main() {
    vec4 texel = texture(main_texture, uv);
    vec4 cover = covered(separated(clamp(texel.rgb, 0.0, 1.0)));
    vec3 color = paper;
    for (int i = 0; i < 4; i++)
        color *= mix(vec3(1.0), inks[i], cover[i]);
    scene_output = vec4(color, texel.a * screen.z);
}
