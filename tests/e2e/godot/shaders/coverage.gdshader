shader_type spatial;
render_mode alpha_to_coverage_and_one, unshaded;

void fragment() {
    ALBEDO = vec3(1.0, 0.8, 0.2);
    ALPHA = fract(UV.y * 3.0);
}
