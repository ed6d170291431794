#version 300 es
uniform vec4 where; // corner and size, as shares of the target
out vec2 uv;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * (where.xy + uv * where.zw) - 1.0, 0.0, 1.0);
}
