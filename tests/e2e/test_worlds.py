"""3D scenes: lights, shadows, skies, tonemapping and the order of drawing, against Godot's."""
import numpy as np
import pytest

from projects import scene_job, scenes_with_frames, share_unlike_godot

# Godot's maps for a lamp's shadow have other texels than ours, which shows along its edge.
ALLOWED = {"lamp-shadows": 0.03}


@pytest.mark.parametrize("name", scenes_with_frames("worlds"))
def test_a_scene_matches_godot(daemon, name):
    reply = daemon.render(scene_job("worlds", name))
    assert share_unlike_godot(reply, "worlds", name) < ALLOWED.get(name, 0.01)
    assert reply.warnings() == ""


def scene(text, **more):
    return {"scene": "[gd_scene format=3]\n" + text, "width": 48, "height": 32} | more


BOX = '''[sub_resource type="BoxMesh" id="box"]
[node name="Root" type="Node3D"]
[node name="Box" type="MeshInstance3D" parent="."]
position = Vector3(40, 0, 0)
mesh = SubResource("box")
'''


def test_the_jobs_camera_and_light_stand_in_for_a_scenes(daemon):
    frame = daemon.render(scene(BOX)).frame()
    rows = np.flatnonzero(frame[..., 3].any(axis=1))
    assert 27 <= len(rows) <= 30
    assert frame[..., :3].max() > 150


def test_what_is_not_drawn_is_named_once(daemon):
    extras = "".join(f'[node name="N{i}" type="{kind}" parent="."]\n' for i, kind in
                     enumerate(["GPUParticles3D", "GPUParticles3D", "CSGBox3D", "StaticBody3D"]))
    assert daemon.render(scene(BOX + extras)).warnings().split(" | ") == [
        "the scene's GPUParticles3D nodes are left out", "the scene's CSGBox3D nodes are left out"]


def test_a_projects_default_environment_is_named(daemon):
    settings = '[rendering]\nenvironment/defaults/default_environment="res://day.tres"\n'
    job = scene(BOX, files={"project.godot": "config_version=5\n" + settings})
    assert "give res://day.tres as environment" in daemon.render(job).warnings()
    assert daemon.render(job | {"environment": "plain"}).warnings() == ""


@pytest.mark.parametrize("kind, words", [("SoftBody3D", "at rest"), ("BackBufferCopy", "its rect")])
def test_what_is_drawn_only_in_part_is_named(daemon, kind, words):
    node = f'[node name="N" type="{kind}" parent="."]\n'
    assert words in daemon.render(scene(BOX + node)).warnings()


def test_a_scene_that_holds_itself_is_refused(daemon):
    ring = '''[gd_scene format=3]
[ext_resource type="PackedScene" path="res://a.tscn" id="1"]
[node name="Root" type="Node3D"]
[node name="Again" parent="." instance=ExtResource("1")]
'''
    problem = daemon.render({"files": {"a.tscn": ring}, "scene": "res://a.tscn"}).problem()
    assert "holds itself" in problem["detail"]


def test_a_job_may_take_a_scenes_environment(daemon):
    job = scene_job("worlds", "clear-color") | {"environment": "res://glow.tscn::env"}
    assert share_unlike_godot(daemon.render(job), "worlds", "glow") < 0.01
