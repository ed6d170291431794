"""Jobs as people write them: files, uniforms, descriptions and the examples."""
import base64
import subprocess
import textwrap

import pytest

from service import BINARY, ROOT, data_uri, load_job

TIMING = ROOT / "examples/timing.png"
BASE64 = base64.b64encode(TIMING.read_bytes()).decode()
EXAMPLE_JOBS = [path for path in sorted((ROOT / "examples").glob("*.json"))
                if {"effect", "shader"} & set(map(str, load_job(path)))]


def signature(main, /, **uniforms):
    return {"effect": "signature", "textures": {"main": main}, "uniforms": uniforms}


def test_a_file_gives_one_picture_however_it_is_carried(daemon):
    expected = daemon.form("effect=signature", f"textures.main=@{TIMING}").ok().body
    url_safe = base64.urlsafe_b64encode(TIMING.read_bytes()).decode()
    for main in (BASE64, "\r\n".join(textwrap.wrap(BASE64, 76)) + "\r\n", url_safe,
                 "data:image/jpeg;base64," + BASE64, {"image": BASE64}):
        assert daemon.render(signature(main)).ok().body == expected
    for part in f"textures.main=<{TIMING}", f"textures.main.image=@{TIMING}":
        assert daemon.form(part, "effect=signature").ok().body == expected


def test_options_lie_beside_a_bare_file(daemon):
    parts = ["effect=texture", f"textures.main=@{TIMING}"]
    for more in "textures.main.padding=5", 'job={"textures": {"main": {"padding": 5}}}':
        assert daemon.form(more, *parts).frame().shape == (110, 310, 4)


@pytest.mark.parametrize("job,field,words", [
    (signature("timing.png"), "textures.main", "=@FILE"),
    (signature("https://example.com/a.png"), "textures.main", "opens none"),
    (signature({"file": "timing.png"}), "textures.main", "inkshade render"),
    (signature(BASE64[:1001]), "textures.main", "cut off"),
    (signature(BASE64[:1000]), "textures.main", "cut off"),
    (signature("data:image/png;base64,"), "textures.main", "empty"),
    (signature("Ada Lovelace"), "textures.main", '{"text"'),
    (signature({"image": None}), "textures.main", "no source"),
    (signature(data_uri(BASE64.encode())), "textures.main", "still in base64"),
    ({"effect": "comic", "mesh": "data:;base64,"}, "mesh", "empty"),
    ({"effect": "comic", "mesh": {"asset": {}}}, "mesh", "as base64"),
    (signature(7), "textures.main", "an image file"),
    (signature({"txt": "Ada"}), "textures.main.txt", '"text"'),
    (signature({"text": "Ada", "image": BASE64}), "textures.main", "one source"),
    (signature(BASE64, color="red"), "uniforms.color", '"signature_color"'),
    (signature(BASE64, style="damp"), "uniforms.style", "grey, flat, wet or fountain"),
    (signature(BASE64, progress=[1]), "uniforms.progress", "a number"),
    (signature(BASE64, main=BASE64), "uniforms.main", "textures.main"),
    ({"effect": "signature"}, "textures.main", "missing"),
    ({"effect": "texture", "textures": {"mian": BASE64}}, "textures.mian", '"main"'),
    ({"effect": "comic", "mesh": "cube"}, "mesh", "box"),
    ({"effect": "comic", "mesh": "model.glb"}, "mesh", "=@FILE"),
    ({"effect": "comic", "mesh": data_uri(TIMING.read_bytes())}, "mesh", "PNG"),
    ({"effect": "comic", "background": "paper.png"}, "background", "=@FILE"),
    ({"shader": "res://dissolve.gdshader"}, "shader", "=@FILE"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_refusal_names_the_field_and_the_cure(daemon, job, field, words):
    problem = daemon.render(job).problem()
    assert problem["field"] == field and words in problem["detail"], problem


def test_a_uniform_means_the_same_however_it_is_spelt(daemon):
    def picture(**uniforms):
        return daemon.render(signature(BASE64, **uniforms)).ok().body

    expected = picture(signature_color="#ff0000", style="flat", progress=0.5, black_first=True)
    assert expected != picture()
    assert expected == picture(signature_color="Red", style=1, progress="0.5", black_first="true")
    assert expected == picture(signature_color=[1, 0, 0], style="1", black_first=1,
                               progress={"keys": [{"at": 0.5, "value": 0.5}]})


def test_a_colour_moves_by_component(daemon):
    job = signature(BASE64, style="flat", progress=1,
                    signature_color={"from": "black", "to": "#c86400", "ease": "in_quad"})
    middle = daemon.render(job | {"frames": 3}).frames()[1]
    assert middle[middle[..., 3] == 255][0].tolist() == [50, 25, 0, 255]


@pytest.mark.parametrize("job,words", [
    (signature(BASE64) | {"mesh": "box"}, "mesh has no effect"),
    (signature(BASE64, signature_color=[43, 75, 181]), "uniforms.signature_color has the channel"),
    (signature(BASE64) | {"modulate": [255, 0, 0]}, "modulate has the channel 255"),
    (signature(BASE64, progress={"from": 0, "to": 1}), "give frames or duration"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_what_is_allowed_but_seldom_meant_is_a_warning(daemon, job, words):
    assert words in daemon.render(job).warnings()


def test_what_may_well_be_meant_is_no_warning(daemon):
    glowing = signature(BASE64, signature_color=[4, 2, 1], progress={"from": 1, "to": 0})
    for job in glowing | {"frames": 1}, {"effect": "comic", "mesh": "quad"}:
        assert daemon.render(job).warnings() == ""


def test_inspect_tells_what_would_be_drawn(daemon):
    found = daemon.inspect(signature(BASE64) | {"width": 600, "duration": 2, "fps": 12}).ok().json()
    assert [found[key] for key in ("width", "height", "frames", "format")] == [600, 200, 24, "zip"]
    uniforms = {uniform["name"]: uniform for uniform in found["uniforms"]}
    assert uniforms["style"]["default"] == "wet"
    assert uniforms["dry_time"]["hints"]["range"] == {"min": 0, "max": 1, "step": 0.01}
    assert [texture["name"] for texture in found["textures"]] == ["main"]
    assert found["glsl"]["fragment"].startswith("#version 300 es")


def test_each_effects_example_works_and_its_listed_defaults_are_the_real_ones(daemon):
    effects = daemon.curl("/v1/effects").ok().json()["effects"]
    assert [effect["name"] for effect in effects] == ["signature", "comic", "texture", "halftone"]
    for effect in effects:
        assert daemon.curl("/v1/effects/" + effect["name"]).ok().json() == effect
        assert daemon.render(effect["example"] | {"width": 96}).frames()[-1].std() > 0
        still = effect["example"] | {"width": 96, "frames": 1, "duration": None}
        defaults = {uniform["name"]: uniform["default"] for uniform in effect["uniforms"]}
        assert daemon.render(still | {"uniforms": defaults}).body == daemon.render(still).ok().body


@pytest.mark.parametrize("path", EXAMPLE_JOBS, ids=lambda path: path.stem)
def test_example_gives_the_same_file_from_the_command_and_the_daemon(daemon, path):
    command = subprocess.run([BINARY, "render", path, "-o", "-"], capture_output=True)
    assert (command.returncode, command.stderr) == (0, b"")
    assert command.stdout == daemon.render(load_job(path)).ok().body
