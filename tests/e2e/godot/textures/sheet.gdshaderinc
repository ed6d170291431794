// A column of 16 x 16 cells for each texture: its colours, its alpha, and its second mipmap.
// A layered texture is cut on a slant, and a cube is seen all round.
#define HINTS source_color, filter_nearest_mipmap
#define ON_2D(at) at
#define ON_2DArray(at) vec3(at, at.y * 6.0 - 0.47)
#define ON_3D(at) vec3(at, fract(at.x + at.y * 0.97))
#define ON_Cube(at) vec3(sin(at.x * 6.3), at.y * 5.0 - 2.5, cos(at.x * 6.3))
#define COLUMN(index, name, on) if (column == index) { texel = textureLod(name, on, level); }

#define BEGIN_SHEET \
	int column = int(FRAGCOORD.x) / 16, row = int(FRAGCOORD.y) / 16; \
	vec2 at = fract((FRAGCOORD.xy + 0.1) / 16.0); \
	float level = row == 2 ? 2.0 : 0.0; \
	vec4 texel = vec4(0.0);
#define END_SHEET ALBEDO = row == 1 ? vec3(texel.a) : texel.rgb * 0.6;
