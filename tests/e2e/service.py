"""The real daemon, started on a free loopback port and called through curl."""
import base64
import contextlib
import io
import json
import os
import socket
import subprocess
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("INKSHADE", str(ROOT / "build/inkshade"))
CURL = ["curl", "--silent", "--show-error", "--noproxy", "*", "--max-time", "120"]


def pixels(png):
    """A PNG's bytes or path as an RGBA array of ints."""
    source = io.BytesIO(png) if isinstance(png, bytes) else png
    return np.asarray(Image.open(source).convert("RGBA")).astype(int)


def png_file(array):
    out = io.BytesIO()
    Image.fromarray(np.asarray(array, np.uint8)).save(out, "PNG")
    return out.getvalue()


def data_uri(data):
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


def share_differing(ours, theirs, tolerance):
    """The share of pixels where some channel differs by more than `tolerance` of 255."""
    assert ours.shape == theirs.shape
    return float((np.abs(ours - theirs).max(axis=2) > tolerance).mean())


def load_job(path):
    """A job file, with the content of each {"file": PATH} in its place."""
    def inlined(value, text):
        if not isinstance(value, dict):
            return value
        if set(value) == {"file"}:
            data = (path.parent / value["file"]).read_bytes()
            return data.decode() if text else data_uri(data)
        return {key: inlined(inner, text or key in ("shader", "includes", "svg", "strokes"))
                for key, inner in value.items()}
    return inlined(json.loads(path.read_text()), False)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


@dataclass
class Reply:
    exit_code: int
    status: int
    headers: dict  # lower-case name to a list of values
    body: bytes

    def ok(self):
        assert (self.exit_code, self.status) == (0, 200), self.body[:600]
        return self

    def json(self):
        return json.loads(self.body)

    def problem(self, status=422):
        assert self.status == status, self.body[:600]
        assert self.headers["content-type"] == ["application/problem+json"]
        return self.json()

    def warnings(self):
        return " | ".join(self.ok().headers.get("inkshade-warning", []))

    def archive(self):
        return zipfile.ZipFile(io.BytesIO(self.ok().body))

    def frames(self):
        """The pixels of a PNG reply, or of each frame in a ZIP."""
        if self.ok().body.startswith(b"\x89PNG"):
            return [pixels(self.body)]
        archive = self.archive()
        return [pixels(archive.read(name)) for name in archive.namelist() if name.endswith(".png")]

    def frame(self):
        [only] = self.frames()
        return only


class Daemon:
    def __init__(self, *flags, env=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = tempfile.NamedTemporaryFile()
        self.process = subprocess.Popen(
            [BINARY, "serve", "--listen", f"127.0.0.1:{self.port}", *map(str, flags)],
            stderr=self.log_file, env=os.environ | {"INKSHADE_NO_WARM_UP": "1"} | (env or {}))

    def log(self):
        return Path(self.log_file.name).read_text(errors="replace")

    def ready(self):
        assert self.process.poll() is None, self.log()
        return self.curl("/readyz").status == 200

    def curl(self, path, *arguments, body=None):
        with tempfile.NamedTemporaryFile() as out:
            done = subprocess.run(
                [*CURL, "-o", out.name, "-w", "%{response_code} %{header_json}", self.url + path,
                 *map(str, arguments)], input=body, capture_output=True)
            status, headers = done.stdout.split(b" ", 1)
            return Reply(done.returncode, int(status), json.loads(headers), out.read())

    def post(self, path, job, *arguments):
        body = job if isinstance(job, bytes) else json.dumps(job).encode()
        return self.curl(path, "--data-binary", "@-", *arguments, body=body)

    def render(self, job):
        return self.post("/v1/render", job)

    def inspect(self, job):
        return self.post("/v1/inspect", job)

    def form(self, *parts):
        return self.curl("/v1/render", *(word for part in parts for word in ("-F", part)))


@contextlib.contextmanager
def running(*flags, env=None):
    """A ready daemon, which must then stop cleanly, with nothing from a sanitizer in its log."""
    daemon = Daemon(*flags, env=env)
    try:
        wait_until(daemon.ready)
        yield daemon
    finally:
        daemon.process.terminate()
        daemon.process.wait()
    log = daemon.log()
    assert "Sanitizer" not in log and "runtime error" not in log, log[-6000:]
    assert daemon.process.returncode == 0, log[-6000:]
