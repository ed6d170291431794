"""2D scenes: each node and its properties, the order of drawing and viewports, against Godot's."""
import numpy as np
import pytest

from projects import scene_job, scenes_with_frames, share_unlike_godot

# Godot's smoothed edges are brighter over a transparent viewport.
ALLOWED = {"viewports-3d": 0.006}


@pytest.mark.parametrize("name", scenes_with_frames("canvases"))
def test_a_scene_matches_godot(daemon, name):
    reply = daemon.render(scene_job("canvases", name))
    assert share_unlike_godot(reply, "canvases", name) < ALLOWED.get(name, 0.003)
    assert reply.warnings() == ""


@pytest.mark.parametrize("name, width, height", [("anchors-wide", 80, 32),
                                                 ("anchors-tall", 144, 120)])
def test_the_window_is_scaled_to_the_frame(daemon, name, width, height):
    reply = daemon.render(scene_job("canvases", "anchors") | {"width": width, "height": height})
    assert share_unlike_godot(reply, "canvases", name) < 0.002


def scene(*nodes, resources="", **more):
    text = f'[gd_scene format=3]\n{resources}[node name="Root" type="Node2D"]\n'
    for path, kind, properties in nodes:
        parent, _, name = path.rpartition("/")
        text += f'[node name="{name}" type="{kind}" parent="{parent or "."}"]\n{properties}\n'
    return {"scene": text, "width": 64, "height": 36} | more


RED, GREEN, BLUE = (230, 60, 50), (60, 200, 90), (70, 110, 240)


# "walk" shows red for 1/4 s, green for 1/2 s and blue for 1/4 s, and is saved on green.
@pytest.mark.parametrize("time, color", [(0, GREEN), (0.45, GREEN), (0.5, BLUE), (0.8, RED),
                                         (3.1, GREEN)])
def test_an_animated_sprite_plays_at_time(daemon, time, color):
    job = scene_job("canvases", "sprite-frames") | {"time": time, "set": {"A:autoplay": "walk"}}
    assert tuple(daemon.render(job).frame()[40, 14, :3]) == color


def test_a_shader_that_a_script_would_fill_is_left_out(daemon):
    resources = ('[sub_resource type="Shader" id="s"]\n'
                 '[sub_resource type="ShaderMaterial" id="m"]\nshader = SubResource("s")\n')
    rectangle = 'offset_right = 99\noffset_bottom = 99\nmaterial = SubResource("m")'
    reply = daemon.render(scene(("A", "ColorRect", rectangle), resources=resources))
    assert (reply.frame()[0, 0] == 255).all() and "it has no shader" in reply.warnings()


def test_a_scene_that_shows_nothing_says_so(daemon):
    job = scene(("A", "ColorRect", "offset_left = -90\noffset_right = -70\noffset_bottom = 10"))
    assert "the picture is blank" in daemon.render(job).warnings()
    assert daemon.render(job | {"camera": {"fill": 0.5}}).warnings() == ""


def test_fill_frames_what_a_2d_scene_draws(daemon):
    job = scene(("A", "ColorRect", "offset_left = -90\noffset_right = -70\noffset_bottom = 10"),
                camera={"fill": 0.5})
    rows, columns = np.nonzero(daemon.render(job).frame()[..., 3])
    assert (columns.min(), columns.max(), rows.min(), rows.max()) == (16, 47, 10, 25)


def test_what_is_not_applied_is_named(daemon):
    job = scene(("A", "Label", ""), ("B", "HFlowContainer", ""),
                ("C", "Sprite2D", "clip_children = 1"), ("D", "Area2D", ""),
                ("F", "SubViewport", "positional_shadow_atlas_size = 0"),
                ("E", "ColorRect", "offset_right = 99\noffset_bottom = 99"))
    assert daemon.render(job).warnings().split(" | ") == [
        "the scene's Label nodes are left out",
        "what the scene's HFlowContainer nodes do to other nodes is not applied",
        "a Sprite2D's clip_children is not applied",
        "a SubViewport's positional_shadow_atlas_size is not applied"]


SHOWN = '[sub_resource type="ViewportTexture" id="v"]\nviewport_path = NodePath("V")\n'
SHOWS = 'texture = SubResource("v")'


@pytest.mark.parametrize("nodes, cause", [
    ([("V", "SubViewport", ""), ("V/In", "Sprite2D", SHOWS)], "shows its own picture"),
    ([("V", "SubViewport", "size = Vector2i(900000, 8)")], "is 900000 by 8 pixels"),
    ([(f"V{i}", "SubViewport", "") for i in range(257)], "which is 256"),
    ([("P", "Polygon2D", f"polygon = PackedVector2Array({'0, ' * 39999}0)")], "has 20000 points")])
def test_what_cannot_be_drawn_is_refused(daemon, nodes, cause):
    job = scene(*nodes, ("Out", "Sprite2D", SHOWS), resources=SHOWN)
    assert cause in daemon.render(job).problem()["detail"]


def test_a_viewport_that_is_drawn_once_may_hold_its_own_texture(daemon):
    job = scene(("V", "SubViewport", "render_target_update_mode = 1"), ("V/In", "Sprite2D", SHOWS),
                ("Out", "Sprite2D", SHOWS), resources=SHOWN)
    assert "SubViewport may show its own picture" in daemon.render(job).warnings()


KEYED = '''[gd_scene format=3]
[ext_resource type="Texture2D" path="res://sheet.png" id="sheet"]
[sub_resource type="AtlasTexture" id="red"]
atlas = ExtResource("sheet")
region = Rect2(4, 3, 2, 2)
[sub_resource type="AtlasTexture" id="blue"]
atlas = ExtResource("sheet")
region = Rect2(4, 9, 2, 2)
[sub_resource type="Animation" id="swap"]
tracks/0/type = "value"
tracks/0/path = NodePath(".:texture")
tracks/0/keys = {"times": PackedFloat32Array(0, 0.5), "transitions": PackedFloat32Array(1, 1),
"update": 1, "values": [SubResource("red"), SubResource("blue")]}
[sub_resource type="AnimationLibrary" id="clips"]
_data = {"swap": SubResource("swap")}
[node name="Root" type="TextureRect"]
[node name="Player" type="AnimationPlayer" parent="."]
libraries = {"": SubResource("clips")}
autoplay = "swap"
'''


@pytest.mark.parametrize("time, color", [(0.2, RED), (0.7, BLUE)])
def test_a_texture_may_be_keyed(daemon, time, color):
    job = scene_job("canvases", "") | {"scene": KEYED, "time": time}
    assert tuple(daemon.render(job).frame()[0, 0, :3]) == color


def test_a_texture_that_one_job_sets_is_not_changed_for_another(daemon):
    ramp = ('[sub_resource type="Gradient" id="g"]\n'
            '[sub_resource type="GradientTexture2D" id="t"]\ngradient = SubResource("g")\n')
    job = scene(("Ramp", "Sprite2D", 'texture = SubResource("t")\ncentered = false\n'
                 "scale = Vector2(18, 18)"), resources=ramp)
    for end, middle in [([0.5, 0], 255), (None, 128), ([2, 0], 64)]:
        frame = daemon.render(job | {"set": {"Ramp:texture:fill_to": end}}).frame()
        assert abs(frame[18, 32, 0] - middle) <= 4
