const int DOTS = 0;
const int OUTLINE = 1;
const int ANIMATED = 3;

uniform int style;
uniform float power;
uniform float dot_spacing;
uniform float dot_size;
uniform float dots_hiding_threshold;
uniform float edge_start;
uniform float edge_solid;
uniform float angle;
uniform float reference_height;
uniform vec3 cyan_color;
uniform vec3 yellow_color;
uniform vec3 magenta_color;
uniform vec3 ink_color;
uniform float yellow_swing;
uniform float yellow_offset;
uniform float magenta_offset;
uniform vec2 magenta_swing;
uniform float magenta_phase;
uniform vec3 zone_angles;
uniform float wobble;

out vec3 position;
out vec3 normal;
// All that depends on uniforms alone is worked out here: there are fewer vertices than pixels.
flat out vec3 borders; // yellow's tilt and offset, and magenta's level
flat out vec4 edges;   // the power, where dots start, where they end, and how fast that moves in
flat out vec2 screen;  // the dots' spacing and radius
flat out vec3 cosines; // of the screens' angles: cyan, yellow, magenta
flat out vec3 sines;
flat out uvec4 colors; // cyan, yellow, magenta and ink, a byte a channel

#ifdef OWN_COLORS
uniform bool own_colors;
out vec2 uv;
out vec3 tint;
flat out vec2 own; // its share of the ink, and the least alpha of a texel that is drawn
#endif

// Mesa would move a bare uniform back to the fragment stage, where llvmpipe reads it slowly.
float relayed(float value) {
    return max(value, -1e30);
}

uint pack_color(vec3 color) {
    uvec3 bytes = uvec3(round(clamp(color, 0.0, 1.0) * 255.0));
    return bytes.r | bytes.g << 8 | bytes.b << 16;
}

void main() {
    position = (scene_model_view * vec4(mesh_position, 1.0)).xyz;
    normal = normalize(scene_model_view_normal * mesh_normal);
    gl_PointSize = 1.0;
    gl_Position = scene_position(scene_projection * vec4(position, 1.0));

#ifdef OWN_COLORS
    uv = mesh_uv;
    tint = scene_modulate.rgb * pow(mesh_color.rgb, vec3(1.0 / 2.2));
    own = vec2(own_colors, relayed(scene_modulate.a));
#endif

    float t = scene_time;
    vec3 angles = vec3(0.0);
    borders = vec3(1.0, 0.0, 0.0);
    if (style == ANIMATED) {
        float level = magenta_offset + magenta_swing.x * sin(t) +
                      magenta_swing.y * cos(t + magenta_phase);
        borders = vec3(yellow_swing * cos(t), yellow_offset, level);
        angles = zone_angles + vec3(0.0, 1.0, 1.0) * wobble * sin(t);
    }
    cosines = cos(angles + radians(angle));
    sines = sin(angles + radians(angle));
    edges = vec4(relayed(power), relayed(edge_start), style == DOTS ? 1e30 : edge_solid,
                 style > OUTLINE ? dots_hiding_threshold : 0.0);
    float scale = reference_height > 0.0 ? scene_size.y / reference_height : 1.0;
    screen = vec2(dot_spacing, dot_size) * scale;
    colors = uvec4(pack_color(cyan_color), pack_color(yellow_color), pack_color(magenta_color),
                   pack_color(ink_color));
}
