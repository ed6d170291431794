"""Different names as 600x400 GIF cards, by URL: on a photo, and on a plain colour.

Usage: cards.py BINARY [NAMES]
"""
import itertools
import json
import os
import shutil
import sys
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from served import ROOT, Job, goal, serving

SYLLABLES = ["a", "be", "ca", "do", "el", "fi", "gu", "ha", "is", "jo"]
NAMES = [f"{(a + b).title()} {(c + b + a).title()}son"
         for a, b, c in itertools.product(SYLLABLES, repeat=3)]
BACKGROUNDS: dict[str, Job] = {"plain": {"background": "ivory"},
                               "photo": {"background": "res://photo.jpg", "fit": "cover"}}
CARD: Job = {
    "parameters": {"name": {"path": "layers.0.textures.main.text"}},
    "width": 600, "height": 400, "duration": 2,
    "layers": [{"effect": "signature", "box": [60, 240, 480, 120],
                "textures": {"main": {"text": "Your name"}}}],
}


def seconds_for(url: str, names: list[str]) -> float:
    """With a client for each core."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def fetch(name: str) -> int:
        with opener.open(f"{url}?name={name.replace(' ', '+')}") as reply:
            return hash(reply.read())

    start = time.perf_counter()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as clients:
        if len(set(clients.map(fetch, names))) != len(names):
            raise SystemExit("two names gave the same card")
    return time.perf_counter() - start


def main(binary: str, count: str = "1000") -> None:
    names = NAMES[:int(count)]
    seconds = {}
    with tempfile.TemporaryDirectory() as library:
        shutil.copy(ROOT / "examples/handwriting/note.jpg", Path(library, "photo.jpg"))
        Path(library, "templates").mkdir()
        for kind, background in BACKGROUNDS.items():
            Path(library, f"templates/{kind}.json").write_text(json.dumps(CARD | background))
            # A daemon for each, so that neither finds the other's ink in a cache.
            with serving(binary, "--library", library) as served:
                served.await_warm_up()
                url = f"http://127.0.0.1:{served.port}/v1/templates/{kind}.gif"
                seconds[kind] = seconds_for(url, names)
            print(f"{len(names)} cards, {kind}: {seconds[kind]:.1f} s")
    ratio = seconds["photo"] / seconds["plain"]
    print(f"photo / plain: {ratio:.2f} {goal(ratio, 2)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
