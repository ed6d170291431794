layout(location = 0) in vec4 corner; // its place, as shares of the target; and its UV
uniform vec4 ground;
out vec2 uv;
flat out vec4 between_ground; // llvmpipe is slow to read a uniform in a fragment

void main() {
    uv = corner.zw;
    between_ground = max(ground, 0.0);
    gl_Position = vec4(2.0 * corner.xy - 1.0, 0.0, 1.0);
}
