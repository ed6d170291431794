"""Layers, boxes, a background's fit, and halftone."""
import io

import numpy as np
import pytest
from PIL import Image, ImageSequence

from service import data_uri, png_file

PHOTO = np.random.default_rng(1).integers(0, 256, (24, 32, 3))
PHOTO_URI = data_uri(png_file(PHOTO))


def paint(code, mode="blend_mix", declarations="", **layer):
    return {"shader": f"shader_type canvas_item; render_mode {mode}; {declarations}"
                      f"void fragment() {{ COLOR = {code}; }}"} | layer


RAMP = paint("vec4(level, 0.0, 0.0, 1.0)", declarations="uniform float level;",
             uniforms={"level": {"from": 0, "to": 1}})
INVERT = paint("vec4(1.0 - texture(screen, SCREEN_UV).rgb, 1.0)",
               declarations="uniform sampler2D screen : hint_screen_texture;")


def test_a_box_is_drawn_on_a_photo_that_keeps_its_size_and_its_pixels(daemon):
    reply = daemon.render(paint("vec4(1.0)", box=[4, 2, 8, 6], background=PHOTO_URI))
    expected = PHOTO.copy()
    expected[2:8, 4:12] = 255
    assert np.array_equal(reply.frame()[..., :3], expected) and reply.warnings() == ""


def test_straight_alpha_is_exact(daemon):
    layers = [paint("vec4(0.2, 0.4, 0.8, 2.0 / 255.0)", box=[0, 0, 2, 1]),
              paint("vec4(1.0, 0.0, 0.0, 0.4)", box=[1, 0, 2, 1], opacity=0.5)]
    alone, both, faded = daemon.render({"layers": layers}).frame()[0]
    assert list(alone) == [51, 102, 204, 2] and list(faded) == [255, 0, 0, 51]
    assert list(both) == [249, 3, 6, 53]


def test_a_layer_waits_runs_and_holds(daemon):
    job = {"layers": [RAMP | {"start": 2, "duration": 3}], "fps": 1, "frames": 7, "width": 2}
    assert [list(frame[0, 0, [0, 3]]) for frame in daemon.render(job).frames()] == [
        [0, 0], [0, 0], [0, 255], [128, 255], [255, 255], [255, 255], [255, 255]]
    del job["frames"]
    assert daemon.inspect(job | {"duration": "auto"}).json()["frames"] == 5


def test_a_screen_texture_is_all_that_lies_under_a_layer(daemon):
    layers = [RAMP | {"box": [0, 0, 8, 8]}, INVERT | {"box": [4, 4, 12, 12]}]
    frames = daemon.render({"layers": layers, "background": PHOTO_URI, "frames": 2}).frames()
    for frame, level in zip(frames, (0, 255)):
        expected = PHOTO.copy()
        expected[:8, :8] = [level, 0, 0]
        expected[4:16, 4:16] = 255 - expected[4:16, 4:16]
        assert np.array_equal(frame[..., :3], expected)


def test_a_texture_may_be_an_earlier_layer(daemon):
    swap = paint("texture(TEXTURE, UV).gbra", textures={"main": {"layer": "ramp"}})
    job = {"layers": [RAMP | {"name": "ramp", "visible": False}, swap], "frames": 2, "width": 4}
    assert [list(frame[0, 0]) for frame in daemon.render(job).frames()] == [
        [0, 0, 0, 255], [0, 0, 255, 255]]
    job["layers"].reverse()
    assert daemon.render(job).problem()["field"] == "layers.0.textures.main.layer"


def test_each_layer_has_its_own_includes_for_its_sky(daemon):
    sky = 'shader_type sky;\n#include "a.gdshaderinc"\nvoid sky() { COLOR = TINT; }'
    parts = []
    for i, tint in enumerate(["1, 0, 0", "0, 0, 1"]):
        own = {"mesh": "box", "box": f"[{8 * i}, 0, 8, 8]", "environment.sky": sky,
               "environment.show_sky": "true", "camera.fill": 0.1,
               "includes.a.gdshaderinc": f"const vec3 TINT = vec3({tint});"}
        for path, value in own.items():
            parts += ["--form-string", f"layers.{i}.{path}={value}"]
    frame = daemon.curl("/v1/render", *parts).frame()
    assert frame[0, [0, 8], :3].argmax(axis=1).tolist() == [0, 2]


def test_any_frame_is_the_same_alone_and_in_an_animation(daemon):
    fade = {"from": 1, "to": 0}
    layers = [RAMP | {"box": [2, 2, 9, 9], "duration": 3}, INVERT | {"box": [-3, 6, 12, 30]},
              paint("vec4(0.0, 0.5, 0.0, 1.0)", "blend_add", box=[8, 0, 9, 9], start=1,
                    opacity=fade)]
    job = {"layers": layers, "background": PHOTO_URI, "fps": 1, "frames": 5}
    alone = [daemon.render(job | {"range": [i, i], "format": "png"}).frame() for i in range(5)]
    animation = Image.open(io.BytesIO(daemon.render(job | {"format": "apng"}).ok().body))
    assert np.array_equal(daemon.render(job).frames(), alone)
    assert np.array_equal([np.array(frame.convert("RGBA"))
                           for frame in ImageSequence.Iterator(animation)], alone)


def test_a_still_layer_in_place_is_not_drawn_again_over_itself(daemon):
    mirror = paint("mix(texture(TEXTURE, UV), texture(screen, 1.0 - SCREEN_UV), 0.5)",
                   declarations="uniform sampler2D screen : hint_screen_texture;",
                   textures={"main": {"layer": "a"}}, box=[10, 10, 10, 10])
    layers = [RAMP | {"box": [0, 0, 2, 2]}, INVERT | {"box": [4, 4, 4, 4], "name": "a"}, mirror,
              RAMP | {"box": [4, 4, 12, 12], "opacity": 0.2}]
    job = {"layers": layers, "background": PHOTO_URI, "frames": 4}
    alone = [daemon.render(job | {"range": [i, i], "format": "png"}).frame() for i in range(4)]
    assert np.array_equal(daemon.render(job).frames(), alone)


def test_a_comic_layer_keeps_the_jobs_time_in_a_loop(daemon):
    job = {"width": 32, "frames": 2, "loop": True, "time": 5}
    assert np.array_equal(daemon.render(job | {"layers": [{"effect": "comic"}]}).frames(),
                          daemon.render(job | {"effect": "comic"}).frames())


def test_fit_covers_or_contains_and_stretching_is_warned_of(daemon):
    stripes = data_uri(png_file(np.repeat([[[255, 0, 0], [0, 255, 0], [0, 0, 255]]] * 8, 8, 1)))
    job = paint("vec4(0.0)", background=stripes, width=24, height=24)
    assert "stretched" in daemon.render(job).warnings()
    cover = daemon.render(job | {"fit": "cover"})
    assert list(cover.frame()[0, 2]) == [0, 255, 0, 255] and cover.warnings() == ""
    contain = daemon.render(job | {"background": {"image": stripes, "fit": "contain"}}).frame()
    assert contain[7, 12, 3] == 0 and list(contain[8, 0]) == [255, 0, 0, 255]


@pytest.mark.parametrize("job, field", [
    ({"layers": [RAMP] * 65}, "layers"), ({"layers": [RAMP | {"width": 3}]}, "layers.0.width"),
    ({"layers": [RAMP], "mesh": "box"}, "mesh"), (RAMP | {"box": [0, 0, 0, 4]}, "box"),
    ({"layers": [RAMP | {"duration": "auto"}]}, "layers.0.duration")])
def test_a_wrong_layer_names_its_field(daemon, job, field):
    assert daemon.render(job).problem()["field"] == field


@pytest.mark.parametrize("job, cause", [
    (RAMP | {"opacity": 0.5}, "opacity belongs to a layer"),
    ({"layers": [RAMP | {"name": "a"},
                 {"effect": "signature", "textures": {"main": {"layer": "a"}}}]},
     "is a layer, which signature cannot write")])
def test_a_layers_key_in_the_wrong_place_is_explained(daemon, job, cause):
    assert cause in daemon.render(job).problem()["detail"]


@pytest.mark.parametrize("job, warning", [
    ({"layers": [RAMP]}, "layers.0.uniforms.level is animated, but the job is one frame"),
    (RAMP | {"box": [0, 0, 4, 4]}, "uniforms.level is animated"),
    ({"layers": [INVERT | {"opacity": {"from": 0, "to": 1}}]}, "layers.0.opacity is animated"),
    ({"layers": [INVERT | {"duration": 2}]}, "layers.0 is drawn at its start"),
    ({"layers": [INVERT | {"box": [8, 0, 4, 4]}]}, "layers.0.box lies outside the frame"),
    ({"layers": [INVERT | {"floor": True}]}, "layers.0.floor has no effect"),
    ({"layers": [INVERT], "views": 2}, "views has no effect")])
def test_what_a_layer_does_not_show_is_warned_of(daemon, job, warning):
    [only] = daemon.inspect(job | {"width": 8, "height": 8}).ok().json()["warnings"]
    assert only.startswith(warning)


@pytest.mark.parametrize("grey", [60, 128, 200])
def test_halftone_dots_keep_the_tone_of_what_is_under_them(daemon, grey):
    job = {"layers": [{"effect": "halftone"}], "background": [grey / 255] * 3, "width": 96}
    frame = daemon.render(job).frame()[..., :3]
    assert np.abs(frame.mean(axis=(0, 1)) - grey).max() < 20
    assert frame.std(axis=(0, 1)).min() > 40


def test_inspect_describes_each_layer(daemon):
    shader = "shader_type canvas_item; uniform float amount = 0.25; void fragment() {}"
    job = {"width": 16, "height": 16, "layers": [{"shader": shader}, {"effect": "comic"}]}
    flat, comic = daemon.inspect(job).json()["layers"]
    assert [(each["name"], each["default"]) for each in flat["uniforms"]] == [("amount", 0.25)]
    assert (comic["shader_type"], "camera" in comic, "camera" in flat) == ("spatial", True, False)
