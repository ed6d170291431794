"""`inkshade render`, and the program's flags."""
import json
import os
import pty
import re
import signal
import subprocess

import pytest
from PIL import Image

from service import BINARY, ROOT, pixels, png_file, wait_until
from serving import RED, STILL, endless


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(*arguments, **options):
    return subprocess.run([BINARY, *arguments], capture_output=True, **options)


def render(*arguments, **options):
    done = run("render", "--workers=1", *arguments, **options)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def test_files_are_found_beside_the_job_and_operands_lie_over_it(folder, daemon):
    job = {"effect": "texture", "textures": {"main": {"file": "art/red.png"}}}
    write(folder, {"jobs/a=b.json": json.dumps(job), "jobs/art/red.png": png_file([[RED] * 4] * 3),
                   "blue.png": png_file([[[0, 0, 255, 255]]])})
    assert render("jobs/a=b.json", "-o", "-") == daemon.render(STILL).body
    render("jobs/a=b.json", "textures.main=@blue.png", "-o", "out.PNG")
    assert pixels(folder / "out.PNG").tolist() == [[[0, 0, 255, 255]]]


def test_the_extension_picks_the_format_unless_the_job_names_one(folder):
    job = json.dumps(STILL | {"frames": 2}).encode()
    render("-", "-o", "a.gif", input=job)
    assert Image.open("a.gif").format == "GIF"
    render("-", "format=sheet", "-o", "b.png", input=job)
    assert Image.open("b.png").size == (8, 3)
    for name, words in (("c.png", b"one frame"), ("c.mov", b"ffmpeg")):
        refused = run("render", "-", "-o", name, input=job)
        assert refused.returncode == 1 and words in refused.stderr
    assert sorted(os.listdir()) == ["a.gif", "b.png"]


def test_includes_are_found_on_disk_and_errors_name_their_file(folder):
    write(folder, {
        "game/project.godot": "",
        "game/fx/tint.gdshader": """shader_type canvas_item;
            #include "../lib/./red.gdshaderinc"
            // #include "gone.gdshaderinc"
            void fragment() { COLOR = vec4(RED, GREEN, BLUE, 1.0); }""",
        "game/lib/red.gdshaderinc": '#include "res://base/green.gdshaderinc"\n#define RED 1.0\n',
        "game/base/green.gdshaderinc": '#include "blue.gdshaderinc"\n#define GREEN 0.2\n',
        "game/base/blue.gdshaderinc": "const float BLUE = 0.6;\n"})
    arguments = ("shader=@game/fx/tint.gdshader", "width=1", "-o", "-")
    assert pixels(render(*arguments)).tolist() == [[[255, 51, 153, 255]]]
    write(folder, {"game/base/blue.gdshaderinc": "\nconst float BLUE = ;\n"})
    assert b"res://base/blue.gdshaderinc:2:" in run("render", *arguments).stderr


def test_a_failed_or_interrupted_job_leaves_the_old_file(folder):
    write(folder, {"job.json": json.dumps(endless(from_frame=1, frames=3)), "out.zip": "old"})
    arguments = ["render", "job.json", "--workers=1", "-o", "out.zip"]
    assert b"deadline" in run(*arguments, "--deadline=0.5").stderr
    with subprocess.Popen([BINARY, *arguments]) as interrupted:
        wait_until(lambda: len(os.listdir()) == 3)
        interrupted.terminate()
    assert interrupted.returncode == -signal.SIGTERM
    assert sorted(os.listdir()) == ["job.json", "out.zip"]
    assert (folder / "out.zip").read_text() == "old"


def test_a_terminal_gets_a_progress_bar():
    screen, terminal = pty.openpty()
    subprocess.run([BINARY, "render", "-", "--workers=1", "-o", "out.zip"], stderr=terminal,
                   input=json.dumps(STILL | {"frames": 7}).encode(), check=True)
    assert re.search(rb"\[#+-*\] \d/7 frames", os.read(screen, 4096))
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize("arguments, words", [
    (["draw"], "not a command"),
    (["render", "effect=comic"], "-o out.png"),
    (["render", "mesh=@gone.glb", "-o", "a.png"], "cannot read gone.glb"),
    (["render", "effect=comic", "-o", "gone/a.png"], "cannot write gone/a.png"),
    (["serve", "--listen", "8080"], "HOST:PORT"),
    (["serve", "--api-key-file", "/dev/null"], "must hold the API key"),
])
def test_mistakes_are_named(arguments, words):
    done = run(*arguments)
    assert done.returncode != 0 and words in done.stderr.decode()


@pytest.mark.parametrize("typed, shown", [
    (b"\x1b[2J", r"\u001b[2J"), ("\x9b2J".encode(), r"\u009b2J"), (b"\x9b2J", r"\x9b2J"),
    ("\u202egnp".encode(), r"\u202egnp"), (b"\ninkshade: fine", "\n    inkshade: fine"),
    ("é名".encode(), "é名")])
def test_a_users_text_cannot_drive_the_terminal(typed, shown):
    done = run("render", b"mesh=@a" + typed, "-o", "a.png")
    assert f"cannot read a{shown}:" in done.stderr.decode()


def test_the_manual_lists_the_flags_that_help_does():
    listed = re.findall(r"^\| `(--[a-z-]+)", (ROOT / "docs/command-line.md").read_text(), re.M)
    assert sorted(listed) == sorted(re.findall(r"^  (--[a-z-]+)", run("--help", text=True).stdout,
                                               re.M))


@pytest.mark.parametrize("name, advice", [("game", b"inkshade snapshot"),
                                          ("handwriting/note.jpg", b"textures.main=@FILE"),
                                          ("library/templates/card.json", b"--library")])
def test_a_file_that_is_no_job_is_told_where_it_goes(name, advice):
    done = run("render", ROOT / "examples" / name, "-o", "out.png")
    assert done.returncode == 1 and advice in done.stderr and b":1:1" not in done.stderr
