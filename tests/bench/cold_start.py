"""Times whole commands, from no process to files on disk: cold_start.py BINARY

MODELS and PROJECT name what to draw in place of the examples; F3D and GODOT, what to compare with.
"""
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from served import ROOT, goal

ROUNDS = 3
SIDE = 512


def run(*words: str | Path) -> float:
    """Its seconds. What it made is checked, as a snapshot fails for one file that is not drawn."""
    start = time.perf_counter()
    subprocess.run(words, capture_output=True, timeout=600)
    return time.perf_counter() - start


def pictures_in(folder: Path) -> list[Path]:
    pictures = sorted(folder.rglob("*.png"))
    if not pictures:
        raise SystemExit(f"{folder.name} drew nothing")
    return pictures


def median_of(name: str, draw: Callable[[Path], float]) -> tuple[float, list[str]]:
    """The seconds, and the pictures' paths. Each round has a new folder to draw into."""
    seconds = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory(prefix=name) as scratch:
            out = Path(scratch, name)
            out.mkdir()
            seconds.append(draw(out))
            pictures = [str(path.relative_to(out)) for path in pictures_in(out)]
    return statistics.median(seconds), pictures


def beside(seconds: float, peer: str, peer_seconds: float) -> str:
    ratio = peer_seconds / seconds
    return f", {peer} {peer_seconds * 1e3:.0f} ms: {ratio:.1f} times as fast {goal(ratio, least=1)}"


def time_model(binary: str, model: Path) -> str:
    seconds, _ = median_of("inkshade", lambda out: run(
        binary, "render", model, f"width={SIDE}", f"height={SIDE}", "-o", out / "model.png"))
    row = f"render {model.name}: {seconds * 1e3:.0f} ms"
    if f3d := shlex.split(os.environ.get("F3D", "")):
        theirs, _ = median_of("f3d", lambda out: run(
            *f3d, model, f"--resolution={SIDE},{SIDE}", f"--output={out}/model.png"))
        row += beside(seconds, "f3d", theirs)
    return row


def draw_in_godot(godot: list[str], project: Path, paths: list[str], out: Path) -> float:
    """A fresh copy, which it must import first."""
    copy = shutil.copytree(project, out.with_name("project"), ignore=shutil.ignore_patterns(".*"))
    shutil.copy(Path(__file__).with_name("snapshot.gd"), copy / "bench_snapshot.gd")
    (copy / "bench_snapshot.json").write_text(json.dumps({"out": str(out), "paths": paths}))
    return (run(*godot, "--path", copy, "--headless", "--import")
            + run(*godot, "--path", copy, "--rendering-method", "gl_compatibility",
                  "--script", "res://bench_snapshot.gd"))


def time_project(binary: str, project: Path) -> str:
    seconds, pictures = median_of("inkshade", lambda out: run(
        binary, "snapshot", project, "-o", out))
    row = f"snapshot of {project.name}, {len(pictures)} pictures: {seconds * 1e3:.0f} ms"
    if godot := shlex.split(os.environ.get("GODOT", "")):
        paths = [picture.removesuffix(".png") for picture in pictures]
        theirs, drawn = median_of("godot", lambda out: draw_in_godot(godot, project, paths, out))
        row += beside(seconds, f"Godot ({len(drawn)} pictures)", theirs)
    return row


def main(binary: str) -> None:
    for model in shlex.split(os.environ.get("MODELS", "")) or [str(ROOT / "examples/knot.glb")]:
        print(time_model(binary, Path(model)), flush=True)
    print(time_project(binary, Path(os.environ.get("PROJECT") or ROOT / "examples/game")))


if __name__ == "__main__":
    main(sys.argv[1])
