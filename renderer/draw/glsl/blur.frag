// Seven taps of a Gaussian with a deviation of 2 pixels, along one axis of the target.
uniform sampler2D source;
uniform vec2 stride; // one pixel along the axis
in vec2 uv;

void main() {
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = -3; i <= 3; i++) {
        float weight = exp(float(-i * i) / 8.0);
        vec2 mirrored = 1.0 - abs(mod(uv + float(i) * stride, 2.0) - 1.0);
        sum += weight * textureLod(source, mirrored, 0.0);
        total += weight;
    }
    scene_output = sum / total;
}
