"""`inkshade snapshot`."""
import html.parser
import os
import pty
import shutil
import subprocess
import urllib.parse
from pathlib import Path

import pytest

from service import BINARY, pixels, png_file

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
PAINT = """[gd_resource type="ShaderMaterial" format=3]
[ext_resource type="Shader" path="res://paint.gdshader" id="1"]
[resource]
shader = ExtResource("1")
"""
SCENE = """[gd_scene format=3]
[sub_resource type="BoxMesh" id="1"]
[node name="Box" type="MeshInstance3D"]
mesh = SubResource("1")
[node name="Sparks" type="GPUParticles3D" parent="."]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def project(root, colour):
    return {f"{root}/project.godot": "config_version=5\n", f"{root}/art/paint.tres": PAINT,
            f"{root}/paint.gdshader":
                f"shader_type canvas_item; void fragment() {{ COLOR = vec4({colour}, 1.0); }}"}


def snapshot(*arguments, **options):
    return subprocess.run([BINARY, "snapshot", "--workers=2", *arguments], text=True,
                          **({"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options))


def contents(root):
    return {str(path.relative_to(root)): path.read_bytes() for path in Path(root).rglob("*")
            if path.is_file()}


def pictures(root):
    return {name for name in contents(root) if name.endswith(".png")}


class Page(html.parser.HTMLParser):
    def __init__(self, root):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(Path(root, "index.html").read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [urllib.parse.unquote(urllib.parse.urlsplit(value).path)
                       for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_every_file_is_drawn_in_its_own_project_and_a_failure_stops_nothing():
    odd = "<script>\"a\" & 100% #1?=é.obj"
    write(project("in/red", "1.0, 0.0, 0.0") | project("in/blue", "0.0, 0.0, 1.0") | {
        "in/box.tscn": SCENE, "in/a-broken.glb": "glTF", f"in/c:{odd}": TRIANGLE,
        "in/curve.tres": '[gd_resource type="Curve" format=3]\n[resource]\n',
        "in/.godot/a.obj": TRIANGLE, "in/raw/.gdignore": "", "in/raw/a.obj": TRIANGLE,
        "in/out/a.obj": TRIANGLE})
    Path("in/red/ring").symlink_to("..")
    done = snapshot("in/", "width=32", "-o", "in/out")
    assert (done.returncode, done.stdout) == (1, "4 drawn, 1 failed\n")
    drawn = {"box.tscn.png", f"c:{odd}.png", "red/art/paint.tres.png", "blue/art/paint.tres.png"}
    assert pictures("in/out") == drawn
    assert (pixels(Path("in/out/red/art/paint.tres.png")) == [255, 0, 0, 255]).all()
    assert (pixels(Path("in/out/blue/art/paint.tres.png")) == [0, 0, 255, 255]).all()

    page = Page("in/out")
    assert set(page.links) == drawn and odd in page.text and "script" not in page.tags
    cause = done.stderr.split("error: a-broken.glb: ")[1].splitlines()[0]
    assert cause in page.text and "GPUParticles3D" in page.text

    first = contents("in/out")
    snapshot("in", "width=32", "-o", "in/out", "--workers=1")
    assert contents("in/out") == first


def test_only_its_own_stale_pictures_are_removed():
    write({f"in/{name}.obj": TRIANGLE for name in ("stays", "old/gone", "breaks", "retouched")})
    assert snapshot("in", "width=16", "-o", "out").returncode == 0
    shutil.copy("out/old/gone.obj.png", "out/copy.obj.png")
    write({"out/retouched.obj.png": "mine", "in/breaks.obj": ""})
    shutil.rmtree("in/old")
    os.remove("in/retouched.obj")
    snapshot("in", "width=16", "-o", "out")
    assert pictures("out") == {"stays.obj.png", "copy.obj.png", "retouched.obj.png"}
    assert not Path("out/old").exists()


def test_changes_against_a_baseline():
    write(project("in", "1.0, 0.0, 0.0") | {"in/a.obj": TRIANGLE, "in/never.glb": ""})
    snapshot("in", "width=8", "-o", "base")
    before = pixels(Path("base/art/paint.tres.png")).copy()
    before[2, 5, 1], before[3, 3, 2] = 3, 2
    Path("base/art/paint.tres.png").write_bytes(png_file(before))
    write({"in/b.obj": TRIANGLE})

    def compare(*more):
        done = snapshot("in", "-o", "out", "--against", "base", *more)
        return done.returncode, done.stdout.splitlines()

    assert compare("width=8") == (1, [
        "new     b.obj", "changed art/paint.tres: 1 of 64 pixels, by up to 3 of 255",
        "3 drawn, 1 failed, 1 changed, 0 gone, 1 new"])
    shown = [f"art/paint.tres{suffix}.png" for suffix in (".before", "", ".difference")]
    assert Page("out").links[:6:2] == shown
    assert (pixels(Path("out", shown[0])) == before).all()
    marked = pixels(Path("out", shown[2]))
    assert [axis.tolist() for axis in (marked[..., 0] != marked[..., 1]).nonzero()] == [[2], [5]]

    assert compare("width=8", "--tolerance=3")[0] == 0
    assert pictures("out") == {"a.obj.png", "b.obj.png", "art/paint.tres.png"}

    os.remove("in/a.obj")
    assert compare("width=8", "--tolerance=3") == (1, [
        "new     b.obj", "gone    a.obj", "2 drawn, 1 failed, 0 changed, 1 gone, 1 new"])

    write({"base/b.obj.png": "version https://git-lfs.github.com/spec/v1\n"})
    assert compare("width=4")[1][:2] == [
        "changed b.obj: the baseline's file cannot be read as a picture",
        "changed art/paint.tres: was 8 x 8 pixels, is 4 x 4"]


@pytest.mark.parametrize("arguments, words", [
    ("in", "name the folder"), ("nowhere -o out", "cannot open the folder nowhere"),
    ("in in -o out", "give one"), ("in -o in/.", "the folder to draw"),
    ("in -o site --against site/", "the baseline"), ("in -o out --against nowhere", "nowhere"),
    ("in -o site", "would be lost"), ("in widht=8 -o out", '"width"'),
    ("in format=gif -o out", "png or sheet")])
def test_a_mistake_is_refused_before_anything_is_written(arguments, words):
    write({"in/a.obj": TRIANGLE, "site/index.html": "mine"})
    before = contents(".")
    done = snapshot(*arguments.split())
    assert done.returncode == 1 and words in done.stderr and contents(".") == before


def test_a_terminal_gets_a_bar_and_pictures_have_a_default_size():
    write({"in/a.obj": TRIANGLE})
    ours, theirs = pty.openpty()
    assert snapshot("in", "mesh=torus", "-o", "out", stderr=theirs).returncode == 0
    assert b"1/1 files" in os.read(ours, 4096)
    assert pixels(Path("out/a.obj.png")).shape == (384, 384, 4)
    os.close(ours)
    os.close(theirs)
