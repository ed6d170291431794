"""Files by name: a job's ZIP or map, the daemon's library, and the disk for the commands."""
import io
import json
import os
import subprocess
import time
import unicodedata
import zipfile

import numpy as np
import pytest

import meshes
from service import BINARY, ROOT, data_uri, pixels, png_file, running

RED, BLUE = [200, 10, 20, 255], [0, 0, 255, 255]
RED_PNG, BLUE_PNG = png_file([[RED]]), png_file([[BLUE]])
TINT = 'shader_type canvas_item;\n#include "../lib/color.gdshaderinc"\n' \
       "void fragment() { COLOR = TINT; }"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def showing(name, archive=None):
    files = {"files": data_uri(archive)} if archive else {}
    return {"effect": "texture", "textures": {"main": name}} | files


def color_of(reply):
    return reply.frame()[0, 0].tolist()


@pytest.mark.parametrize("files, name", [
    ({"art/a.png": RED_PNG, "a.png": BLUE_PNG}, "res://art/a.png"),
    ({"top/a.png": RED_PNG, "top/": "", "__MACOSX/top/._a.png": "x", ".DS_Store": ""},
     "res://a.png"),
    ({"art/a.png": RED_PNG}, "res://art/a.png"),
    ({"a.png": BLUE_PNG, "x/game/project.godot": "", "x/game/a.png": RED_PNG,
      "x/game/demo/project.godot": "", "x/game/demo/a.png": BLUE_PNG}, "res://a.png"),
    ({"art\\a b.png": RED_PNG, "b": ""}, "res://ART/a%20b.PNG"),
    ({"A.png": BLUE_PNG, "a.png": RED_PNG}, "res://a.png"),
    ({"a b.png": BLUE_PNG, "a%20b.png": RED_PNG}, "res://a%20b.png"),
    ({unicodedata.normalize("NFD", "été.png"): RED_PNG}, "res://Été.png"),
    ({"a.png": RED_PNG, "a.png.import": '[remap]\r\nuid="uid://red"\r\n'}, "uid://red"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_names_lead_into_a_zip_as_people_make_them(daemon, files, name):
    assert color_of(daemon.render(showing(name, zipped(files)))) == RED


def test_a_name_in_an_old_windows_zip_is_code_page_437(daemon):
    archive = zipped({"caf#.png": RED_PNG}).replace(b"caf#", "café".encode("cp437"))
    assert color_of(daemon.render(showing("res://café.png", archive))) == RED


@pytest.mark.parametrize("archive, name, words", [
    (zipped({"../a.png": RED_PNG}), "res://../a.png", "res://../a.png is not among"),
    (zipped({"a.png": RED_PNG}), "uid://gone", "uid://gone is not among"),
    (zipped({"a.png": RED_PNG})[:-30], "res://a.png", "cut off"),
    (zipped({"a.png": RED_PNG}, zipfile.ZIP_STORED).replace(b"IEND", b"iend"),
     "res://a.png", "CRC"),
    (RED_PNG, "res://a.png", "ZIP"),
    (None, "res://a.png", "files=@FILE"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_what_cannot_be_had_is_named(daemon, archive, name, words):
    assert words in daemon.render(showing(name, archive)).problem()["detail"]


def test_a_map_holds_text_base64_or_parts_and_the_cache_follows_them(daemon, tmp_path):
    job = {"shader": "res://fx/tint.gdshader", "width": 1}
    for tint, color in (("0.0, 0.0, 1.0", BLUE), ("1.0, 1.0, 1.0", [255] * 4)):
        include = f"#define TINT vec4({tint}, 1.0)\n"
        files = {"fx/tint.gdshader": TINT, "lib/color.gdshaderinc": data_uri(include.encode())}
        assert color_of(daemon.render(job | {"files": files})) == color
    problem = daemon.render(job | {"files": {"fx/tint.gdshader": TINT}}).problem()
    assert (problem["file"], problem["line"]) == ("res://fx/tint.gdshader", 2)
    write(tmp_path, {"a": RED_PNG})
    assert color_of(daemon.form("effect=texture", "textures.main=res://my.art/a.b.png",
                                f"files.my.art/a.b.png=@{tmp_path}/a")) == RED


@pytest.mark.parametrize("source, name", [("strokes", "pad.json"), ("svg", "hello.svg")])
def test_handwriting_may_be_named(daemon, source, name):
    text = (ROOT / "examples/handwriting" / name).read_text()
    named = showing({source: "res://" + name}) | {"files": {name: text}}
    assert daemon.render(named).ok().body == daemon.render(showing({source: text})).ok().body


def test_a_cached_warning_names_this_jobs_field(daemon):
    texture = {"image": data_uri(RED_PNG), "ground": "lime"}
    assert "textures.main.ground" in daemon.render(showing(texture)).warnings()
    warned = daemon.render({"effect": "comic", "mesh": "box", "width": 8, "background": texture})
    assert "background.ground" in warned.warnings() and "textures" not in warned.warnings()


def test_a_zipped_model_is_drawn_as_the_model(daemon):
    model = meshes.stl(meshes.box())

    def draw(mesh):
        return daemon.render({"effect": "comic", "width": 32, "mesh": data_uri(mesh)})
    archive = zipped({"box/Box.STL": model, "box/read me.txt": "", "__MACOSX/box/._Box.STL": "x"})
    assert draw(archive).ok().body == draw(model).ok().body
    assert "both a.stl and b.stl" in draw(zipped({"a.stl": "", "b.stl": ""})).problem()["detail"]
    assert "no .glb" in draw(zipped({"a.txt": ""})).problem()["detail"]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    folder = outside / "library"
    write(outside, {"secret.png": BLUE_PNG, "library/art/a.png": RED_PNG,
                    "library/art/a.png.import": 'uid="uid://red"', "library/.hidden.png": RED_PNG})
    for name, target in {"in.png": "art/a.png", "out.png": "../secret.png", "up": "..",
                         "absolute.png": outside / "secret.png"}.items():
        os.symlink(target, folder / name)
    os.mkfifo(folder / "pipe.png")
    limits = ("--max-files=20", "--max-unpacked=1M")
    with running("--workers=1", "--library", folder, *limits) as served:
        yield served, folder


def test_the_library_comes_after_the_jobs_own_files(library):
    daemon, _ = library
    for name in ("res://art/a.png", "res://Art/A.png", "res://in.png", "uid://red"):
        assert color_of(daemon.render(showing(name))) == RED
    own = zipped({"art/a.png": BLUE_PNG, "project.godot": ""})
    assert color_of(daemon.render(showing("res://art/a.png", own))) == BLUE
    assert color_of(daemon.render(showing("res://in.png", own))) == RED


@pytest.mark.parametrize("path", ["../secret.png", "art/../../secret.png", "%2e%2e/secret.png",
                                  "out.png", "up/secret.png", "absolute.png", ".hidden.png",
                                  "pipe.png", "art"])
def test_nothing_outside_the_library_is_given(library, path):
    daemon, _ = library
    assert "is not among" in daemon.render(showing("res://" + path)).problem()["detail"]


@pytest.mark.parametrize("padding", [0, 1 << 20])
def test_a_changed_file_is_seen_by_the_next_job(library, padding):
    daemon, folder = library
    for pause, color in ((0, RED), (0, BLUE), (0.1, RED), (0.1, BLUE)):
        (folder / "changing.png").write_bytes(png_file([[color]]).ljust(padding + 4096, b"\0"))
        os.utime(folder / "changing.png", (0, 0))
        time.sleep(pause)
        assert color_of(daemon.render(showing("res://changing.png"))) == color
    (folder / "changing.png").unlink()
    daemon.render(showing("res://changing.png")).problem()


def test_a_zip_has_limits_which_count_only_what_is_read(library):
    daemon, _ = library
    archive = zipped({"a.png": RED_PNG, "huge.png": bytes(2 << 20)})
    assert color_of(daemon.render(showing("res://a.png", archive))) == RED
    many = zipped({f"{i}.png": "" for i in range(21)})
    for job, words in ((showing("res://huge.png", archive), "unpacks to 2097152 bytes"),
                       (showing("res://1.png", many), "21 entries")):
        problem = daemon.render(job).problem()
        assert problem["code"] == "limit" and words in problem["detail"]


def command(folder, *arguments):
    done = subprocess.run([BINARY, *arguments], cwd=folder, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


def test_the_commands_take_a_file_from_anywhere_in_a_project(tmp_path):
    write(tmp_path, {
        "game/project.godot": "", "game/fx/tint.gdshader": TINT, "game/art/a.png": RED_PNG,
        "game/lib/color.gdshaderinc": "uniform vec4 TINT = vec4(0.0, 0.0, 1.0, 1.0);",
        "game/fx/inline.json": json.dumps({"shader": TINT})})
    for folder, file in (("", "game/fx/tint.gdshader"), ("game/art", "../fx/tint.gdshader"),
                         ("", "game/fx/inline.json")):
        assert pixels(command(tmp_path / folder, "render", file, "width=1", "-o", "-")).tolist() \
            == [[BLUE]]
    shown = command(tmp_path / "game/fx", "render", "effect=texture",
                    "textures.main=res://art/a.png", "-o", "-")
    assert pixels(shown).tolist() == [[RED]]
    inspected = json.loads(command(tmp_path, "inspect", "game/fx/tint.gdshader"))
    assert "TINT" in str(inspected["uniforms"])


def test_a_model_is_a_file_that_the_commands_take(tmp_path, daemon):
    model = meshes.stl(meshes.box())
    write(tmp_path, {"my models/box.stl": model, "box.zip": zipped({"box.stl": model})})
    expected = daemon.render({"effect": "comic", "width": 32, "mesh": data_uri(model)}).frame()
    for file in ("my models/box.stl", "box.zip"):
        drawn = command(tmp_path, "render", file, "effect=comic", "width=32", "-o", "-")
        assert np.array_equal(pixels(drawn), expected)


def test_a_value_may_be_given_for_an_item_of_an_array(tmp_path):
    job = {"effect": "texture", "textures": {"main": {"file": "a.png"}}, "modulate": [1, 1, 1, 1]}
    write(tmp_path, {"job.json": json.dumps(job), "a.png": RED_PNG})
    shown = command(tmp_path, "render", "job.json", "modulate.1=0", "-o", "-")
    assert pixels(shown).tolist() == [[[200, 0, 20, 255]]]


def test_a_path_from_the_wrong_root_is_told_the_right_one(daemon):
    archive = zipped({"repo/game/project.godot": "", "repo/game/art/a.png": RED_PNG})
    detail = daemon.render(showing("res://game/art/a.png", archive)).problem()["detail"]
    assert detail.endswith("there is res://art/a.png")


@pytest.mark.parametrize("job, cure", [
    ({"mesh": "res://night.tscn"}, "a .tscn as scene"), ({"scene": "res://robot.glb"}, "as mesh"),
    ({"shader": "res://lava.tres"}, "a .tres as material"),
    ({"mesh": "box", "environment": "res://night.tscn"}, "name its WorldEnvironment")])
def test_a_file_under_the_wrong_key_is_told_the_right_one(daemon, job, cure):
    files = {path.name: data_uri(path.read_bytes()) for path in (ROOT / "examples/game").iterdir()}
    assert cure in daemon.inspect(job | {"files": files}).problem()["detail"]
