// Godot's PanoramaSkyMaterial.

uniform sampler2D panorama : source_color, hint_default_black;
uniform float energy_multiplier = 1.0;

void sky() {
    COLOR = energy_multiplier * textureLod(panorama, SKY_COORDS, 0.0).rgb;
}
