"""A daemon on loopback, with what the kernel knows of it."""
import base64
import contextlib
import http.client
import json
import math
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EARLIER = os.environ.get("EARLIER")  # a build of the first release, which two goals are set by
Job = dict[str, object]
TURNING: Job = {"effect": "comic", "loop": True,
                "model": {"rotation": {"from": [0, 0, 0], "to": [0, 360, 0]}}}


def as_file(data: bytes) -> str:
    """As a JSON job holds a file."""
    return base64.b64encode(data).decode()


def goal(figure: float, most: float = math.inf, least: float = 0) -> str:
    """What follows a figure."""
    bound = f"at least {least:g}" if least else f"at most {most:g}"
    return f"[goal: {bound}{'' if least <= figure <= most else '; MISSED'}]"


def beside_earlier(seconds: float, earlier: float, most: float) -> str:
    return (f"; the earlier build {earlier * 1e3:.1f} ms: {seconds / earlier:.2f} times its time "
            f"{goal(seconds / earlier, most)}")


def kilobytes(pid: int, field: str) -> int:
    """A field of the process's status, such as VmRSS."""
    return int(Path(f"/proc/{pid}/status").read_text().split(field + ":")[1].split()[0])


def descriptors(pid: int) -> int:
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))


class Served:
    def __init__(self, process: "subprocess.Popen[bytes]", log: Path) -> None:
        self.process, self.log = process, log
        while not (found := re.search(r"http://127.0.0.1:(\d+)", log.read_text())):
            if process.poll() is not None:
                raise SystemExit(log.read_text())
            time.sleep(0.002)
        self.port = int(found[1])

    def send(self, job: Job | bytes) -> http.client.HTTPConnection:
        client = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        client.request("POST", "/v1/render", job if isinstance(job, bytes) else json.dumps(job))
        return client

    def render(self, job: Job | bytes) -> tuple[int, bytes]:
        with contextlib.closing(self.send(job)) as client:
            reply = client.getresponse()
            return reply.status, reply.read()

    def must_render(self, job: Job | bytes) -> bytes:
        status, body = self.render(job)
        if status != 200:
            raise SystemExit(f"a job was refused: {body.decode(errors='replace')}")
        return body

    def median_seconds(self, jobs: list[Job]) -> float:
        seconds = []
        for body in (json.dumps(job).encode() for job in jobs):
            start = time.perf_counter()
            self.must_render(body)
            seconds.append(time.perf_counter() - start)
        return statistics.median(seconds)

    def await_warm_up(self) -> None:
        """Until its workers are idle. They begin at once after the start, and 3 s after a job."""
        def ticks() -> list[list[str]]:
            return [Path(f"/proc/{pid}/stat").read_text().split()[13:15] for pid in self.workers()]

        before = None
        while before != (now := ticks()):
            before = now
            time.sleep(0.5)

    def workers(self) -> list[int]:
        found: list[int] = []
        for children in Path(f"/proc/{self.process.pid}/task").glob("*/children"):
            with contextlib.suppress(OSError):
                found += map(int, children.read_text().split())
        return found


@contextlib.contextmanager
def serving(binary: str, *flags: str) -> Iterator[Served]:
    with tempfile.NamedTemporaryFile() as log:
        with subprocess.Popen([binary, "serve", "--listen=127.0.0.1:0", *flags],
                              stderr=log) as process:
            try:
                yield Served(process, Path(log.name))
            finally:
                process.terminate()
        if process.returncode:
            raise SystemExit(f"the daemon ended with status {process.returncode}")
