shader_type canvas_item;

uniform sampler2D screen : hint_screen_texture, filter_nearest;
uniform sampler2D unset;

void fragment() {
    vec3 levels = vec3(ivec3(textureQueryLevels(screen), textureQueryLevels(unset), textureSize(screen, 4).x));
    COLOR.rgb = UV.y < 0.5 ? levels / 8.0 : vec3(fract(UV / TEXTURE_PIXEL_SIZE), NORMAL.x * 100.0);
}
