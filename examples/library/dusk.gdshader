// Hills under an evening sky, for a card of 3 by 2.
shader_type canvas_item;

uniform vec3 sky : source_color = vec3(0.09, 0.11, 0.3);

float ridge(float x, float seed) {
	return 0.03 * sin(x * 5.0 + seed) + 0.014 * sin(x * 11.0 + seed * 3.0);
}

float star(vec2 at) {
	vec2 cell = floor(at);
	vec2 luck = fract(sin(vec2(dot(cell, vec2(12.7, 78.3)), dot(cell, vec2(39.3, 11.1)))) * 437.5);
	return smoothstep(0.06, 0.01, distance(fract(at), 0.1 + 0.8 * luck)) * luck.x * luck.y;
}

void fragment() {
	vec2 at = UV * vec2(1.5, 1.0);
	vec3 color = mix(sky, vec3(0.98, 0.6, 0.45), pow(smoothstep(0.1, 0.85, UV.y), 2.2));
	color += star(at * 12.0) * smoothstep(0.65, 0.1, UV.y);
	color = mix(color, vec3(1.0, 0.9, 0.68), smoothstep(0.073, 0.07, distance(at, vec2(1.1, 0.76))));
	for (int i = 0; i < 3; i++) {
		float top = 0.78 + 0.07 * float(i) + ridge(at.x, 1.0 + 2.3 * float(i));
		vec3 hill = mix(vec3(0.6, 0.33, 0.42), sky * 0.6, 0.15 + 0.42 * float(i));
		color = mix(color, hill, smoothstep(top, top + 0.003, UV.y));
	}
	COLOR = vec4(color, 1.0);
}
