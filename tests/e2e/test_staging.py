"""The keys that stage a model: views, the orbit, fill, environments, shadows and the floor."""
import numpy as np
import pytest

import meshes
from projects import scene_job
from service import ROOT, data_uri, png_file

BOX = {"mesh": "box", "width": 64, "height": 48}
UNLIT = "shader_type spatial; render_mode unshaded%s; void fragment() { %s }"
SKY = "shader_type sky; void sky() { COLOR = max(EYEDIR, 0.0); }"


def spans(frame):
    """Of the pixels that anything covers: left, right, top and bottom."""
    columns, rows = (np.flatnonzero(frame[..., 3].any(axis=axis)) for axis in (0, 1))
    return columns[0], columns[-1] + 1, rows[0], rows[-1] + 1


@pytest.mark.parametrize("projection", ["perspective", "orthogonal"])
@pytest.mark.parametrize("fill", [0.5, 0.9])
def test_the_outline_fills_the_frame_and_is_centred(daemon, projection, fill):
    job = BOX | {"width": 200, "height": 100, "camera": {"fill": fill, "projection": projection}}
    left, right, top, bottom = spans(daemon.render(job).frame())
    assert abs(bottom - top - 100 * fill) <= 2
    assert abs(left + right - 200) <= 3 and abs(top + bottom - 100) <= 2


def test_a_turning_model_stays_in_the_frame_and_reaches_its_margin(daemon):
    turn = {"rotation": {"from": [0, 0, 0], "to": [0, 360, 0]}, "scale": [3, 1, 1]}
    frames = daemon.render(BOX | {"width": 100, "model": turn, "frames": 12}).frames()
    left, right, top, bottom = spans(np.max(frames, axis=0))
    assert min(left, top) >= 1 and right <= 99 and bottom <= 47
    assert right - left >= 89 or bottom - top >= 42


def test_views_turn_the_model_and_a_sheet_has_a_row_for_each(daemon):
    job = BOX | {"shader": UNLIT % ("", "ALBEDO = vec3(UV, TIME);"), "frames": 2, "fps": 1,
                 "camera": {"position": [0, 1, 3]}}
    reply = daemon.render(job | {"views": 4, "format": "sheet"})
    assert reply.headers["inkshade-rows"] == ["4"] and reply.headers["inkshade-columns"] == ["2"]
    turned = daemon.render(job | {"model": {"rotation": [0, 90, 0]}}).frames()
    assert np.array_equal(reply.frame()[48:96], np.hstack(turned))
    assert daemon.render(job | {"views": 2000}).problem()["field"] == "views"


def test_the_orbit_says_where_the_camera_stands(daemon):
    camera = daemon.inspect(BOX | {"camera": {"orbit": [90, 30]}}).json()["camera"]
    back = np.subtract(camera["position"], camera["target"])
    assert np.allclose(back / np.linalg.norm(back), [3 ** 0.5 / 2, 0.5, 0], atol=1e-6)


def test_an_orthogonal_size_is_the_frames_height(daemon):
    camera = {"projection": "orthogonal", "size": 2, "orbit": [0, 90]}
    assert spans(daemon.render(BOX | {"camera": camera}).frame()) == (20, 44, 12, 36)


def test_metal_shines_in_the_studio_and_white_keeps_its_shading(daemon):
    metal = {"shader": "shader_type spatial; void fragment() { METALLIC = 1.0; ROUGHNESS = 0.1; }",
             "width": 48}
    plain, studio = (daemon.render(metal | {"environment": name}).frame()
                     for name in ("plain", "studio"))
    covered = plain[..., 3] == 255
    assert np.median(plain[covered, 0]) < 10 and np.median(studio[covered, 0]) > 100
    assert np.array_equal(plain[..., 3], studio[..., 3])
    white = daemon.render({"shader": "shader_type spatial;", "environment": "studio",
                           "width": 48}).frame()
    assert 235 < white[..., 0].max() < 252


def test_a_panorama_lights_the_model_and_shows_only_when_asked(daemon):
    green = data_uri(png_file(np.full((8, 16, 3), [0, 128, 0])))
    job = {"mesh": "sphere", "width": 32, "light": {"energy": 0}}
    lit = daemon.render(job | {"environment": green}).frame()
    assert np.abs(lit[16, 16] - [0, 130, 0, 255]).max() <= 4 and lit[0, 0, 3] == 0
    shown = daemon.render(job | {"environment": {"sky": green, "show_sky": True}}).frame()
    assert list(shown[0, 0]) == [0, 128, 0, 255]


def test_tonemapping_leaves_the_jobs_background_as_it_is(daemon):
    job = BOX | {"shader": UNLIT % ("", "ALBEDO = vec3(1.0);"), "background": "#c08040",
                 "environment": {"tonemap": "reinhard", "exposure": 2}}
    frame = daemon.render(job).frame()
    light = 2 * (1 + 2 / 36) / 3
    assert list(frame[0, 0]) == [0xc0, 0x80, 0x40, 255]
    assert abs(frame[24, 32, 0] - 255 * (1.055 * light ** (1 / 2.4) - 0.055)) <= 1


def test_a_sky_shader_is_baked_as_a_panorama(daemon):
    camera = {"projection": "panorama"}
    frame = daemon.render({"shader": SKY, "width": 64, "camera": camera}).frame()
    assert frame.shape[:2] == (32, 64)
    assert [int(np.argmax(frame[y, x, :3])) for y, x in [(0, 0), (16, 16), (16, 32)]] == [1, 0, 2]
    refused = daemon.render(BOX | {"camera": {"projection": "panorama"}}).problem()
    assert refused["field"] == "camera.projection"


def test_the_floor_is_unseen_but_for_its_shadow(daemon):
    job = BOX | {"camera": {"position": [0, 6, 0.01]}, "light": {"direction": [1, -1, 0]}}
    bare, floored = (daemon.render(job | {"floor": floor}).frame() for floor in (False, True))
    assert bare[24, 40, 3] == 0 and list(floored[24, 40, :3]) == [0, 0, 0]
    assert 40 < floored[24, 40, 3] < 160
    assert floored[24, 20, 3] == floored[2, 32, 3] == 0


@pytest.mark.parametrize("shader", [
    UNLIT % (", blend_add", "ALBEDO = vec3(0.2158605 * step(0.5, SCREEN_UV.x), 0.0, 0.0);"),
    "shader_type canvas_item; render_mode blend_add;"
    "void fragment() { COLOR = vec4(0.502 * step(0.5, UV.x), 0.0, 0.0, 1.0); }"])
def test_added_light_on_a_transparent_frame_is_not_black(daemon, shader):
    frame = daemon.render({"shader": shader, "width": 32}).frame()
    assert frame[16, 12, 3] == 0
    assert np.abs(frame[16, 20] - [255, 0, 0, 128]).max() <= 1


def test_a_mesh_reads_its_own_stencil_writes(daemon):
    shader = ("shader_type spatial; render_mode unshaded, cull_disabled, depth_test_disabled;"
              "stencil_mode read, write, compare_not_equal, 1; void fragment() { ALPHA = 0.4; }")
    reply = daemon.render({"shader": shader, "mesh": "torus", "width": 32})
    assert set(reply.frame()[..., 3].flat) == {0, 102} and reply.warnings() == ""


def test_comic_takes_the_models_own_colours(daemon):
    mesh = meshes.obj(meshes.box())
    red = b"".join(line + b" 1 0 0\n" if line.startswith(b"v ") else line + b"\n"
                   for line in mesh.splitlines())
    job = {"effect": "comic", "mesh": data_uri(red), "width": 32, "camera": {"orbit": [0, 0]}}
    ink, own = (daemon.render(job | {"uniforms": {"own_colors": flag}}).frame()[16, 16]
                for flag in (False, True))
    assert list(ink) == [0, 0, 0, 255] and list(own) == [255, 0, 0, 255]


def test_a_texture_that_the_shader_never_reads_is_not_built(daemon):
    shader = "shader_type canvas_item; uniform sampler2D idle;"
    huge = {"noise": "perlin", "width": 16000, "height": 16000}
    reply = daemon.render({"shader": shader, "textures": {"idle": huge}, "width": 8})
    assert "textures.idle has no effect" in reply.warnings()


def test_set_changes_a_node_its_resources_and_wins_over_a_track(daemon):
    job = scene_job("worlds", "clear-color")
    red = {"Ground:mesh:material:shading_mode": 0, "Ground:mesh:material:albedo_color": "red"}
    assert list(daemon.render(job | {"set": red}).frame()[95, 20]) == [255, 0, 0, 255]
    fading = red | {"Ground:mesh:material:albedo_color": {"from": "red", "to": "blue"}}
    frames = daemon.render(job | {"set": fading, "frames": 2}).frames()
    assert [list(frame[95, 20, :3]) for frame in frames] == [[255, 0, 0], [0, 0, 255]]
    held = scene_job("worlds", "tracks") | {"set": red | {"Ground:visible": True}}
    assert list(daemon.render(held).frame()[98, 20]) == [255, 0, 0, 255]


def test_set_says_what_it_cannot_reach(daemon):
    job = scene_job("worlds", "clear-color")
    assert '"Ground"' in daemon.render(job | {"set": {"Grund:visible": False}}).problem()["detail"]
    typos = {"Ground:visibel": False, "Ground:mesh:sise": 2, "Ground:mesh:material:roughnes": 0}
    right = {"Ground:mesh:flip_faces": False, "Ground:mesh:material:cull_mode": 2}
    warnings = daemon.inspect(job | {"set": typos | right}).ok().json()["warnings"]
    assert [text.split(" has no effect")[0] for text in warnings] == ["set." + key for key in typos]


@pytest.mark.parametrize("key, value", [
    ("Ground:visible", "nope"), ("Ground:scale", 2), ("Ground:mesh", 1),
    ("Ground:mesh:size", [1, 2, 3]), ("Ground:mesh:material:albedo_color", 0.5)])
def test_set_refuses_a_value_of_the_wrong_kind(daemon, key, value):
    job = scene_job("worlds", "clear-color") | {"set": {key: value}}
    assert daemon.inspect(job).problem()["field"] == "set." + key


def test_a_2d_scene_warns_of_what_it_cannot_show(daemon):
    job = scene_job("canvases", "sprite-frames") | {
        "floor": True, "camera": {"fill": 1, "fov": 30}, "set": {"A:autoplay": "nap"}}
    assert daemon.inspect(job).ok().json()["warnings"] == [
        'the sprite A has no animation "nap"', "floor has no effect in a 2D scene",
        "of camera, only fill has an effect in a 2D scene"]


def test_set_holds_one_axis_against_a_track(daemon):
    files = {path.name: data_uri(path.read_bytes()) for path in (ROOT / "examples/game").iterdir()}
    job = {"files": files, "scene": "res://night.tscn", "width": 32, "hide": "Robot"}
    axis, whole = (daemon.render(job | {"set": moved}).frame() for moved in (
        {"Ember:position:x": -1}, {"Ember:position": [-1, 0.85, 0.4]}))
    assert np.array_equal(axis, whole)


def test_a_mesh_with_no_material_stands_out_from_a_white_page_in_the_studio(daemon):
    sphere = {"mesh": "sphere", "width": 32}
    for mesh in "sphere", data_uri(meshes.obj(meshes.box())):
        frame = daemon.render(sphere | {"mesh": mesh}).frame()
        assert 120 < np.median(frame[frame[..., 3] == 255, :3]) < 180
    lit = {"environment": "plain", "light": {"ambient": "white", "energy": 0}}
    assert list(daemon.render(sphere | lit).frame()[16, 16]) == [255] * 4


def test_a_gif_of_a_clip_with_no_length_is_warned_of(daemon):
    job = {"mesh": data_uri((ROOT / "examples/game/robot.glb").read_bytes()), "animation": "walk"}
    warned = [bool(daemon.inspect(job | more).ok().json()["warnings"]) for more in (
        {"format": "gif"}, {"format": "gif", "duration": "auto"}, {"format": "png"})]
    assert warned == [True, False, False]


def test_settings_that_replace_a_scenes_environment_are_warned_of(daemon):
    files = {path.name: data_uri(path.read_bytes()) for path in (ROOT / "examples/game").iterdir()}
    job = {"files": files, "scene": "res://night.tscn"}
    [warning] = daemon.inspect(job | {"environment": {"exposure": 2}}).ok().json()["warnings"]
    assert "replaces all of the scene's own" in warning
    assert daemon.inspect(job | {"environment": {"sky": "studio"}}).ok().json()["warnings"] == []


def test_an_environment_may_be_named_by_its_node(daemon):
    files = {"night.tscn": (ROOT / "examples/game/night.tscn").read_text()}
    by_id, by_node = (daemon.render(BOX | {"files": files, "environment": name})
                      for name in ("res://night.tscn::night", "res://night.tscn::World"))
    assert np.array_equal(by_id.frame(), by_node.frame()) and by_node.frame()[0, 0, 3] == 255


def test_a_form_numbers_the_names_to_hide(daemon):
    reply = daemon.form(f"mesh=@{ROOT}/examples/game/robot.glb", "hide.0=a", "hide.1=b", "width=8")
    assert 'hide has "a"' in reply.warnings() and 'hide has "b"' in reply.warnings()


def test_a_scenes_clips_and_nodes_go_by_name(daemon):
    job = scene_job("worlds", "tracks")
    about = daemon.inspect(job | {"duration": "auto", "animation": "move"}).json()
    assert about["frames"] == 30 and about["animations"] == [{"name": "move", "duration": 1}]
    assert {"name": "Ball", "type": "MeshInstance3D", "parent": 0} in about["nodes"]
    assert '"move"' in daemon.render(job | {"animation": "mvoe"}).problem()["detail"]
    frame = daemon.render(job | {"hide": ["B*", "Ring", "Ground"]}).frame()
    assert (frame == frame[0, 0]).all()
