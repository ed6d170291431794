"""Times animations beside a ZIP of the same frames: formats.py BINARY"""
import sys

from served import ROOT, TURNING, Job, as_file, goal, serving

ROUNDS = 3
KNOT: Job = TURNING | {"mesh": as_file((ROOT / "examples/knot.glb").read_bytes()),
                       "background": "#4d4d4d"}
JOBS: dict[str, Job] = {
    "a shaded model at 512x512": KNOT | {"effect": None, "width": 512, "height": 512},
    "comic at 960x540": KNOT | {"width": 960, "height": 540},
    "signature at 800x240": {"effect": "signature", "textures": {"main": {"text": "Ada Lovelace"}},
                             "width": 800, "height": 240, "background": "white"},
}


def main(binary: str) -> None:
    with serving(binary) as served:
        served.await_warm_up()
        for name, job in JOBS.items():
            seconds = {}
            for kind in "zip", "gif", "webp", "mp4":
                whole = job | {"frames": 60, "format": kind}
                size = len(served.must_render(whole))
                seconds[kind] = served.median_seconds([whole] * ROUNDS)
                row = f"{name}, 60 frames, {kind}: {size // 1000} kB, {seconds[kind] * 1e3:.0f} ms"
                if kind != "zip":
                    ratio = seconds[kind] / seconds["zip"]
                    row += f", {ratio:.2f} times a ZIP's time {goal(ratio, 1.5)}"
                print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
