## Saves a picture of each model, material and scene that res://bench_snapshot.json lists.
extends SceneTree


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	var job: Dictionary = JSON.parse_string(
		FileAccess.get_file_as_string("res://bench_snapshot.json")
	)
	for index: int in job["paths"].size():
		var node: Node = node_for(load("res://" + job["paths"][index]))
		if node:
			await save_picture(node, "%s/%d.png" % [job["out"], index])
	quit()


func node_for(resource: Resource) -> Node:
	if resource is PackedScene:
		return resource.instantiate()
	if not (resource is Mesh or resource is Material):
		return null
	var part: MeshInstance3D = MeshInstance3D.new()
	part.mesh = resource if resource is Mesh else SphereMesh.new()
	part.material_override = resource as Material
	return part


func save_picture(node: Node, path: String) -> void:
	var view: SubViewport = SubViewport.new()
	view.size = Vector2i(512, 512)
	view.own_world_3d = true
	view.msaa_3d = Viewport.MSAA_4X
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.add_child(node)
	root.add_child(view)
	await process_frame
	if not view.get_camera_3d():
		frame_meshes(view)
		await process_frame
	RenderingServer.force_draw(false)
	view.get_texture().get_image().save_png(path)
	view.free()


func frame_meshes(view: SubViewport) -> void:
	var parts: Array[Node] = view.find_children("*", "MeshInstance3D", true, false)
	if parts.is_empty():
		return
	var box: AABB = parts[0].global_transform * parts[0].get_aabb()
	for part: MeshInstance3D in parts:
		box = box.merge(part.global_transform * part.get_aabb())
	var camera: Camera3D = Camera3D.new()
	camera.add_child(DirectionalLight3D.new())
	view.add_child(camera)
	var centre: Vector3 = box.get_center()
	camera.look_at_from_position(centre + Vector3(0.4, 0.4, 0.7) * box.size.length(), centre)
