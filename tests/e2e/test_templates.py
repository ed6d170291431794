"""Templates by GET: parameters, ETags, signed URLs, the listing, and the proxy's cache."""
import hmac
import io
import json
import shutil
import socket
import subprocess
import time
from urllib.parse import quote

import numpy as np
import pytest
from PIL import Image

from service import BINARY, CURL, ROOT, free_port, png_file, running, wait_until
from serving import RED, logged
from test_openapi import check
from test_replicas import HAPROXY

NOTE = {"effect": "signature", "textures": {"main": {"text": "Hi"}}, "width": 64, "height": 32,
        "duration": "auto", "fps": 4}
PARAMETERS = {"name": {"path": "textures.main.text", "max_length": 20},
              "ink": {"path": "uniforms.signature_color"},
              "style": {"path": "uniforms.style", "choices": ["flat", "wet"]},
              "width": {"path": "width", "min": 16, "max": 99}}
TEMPLATES = {
    "note": NOTE | {"parameters": PARAMETERS},
    "photo": {"effect": "texture", "textures": {"main": "res://photo.png"}, "public": True},
    "lost": {"effect": "texture", "textures": {"main": "res://lost.png"}},
    "open": NOTE | {"parameters": {"font": {"path": "textures.main.font"}}},
    "typo": NOTE | {"parameters": {"name": {"path": "textures.main.txet"}}},
}
KEY = ["--oauth2-bearer", "api"]
ROUTE = "/v1/templates/{name}"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates") / "library"
    shutil.copytree(ROOT / "examples/library", folder)
    for name, template in TEMPLATES.items():
        (folder / f"templates/{name}.json").write_text("\ufeff" + json.dumps(template))
    (folder / "photo.png").write_bytes(png_file([[RED]]))
    (folder.parent / "api").write_text("api")
    (folder.parent / "url").write_text("secret\r\n")
    return folder


@pytest.fixture(scope="module")
def served(library):
    with running("--workers", 1, "--library", library, "--api-key-file", library.parent / "api",
                 "--url-key-file", library.parent / "url") as daemon:
        yield daemon


def get(daemon, rest, *arguments):
    return daemon.curl("/v1/templates/" + rest, *KEY, *arguments)


def signed(rest):
    url = "/v1/templates/" + rest
    signature = hmac.new(b"secret", url.encode(), "sha256").hexdigest()
    return url + ("&" if "?" in url else "?") + "sig=" + signature


@pytest.mark.parametrize("name", ["Zoë & A+B", "res://photo.png", "data:,x", '{"file": "a"}'])
def test_a_still_is_the_last_frame_and_text_stays_text(served, name):
    job = NOTE | {"textures": {"main": {"text": name}}, "uniforms": {"signature_color": "#f00"}}
    whole = served.post("/v1/render", job, *KEY).frames()
    reply = check(get(served, f"note.png?name={quote(name)}&ink=%23f00"), ROUTE)
    assert len(whole) > 1 and np.array_equal(reply.frame(), whole[-1])


@pytest.mark.parametrize("query, code, field", [
    ("height=9", "unknown_key", "height"), ("name=" + "x" * 21, "bad_value", "name"),
    ("name=a&name=b", "bad_value", "name"), ("name=a%00b", "bad_value", "name"),
    ("name=%E9", "bad_value", "name"), ("style=grey", "bad_value", "style"),
    ("width=100", "bad_value", "width"), ("ink=res://photo.png", "bad_value", "ink"),
    ("ink=%7B%7D", "bad_value", "ink"), ("name=" + "x" * 4096, "limit", None),
], ids=lambda value: str(value)[:20])
def test_a_query_keeps_to_the_parameters(served, query, code, field):
    problem = get(served, "note.gif?" + query).problem()
    assert (problem["code"], problem.get("field")) == (code, field)


def test_the_etag_follows_the_job_and_the_bytes_of_its_files(served, library, tmp_path):
    [etag] = get(served, "photo.png").ok().headers["etag"]
    known = ["-H", f'If-None-Match: "other", W/{etag}']
    unchanged = get(served, "photo.png", *known)
    assert (unchanged.status, unchanged.body, unchanged.headers["etag"]) == (304, b"", [etag])
    [line] = wait_until(lambda: logged(served, id=unchanged.headers["x-request-id"][0]))
    assert line["stage_ms"]["draw"] == 0
    assert get(served, "photo.png", "--head").ok().headers["etag"] == [etag]
    assert get(served, "note.gif", "--head").ok().headers["etag"] != [etag]
    assert len({get(served, rest).ok().headers["etag"][0]
                for rest in ("note.png", "note.jpg", "note.png?name=A")}) == 3

    (tmp_path / "templates").mkdir()
    for name in ("templates/photo.json", "photo.png"):
        shutil.copy(library / name, tmp_path / name)
    with running("--workers", 1, "--library", tmp_path) as replica:
        assert get(replica, "photo.png", *known).status == 304
        (tmp_path / "photo.png").write_bytes(png_file([[[0, 0, 9, 255]]]))
        assert get(replica, "photo.png", *known).frame().tolist() == [[[0, 0, 9, 255]]]


def test_nothing_follows_the_head_of_an_animation(served):
    with socket.create_connection(("127.0.0.1", served.port), timeout=60) as client:
        client.sendall(f"HEAD {signed('note.gif')} HTTP/1.1\r\nHost: a\r\n\r\n"
                       "HEAD /healthz HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n".encode())
        *heads, rest = client.makefile("rb").read().split(b"\r\n\r\n")
    assert b"image/gif" in heads[0] and rest == b""
    assert all(head.startswith(b"HTTP/1.1 200") for head in heads)


def test_who_may_call(served):
    assert served.curl("/v1/templates/photo.png").ok().headers["cache-control"] == [
        "public, max-age=3600"]
    assert get(served, "note.png").ok().headers["cache-control"] == ["private, max-age=3600"]
    url = signed(f"note.png?name=A+%42&expires={int(time.time()) + 100}")
    assert 0 < int(served.curl(url).ok().headers["cache-control"][0].split("=")[1]) <= 100
    served.curl(signed("note.png")).ok()
    for wrong in ["/v1/templates/note.png", "/v1/templates/none.png", url.replace("%42", "B"),
                  url + "&width=20", url[:-1], signed("note.png?expires=1"),
                  signed("note.png?expires=soon")]:
        check(served.curl(wrong), ROUTE, status=403)
    check(get(served, "none.png"), ROUTE, status=404)
    check(get(served, "note.avif"), ROUTE, status=404)
    served.curl("/v1/templates").problem(401)
    assert url[-64:-1] not in served.log()


def test_a_signature_is_for_the_url_that_is_drawn_whatever_host_comes_before_it(served):
    url = signed("note.png?name=A")
    note = served.curl(url).ok().body
    for host in ["a", "a%2Fv1%2Ftemplates%2Fcard.png%00"]:
        assert served.curl("/", "--request-target", f"http://{host}{url}").ok().body == note
    for host in ["a?width=20&ink=", "a%2Fv1%2Ftemplates%2Fcard.png?name="]:
        assert b"<html" in served.curl("/", "--request-target", f"http://{host}{url}").ok().body


def test_the_command_signs_a_url_as_a_browser_sends_it(served, library):
    printed = subprocess.check_output(
        [BINARY, "sign", served.url + "/v1/templates/note.png?name=Zoë O'Hara",
         "--url-key-file", library.parent / "url"], text=True)
    assert printed == served.url + signed("note.png?name=Zo%C3%AB%20O%27Hara") + "\n"


def test_mistakes_are_told_at_the_start_and_by_the_listing(served):
    listed = {entry["name"]: entry for entry in
              check(served.curl("/v1/templates", *KEY), "/v1/templates").json()["templates"]}
    assert listed["note"] == {"name": "note", "public": False, "parameters": PARAMETERS}
    causes = {"lost": "lost.png", "open": "give choices", "typo": "txet"}
    assert {name for name in listed if "error" in listed[name]} == set(causes)
    for name, cause in causes.items():
        assert cause in listed[name]["error"]
        assert logged(served, message=f"the template {name} has a mistake: {listed[name]['error']}")


@pytest.mark.parametrize("name", ["card", "mail-signature", "page"])
def test_the_examples_draw(served, name):
    reply = get(served, name + ".gif?name=Al")
    assert reply.warnings() == "" and Image.open(io.BytesIO(reply.body)).n_frames > 5


def test_a_second_request_through_the_proxy_draws_nothing(served, tmp_path):
    address = f"127.0.0.1:{free_port()}"
    (tmp_path / "replicas.cfg").write_text(f"backend replicas\n server a 127.0.0.1:{served.port}\n")

    def fetch(url, *arguments):
        return subprocess.run([*CURL, "--fail", f"http://{address}{url}", *arguments],
                              capture_output=True).stdout

    with subprocess.Popen([*HAPROXY, tmp_path / "replicas.cfg"], env={"LISTEN": address}) as proxy:
        try:
            wait_until(lambda: fetch("/readyz"))
            first, second, other = (
                fetch(signed("note.gif?name=" + name), "-H", "X-Request-Id: via") for name in "AAB")
            assert first.startswith(b"GIF") and first == second != other
            assert fetch("/v1/templates/note.gif", *KEY, "-H", "X-Request-Id: last")
            assert not fetch("/v1/templates/note.gif")
        finally:
            proxy.kill()
    wait_until(lambda: logged(served, id="last"))
    assert len(wait_until(lambda: logged(served, id="via")[1:])) == 1
