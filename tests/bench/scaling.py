"""Measures stills a second by the number of clients, and memory when idle: scaling.py BINARY"""
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from served import TURNING, Job, Served, kilobytes, serving

STILLS = 1280


def throughput(served: Served, clients: int) -> float:
    jobs: list[Job] = [{"effect": "comic", "time": turn} for turn in range(STILLS)]
    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(served.must_render, jobs))
    return STILLS / (time.perf_counter() - start)


def report_idle_memory(served: Served, when: str) -> None:
    time.sleep(2)
    total = sum(kilobytes(pid, "VmRSS") for pid in (served.process.pid, *served.workers()))
    print(f"idle with two workers, {when}: {total / 1000:.0f} MB resident")


def main(binary: str) -> None:
    with serving(binary, "--workers=2") as served:
        served.await_warm_up()
        report_idle_memory(served, "at the start")
        served.must_render(TURNING | {"frames": 30})
        rates = {clients: throughput(served, clients) for clients in (1, 2, 4, 8, 32)}
        print("stills a second, by clients: "
              + ", ".join(f"{clients}: {rate:.0f}" for clients, rate in rates.items()))
        report_idle_memory(served, "after all that")


if __name__ == "__main__":
    main(sys.argv[1])
