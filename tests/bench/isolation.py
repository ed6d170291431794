"""Measures what one job costs the others: isolation.py BINARY"""
import contextlib
import statistics
import sys
import threading
import time

from served import TURNING, Job, Served, kilobytes, serving

STILL: Job = {"effect": "comic", "width": 512, "height": 512}
LONG = TURNING | {"width": 1920, "height": 1080, "frames": 3600}


def drain(served: Served, job: Job, stop: threading.Event) -> None:
    with contextlib.closing(served.send(job)) as client:
        reply = client.getresponse()
        assert reply.status == 200, reply.read()
        while reply.read(1 << 16) and not stop.is_set():
            pass


def peak_memory(binary: str, frames: int) -> tuple[int, int]:
    """In kB, of a fresh daemon and of it with its workers, over one 720p ZIP."""
    with serving(binary, "--workers=2", "--no-warm-up") as served:
        drain(served, TURNING | {"width": 1280, "height": 720, "frames": frames}, threading.Event())
        own = kilobytes(served.process.pid, "VmHWM")
        return own, own + sum(kilobytes(pid, "VmHWM") for pid in served.workers())


def time_stills(served: Served, title: str) -> None:
    times = []
    for _ in range(40):
        start = time.perf_counter()
        served.must_render(STILL)
        times.append((time.perf_counter() - start) * 1e3)
        time.sleep(0.013)
    print(f"a still {title}: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms")


def main(binary: str) -> None:
    short, long = peak_memory(binary, 60), peak_memory(binary, 3600)
    for title, few, many in zip(("the daemon", "with its workers"), short, long):
        print(f"peak memory, {title}: {few} kB for 60 frames, {many} kB for 3,600 "
              f"({many / few - 1:+.1%})")

    start = time.perf_counter()
    with serving(binary, "--workers=2") as served:
        print(f"ready after {(time.perf_counter() - start) * 1e3:.0f} ms")
        served.await_warm_up()
        served.must_render(STILL | {"frames": 8})
        time_stills(served, "alone")

        stop = threading.Event()
        reader = threading.Thread(target=drain, args=(served, LONG, stop))
        reader.start()
        time_stills(served, "beside 3,600 frames of 1080p")
        assert reader.is_alive(), "the long job ended too soon"
        stop.set()
        reader.join()

        with contextlib.ExitStack() as stack:
            for _ in range(4):
                stack.callback(served.send(LONG).close)
            time_stills(served, "beside four clients that read nothing")


if __name__ == "__main__":
    main(sys.argv[1])
