const int GREY = 0;
const int WET = 2;

uniform float progress;
uniform vec4 signature_color;
uniform int style;
uniform float dry_time;
uniform bool black_first;

out vec2 uv;
// All that depends on uniforms alone is worked out here: there are fewer vertices than pixels.
flat out vec4 ink;
flat out vec2 age_of_red; // a texel's age is its red times x, plus y
flat out float drying;
flat out float is_grey;

void main() {
    uv = mesh_uv;
    gl_Position = scene_projection * (scene_model * vec4(mesh_position, 1.0));

    ink = (style == GREY ? vec4(1.0) : signature_color) * scene_modulate;
    is_grey = float(style == GREY);
    drying = style >= WET ? max(dry_time, 0.0) : 0.0;
    // Progress runs on past the last stroke, so that at 1 all the ink is dry.
    float cutoff = 1.0 - progress * (1.0 + drying);
    age_of_red = black_first ? vec2(-1.0, 1.0 - cutoff) : vec2(1.0, -cutoff);
}
