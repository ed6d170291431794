uniform float dot_spacing;
uniform float angle;
uniform float black;
uniform vec3 cyan_color;
uniform vec3 magenta_color;
uniform vec3 yellow_color;
uniform vec3 ink_color;
uniform vec3 paper_color;

out vec2 uv;
// Where a point lies on the cyan, magenta, yellow and black screens, in cells.
out vec4 across;
out vec4 down;
flat out vec3 screen; // the spacing, the grey where black ink starts, and the opacity
flat out mat4x3 inks;
flat out vec3 paper;

void main() {
    vec4 point = scene_model * vec4(mesh_position, 1.0);
    float spacing = max(dot_spacing, 1.0);
    vec4 angles = radians(vec4(15.0, 75.0, 0.0, 45.0) + angle);
    uv = mesh_uv;
    across = (point.x * cos(angles) + point.y * sin(angles)) / spacing;
    down = (point.y * cos(angles) - point.x * sin(angles)) / spacing;
    screen = vec3(spacing, clamp(1.0 - black, 0.0, 0.999), scene_modulate.a);
    inks = mat4x3(cyan_color, magenta_color, yellow_color, ink_color);
    paper = paper_color * scene_modulate.rgb;
    gl_Position = scene_projection * point;
}
