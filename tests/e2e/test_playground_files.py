"""Files that are given to the playground: each goes where it belongs, or is told why not."""
import io
import shutil
import zipfile
from pathlib import Path

import numpy as np

import meshes
import models
from builds import plain_build_only
from playground import canvas_shader, covers, model, shader, signature
from service import data_uri, pixels, png_file, wait_until

pytestmark = plain_build_only

FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
TRIANGLE = "mtllib flag.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n"
PROJECT = {
    "project.godot": "config_version=5\n",
    "level.tscn": """[gd_scene format=3]
[sub_resource type="BoxMesh" id="box"]
[sub_resource type="StandardMaterial3D" id="blue"]
shading_mode = 0
albedo_color = Color(0, 0, 1, 1)
[node name="Crate" type="MeshInstance3D"]
mesh = SubResource("box")
material_override = SubResource("blue")
""",
    "paint/red.tres": """[gd_resource type="StandardMaterial3D" format=3]
[resource]
shading_mode = 0
albedo_color = Color(1, 0, 0, 1)
""",
    "paint/curve.tres": '[gd_resource type="Curve" format=3]\n[resource]\n',
    ".godot/cache.tscn": "", "music.ogg": "la"}


def middle(page):
    picture = page.picture()
    return list(picture[len(picture) // 2, len(picture[0]) // 2])


def tab(page):
    return page.find("#tabs :checked").get_attribute("value")


def test_comic_takes_a_model_with_its_files_and_explains_the_rest(page):
    page.open(model("comic")).settled()
    page.drop(page.file("<b>.blend", "BLENDER"), page.file("photo.png", png_file([[0]])))
    notice = page.text("#notice p")
    assert "<b>.blend cannot be read: export it as glTF" in notice
    assert "photo.png is a picture" in notice
    page.drop(page.file("flag.mtl", "newmtl paint\nKd 0 1 0\n"), page.file("flag.obj", TRIANGLE))
    assert tab(page) == "comic" and not page.all("#notice")
    assert "mesh=@flag.obj" in page.text("#command")
    assert covers(pixels(page.same_by_curl("png"))).any()


def test_a_model_dropped_on_signature_opens_in_its_own_materials(page):
    page.open(signature())
    page.drop(page.file("flag.obj", TRIANGLE))
    page.type("width", "64")
    page.settled()
    assert tab(page) == "model" and "flag.mtl" in page.text("#warnings")
    page.drop(page.file("flag.mtl", "newmtl paint\nKd 0 1 0\n"))
    red, green, blue, _ = middle(page)
    assert green > 2 * max(red, blue) and page.text("#warnings") == ""
    page.click("#tabs [value=signature]")
    assert "text=Ada" in page.text("#command")


def test_signature_takes_scans_svg_base30_and_fonts_of_any_name(page):
    scan = np.full((60, 200), 255)
    scan[28:33, 20:180] = 0
    base30 = "data:image/jsignature;base30,3E13Z5Y5_1O24Z66_1O1Z3_3E2Z4"
    page.open(signature())
    for source, name, data in [
            ("strokes", "signed.dat", base30),
            ("svg", "@a\\b.svg", '<svg><path d="M0 0L90 30" stroke="black"/></svg>'),
            ("scan", "-my \"scan\"; $x, it's é.png", png_file(scan))]:
        page.drop(page.file(name, data))
        assert page.text(".file") == name and f"textures.main.{source}=@" in page.text("#command")
        assert pixels(page.same_by_curl("png", shell="zsh"))[..., 3].any()

    page.drop(FONT)
    assert "font=@DejaVuSans.ttf" in page.text("#command") and "is a font" in page.text("#notice")
    page.click("#ways [value=upload]")
    assert page.text(".file") == name
    page.drop(text=base30)
    assert page.picture()[..., 3].any() and base30 in page.text("#command")


def test_a_scan_is_cropped_and_turned(page, daemon):
    scan = np.full((100, 200), 255)
    scan[28:33, 20:80] = scan[20:80, 150:155] = 0
    page.open(signature())
    page.drop(page.file("scan.png", png_file(scan)))
    page.drag_by(".crop .e", -page.place(".crop")["width"] / 2, 0)
    page.press("Turn right by 90°")
    main = {"scan": data_uri(png_file(scan)), "crop": [0, 0, 100, 100], "rotate": 90}
    expected = daemon.render({"effect": "signature", "textures": {"main": main}, "width": 96})
    assert "crop=[0,0,100,100]" in page.text("#command")
    assert (page.picture()[..., 3] == expected.frame()[..., 3]).all()


def test_pictures_fill_a_shaders_samplers(page):
    page.open(shader(canvas_shader("vec4(1)")))
    source = canvas_shader("vec4(texture(a, UV).r, texture(b, UV).r, 0, 1)",
                           "uniform sampler2D a; uniform sampler2D b;")
    page.drop(page.file("two.gdshader", source), *[
        page.file(name, png_file([[grey]]))
        for name, grey in [("b.png", 20), ("wood.png", 10), ("spare.png", 30)]])
    assert page.colour() == [10, 20, 0, 255]
    assert page.text("#notice p").startswith("spare.png was not used")


def test_includes_add_up(page):
    page.open(shader(canvas_shader(
        "vec4(R, G, 0, 1)", '#include "res://lib/r.gdshaderinc"\n#include "g.gdshaderinc"')))
    for name, value in ("r", 0.2), ("g", 0.4):
        assert f"{name}.gdshaderinc" in page.settled()
        page.choose(".buttons .picker",
                    page.file(f"{name}.gdshaderinc", f"const float {name.upper()} = {value};\n"))
    assert page.colour() == [51, 102, 0, 255]
    page.same_by_curl("png")


def test_a_file_that_changed_on_disk_is_read_when_it_is_given_again(page):
    page.open(shader(canvas_shader("texture(TEXTURE, UV)")))
    picture = page.file("a.png", png_file([[10]]))
    page.choose("[data-path='textures.main']", picture)
    page.file("a.png", png_file([[200]]))
    assert page.colour()[0] == pixels(page.download("png")[1])[0, 0, 0] == 10
    page.choose("[data-path='textures.main']", picture)
    assert page.colour()[0] == pixels(page.download("png")[1])[0, 0, 0] == 200


def test_a_menu_takes_effect_over_a_file_and_keeps_it(page):
    for fragment, path, file, built_in in [
            (model("comic"), "mesh", page.file("ring.stl", meshes.stl(meshes.ring())), "Box"),
            (signature(), "textures.main.font", FONT, "Script"),
            (shader(canvas_shader("texture(TEXTURE, UV)"), **{"textures.main": {
                "noise": "simplex_smooth", "seamless": True}}),
             "textures.main", page.file("a.png", png_file([[9]])), "Noise")]:
        plain = page.open(fragment).picture()
        page.drop(file)
        own = page.picture()
        assert not np.array_equal(own, plain)
        page.pick(path, built_in)
        assert np.array_equal(page.picture(), plain)
        page.pick(path, file.name)
        assert np.array_equal(page.picture(), own)


def test_a_zipped_models_clip_and_parts_are_chosen(page, daemon):
    rings = models.interpolations().binary()
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("pack/art/rings.glb", rings)
        packed.writestr("pack/red.tres", PROJECT["paint/red.tres"])
    page.open(model())
    page.drop(page.file("pack.zip", archive.getvalue()))
    page.pick("animation", "hop")
    page.click("[data-path=hide] summary")
    page.click("[data-path=hide] input")
    job = {"mesh": data_uri(rings), "animation": "hop", "hide": ["ring 0"], "duration": "auto",
           "width": 64, "fps": 4, "format": "mp4"}
    assert page.same_by_curl("mp4") == daemon.render(job).ok().body
    page.pick("mesh", "red.tres")
    assert middle(page) == [255, 0, 0, 255]


def test_a_projects_folder_gives_its_scenes_and_materials(page):
    for path, text in PROJECT.items():
        page.file(f"my game/{path}", text)
    page.open(model())
    page.drop(page.folder / "my game")
    assert middle(page) == [0, 0, 255, 255]
    assert page.text("optgroup:not([label=Shapes]) option") == "level.tscn\npaint/red.tres"
    page.same_by_curl("png", shell="zsh")
    page.pick("material", "blue")
    wait_until(lambda: page.all("[data-path='uniforms.albedo_color']"))
    assert middle(page) == [0, 0, 255, 255]

    shutil.rmtree(page.folder / "my game")
    page.reload().pick("scene", "paint/red.tres")
    assert middle(page) == [255, 0, 0, 255]
    page.press("Remove my game")
    assert page.settled() == "" and "mesh=spider" in page.text("#command")
