"""Godot's materials through the daemon.

godot/materials/ is a project. For each row of its jobs.json, frames/NAME.png is what Godot 4.6.3
(Forward+) drew of the sub-resource NAME in materials.tscn; for a sky, of NAME.tscn.
"""
import pytest

from service import ROOT, data_uri, load_job, pixels, png_file, share_differing

PROJECT = ROOT / "tests/e2e/godot/materials"
FILES = {path.name: data_uri(path.read_bytes()) for path in PROJECT.iterdir() if path.is_file()}
JOBS = load_job(PROJECT / "jobs.json")
STAGE = {"width": 96, "height": 72, "background": "#35404d",
         "camera": {"position": [0.5, 0.6, 1.3]}}
# Godot's driver always reads down the screen, and not along a pixel's footprint.
LOOSER = {"anisotropic_filter": 0.025}
TINT = "shader_type canvas_item; uniform vec3 tint; void fragment() { COLOR.rgb = tint; }"


def tres(type, body, above=""):
    return f'[gd_resource type="{type}" format=3]\n{above}\n[resource]\n{body}\n'


def shader_material(code, body="", above=""):
    return tres("ShaderMaterial", f'shader = SubResource("s")\n{body}',
                f'{above}\n[sub_resource type="Shader" id="s"]\ncode = "{code}"')


def job_of(material, files=None, **more):
    files = {name: data_uri(text.encode()) for name, text in (files or {}).items()}
    return {"material": material, "files": FILES | files, "width": 8, "height": 8} | more


def color_of(reply):
    return list(reply.frame()[4, 4, :3])


@pytest.mark.parametrize("name", JOBS)
def test_material_gives_godots_pixels(daemon, name):
    job = {"material": f"res://materials.tscn::{name}", "files": FILES} | STAGE | JOBS[name]
    godots = pixels(PROJECT / f"frames/{name}.png")
    assert share_differing(daemon.render(job).frame(), godots, 4) <= LOOSER.get(name, 0.005)


# A panorama lies a little apart from Godot's, which shows at the edges of its checks.
@pytest.mark.parametrize("name, tolerance", [
    ("procedural_sky", 4), ("covered_sky", 4), ("physical_sky", 4), ("panorama_sky", 10)])
def test_sky_material_gives_godots_pixels(daemon, name, tolerance):
    job = {"scene": f"res://{name}.tscn", "files": FILES, "width": 96, "height": 54}
    godots = pixels(PROJECT / f"frames/{name}.png")
    assert share_differing(daemon.render(job).frame(), godots, tolerance) <= 0.005


def test_uniforms_and_textures_override_a_standard_materials_own(daemon):
    material = tres("StandardMaterial3D", "shading_mode = 0\nalbedo_color = Color(1, 0, 1, 1)")
    texture = {"albedo_texture": data_uri(png_file([[[51, 102, 153]]]))}
    assert color_of(daemon.render(job_of(material, textures=texture))) == [51, 0, 153]
    reply = daemon.render(job_of(material, uniforms={"albedo_color": "lime", "emission": "red"}))
    assert color_of(reply) == [0, 255, 0]
    assert "uniforms.emission has no effect" in reply.warnings()


def test_a_texture_that_is_overridden_or_never_read_need_not_be_there(daemon):
    material = shader_material(
        "shader_type canvas_item; uniform sampler2D a; uniform sampler2D unread;"
        "void fragment() { COLOR = texture(a, UV); }",
        'shader_parameter/a = ExtResource("t")\nshader_parameter/unread = ExtResource("t")',
        '[ext_resource type="Texture2D" path="res://gone.png" id="t"]')
    assert "res://gone.png" in daemon.render(job_of(material)).problem()["detail"]
    job = job_of(material, textures={"a": data_uri(png_file([[[9, 8, 7]]]))})
    assert color_of(daemon.render(job)) == [9, 8, 7]


SCENE = """[gd_scene format=3]
[ext_resource type="Material" path="res://far.tres" id="far"]
[sub_resource type="Shader" id="s"]
code = "shader_type spatial; render_mode unshaded;
instance uniform float blue; void fragment() { ALBEDO = vec3(0, 0, blue); }"
[sub_resource type="ShaderMaterial" id="blue"]
shader = SubResource("s")
[sub_resource type="BoxMesh" id="box"]
material = ExtResource("far")
[node name="Root" type="Node3D"]
[node name="Plain" type="MeshInstance3D" parent="."]
mesh = SubResource("box")
[node name="Painted" type="MeshInstance3D" parent="Plain"]
mesh = SubResource("box")
surface_material_override/0 = SubResource("blue")
instance_shader_parameters/blue = 1.0
"""
LEVEL = {"level.tscn": SCENE, "far.tres": tres(
    "StandardMaterial3D", "shading_mode = 0\nalbedo_color = Color(1, 0, 0, 1)")}


@pytest.mark.parametrize("path, color", [("Plain", [255, 0, 0]), ("Plain/Painted", [0, 0, 255])])
def test_a_node_stands_for_what_it_is_drawn_in(daemon, path, color):
    assert color_of(daemon.render(job_of(f"res://level.tscn::{path}", LEVEL))) == color


def test_a_node_may_lie_inside_an_instanced_scene(daemon):
    files = LEVEL | {"world.tscn": """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://level.tscn" id="level"]
[node name="World" type="Node3D"]
[node name="Level" parent="." instance=ExtResource("level")]
[node name="Painted" parent="Level/Plain"]
instance_shader_parameters/blue = 0.0
"""}
    replies = [daemon.render(job_of(f"res://world.tscn::Level/{path}", files))
               for path in ("Plain", "Plain/Painted", "Gone")]
    assert [color_of(reply) for reply in replies[:2]] == [[255, 0, 0], [0, 0, 0]]
    assert 'no sub-resource or node "Level/Gone"' in replies[2].problem()["detail"]


def test_a_viewport_outside_its_scene_shows_as_godots_checks(daemon):
    material = shader_material(
        "shader_type canvas_item; uniform sampler2D a : filter_nearest;"
        "void fragment() { COLOR = texture(a, UV); }", 'shader_parameter/a = SubResource("v")',
        '[sub_resource type="ViewportTexture" id="v"]\nviewport_path = NodePath("Mirror")')
    reply = daemon.render(job_of(material))
    assert reply.frame()[0, ::2, :3].tolist() == [[255, 0, 255], [0, 0, 0]] * 2
    assert "Mirror" in reply.warnings()


def test_inspecting_a_scene_lists_its_materials(daemon):
    assert daemon.inspect(job_of("res://level.tscn", LEVEL)).ok().json()["materials"] == [
        {"name": "res://far.tres", "type": "Material"},
        {"name": "res://level.tscn::blue", "type": "ShaderMaterial"}]


def test_inspecting_a_material_gives_its_values_as_the_defaults(daemon):
    material = shader_material(TINT, "shader_parameter/tint = Vector3(0.25, 0.5, 1)")
    [tint] = daemon.inspect(job_of(material)).ok().json()["uniforms"]
    assert tint["default"] == [0.25, 0.5, 1]


def test_a_visual_shader_is_drawn_from_its_code_and_its_nodes_textures(daemon):
    material = tres("ShaderMaterial", 'shader = SubResource("graph")', """
[ext_resource type="Texture2D" path="res://colors.png" id="t"]
[sub_resource type="VisualShaderNodeTexture" id="node"]
texture = ExtResource("t")
[sub_resource type="VisualShader" id="graph"]
code = "shader_type canvas_item; uniform sampler2D tex_frg_3;
void fragment() { COLOR.rgb = texelFetch(tex_frg_3, ivec2(5, 2), 0).rgb; }"
nodes/fragment/3/node = SubResource("node")""")
    assert color_of(daemon.render(job_of(material))) == list(
        pixels(PROJECT / "colors.png")[2, 5, :3])


def test_a_plain_shader_takes_its_globals_from_the_project(daemon):
    source = """shader_type canvas_item; global uniform float amount; global uniform float lost;
        void fragment() { COLOR.rgb = vec3(amount, lost, 0); }"""
    reply = daemon.render({"shader": source, "files": FILES, "width": 8, "height": 8})
    assert color_of(reply) == [204, 0, 0]
    assert "lost is not in the [shader_globals]" in reply.warnings()


@pytest.mark.parametrize("material, words", [
    (tres("StandardMaterial3D", "subsurf_scatter_enabled = true"), "subsurface scattering"),
    (shader_material("shader_type canvas_item; uniform sampler2D mask;"
                     "void fragment() { COLOR = texture(mask, UV); }"), "no texture for mask"),
    (tres("StandardMaterial3D", 'next_pass = SubResource("flat")',
          '[sub_resource type="CanvasItemMaterial" id="flat"]'), "a next_pass must be for 3D"),
], ids=["feature", "sampler", "pass"])
def test_what_is_not_drawn_is_named(daemon, material, words):
    assert words in daemon.render(job_of(material)).warnings()


RING = tres("StandardMaterial3D", 'next_pass = ExtResource("n")',
            '[ext_resource type="Material" path="res://ring.tres" id="n"]')
REFUSED = {
    "in a ring": "res://ring.tres",
    "has several materials": "res://level.tscn",
    "holds none": "res://level.tscn::.",
    "is no .tres or .tscn": "res://colors.png",
    "has no shader": tres("ShaderMaterial", ""),
    "cull_mode = 7": tres("StandardMaterial3D", "cull_mode = 7"),
    "Convert to Shader": tres("ShaderMaterial", 'shader = SubResource("s")',
                              '[sub_resource type="VisualShader" id="s"]'),
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_cannot_be_a_material_is_refused_with_the_cause(daemon, words):
    problem = daemon.render(job_of(REFUSED[words], LEVEL | {"ring.tres": RING})).problem()
    assert problem["field"] == "material"
    assert words in problem["detail"]
