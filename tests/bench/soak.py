"""Mixed jobs from many clients, while workers are killed and clients leave: soak.py BINARY [JOBS]

Fails on a wrong or cut reply that looks whole, or if memory or descriptors do not come back.
Then runs the loads of soak_memory.py."""
import collections
import contextlib
import http.client
import json
import os
import random
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from served import TURNING, Job, Served, descriptors, kilobytes, serving
from soak_memory import soak_memory

CLIENTS = 32
SMALL: Job = {"width": 128, "height": 96}
WRITING: Job = {"effect": "signature", "width": 200, "textures": {"main": {"text": "Soak"}},
                "frames": 8}
SHADER = "shader_type canvas_item; void fragment() { COLOR = vec4(UV, fract(TIME + %s), 1.0); }"
GOOD: list[Job] = [
    *(SMALL | {"effect": "comic", "mesh": mesh} for mesh in ("box", "torus", "spider")),
    *(SMALL | {"shader": SHADER % shift, "frames": n} for shift, n in ((0.1, 1), (0.6, 12))),
    *(WRITING | {"format": name} for name in ("zip", "gif", "apng", "webp", "sheet")),
    SMALL | TURNING | {"mesh": "box", "frames": 30},
    SMALL | TURNING | {"mesh": "sphere", "frames": 20, "format": "raw"},
    {"effect": "texture", "width": 64, "height": 64, "textures": {"main": {"noise": {}}}},
]
BAD: list[tuple[Job | bytes, int]] = [
    (b'{"effect": "comic"', 400),
    ({"effect": "comic", "widht": 8}, 422),
    ({"effect": "comic", "width": 100000}, 422),
    ({"effect": "comic", "mesh": "Z2xURgIAAAD/////"}, 422),
    ({"effect": "texture", "textures": {"main": "iVBORw0KGgoAAAANSUhEUg=="}}, 422),
    ({"shader": "shader_type canvas_item; void fragment() { COLOR = 1; }"}, 422),
]


def leave_early(served: Served, job: Job, chance: random.Random) -> None:
    with contextlib.closing(served.send(job)) as client:
        if chance.random() < 0.5:
            client.getresponse().read(100)


def run_job(served: Served, pictures: list[bytes], seed: int) -> str:
    """What came of one job. Outcomes in capitals are faults."""
    chance = random.Random(seed)
    index = chance.randrange(len(GOOD))
    job, wanted = chance.choice(BAD) if chance.random() < 0.1 else (GOOD[index], 200)
    try:
        if wanted == 200 and chance.random() < 0.05:
            leave_early(served, GOOD[index], chance)
            return "left early"
        status, body = served.render(job)
    except (http.client.IncompleteRead, ConnectionResetError):
        return "cut, and seen to be"
    if status == 500 and json.loads(body)["code"] == "worker_died":
        return "worker died"
    if status != wanted:
        return f"STATUS {status}"
    if status != 200:
        return "refused, rightly"
    return "right" if body == pictures[index] else "WRONG BYTES"


def run_jobs(served: Served, pictures: list[bytes], seeds: range) -> collections.Counter[str]:
    with ThreadPoolExecutor(CLIENTS) as clients:
        return collections.Counter(clients.map(lambda n: run_job(served, pictures, n), seeds))


def kill_workers(served: Served, stop: threading.Event, killed: list[int]) -> None:
    chance = random.Random(0)
    while not stop.wait(chance.uniform(0.1, 1.5)):
        with contextlib.suppress(IndexError, ProcessLookupError):
            killed.append(chance.choice(served.workers()))
            os.kill(killed[-1], signal.SIGKILL)


def usage_at_rest(served: Served) -> dict[str, int]:
    time.sleep(3)
    served.await_warm_up()
    pid, workers = served.process.pid, served.workers()
    return {"daemon kB": kilobytes(pid, "VmRSS"),
            "workers kB": sum(kilobytes(worker, "VmRSS") for worker in workers),
            "descriptors": sum(map(descriptors, [pid, *workers])), "workers": len(workers)}


def main(binary: str, jobs: int) -> bool:
    with serving(binary, "--workers=2") as served:
        pictures = [served.must_render(job) for job in GOOD]
        warm_up = run_jobs(served, pictures, range(jobs, jobs + 500))
        before = usage_at_rest(served)

        stop = threading.Event()
        killed: list[int] = []
        killer = threading.Thread(target=kill_workers, args=(served, stop, killed))
        killer.start()
        try:
            outcomes = run_jobs(served, pictures, range(jobs))
        finally:
            stop.set()
            killer.join()
        after = usage_at_rest(served)

    print(f"{jobs} jobs, {len(killed)} workers killed: {dict(outcomes)}")
    print(f"after warm-up: {before}\nat the end:    {after}")
    faults = [name for name in outcomes + warm_up if name.isupper()]
    faults += [name for name in before if after[name] > before[name] * (1.1 if "kB" in name else 1)]
    if outcomes["worker died"] + outcomes["cut, and seen to be"] > len(killed):
        faults.append("more jobs were lost than workers were killed")
    faults += soak_memory(binary)
    print(f"FAILED: {faults}" if faults else "passed")
    return not faults


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 10000))
