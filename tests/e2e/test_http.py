"""Routes, headers, uploads and access."""
import gzip
import http.client
import json
import urllib.parse

import pytest

import service
from service import png_file, wait_until
from serving import (FLOOD, RED, STILL, connect, head, is_still, logged, metric, response, sent,
                     wait_for)

KEY = ("-H", "Authorization: Bearer open sesame")


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    key = tmp_path_factory.mktemp("key") / "key"
    key.write_bytes(b"\xef\xbb\xbfopen sesame\r\n")
    with service.running("--workers", 1, "--api-key-file", key,
                         env={"INKSHADE_CORS_ORIGINS": "https://app.example"}) as daemon:
        yield daemon


@pytest.fixture(scope="module")
def small():
    with service.running("--workers", 1, "--max-body", "8K", "--max-upload-memory", "10K",
                         "--max-connections", 8, "--max-frames", 5,
                         "--max-frame-memory", "1M") as daemon:
        yield daemon


def test_a_still_has_its_length_and_a_sequence_streams(daemon):
    still = daemon.render(STILL)
    assert is_still(still)
    assert still.headers["content-length"] == [str(len(still.body))]
    assert still.headers["content-disposition"] == ['inline; filename="inkshade.png"']
    assert still.headers["inkshade-frames"] == ["1"]
    sequence = daemon.render(STILL | {"frames": 40, "range": [10, 29]})
    assert len(sequence.frames()) == 20
    assert sequence.headers["inkshade-frames"] == ["20"]
    assert sequence.headers["transfer-encoding"] == ["chunked"]


def test_a_sheet_gives_its_grid(daemon):
    sheet = daemon.render(STILL | {"frames": 5, "format": "sheet"})
    assert (sheet.headers["inkshade-columns"], sheet.headers["inkshade-rows"]) == (["3"], ["2"])
    assert sheet.frame().shape == (6, 12, 4)


def test_warnings_fit_a_proxys_buffer(daemon):
    names = [f"knob_{i}_" + "x" * 90 for i in range(16)]
    unused = "".join(f"uniform float {name};\n" for name in names)
    job = {"shader": f"shader_type canvas_item;\n#if 0\n{unused}#endif\n", "width": 1,
           "uniforms": dict.fromkeys(names, 1)}
    warnings = daemon.render(job).ok().headers["inkshade-warning"]
    assert names[0] in warnings[0] and "/v1/inspect" in warnings[-1]
    assert sum(len(f"Inkshade-Warning: {text}\r\n") for text in warnings) <= 2048


def test_a_form_may_be_chunked_and_name_its_file_in_any_language(daemon, tmp_path):
    image = tmp_path / "ré 名.png"
    image.write_bytes(png_file([[RED] * 4] * 3))
    assert is_still(daemon.curl("/v1/render", "-H", "Transfer-Encoding: chunked",
                                "-F", "effect=texture", "-F", f"textures.main=@{image}"))


def test_a_body_may_be_in_gzip_within_the_limit(small):
    def post(body, encoding="gzip"):
        return small.post("/v1/render", body, "-H", f"Content-Encoding: {encoding}")
    text = json.dumps(STILL).encode()
    assert is_still(post(gzip.compress(text.ljust(8192))))
    assert is_still(post(gzip.compress(text[:9]) + gzip.compress(text[9:]), "X-Gzip"))
    assert is_still(post(text, "identity"))
    assert post(gzip.compress(text.ljust(8193))).problem(413)
    assert "cut short" in post(gzip.compress(text)[:-3]).problem(415)["detail"]
    assert post(text, "br").headers["accept-encoding"] == ["gzip"]
    assert "Content-Encoding" in small.render(gzip.compress(text)).problem(400)["detail"]


def test_a_form_may_be_urlencoded(daemon):
    text = "Ada & Zoë = 100% +1"
    fields = {"effect": "signature", "textures.main.text": text, "width": 200}
    job = {"effect": "signature", "textures": {"main": {"text": text}}, "width": 200}
    assert daemon.render(urllib.parse.urlencode(fields).encode()).ok().body == \
        daemon.render(job).body
    assert is_still(daemon.render(urllib.parse.urlencode({"job": json.dumps(STILL)}).encode()))
    assert daemon.render(b'{"shader": "x = 1"').problem(400)["code"] == "bad_json"
    assert daemon.render(b"a%00b=1").problem(400)["code"] == "bad_form"


def test_a_form_of_many_far_places_in_arrays_is_refused(daemon):
    body = "&".join(f"textures.t{i}.font.999=print" for i in range(5))
    assert daemon.post("/v1/render", body.encode()).problem()["code"] == "limit"


def test_a_form_of_many_long_names_is_refused(daemon):
    fields = {"x" * 4000 + str(i): 1 for i in range(200)}
    assert "names" in daemon.render(urllib.parse.urlencode(fields).encode()).problem()["detail"]


def test_the_target_may_be_a_whole_url(daemon):
    assert is_still(daemon.post("/", STILL, "--request-target", daemon.url + "/v1/render"))
    assert b"<html" in daemon.curl("/", "--request-target", daemon.url).ok().body


def test_a_connection_serves_one_request_after_another(daemon):
    client = http.client.HTTPConnection("127.0.0.1", daemon.port)
    for job, status in ((STILL | {"frames": 9}, 200), ({}, 422), (STILL, 200)):
        client.request("POST", "/v1/render", json.dumps(job))
        reply = client.getresponse()
        assert (reply.status, bool(reply.read()), reply.will_close) == (status, True, False)
    client.close()


def test_wrong_routes_and_methods_say_what_is_right(daemon):
    assert "/v1/render" in daemon.post("/v1/rendr", STILL).problem(404)["detail"]
    wrong_method = daemon.curl("/v1/render")
    assert wrong_method.problem(405) and wrong_method.headers["allow"] == ["POST, OPTIONS"]
    assert daemon.post("/v1/render", b"").problem(400)["code"] == "bad_json"
    assert "query" in daemon.post("/v1/render?format=gif", STILL).warnings()
    assert daemon.curl("/healthz").ok().json()["renderer"]


def test_the_log_has_one_line_for_a_request_and_keeps_text_as_text(daemon):
    daemon.post("/v1/render", STILL, "-H", "X-Request-Id: order-17").ok()
    [line] = wait_until(lambda: logged(daemon, id="order-17"))
    assert (line["status"], line["complete"], line["width"]) == (200, True, 4)
    [given] = daemon.curl("/%22%0A%FF", "-H", 'X-Request-Id: a"b').headers["x-request-id"]
    assert given.isalnum()
    [line] = wait_until(lambda: logged(daemon, id=given))
    assert line["path"] == '/"\n\ufffd'


def test_metrics_count_requests_and_frames(small):
    requests = 'requests_total{route="/v1/render",status="200"}'
    before = metric(small, requests), metric(small, "frames_total")
    small.render(STILL | {"frames": 5}).ok()
    wait_for(small, requests, before[0] + 1)
    assert metric(small, "frames_total") == before[1] + 5
    assert metric(small, 'stage_seconds_total{stage="draw"}') > 0


def test_a_flag_sets_a_limit_of_the_job(small):
    assert small.render(STILL | {"frames": 6}).problem()["code"] == "limit"


def test_a_body_over_the_limit_is_refused_however_it_is_sent(small):
    with connect(small) as client:
        client.sendall(head(10**12))
        assert response(client).status == 413
    with connect(small) as client:
        client.sendall(head(12 << 20) + bytes(12 << 20))
        assert response(client).status == 413
    assert small.post("/v1/render", bytes(9000), "-H", "Transfer-Encoding: chunked").problem(413)
    assert is_still(small.render(json.dumps(STILL).encode().ljust(8192)))


def test_waiting_uploads_are_capped_together_and_hold_no_worker(small):
    with connect(small) as slow:
        slow.sendall(head(8000) + bytes(7000))
        wait_for(small, "upload_bytes", 7000)
        assert is_still(small.render(STILL))
        refused = small.render(bytes(4000))
        assert refused.problem(503) and refused.headers["retry-after"]
    wait_for(small, "upload_bytes", 0)


def test_replies_that_wait_for_their_clients_are_capped_together(small):
    with sent(small, FLOOD | {"frames": 1, "width": 2048, "height": 2048}) as stalled:
        reply = response(stalled)
        assert "slow clients" in small.render(STILL).problem(503)["detail"]
        assert small.curl("/readyz").status == 503
        assert len(reply.read()) == 2048 * 2048 * 4
    wait_for(small, "unsent_bytes", 0)


def test_connections_are_capped(small):
    clients = [connect(small) for _ in range(9)]
    assert clients[-1].recv(1) == b""
    for client in clients:
        client.close()
    wait_until(small.ready)


def test_the_key_guards_jobs_and_metrics_but_not_probes(guarded):
    assert is_still(guarded.post("/v1/render", STILL, *KEY))
    for wrong in ("", "Bearer open", "Bearer open sesame2", "Basic open sesame"):
        refused = guarded.post("/v1/render", STILL, "-H", f"Authorization: {wrong}")
        assert refused.problem(401) and refused.headers["www-authenticate"] == ["Bearer"]
    for path in ("/v1/effects", "/v1/effects/comic", "/metrics"):
        assert guarded.curl(path).problem(401) and guarded.curl(path, *KEY).ok()
    assert guarded.curl("/healthz").ok()
    assert "sesame" not in guarded.log()


def test_only_listed_origins_may_read_replies(guarded):
    def preflight(origin):
        return guarded.curl("/v1/render", "-X", "OPTIONS", "-H", f"Origin: {origin}")
    allowed = preflight("https://app.example")
    assert allowed.status == 204
    assert allowed.headers["access-control-allow-origin"] == ["https://app.example"]
    assert "Authorization" in allowed.headers["access-control-allow-headers"][0]
    assert "access-control-allow-origin" not in preflight("https://other.example").headers
