shader_type spatial;

void fragment() {
    DEPTH = UV.y < 0.4 ? FRAGCOORD.z : 0.9;
}
