shader_type spatial;

uniform vec3 rock : source_color = vec3(0.2, 0.18, 0.19);
uniform vec3 fire : source_color = vec3(1.0, 0.36, 0.06);
uniform float heat : hint_range(0.0, 8.0) = 3.0;
uniform float plates : hint_range(1.0, 12.0) = 6.0;
uniform sampler3D grain : repeat_enable, filter_linear;

varying vec3 place;

vec3 scatter(vec3 cell) {
	uvec3 bits = uvec3(ivec3(cell) + 64) * uvec3(1597334673u, 3812015801u, 2798796415u);
	bits = (bits.x ^ bits.y ^ bits.z) * uvec3(1597334673u, 3812015801u, 2798796415u);
	return vec3(bits >> 8u) / 16777216.0;
}

// How much nearer the nearest plate's middle is than the next one's: 0 in a crack.
float from_crack(vec3 at) {
	vec2 nearest = vec2(9.0);
	for (int i = 0; i < 27; i++) {
		vec3 cell = floor(at) + vec3(ivec3(i % 3, i / 3 % 3, i / 9) - 1);
		float away = distance(at, cell + scatter(cell));
		nearest = vec2(min(nearest.x, away), clamp(away, nearest.x, nearest.y));
	}
	return nearest.y - nearest.x;
}

void vertex() {
	place = VERTEX;
}

void fragment() {
	float coarse = texture(grain, place * 0.9).r;
	float fine = texture(grain, place * 3.7).r;
	float inland = from_crack(place * plates + coarse * 0.5 + fine * 0.08);
	float gap = 0.03 + 0.12 * coarse * coarse;
	float molten = 1.0 - smoothstep(0.0, gap, inland);
	float pulse = 0.8 + 0.2 * sin(TIME * PI + coarse * 9.0);

	// A crack is deep, so its fire is hidden from the side.
	float seen = smoothstep(0.2, 0.6, dot(NORMAL, VIEW));

	// Tilt the normal along the slope of the crust.
	float height = 0.022 * smoothstep(0.0, 0.35, inland) + 0.004 * fine;
	vec3 across = cross(dFdy(VERTEX), NORMAL);
	vec3 down = cross(NORMAL, dFdx(VERTEX));
	vec3 slope = (dFdx(height) * across + dFdy(height) * down) / dot(dFdx(VERTEX), across);
	NORMAL = normalize(NORMAL - slope);

	ALBEDO = rock * (0.5 + fine) * (1.0 - molten);
	ROUGHNESS = 0.65;
	SPECULAR = 0.2;
	vec3 embers = fire * fire * 0.2 * exp(-inland / gap);
	EMISSION = heat * pulse * seen * (fire * molten * molten + embers);
}
