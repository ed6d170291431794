"""Models, ArrayMeshes and skeletons in scenes, against Godot's frames."""
import pytest

from projects import GODOT, scene_job, scenes_with_frames, share_unlike_godot
from service import data_uri


@pytest.mark.parametrize("name", scenes_with_frames("instances"))
def test_a_scene_matches_godot(daemon, name):
    reply = daemon.render(scene_job("instances", name))
    assert share_unlike_godot(reply, "instances", name) < 0.003
    assert reply.warnings() == ""


def text_of(name):
    return (GODOT / "instances" / name).read_text()


def instancing(name, content, **more):
    scene = f'''[gd_scene format=3]
[ext_resource type="PackedScene" path="res://{name}" id="1"]
[node name="Root" instance=ExtResource("1")]
'''
    return {"files": {"a.tscn": scene, name: content, **more}, "scene": "res://a.tscn",
            "width": 48, "height": 32}


def test_a_model_keeps_its_material_where_the_external_one_is_missing(daemon):
    settings = {"a.gltf.import": text_of("small.gltf.import")}
    reply = daemon.render(instancing("a.gltf", text_of("small.gltf"), **settings))
    assert 'keeps its own material "Paint", since res://green.tres is missing' in reply.warnings()


def test_a_broken_model_is_named(daemon):
    problem = daemon.render(instancing("cut.glb", data_uri(b"glTF\2\0\0\0"))).problem()
    assert "res://cut.glb: the GLB file cannot be read" in problem["detail"]


@pytest.mark.parametrize("old, new, reason", [
    ('"vertex_count": 10', '"vertex_count": 11', "does not fit its format"),
    ('"vertex_count": 10', '"vertex_count": 9', "a vertex that it lacks"),
    ('"index_count": 24', '"index_count": 99', "does not fit its index_count"),
    ('"skin_data"', '"other"', "skin_data is cut off"),
    ("bones/2/parent = -1", "bones/2/parent = 0", "parents form a ring"),
])
def test_a_broken_mesh_or_skeleton_is_refused(daemon, old, new, reason):
    job = {"scene": text_of("arrays.tscn").replace(old, new), "width": 8, "height": 8}
    assert reason in daemon.render(job).problem()["detail"]


def test_a_binary_library_of_clips_does_not_keep_a_scene_from_being_drawn(daemon):
    scene = text_of("arrays.tscn").replace("[sub_resource", '''\
[ext_resource type="AnimationLibrary" path="res://clips.res" id="clips"]
[sub_resource''', 1) + '''
[node name="Player" type="AnimationPlayer" parent="."]
libraries/ = ExtResource("clips")
'''
    job = {"scene": scene, "files": {"clips.res": data_uri(b"RSRC")}, "width": 8, "height": 8}
    assert "the clips of res://clips.res are not played" in daemon.render(job).warnings()


def test_the_lights_of_a_collada_file_are_named(daemon):
    lit = text_of("sign.dae").replace("<library_visual_scenes>", """<library_lights><light id="l">
<technique_common><point><color>1 1 1</color></point></technique_common></light></library_lights>
<library_visual_scenes>""").replace(
        "</visual_scene>", '<node id="L"><instance_light url="#l"/></node></visual_scene>')
    reply = daemon.render(instancing("lit.dae", lit))
    assert "the lights and cameras of res://lit.dae are left out" in reply.warnings()
