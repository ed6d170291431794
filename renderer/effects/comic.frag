// Ink where the surface faces the camera, then a band of dots, then a solid rim, in three colours.
// comic.vert says what the flat inputs hold.
in vec3 position;
in vec3 normal; // not normalised again: Godot does not, and the edges would move
flat in vec3 borders;
flat in vec4 edges;
flat in vec2 screen;
flat in vec3 cosines;
flat in vec3 sines;
flat in uvec4 colors;

vec3 unpack_color(uint bytes) {
    return vec3(ivec3(uvec3(bytes, bytes >> 8, bytes >> 16) & 255u)) * (1.0 / 255.0);
}

#ifdef OWN_COLORS
uniform sampler2D own_texture;
in vec2 uv;
in vec3 tint;
flat in vec2 own;

vec3 ink() {
    vec4 texel = texture(own_texture, uv);
    if (texel.a < own.y)
        discard;
    return mix(unpack_color(colors.w), texel.rgb * tint, own.x);
}
#else
vec3 ink() {
    return unpack_color(colors.w);
}
#endif

// Each test below is a distance: above zero is inside.
#ifdef SMOOTH
float cover(float inside) {
    return clamp(0.5 + inside / max(fwidth(inside), 1e-9), 0.0, 1.0);
}

vec3 paint(float yellow, float magenta, float colored, float screened, vec2 cell) {
    // The nearest dot may be that of the next cell, whose rim reaches over the border.
    vec2 offset = min(abs(cell - screen.y), screen.x - cell + screen.y);
    float on_dot = clamp(0.5 + screen.y - length(offset), 0.0, 1.0);
    vec3 zone = mix(unpack_color(colors.x), unpack_color(colors.y), cover(yellow));
    zone = mix(zone, unpack_color(colors.z), cover(magenta));
    return mix(ink(), zone, cover(colored) * mix(1.0, on_dot, cover(screened)));
}
#else
vec3 paint(float yellow, float magenta, float colored, float screened, vec2 cell) {
    vec2 offset = cell - screen.y;
    bool on_dot = dot(offset, offset) <= screen.y * screen.y;
    uint zone = magenta > 0.0 ? colors.z : yellow > 0.0 ? colors.y : colors.x;
    bool is_zone = colored > 0.0 && (on_dot || screened <= 0.0);
#ifdef OWN_COLORS
    return mix(ink(), unpack_color(zone), float(is_zone));
#else
    return unpack_color(is_zone ? zone : colors.w);
#endif
}
#endif

// On llvmpipe, pow() takes an eighth of a frame's time.
float raised(float slant) {
#ifdef CUBED
    return slant * slant * slant;
#else
    return pow(slant, edges.x);
#endif
}

void main() {
    vec3 view = -normalize(position);
    float edge = raised(max(1.0 - dot(normal, view), 0.0));
    float yellow = normal.x - view.x * borders.x + borders.y;
    float magenta = borders.z - (normal.y - view.y);
    vec3 away = position - view;
    float solid_from = edges.z - dot(away, away) * edges.w;

    vec2 turn = magenta > 0.0  ? vec2(cosines.z, sines.z)
                : yellow > 0.0 ? vec2(cosines.y, sines.y)
                               : vec2(cosines.x, sines.x);
    vec2 turned = gl_FragCoord.x * turn + gl_FragCoord.y * vec2(-turn.y, turn.x);
    // The colours are flat, so they stay in sRGB from the job to the frame.
    vec3 color = paint(yellow, magenta, edge - edges.y, solid_from - edge, mod(turned, screen.x));
    scene_output = vec4(color, 1.0);
}
