# Makes noise.png, a column of what Godot gives for each row of noise.json:
#     godot --headless --script noise.gd
extends SceneTree

const RENAMED = {"type": "noise_type", "octaves": "fractal_octaves", "normal_map": "as_normal_map"}
const PREFIXES = {
	"noise_type": "TYPE_", "fractal_type": "FRACTAL_", "cellular_distance_function": "DISTANCE_",
	"cellular_return_type": "RETURN_", "domain_warp_type": "DOMAIN_WARP_",
	"domain_warp_fractal_type": "DOMAIN_WARP_FRACTAL_"}
const WIDTH = 21
const HEIGHT = 16


func paint(options: Dictionary) -> Image:
	var noise := FastNoiseLite.new()
	for key in options:
		var property: String = RENAMED.get(key, key)
		var value = options[key]
		if property in PREFIXES:
			value = ClassDB.class_get_integer_constant(
					"FastNoiseLite", PREFIXES[property] + value.to_upper())
		elif property == "offset":
			value = Vector3(value[0], value[1], value[2])
		noise.set(property, value)
	var invert: bool = options.get("invert", false)
	var normalize: bool = options.get("normalize", true)
	var in_3d: bool = options.get("in_3d_space", false)
	var skirt: float = options.get("seamless_blend_skirt", 0.1)
	var image := (
			noise.get_seamless_image(WIDTH, HEIGHT, invert, in_3d, skirt, normalize)
			if options.get("seamless") else noise.get_image(WIDTH, HEIGHT, invert, in_3d, normalize))
	if options.get("normal_map"):
		image.bump_map_to_normal_map(options.get("bump_strength", 8))
	image.convert(Image.FORMAT_RGB8)
	return image


func _init() -> void:
	var folder: String = get_script().resource_path.get_base_dir()
	var rows: Array = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("noise.json")))
	var column := Image.create_empty(WIDTH, HEIGHT * rows.size(), false, Image.FORMAT_RGB8)
	for i in rows.size():
		column.blit_rect(paint(rows[i]), Rect2i(0, 0, WIDTH, HEIGHT), Vector2i(0, HEIGHT * i))
	column.save_png(folder.path_join("noise.png"))
	quit()
