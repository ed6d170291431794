"""Times handwriting to a texture, over HTTP: handwriting.py BINARY"""
import io
import sys

import numpy as np
from PIL import Image, ImageDraw  # type: ignore[import]

from served import EARLIER, Job, as_file, beside_earlier, serving


def photo(seed: int) -> bytes:
    """A JPEG of loops in blue ink, on ruled and grainy paper that is partly in shadow."""
    page = Image.new("RGB", (4000, 3000), (240, 236, 224))
    draw = ImageDraw.Draw(page)
    for y in range(60, 3000, 170):
        draw.line([(0, y), (4000, y + 40)], fill=(150, 180, 220), width=5)
    turn = np.linspace(0, 28 * np.pi, 2000)
    xs = 700 + 30 * turn + 90 * np.sin(turn)
    ys = 1500 + (170 + 110 * np.sin(turn / 3.1)) * np.cos(turn)
    draw.line(list(zip(xs, ys)), fill=(25, 35, 120), width=10, joint="curve")
    light = np.linspace(1, 0.55, 4000, dtype=np.float32)[None, :, None]
    grain = 4 * np.random.default_rng(seed).standard_normal((3000, 4000, 1), dtype=np.float32)
    out = io.BytesIO()
    lit = np.clip(np.asarray(page) * light + grain, 0, 255).astype(np.uint8)
    Image.fromarray(lit).save(out, "JPEG", quality=90)
    return out.getvalue()


def texture_of(source: Job) -> Job:
    return {"effect": "texture", "textures": {"main": source}}


def time_jobs(binary: str, jobs: list[Job]) -> float:
    with serving(binary) as served:
        served.await_warm_up()
        return served.median_seconds(jobs)


def main(binary: str) -> None:
    """Inputs differ, to miss the cache."""
    cases = {
        "a typed name at 800x240":
            [texture_of({"text": f"Ada Lovelac{letter}"}) | {"width": 800, "height": 240}
             for letter in "abcdefghijklmnopqrstu"],
        "a 12-megapixel photo": [texture_of({"scan": as_file(photo(seed))}) for seed in range(3)],
    }
    for name, jobs in cases.items():
        seconds = time_jobs(binary, jobs)
        print(f"{name}: {seconds * 1e3:.1f} ms"
              + (beside_earlier(seconds, time_jobs(EARLIER, jobs), 2) if EARLIER else ""))


if __name__ == "__main__":
    main(sys.argv[1])
