"""One budget for the daemon and its workers, and encoders in the workers."""
import contextlib
import http.client
import io
import json
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

import service
from service import wait_until
from serving import STILL, is_still, metric, response, sent, wait_for, workers

NOISE = """shader_type canvas_item;
    void fragment() { COLOR = vec4(fract(sin(UV.xyx * (TIME + vec3(91, 73, 57)) + UV.yxy * 999.0)
                                         * 43758.5), 1.0); }"""
# AddressSanitizer would hold on to freed memory.
LEAN = {"ASAN_OPTIONS": "quarantine_size_mb=0"}


@pytest.fixture(scope="module")
def tight():
    with service.running("--workers", 2, "--memory", "768M", env=LEAN) as daemon:
        yield daemon


def test_a_job_that_could_never_fit_is_refused_and_costs_no_worker(tight):
    before = workers(tight)
    huge = {"effect": "comic", "mesh": "box", "width": 7680, "height": 4320, "antialias": True}
    problem = tight.render(huge).problem()
    assert problem["code"] == "limit" and "MiB of memory" in problem["detail"]
    assert is_still(tight.render(STILL)) and workers(tight) == before


def test_jobs_that_fit_only_in_turn_wait_and_are_right(tight):
    job = {"effect": "comic", "mesh": "box", "width": 2800, "height": 2800, "antialias": True,
           "camera": {"position": [0, 0, 60]}}
    with ThreadPoolExecutor(3) as clients:
        bodies = set(clients.map(lambda _: tight.render(job).ok().body, range(3)))
    assert len(bodies) == 1


def test_stalled_readers_wait_their_turn_and_let_a_still_by(tight):
    job = {"effect": "comic", "mesh": "box", "width": 4000, "height": 3000, "frames": 9,
           "format": "raw", "camera": {"position": [0, 0, 60]}}
    with contextlib.ExitStack() as stack:
        for _ in range(12):
            stack.enter_context(sent(tight, job))
        wait_until(lambda: metric(tight, "upload_bytes") == 12 * len(json.dumps(job)))
        wait_until(lambda: metric(tight, "unsent_bytes") and not metric(tight, "workers_busy"))
        assert metric(tight, "queue_depth") >= 6
        assert metric(tight, "memory_claimed_bytes") < 768 << 20
        assert is_still(tight.render(STILL))
    wait_for(tight, "unsent_bytes", 0)


def test_a_decoder_that_takes_memory_unasked_is_stopped():
    photo = io.BytesIO()
    # Its pixels fit; the coefficients that libjpeg keeps for a progressive file do not.
    Image.new("RGB", (6000, 6000)).save(photo, "JPEG", progressive=True, subsampling=0)
    job = {"effect": "texture", "width": 8,
           "textures": {"main": service.data_uri(photo.getvalue())}}
    with service.running("--memory", "448M", env=LEAN) as daemon:
        assert "MiB of memory" in daemon.render(job).problem()["detail"]
        assert is_still(daemon.render(STILL))
        assert metric(daemon, 'worker_restarts_total{reason="memory"}') >= 1


def test_an_encoder_obeys_the_deadline():
    job = {"shader": NOISE, "width": 2000, "height": 2000, "frames": 2, "format": "webp",
           "output": {"compression": "small"}}
    with service.running("--workers", 1, "--deadline", 1) as daemon:
        assert daemon.render(job).problem()["code"] == "deadline"


def test_a_job_outlives_the_worker_that_has_its_encoder(tight):
    job = {"shader": NOISE, "width": 256, "height": 256, "frames": 70, "format": "apng"}
    whole = tight.render(job).ok().body
    with sent(tight, job) as client:
        reply = response(client)
        wait_until(lambda: not metric(tight, "jobs_running") + metric(tight, "queue_depth"))
        before, pids = metric(tight, "frames_total"), workers(tight)
        for pid in pids:
            os.kill(pid, signal.SIGKILL)
        wait_until(lambda: not set(pids) & set(workers(tight)))
        assert reply.read() == whole
    assert metric(tight, "frames_total") == before + 70


def test_a_log_that_nobody_reads_drops_lines_and_counts_them():
    port = service.free_port()
    command = [service.BINARY, "serve", f"--listen=127.0.0.1:{port}", "--workers=1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        try:
            assert b"is serving" in process.stderr.readline()
            client = http.client.HTTPConnection("127.0.0.1", port, timeout=60)

            def get(path):
                client.request("GET", path)
                return client.getresponse().read()
            for _ in range(300):
                assert b"not_found" in get("/" + "x" * 8000)
            assert int(get("/metrics").split(b"\ninkshade_log_dropped_total ")[1].split()[0]) > 0
        finally:
            process.terminate()
        assert process.wait(60) == 0
