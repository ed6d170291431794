"""Legal jobs that together need many times --memory, from clients that read, stall or leave.

The resident memory of the daemon and its workers, added up, must never pass it."""
import collections
import contextlib
import http.client
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from served import TURNING, Job, Served, as_file, kilobytes, serving

MEMORY_KB = 2 << 20
FLAGS = ("--workers=2", "--memory=2G", "--client-timeout=10")
STILL: Job = {"effect": "comic", "mesh": "box", "width": 256}
HD: Job = {"width": 1920, "height": 1080}
UHD: Job = {"width": 7680, "height": 4320}
GRADIENT = "shader_type canvas_item; void fragment() { COLOR = vec4(UV, fract(TIME), 1.0); }"
SCREEN = """shader_type spatial; uniform sampler2D screen : hint_screen_texture;
    void fragment() { ALBEDO = texture(screen, SCREEN_UV).rgb; }"""

# Each is a job, and the status that it gets unless the server is too busy for it.
SHEET = (HD | {"shader": GRADIENT, "frames": 16, "format": "sheet"}, 200)
WEBP = (HD | TURNING | {"frames": 6, "format": "webp"}, 200)
LARGE = (UHD | {"effect": "comic", "mesh": "box", "antialias": True}, 200)
TOO_LARGE = (UHD | {"shader": SCREEN, "antialias": True}, 422)
UPLOAD = (STILL | {"mesh": as_file(b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n".ljust(40 << 20))}, 200)
RAW: Job = UHD | {"shader": GRADIENT, "frames": 30, "format": "raw"}

# A title, jobs whose replies are read, and jobs whose replies are not.
LOADS: list[tuple[str, list[tuple[Job, int]], list[Job]]] = [
    ("8K frames that could never fit", [TOO_LARGE] * 3, []),
    ("8K frames that fit one at a time", [LARGE] * 4, []),
    ("40 sheets of sixteen 1080p frames", [SHEET] * 40, []),
    ("24 stalled readers of 8K raw", [], [RAW, RAW | {"frames": 1}] * 12),
    ("all at once", [SHEET, WEBP, UPLOAD, SHEET, WEBP, LARGE, UPLOAD, TOO_LARGE] * 4, [RAW] * 8),
]


def resident_kilobytes(served: Served) -> int:
    total = 0
    for pid in (served.process.pid, *served.workers()):
        with contextlib.suppress(OSError, IndexError):
            total += kilobytes(pid, "VmRSS")
    return total


@contextlib.contextmanager
def watching(served: Served) -> Iterator[list[int]]:
    """Samples of the resident memory, for as long as this is open."""
    samples: list[int] = []
    stop = threading.Event()

    def watch() -> None:
        while not stop.wait(0.005):
            samples.append(resident_kilobytes(served))
    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        stop.set()
        watcher.join()


def outcome(served: Served, job: Job, wanted: int) -> str:
    """Those in capitals are faults."""
    try:
        status, _ = served.render(job)
    except (http.client.IncompleteRead, ConnectionError):
        return "CUT"
    if status == wanted:
        return "right" if status == 200 else "refused, rightly"
    return "busy" if status == 503 else f"STATUS {status}"


def run_load(served: Served, read: list[tuple[Job, int]],
             stalled: list[Job]) -> collections.Counter[str]:
    """With a still every so often meanwhile, which must always be drawn."""
    with contextlib.ExitStack() as stack, ThreadPoolExecutor(len(read) + 1) as clients:
        for job in stalled:
            stack.callback(served.send(job).close)
        replies = [clients.submit(outcome, served, *each) for each in read]
        until = time.monotonic() + (8 if stalled else 0)
        stills = []
        while time.monotonic() < until or not all(reply.done() for reply in replies):
            stills.append("stills" if served.render(STILL)[0] == 200 else "STILL REFUSED")
            time.sleep(0.5)
    return collections.Counter([reply.result() for reply in replies] + stills)


def soak_memory(binary: str) -> list[str]:
    """Returns the faults."""
    faults = []
    with serving(binary, *FLAGS) as served:
        for title, read, stalled in LOADS:
            with watching(served) as samples:
                outcomes = run_load(served, read, stalled)
            print(f"{title}: peak {max(samples) >> 10} of {MEMORY_KB >> 10} MiB, {dict(outcomes)}")
            faults += [f"{title}: {name}" for name in outcomes if name.isupper()]
            if max(samples) > MEMORY_KB:
                faults.append(f"{title}: over --memory")
            if read and outcomes["busy"] == len(read):
                faults.append(f"{title}: none was served")
    return faults
