"""Godot's textures. Each material in godot/textures shows a column for each of its textures, and
the PNG of the same name in godot/texture-sheets is the frame that Godot 4.6.3 drew of it."""
from pathlib import Path

import numpy as np
import pytest

from service import data_uri, pixels, png_file

GODOT = Path(__file__).parent / "godot"
FILES = {path.name: data_uri(path.read_bytes()) for path in (GODOT / "textures").iterdir()}


def texture(daemon, main, **files):
    files = {name.replace("_", "."): data_uri(text.encode()) for name, text in files.items()}
    return daemon.render({"effect": "texture", "files": FILES | files, "textures": {"main": main}})


def resource(kind, body, above=""):
    return f'[gd_resource type="{kind}" format=3]\n{above}\n[resource]\n{body}\n'


@pytest.mark.parametrize("name", ["imported", "made", "layered"])
def test_each_texture_is_as_in_godot(daemon, name):
    godots = pixels(GODOT / f"texture-sheets/{name}.png")
    ours = daemon.render({
        "files": FILES, "material": f"res://{name}.tres", "mesh": "quad", "model": {"scale": 100},
        "camera": {"position": [0, 0, 1]}, "background": "black",
        "width": godots.shape[1], "height": godots.shape[0]}).frame()
    apart = np.abs(ours - godots).max(axis=(0, 2)).reshape(-1, 16).max(axis=1)
    assert apart.max() <= 2, f"by column: {apart}"


def test_a_job_names_a_texture_inside_a_file_and_may_change_it(daemon):
    disc = texture(daemon, "res://made.tres::disc").frame()
    same = {"fill": "radial", "fill_from": [0.5, 0.5], "fill_to": [0.8, 0.5],
            "fill_repeat": "mirror", "width": 16, "height": 12}
    assert (disc == texture(daemon, {"gradient": same}).frame()).all()
    padded = texture(daemon, {"image": "res://made.tres::disc", "padding": 2}).frame()
    assert (padded[2:-2, 2:-2] == disc).all() and not padded[:2, :, 3].any()


def test_a_job_gets_an_atlas_textures_own_region_within_its_margin(daemon):
    part = resource("AtlasTexture", 'atlas = ExtResource("a")\nregion = Rect2(2, 1, 4, 3)\n'
                    "margin = Rect2(1, 2, 3, 2)",
                    '[ext_resource type="Texture2D" path="res://limited.png" id="a"]')
    whole = texture(daemon, "res://limited.png").frame()
    expected = np.pad(whole[1:4, 2:6], [(2, 0), (1, 2), (0, 0)])
    assert np.array_equal(texture(daemon, "res://part.tres", part_tres=part).frame(), expected)


def test_an_image_follows_its_import_when_that_changes(daemon):
    assert texture(daemon, "res://limited.png").frame().shape == (5, 8, 4)
    settings = "[params]\nprocess/size_limit=10\n"
    assert texture(daemon, "res://limited.png", limited_png_import=settings).frame().shape[1] == 10


def test_only_an_imported_photo_lies_as_it_is_stored(daemon):
    assert texture(daemon, "res://turned.jpg").frame().shape == (13, 10, 4)
    imported = texture(daemon, "res://turned.jpg", turned_jpg_import="[params]\n")
    assert imported.frame().shape == (10, 13, 4)


def test_a_texture_from_the_editors_cache_is_made_from_its_image(daemon):
    cached = resource("CompressedTexture2D",
                      'load_path = "res://.godot/imported/limited.png-0123abcd.s3tc.ctex"')
    assert (texture(daemon, "res://a.tres", a_tres=cached).frame()
            == texture(daemon, "res://limited.png").frame()).all()


def test_a_file_inside_a_resource_is_read(daemon):
    colours = np.array([[[255, 0, 0, 255], [0, 0, 255, 255]]])
    file = png_file(colours)
    data = np.array([0, 5, 1, 2, 1, len(file)], "<u4").tobytes() + file
    portable = resource("PortableCompressedTexture2D",
                        f"_data = PackedByteArray({', '.join(map(str, data))})")
    assert (texture(daemon, "res://a.tres", a_tres=portable).frame() == colours).all()
    drawing = resource("DPITexture", """base_scale = 2.0
_source = "<svg width='2' height='1'><rect width='2' height='1' fill='red'/></svg>" """)
    frame = texture(daemon, "res://a.tres", a_tres=drawing).frame()
    assert frame.shape == (2, 4, 4) and (frame == [255, 0, 0, 255]).all()


@pytest.mark.parametrize("kind, body, words", [
    ("ViewportTexture", 'viewport_path = NodePath("Mirror")', "Mirror"),
    ("CameraTexture", "", "CameraTexture"),
    ("CompressedTexture2D", 'load_path = "res://.godot/imported/gone.png-01.ctex"', "gone.png")])
def test_what_cannot_be_drawn_is_named_in_a_warning(daemon, kind, body, words):
    reply = daemon.render({
        "shader": "shader_type canvas_item; uniform sampler2D t;"
                  "void fragment() { COLOR = texture(t, UV); }",
        "files": {"a.tres": resource(kind, body)}, "textures": {"t": "res://a.tres"}, "width": 4})
    assert "res://a.tres" in reply.warnings() and words in reply.warnings()


IMAGE = ('[sub_resource type="Image" id="i"]\ndata = {"data": PackedByteArray(1, 2, 3), '
         '"format": "RGB8", "height": %d, "mipmaps": false, "width": 1}')
NOISE = '[sub_resource type="FastNoiseLite" id="n"]\nfractal_octaves = 2000000000'


@pytest.mark.parametrize("text, words", [
    (resource("ImageTexture", 'image = SubResource("i")', IMAGE % 2), "too little data"),
    (resource("Cubemap", '_images = [SubResource("i")]', IMAGE % 1), "a cube has 6"),
    (resource("CurveTexture", "width = -1"), "no pixels"),
    (resource("NoiseTexture2D", 'noise = SubResource("n")', NOISE), "octaves"),
    (resource("AtlasTexture", 'atlas = ExtResource("1")',
              '[ext_resource type="Texture2D" path="res://a.tres" id="1"]'), "itself")],
    ids=["short", "faces", "width", "octaves", "ring"])
def test_a_bad_texture_is_refused(daemon, text, words):
    problem = texture(daemon, "res://a.tres", a_tres=text).problem()
    assert words in problem["detail"] and problem["field"] == "textures.main"


def test_a_resource_may_stand_in_a_field_as_it_is(daemon, tmp_path):
    ramp = resource("GradientTexture1D", 'gradient = SubResource("g")\nwidth = 2',
                    '[sub_resource type="Gradient" id="g"]')
    (tmp_path / "ramp.tres").write_text(ramp)
    for reply in [texture(daemon, ramp), texture(daemon, {"image": ramp}),
                  daemon.form("effect=texture", f"textures.main=@{tmp_path}/ramp.tres",
                              "textures.main.filter=nearest")]:
        assert reply.frame()[..., 0].tolist() == [[0, 255]]
    red = resource("Environment", "background_mode = 1\nbackground_color = Color(1, 0, 0, 1)")
    frame = daemon.render({"mesh": "box", "environment": red, "width": 8}).frame()
    assert frame[0, 0].tolist() == [255, 0, 0, 255]
