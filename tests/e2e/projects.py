"""A folder of Godot files as a job's `files`, and Godot's frames of its scenes."""
import functools
import io
import zipfile

from service import ROOT, data_uri, pixels, share_differing

GODOT = ROOT / "tests/e2e/godot"


@functools.cache
def files(folder):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as out:
        for path in sorted((GODOT / folder).rglob("*")):
            if path.is_file():
                out.write(path, path.relative_to(GODOT / folder))
    return data_uri(archive.getvalue())


def scene_job(folder, name):
    return {"files": files(folder), "scene": f"res://{name}.tscn", "background": "#35404d",
            "time": 0.5}


def scenes_with_frames(folder):
    """Godot drew NAME.png from scene_job(folder, NAME)."""
    return sorted(path.stem for path in (GODOT / folder).glob("*.tscn")
                  if path.with_suffix(".png").exists())


def share_unlike_godot(reply, folder, name, tolerance=6):
    return share_differing(reply.frame(), pixels(GODOT / folder / f"{name}.png"), tolerance)
