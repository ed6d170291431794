// Fills its box, as a line on a page.
shader_type canvas_item;

void fragment() {
	COLOR = vec4(0.62, 0.64, 0.7, 1.0);
}
