"""api/openapi.json is valid, and agrees with the code, the daemon's replies and every example."""
import json
import re
from pathlib import Path

import jsonschema
import yaml

from service import ROOT, load_job, running

SPEC = json.loads((ROOT / "api/openapi.json").read_text())
META_SCHEMA = Path("/usr/share/openapi-specification/schemas/v3.0/schema.yaml")
SCHEMAS = SPEC["components"]["schemas"]
BODIES = SPEC["components"]["requestBodies"]["Job"]["content"]
RESOLVER = jsonschema.RefResolver.from_schema(SPEC)
Validator = jsonschema.Draft202012Validator
COMIC = {"effect": "comic", "width": 16}


def validator(schema):
    return Validator(schema, resolver=RESOLVER)


def resolved(node):
    return RESOLVER.resolve(node["$ref"])[1] if "$ref" in node else node


def objects(node):
    if isinstance(node, dict):
        yield node
    if isinstance(node, (dict, list)):
        for child in node.values() if isinstance(node, dict) else node:
            yield from objects(child)


def check(reply, path, method="get", status=200):
    """Holds a reply's status, headers, type and body against the document."""
    assert reply.status == status, reply.body[:600]
    response = resolved(SPEC["paths"][path][method]["responses"][str(status)])
    headers = {name.lower(): resolved(header) for name, header in response["headers"].items()}
    assert {name for name in reply.headers if name.startswith("inkshade-")} <= set(headers)
    for name, header in headers.items():
        assert name in reply.headers or not header.get("required"), name
        for text in reply.headers.get(name, []):
            is_number = header["schema"]["type"] == "integer"
            validator(header["schema"]).validate(int(text) if is_number else text)
    media = response["content"][reply.headers["content-type"][0].split(";")[0]]
    if "schema" in media and resolved(media["schema"]).get("format") != "binary":
        validator(media["schema"]).validate(reply.json())
    return reply


def check_job(daemon, job):
    validator(SCHEMAS["Job"]).validate(job)
    check(daemon.inspect(job), "/v1/inspect", "post")


def test_the_document_is_valid_and_served(daemon):
    """Debian has the meta-schema of 3.0, whose structure is that of 3.1 but for the schemas in it,
    which are now JSON Schema 2020-12. `make lint` holds it against the meta-schema of 3.1 too."""
    meta = yaml.safe_load(META_SCHEMA.read_text())
    meta["properties"]["openapi"]["pattern"] = r"^3\.1\.\d$"
    meta["definitions"]["Schema"] = {"type": "object", "not": {"required": ["$ref"]}}
    jsonschema.Draft4Validator(meta).validate(SPEC)
    for schema in [*SCHEMAS.values(), *(node["schema"] for node in objects(SPEC)
                                        if "schema" in node)]:
        Validator.check_schema(schema)
    assert all(resolved(node) for node in objects(SPEC) if "$ref" in node)
    assert daemon.curl("/openapi.json").json() == SPEC
    assert daemon.curl("/healthz").json()["version"] == SPEC["info"]["version"]


def test_every_list_of_keys_or_choices_in_the_code_is_there():
    known = [set(node[kind]) for node in objects(SCHEMAS) for kind in ("properties", "enum")
             if kind in node]
    api = "".join(path.read_text() for path in ROOT.glob("api/**/*.[ch]"))
    renderer = "".join(path.read_text() for path in ROOT.glob("renderer/*/*.c"))
    # Foreign names are other programs': the keys of pen data, and Godot's properties.
    lists = [*re.findall(r"static const char \*const (?!examples|foreign_)\w+\[\] = \{(.*?)\};",
                         api, re.S),
             *re.findall(r"#define \w+_KEYS (.*)", api),
             *re.findall(r"const (?:effect|mesh|output_format|texture_filter)_names\[\w*\] =(.*?);",
                         renderer, re.S)]
    assert len(lists) > 30
    for words in (set(re.findall(r'"([^"]+)"', text)) for text in lists):
        assert any(words <= names for names in known), words
    job_keys = re.search(r"#define DRAWING_KEYS(.*?) job_keys\[\] = \{(.*?)\}", api, re.S)[0]
    assert set(re.findall(r'"(\w+)"', job_keys)) == set(SCHEMAS["Job"]["properties"])


def test_every_route_and_error_in_the_code_is_there():
    routes = re.findall(r'^ *\{"(/[^"]*)", ', (ROOT / "server/http/routes.c").read_text(), re.M)
    assert set(routes) == set(SPEC["paths"])
    statuses, codes = zip(*re.findall(r'= \{(\d+), "(\w+)"', (ROOT / "api/problem.c").read_text()))
    assert set(codes) == set(SCHEMAS["Problem"]["properties"]["code"]["enum"])
    assert {"200", "304", *statuses} == {status for node in objects(SPEC["paths"])
                                         for status in node.get("responses", [])}


def test_examples_hold_and_work(daemon):
    for schema in objects(SCHEMAS):
        for example in schema.get("examples", []):
            validator(schema).validate(example)
    for example in BODIES["application/json"]["examples"].values():
        check_job(daemon, example["value"])
        check(daemon.render(example["value"]), "/v1/render", "post")
    form = BODIES["multipart/form-data"]
    validator(form["schema"]).validate(form["example"])
    check(daemon.form(*map("=".join, form["example"].items())), "/v1/render", "post")
    for texture in SCHEMAS["Texture"]["examples"]:
        check_job(daemon, {"effect": "texture", "textures": {"main": texture}})
    for color in SCHEMAS["Color"]["examples"]:
        check_job(daemon, COMIC | {"background": color})
    keys = [{"at": 0, "value": 0, "ease": ease} for ease in SCHEMAS["Ease"]["enum"]]
    for animation in [*SCHEMAS["Animation"]["examples"], {"keys": keys}]:
        check_job(daemon, COMIC | {"light": {"energy": animation}})


def test_every_job_in_the_examples_folder_holds(daemon):
    files = [path for path in ROOT.glob("examples/**/*.json")
             if {"effect", "shader"} & {key for key in json.loads(path.read_text())
                                        if isinstance(key, str)}]
    assert files
    for path in files:
        check_job(daemon, load_job(path))


def test_the_schema_refuses_what_the_daemon_does(daemon):
    for wrong in [{"shader": "x"}, {"widht": 1}, {"frames": 2, "duration": 1}, {"fps": 0},
                  {"format": "avif"}, {"camera": {"fov": 200}}, {"model": {"rotation": [1, 2]}},
                  {"time": {"from": 0}}, {"background": {"noise": {"octaves": 11}}}]:
        assert not validator(SCHEMAS["Job"]).is_valid(COMIC | wrong), wrong
        check(daemon.render(COMIC | wrong), "/v1/render", "post", 422)


def test_replies_hold(daemon):
    for path in SPEC["paths"]:
        if "get" in SPEC["paths"][path] and "{" not in path:
            check(daemon.curl(path), path)
    for name in SCHEMAS["EffectName"]["enum"]:
        check(daemon.curl(f"/v1/effects/{name}"), "/v1/effects/{name}")
    for path in (ROOT / "server/web").iterdir():
        if path.name != "index.html":
            assert check(daemon.curl(f"/web/{path.name}"), "/web/{name}").body == path.read_bytes()
    ink = {"effect": "signature", "textures": {"main": {"text": "A"}}, "width": 32}
    for name in SCHEMAS["Format"]["enum"]:
        check(daemon.render(ink | {"format": name}), "/v1/render", "post")
    manifest = daemon.render(ink | {"frames": 3}).archive().read("manifest.json")
    validator(SCHEMAS["Manifest"]).validate(json.loads(manifest))


def test_refusals_hold(daemon, tmp_path):
    check(daemon.render(b"{"), "/v1/render", "post", 400)
    check(daemon.curl("/v1/render"), "/v1/render", "post", 405)
    check(daemon.render({"shader": "oops", "shader_path": "a"}), "/v1/render", "post", 422)
    check(daemon.curl("/v1/effects/none"), "/v1/effects/{name}", status=404)
    check(daemon.curl("/web/none.js"), "/web/{name}", status=404)
    (tmp_path / "key").write_text("key")
    with running("--workers", 1, "--max-body", 8, "--api-key-file", tmp_path / "key") as strict:
        for path, operations in SPEC["paths"].items():
            [(method, operation)] = operations.items()
            reply = strict.curl(path.replace("{name}", "main.js" if "web" in path else "a.png"))
            check(reply, path, method, 200 if operation.get("security") == [] else 401)
        check(strict.post("/v1/render", COMIC, "--oauth2-bearer", "key"), "/v1/render", "post", 413)
