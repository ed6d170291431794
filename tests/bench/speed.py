"""Times five jobs over HTTP, and in Godot when GODOT names one: speed.py BINARY"""
import io
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import asdict, dataclass
from pathlib import Path

from served import ROOT, TURNING, Job, Served, as_file, goal, serving

ROUNDS = 5
SHADERS = ROOT / "tests/e2e/godot"


@dataclass
class Case:
    name: str
    effect: str
    file: str
    width: int
    height: int
    frames: int
    goal: int  # times as fast as Godot
    as_shader: bool = False

    def job(self, folder: Path, turn: int, compression: str = "fast") -> Job:
        """Each round's job differs, so that no stored result could help."""
        file = as_file((folder / self.file).read_bytes())
        job: Job = {"width": self.width, "height": self.height, "frames": self.frames,
                    "output": {"compression": compression}}
        if self.effect == "signature":
            job |= {"effect": "signature", "textures": {"main": file}, "background": "white",
                    "uniforms": {"signature_color": f"#2b{0x4b + turn:02x}b5"}}
        else:
            job |= TURNING | {"mesh": file, "background": "#4d4d4d", "time": turn,
                              "camera": {"position": [1.8, 1.8, 3]}}
        if self.as_shader:
            job |= {"effect": None, "shader": (SHADERS / f"{self.effect}.gdshader").read_text()}
        return job


CASES = [
    Case("signature-1080p", "signature", "timing-1080p.png", 1920, 1080, 60, 50),
    Case("signature-800x240", "signature", "timing-small.png", 800, 240, 60, 20),
    Case("comic-1080p", "comic", "knot.glb", 1920, 1080, 60, 20),
    Case("comic-still", "comic", "knot.glb", 512, 512, 1, 8),
    Case("shader-1080p", "comic", "knot.glb", 1920, 1080, 60, 15, as_shader=True),
]


def write_inputs(served: Served, folder: Path) -> None:
    shutil.copytree(Path(__file__).with_name("godot"), folder, dirs_exist_ok=True)
    for source in ROOT / "examples/knot.glb", *SHADERS.glob("*.gdshader"):
        shutil.copy(source, folder)
    for case in CASES[:2]:
        job: Job = {"effect": "texture", "width": case.width, "height": case.height,
                    "textures": {"main": {"text": "Ada Lovelace", "wrap": False}}}
        (folder / case.file).write_bytes(served.must_render(job))


def png_bytes(served: Served, case: Case, folder: Path, compression: str) -> int:
    reply = served.must_render(case.job(folder, 0, compression))
    if case.frames == 1:
        return len(reply)
    return sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(reply)).filelist[:-1])


def time_service(served: Served, case: Case, folder: Path) -> float:
    """The median seconds after a first round."""
    first, *rest = (case.job(folder, turn) for turn in range(ROUNDS + 1))
    served.must_render(first)
    return served.median_seconds(rest)


def time_godot(command: str, folder: Path) -> dict[str, float]:
    """Likewise, for the engine's own drawing and saving."""
    rounds = [asdict(case) for case in CASES for _ in range(ROUNDS + 1)]
    (folder / "cases.json").write_text(json.dumps(rounds))
    log = subprocess.run([*shlex.split(command), "--path", str(folder)], text=True, check=True,
                         stdout=subprocess.PIPE, timeout=1800).stdout
    rows = [line.split() for line in log.splitlines() if line.startswith("SECONDS ")]
    return {case.name: statistics.median([float(row[2]) for row in rows if row[1] == case.name][1:])
            for case in CASES}


def main(binary: str) -> None:
    with tempfile.TemporaryDirectory() as scratch, serving(binary) as served:
        folder = Path(scratch)
        write_inputs(served, folder)
        served.await_warm_up()
        godot = time_godot(os.environ["GODOT"], folder) if os.environ.get("GODOT") else {}
        for case in CASES:
            seconds = time_service(served, case, folder)
            row = f"{case.name}: {seconds * 1e3:.1f} ms"
            if godot:
                peer_size = sum(png.stat().st_size for png in folder.glob(f"{case.name}-*.png"))
                fast, small = (png_bytes(served, case, folder, compression) / peer_size
                               for compression in ("fast", "small"))
                ratio = godot[case.name] / seconds
                row += (f", Godot {godot[case.name] * 1e3:.1f} ms: {ratio:.1f} times as fast "
                        f"{goal(ratio, least=case.goal)}, {fast:.2f} times the bytes "
                        f"({small:.2f} when small)")
            print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
