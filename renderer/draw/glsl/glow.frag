// One step of glow: a level blurred ACROSS or DOWN, or else enlarged to be added to the others.
uniform sampler2D source;
uniform vec2 texel;  // of the level
uniform vec2 gain;   // and the exposure
uniform vec4 bright; // where glow starts, over what span, its least share, and its cap
in vec2 uv;

// Weighing bright pixels down keeps single ones from flickering (Karis, 2013).
float glare(vec3 light) {
    return dot(light, vec3(0.299, 0.587, 0.114)) / max(bright.w, 6.0);
}

vec3 read(vec2 at) {
    vec3 light = textureLod(source, at, 0.0).rgb;
#if defined(FIRST) && defined(ACROSS)
    light /= 1.0 + glare(light);
#endif
    return light;
}

vec3 blurred(vec2 stride) {
    vec3 sum = vec3(0.0);
    float total = 0.0;
    for (int i = -4; i <= 4; i++) {
        float weight = exp(float(-i * i) / 8.16);
        sum += weight * read(uv + float(i) * stride);
        total += weight;
    }
    return sum / total;
}

// A cubic B-spline in four filtered reads (Sigg and Hadwiger, 2005).
vec3 enlarged() {
    vec2 at = uv / texel - 0.5, t = fract(at), s = 1.0 - t;
    vec2 first = s * s * s / 6.0, second = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t), last = t * t * t / 6.0;
    vec2 share = 1.0 - first - second;
    vec2 low = (at - t - 0.5 + second / (1.0 - share)) * texel;
    vec2 high = (at - t + 1.5 + last / share) * texel;
    return mix(mix(read(low), read(vec2(high.x, low.y)), share.x),
               mix(read(vec2(low.x, high.y)), read(high), share.x), share.y);
}

void main() {
#if defined(ACROSS)
    vec3 light = blurred(vec2(texel.x, 0.0));
#elif defined(DOWN)
    vec3 light = blurred(vec2(0.0, texel.y));
#else
    vec3 light = enlarged();
#endif
#if defined(FIRST) && defined(DOWN)
    light *= gain.x * gain.y / (1.0 - glare(light));
    float peak = max(light.r, max(light.g, light.b));
    float share = max(smoothstep(0.0, max(bright.y, 1e-4), peak - bright.x), bright.z);
    scene_output = vec4(min(light * share, bright.w), 1.0);
#else
    scene_output = vec4(light * gain.x, 1.0);
#endif
}
