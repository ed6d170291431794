"""What the tests of the daemon itself share: jobs of known cost, and a view of its insides."""
import contextlib
import http.client
import json
import socket
from pathlib import Path

from service import data_uri, png_file, wait_until

RED = [200, 10, 20, 255]
STILL = {"effect": "texture", "textures": {"main": data_uri(png_file([[RED] * 4] * 3))}}
# Far more bytes than the sockets hold, so that it lasts for as long as nobody reads it.
FLOOD = {"effect": "comic", "mesh": "box", "width": 256, "height": 256, "frames": 3600,
         "format": "raw"}


def endless(from_frame=0, **more):
    """A job that is quick up to a frame, and from there takes minutes for each. Its loop stays
    within the rounds that a pixel may have."""
    shader = """shader_type canvas_item;
        void fragment() {
            float x = UV.x;
            for (int i = 0; i < 50000 && TIME >= %d.0; i++) {
                x = sin(x * 3.0 + UV.y) * cos(x * 5.0);
            }
            COLOR = vec4(x, 0.0, 0.0, 1.0);
        }""" % from_frame
    return {"shader": shader, "width": 1024, "height": 1024, "fps": 1} | more


def is_still(reply):
    return reply.frame().tolist() == [[RED] * 4] * 3


def connect(daemon):
    return socket.create_connection(("127.0.0.1", daemon.port), timeout=60)


def head(length, *headers, version="1.1"):
    lines = [f"POST /v1/render HTTP/{version}", "Host: test", f"Content-Length: {length}", *headers]
    return "\r\n".join([*lines, "", ""]).encode()


@contextlib.contextmanager
def sent(daemon, job, version="1.1"):
    """A socket on which the job has been sent, and nothing read."""
    body = json.dumps(job).encode()
    with connect(daemon) as client:
        client.sendall(head(len(body), version=version) + body)
        yield client


def response(client):
    reply = http.client.HTTPResponse(client)
    reply.begin()
    return reply


def metric(daemon, name):
    lines = daemon.curl("/metrics").ok().body.decode().splitlines()
    samples = dict(line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
    return float(samples.get("inkshade_" + name, 0))


def wait_for(daemon, name, value):
    wait_until(lambda: metric(daemon, name) == value)


def workers(daemon):
    """The process ids of its workers."""
    found = []
    for children in Path(f"/proc/{daemon.process.pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):  # a connection's thread may end meanwhile
            found += map(int, children.read_text().split())
    return found


def status(pid):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return {key: value.strip() for key, value in (line.split(":", 1) for line in lines)}


def logged(daemon, **members):
    """The log's whole lines that have these members."""
    lines = map(json.loads, daemon.log().split("\n")[:-1])
    return [line for line in lines if members.items() <= line.items()]
