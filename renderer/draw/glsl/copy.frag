uniform sampler2D source;
in vec2 uv;

void main() {
    scene_output = texture(source, uv);
#ifdef PREMULTIPLY
    scene_output.rgb *= scene_output.a;
#endif
}
