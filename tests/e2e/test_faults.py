"""Overload, deadlines, dying workers, clients that stall or leave, and shutdown."""
import contextlib
import ctypes
import errno
import http.client
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

import service
from service import wait_until
from serving import (FLOOD, STILL, connect, endless, head, is_still, logged, metric, response,
                     sent, status, wait_for, workers)


@pytest.fixture(scope="module")
def one_worker():
    with service.running("--workers", 1, "--queue", 1, "--queue-timeout", 2, "--require-sandbox",
                         env={"DATABASE_PASSWORD": "hunter2"}) as daemon:
        yield daemon


@pytest.fixture
def single(one_worker):
    """A daemon whose one worker is up and idle."""
    wait_for(one_worker, "workers_busy", 0)
    wait_for(one_worker, "workers", 1)
    return one_worker


def restarts(daemon, reason):
    return metric(daemon, 'worker_restarts_total{reason="%s"}' % reason)


def test_a_worker_is_confined_and_knows_no_secret(single):
    [pid] = workers(single)
    assert (status(pid)["Seccomp"], status(pid)["NoNewPrivs"]) == ("2", "1")
    assert b"hunter2" not in Path(f"/proc/{pid}/environ").read_bytes()
    links = [os.readlink(fd) for fd in Path(f"/proc/{pid}/fd").iterdir()]
    assert sum(link.startswith("socket:") for link in links) == 1
    limits = Path(f"/proc/{pid}/limits").read_text().splitlines()
    assert any("unlimited" not in line for line in limits
               if line.startswith(("Max address space", "Max data size")))


def hide_landlock():
    """Makes this process's kernel look like one that is too old."""
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    allow, fail = 0x7FFF0000, 0x50000 | errno.ENOSYS
    rules = ctypes.c_void_p(seccomp.seccomp_init(allow))
    call = seccomp.seccomp_syscall_resolve_name(b"landlock_create_ruleset")
    assert seccomp.seccomp_rule_add(rules, fail, call, 0) == seccomp.seccomp_load(rules) == 0


@pytest.mark.parametrize("required, exit_code", [("false", 0), ("true", 1)])
def test_missing_confinement_is_told_and_may_be_fatal(required, exit_code):
    done = subprocess.run([service.BINARY, "render", "-", "-o-", f"--require-sandbox={required}"],
                          input=json.dumps(STILL).encode(), capture_output=True,
                          preexec_fn=hide_landlock)
    assert done.returncode == exit_code and b"gives no Landlock" in done.stderr


def test_no_output_depends_on_an_earlier_job(single):
    job = {"shader": "shader_type canvas_item; void fragment() { if (UV.x < 0.5) discard; }",
           "width": 64}
    first = single.render(job).ok().body
    single.render({"effect": "comic", "mesh": "box", "width": 64, "background": "red"}).ok()
    assert single.render(job).body == first


def test_stalled_readers_keep_neither_the_worker_nor_the_queue(single):
    with contextlib.ExitStack() as stack:
        for _ in range(4):
            assert response(stack.enter_context(sent(single, FLOOD))).status == 200
            wait_for(single, "jobs_running", 0)
        assert is_still(single.render(STILL))
        assert 0 < metric(single, "unsent_bytes") < 4 * 32e6
    wait_for(single, "unsent_bytes", 0)


def test_a_full_queue_and_a_long_wait_give_503_and_leaving_cancels(single):
    before, [pid] = restarts(single, "cancelled"), workers(single)
    with sent(single, endless()):
        wait_for(single, "jobs_running", 1)
        with sent(single, STILL) as waiting:
            wait_for(single, "queue_depth", 1)
            refused = single.render(STILL)
            assert "full" in refused.problem(503)["detail"] and refused.headers["retry-after"]
            late = response(waiting)
            assert late.status == 503 and b"waited 2 s" in late.read()
    wait_until(lambda: restarts(single, "cancelled") == before + 1)
    assert logged(single, status=499)
    wait_for(single, "workers", 1)
    assert f"worker {pid} ended" not in single.log()


@pytest.mark.parametrize("version, failure", [("1.1", (OSError, http.client.IncompleteRead)),
                                              ("1.0", ConnectionResetError)])
def test_a_worker_killed_while_drawing_cuts_its_job_alone(single, version, failure):
    with sent(single, endless(from_frame=1, frames=3), version) as client:
        reply = response(client)
        assert reply.status == 200
        [pid] = workers(single)
        os.kill(pid, signal.SIGKILL)
        with pytest.raises(failure):
            reply.read()
    wait_until(lambda: f"worker {pid} ended by signal 9" in single.log())
    wait_for(single, "workers", 1)
    assert is_still(single.render(STILL))


def test_a_worker_killed_while_idle_costs_no_job(single):
    with sent(single, FLOOD | {"frames": 200}) as client:
        reply = response(client)
        wait_until(lambda: metric(single, "unsent_bytes") and not metric(single, "workers_busy"))
        [pid] = workers(single)
        os.kill(pid, signal.SIGKILL)
        wait_until(lambda: pid not in workers(single))
        assert len(reply.read()) == 200 * 256 * 256 * 4


def test_the_deadline_ends_an_endless_shader_and_the_timeout_a_silent_client():
    with service.running("--workers", 1, "--deadline", 2, "--client-timeout", 1) as daemon:
        with connect(daemon) as silent, sent(daemon, FLOOD, "1.0") as stalled:
            silent.sendall(head(100))
            reply = response(stalled)
            # This waits for longer than the client's timeout, and is answered all the same.
            assert daemon.render(endless()).problem()["code"] == "deadline"
            assert silent.recv(1) == b""
            wait_until(lambda: logged(daemon, status=200, complete=False))
            with pytest.raises(ConnectionResetError):
                reply.read()
        assert is_still(daemon.render(STILL))
        assert restarts(daemon, "deadline") == 1
        assert "by signal" not in daemon.log()


def test_one_job_of_endless_frames_cannot_keep_every_worker():
    with service.running("--workers", 2) as daemon, sent(daemon, endless(frames=9)):
        wait_until(lambda: is_still(daemon.render(STILL)) and restarts(daemon, "preempted"))
        assert all(is_still(daemon.render(STILL)) for _ in range(3))
        assert (metric(daemon, "jobs_running"), restarts(daemon, "preempted")) == (1, 1)
        assert daemon.ready()
        with sent(daemon, endless()):
            wait_until(lambda: not daemon.ready())


def test_a_worker_that_is_killed_as_it_starts_costs_no_job(single):
    killed = set()
    for _ in range(3):
        [pid] = wait_until(lambda: set(workers(single)) - killed)
        os.kill(pid, signal.SIGKILL)
        killed.add(pid)
    wait_until(lambda: set(workers(single)) - killed)
    assert is_still(single.render(STILL))
    assert "cannot replace a worker" not in single.log()


def test_workers_are_renewed_with_no_job_lost():
    with service.running("--workers", 1, "--worker-jobs", 2) as daemon:
        first = workers(daemon)
        assert is_still(daemon.render(STILL))
        assert len(daemon.render(STILL | {"frames": 30}).frames()) == 30
        assert workers(daemon) != first and restarts(daemon, "renewed") == 1


def test_a_worker_that_warms_up_draws_as_one_that_does_not(daemon):
    with service.running("--workers", 1, "--no-warm-up=false") as warming:
        [worker] = workers(warming)
        # Code of no file: what was compiled with no job sent.
        maps = Path(f"/proc/{worker}/maps")
        wait_until(lambda: maps.read_text().count("r-xp 00000000 00:00") > 3)
        job = {"effect": "signature", "textures": {"main": {"text": "Ada"}}}
        assert warming.render(job).ok().body == daemon.render(job).ok().body
        assert workers(warming) == [worker]


def test_sigterm_finishes_running_jobs_and_leaves_no_process():
    with service.running("--workers", 2, "--grace", 600) as daemon:
        pids = workers(daemon)
        with sent(daemon, FLOOD | {"frames": 100}) as finite, sent(daemon, endless()) as stuck:
            reply = response(finite)
            wait_until(lambda: metric(daemon, "upload_bytes") > 300)
            wait_for(daemon, "queue_depth", 0)
            daemon.process.terminate()
            wait_until(lambda: daemon.curl("/readyz").status == 503)
            assert daemon.render(STILL).problem(503)["code"] == "draining"
            assert len(reply.read()) == 100 * 256 * 256 * 4
            # A second signal ends the grace.
            daemon.process.terminate()
            assert response(stuck).status == 503
        daemon.process.wait(60)
    assert not [pid for pid in pids if Path(f"/proc/{pid}").exists()]
