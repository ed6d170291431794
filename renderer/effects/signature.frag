// The red channel says when each texel is written. signature.vert says what the flat inputs hold.
uniform sampler2D main_texture;

in vec2 uv;
flat in vec4 ink;
flat in vec2 age_of_red;
flat in float drying;
flat in float is_grey;

#ifdef FOUNTAIN
// What a steady line lays, and so a crossing until it is crossed.
const float STEADY_AMOUNT = 0.3;

// renderer/ink/fountain.h says what the texel holds.
void main() {
    vec4 texel = texture(main_texture, uv);
    vec2 ages = texel.rb * age_of_red.x + age_of_red.y;
    // A crossing darkens, and is wet again, when the second line reaches it.
    float crossed = ages.y > 0.0 ? 1.0 : 0.0;
    float age = ages.y > 0.0 ? min(ages.x, ages.y) : ages.x;
    float wet = age < drying ? 1.0 - smoothstep(0.0, drying, age) : 0.0;
    float amount = mix(min(texel.g, STEADY_AMOUNT), texel.g, crossed) + 0.3 * wet;
    // Dye darkens as a power of its depth. No ink is quite black, so black shades too.
    vec3 color = pow(max(ink.rgb, 0.1), vec3(0.66 + 1.1 * amount));
    color = mix(color, vec3(1.0), 0.85 * wet * max(2.0 * texel.a - 1.0, 0.0));
    float alpha = ink.a * min(2.0 * texel.a, 1.0) * min(0.88 + 0.2 * amount, 1.0);
    scene_output = ages.x > 0.0 ? vec4(color, alpha) : vec4(0.0);
}
#else
void main() {
    vec4 texel = texture(main_texture, uv);
    float age = texel.r * age_of_red.x + age_of_red.y;
    vec3 wet = mix(ink.rgb * ink.rgb, ink.rgb, age < drying ? age / drying : 1.0);
    vec4 color = is_grey > 0.0 ? texel * ink : vec4(wet, ink.a * texel.a * texel.a);
    scene_output = age > 0.0 ? color : vec4(0.0);
}
#endif
