"""Times jobs whose programs no job has used yet: first_picture.py BINARY

SHADER_JOBS names a folder of jobs with shaders, to take the place of the tests' own.
"""
import json
import os
import statistics
import sys
import time
from pathlib import Path

from served import EARLIER, ROOT, Job, Served, as_file, beside_earlier, serving

MOST_SHADERS = 60
INK: Job = {"textures": {"main": {"text": "Ada Lovelace"}}}
KNOT: Job = {"mesh": as_file((ROOT / "examples/knot.glb").read_bytes())}
COMMON: dict[str, Job] = {
    "signature": INK | {"effect": "signature"},
    "texture": INK | {"effect": "texture"},
    "halftone": {"effect": "halftone", "textures": {"main": {"text": "Grace Hopper"}}},
    "comic": KNOT | {"effect": "comic"},
    "a model": KNOT,
}


def with_files(value: object, folder: Path, is_text: bool = False) -> object:
    """With the content of each {"file": PATH} in its place."""
    if not isinstance(value, dict):
        return value
    if set(value) == {"file"}:
        data = (folder / value["file"]).read_bytes()
        return data.decode() if is_text else as_file(data)
    return {key: with_files(inner, folder, is_text or key in ("shader", "includes"))
            for key, inner in value.items()}


def shader_jobs() -> list[bytes]:
    given = os.environ.get("SHADER_JOBS")
    paths = sorted(Path(given).glob("*.json") if given
                   else ROOT.glob("tests/e2e/godot/shader-*.json"))
    still = {"width": 960, "height": 540, "frames": 1}
    return [json.dumps(with_files(json.loads(path.read_text()) | still, path.parent)).encode()
            for path in paths[:MOST_SHADERS]]


def time_shaders(binary: str, jobs: list[bytes]) -> dict[bytes, float]:
    """The seconds of each job that it does not refuse."""
    seconds = {}
    with serving(binary) as served:
        served.await_warm_up()
        for job in jobs:
            start = time.perf_counter()
            if served.render(job)[0] == 200:
                seconds[job] = time.perf_counter() - start
    return seconds


def time_common_jobs(served: Served) -> list[float]:
    served.await_warm_up()
    return [served.median_seconds([job]) * 1e3 for job in COMMON.values()]


def main(binary: str) -> None:
    with serving(binary, "--no-warm-up") as served:
        cold = time_common_jobs(served)
    with serving(binary) as served:
        first, again = time_common_jobs(served), time_common_jobs(served)
    for name, *times in zip(COMMON, first, again, cold):
        print("the first job of {}: {:.0f} ms; the second {:.0f} ms; "
              "the first with --no-warm-up {:.0f} ms".format(name, *times))

    jobs = shader_jobs()
    earlier = time_shaders(EARLIER, jobs) if EARLIER else {}
    seconds = time_shaders(binary, list(earlier) or jobs)
    median = statistics.median(seconds.values())
    row = f"a new shader at 960x540, the median of {len(seconds)}: {median * 1e3:.1f} ms"
    if earlier:
        row += beside_earlier(median, statistics.median(earlier[job] for job in seconds), 0.5)
    print(row)


if __name__ == "__main__":
    main(sys.argv[1])
