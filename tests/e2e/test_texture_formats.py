"""What only textures read: SVG, light, TGA, layers and animations; and what their depth keeps."""
import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from service import data_uri, png_file
from test_images import COLOURS, png, saved, texture

FILES = Path(__file__).parent / "godot/textures"


def sampled(daemon, sampler, colour, source, **job):
    """The frames of a shader that gives `colour` from its sampler `t`."""
    shader = (f"shader_type spatial; render_mode unshaded; uniform {sampler};"
              f"void fragment() {{ ALBEDO = ({colour}).rgb; }}" if "source_color" in sampler else
              f"shader_type canvas_item; uniform {sampler};"
              f"void fragment() {{ COLOR = {colour}; }}")
    job |= {"shader": shader, "textures": {"t": source}, "width": 8, "height": 8}
    return daemon.render(job)


def test_an_svg_has_its_shapes_filters_and_pictures_but_no_text(daemon):
    lime = data_uri(png_file([[[0, 255, 0]]])).replace("application/octet-stream", "image/png")
    reply = texture(daemon, f"""\ufeff<?xml version="1.0"?>
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 40">
        <filter id="soft"><feGaussianBlur stdDeviation="1"/></filter>
        <rect width="20" height="20" fill="red" opacity="0.4" filter="url(#soft)"/>
        <image x="30" width="20" height="20" href="{lime}"/>
        <text y="38">Ada</text></svg>""".encode())
    frame = reply.frame()
    assert "text is left out" in reply.warnings()
    assert frame.shape == (40, 60, 4) and not frame[25:, :, 3].any()
    assert list(frame[10, 10]) == [255, 0, 0, 102] and 0 < frame[10, 20, 3] < 51
    assert list(frame[10, 40]) == [0, 255, 0, 255]


def test_an_svg_reads_no_file(daemon, tmp_path):
    (tmp_path / "a.png").write_bytes(png_file([[[0, 255, 0]]]))
    drawing = (f'<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">'
               f'<image width="4" height="4" href="{(tmp_path / "a.png").as_uri()}"/></svg>')
    assert not texture(daemon, drawing.encode()).frame()[..., 3].any()


@pytest.mark.parametrize("file, words", [
    (b"<svg/>", "no size"), (b'<svg width="4" height="4"><g>', "cannot be drawn"),
    (b'<svg width="9000" height="9000"/>', "allows 64000000"),
    (b'<svg width="1e12" height="1"/>', "scale it down"),
    (b"#?RADIANCE\n\n-Y 9000 +X 9000\n", "allows 64000000"),
    *(((FILES / name).read_bytes()[:200], "cannot be read")
      for name in ("light.hdr", "light.exr", "runs.tga"))], ids=range(8))
def test_a_bad_file_is_refused(daemon, file, words):
    assert words in texture(daemon, file).problem()["detail"]


@pytest.mark.parametrize("mode, options", [
    ("RGBA", {}), ("RGB", {"orientation": 1}), ("L", {"rle": True}), ("P", {"rle": True})])
def test_a_tga_is_read(daemon, mode, options):
    image = Image.fromarray(COLOURS.repeat(3, axis=1))
    image = image if mode == "RGBA" else image.convert("RGB").convert(mode)
    assert (texture(daemon, saved(image, "TGA", **options)).frame() == image.convert("RGBA")).all()


def test_light_passes_one(daemon):
    file = b"#?RGBE\n\n-Y 1 +X 1\n" + bytes([200, 100, 0, 136])
    frame = sampled(daemon, "sampler2D t", "vec4(texture(t, UV).rgb / 255.0, 1)", data_uri(file))
    assert list(frame.frame()[0, 0]) == [200, 100, 0, 255]


@pytest.mark.parametrize("hints, value", [
    ("filter_linear_mipmap", 30075 / 65535),
    ("source_color, filter_linear_mipmap", ((30075 / 65535 + 0.055) / 1.055) ** 2.4)])
def test_16_bits_are_kept_in_mipmaps(daemon, hints, value):
    greys = np.array([[[30000], [30050]], [[30100], [30150]]])
    is_near = f"vec4(vec3(float(abs(textureLod(t, UV, 1.0).r - {value}) < 0.00005)), 1)"
    frame = sampled(daemon, "sampler2D t : " + hints, is_near, data_uri(png(greys, 0, 16))).frame()
    assert list(frame[4, 4]) == [255] * 4


def test_a_gradient_has_no_mipmaps(daemon):
    frame = sampled(daemon, "sampler2D t : filter_linear_mipmap",
                    "textureLod(t, vec2(0.25), 8.0)", {"gradient": {}}).frame()
    assert abs(frame[0, 0, 0] - 64) <= 1


@pytest.mark.parametrize("kind, at, options, layer", [
    ("2DArray", "vec3(UV, 4)", {"shape": "array", "slices": [3, 2]}, 4),
    ("3D", "vec3(UV, 0.4)", {"shape": "3d", "slices": [3, 2]}, 2),
    ("Cube", "vec3(0, -1, 0)", {"shape": "cube"}, 3)])
def test_slices_are_cut_in_reading_order(daemon, kind, at, options, layer):
    grid = np.arange(0, 240, 40).reshape(2, 3).repeat(2, 0).repeat(2, 1)
    source = {"image": data_uri(png_file(grid)), "filter": "nearest"} | options
    assert sampled(daemon, f"sampler{kind} t", f"texture(t, {at})", source).frame()[4, 4, 0] \
        == 40 * layer


@pytest.mark.parametrize("options, words", [
    ({}, '"cube" is needed'), ({"slices": [3, 2]}, "needs a shape"),
    ({"shape": "cube", "slices": [2, 3]}, "square"),
    ({"shape": "cube", "slices": [0, 1]}, "0 x 1")])
def test_a_wrong_shape_is_refused(daemon, options, words):
    source = {"image": data_uri(png_file(np.zeros((4, 6))))} | options
    reply = sampled(daemon, "samplerCube t", "texture(t, vec3(1))", source)
    assert words in reply.problem()["detail"]


def clip(kind, **options):
    """A square that moves over a bar, in frames of 0.1, 0.2 and 0.1 s."""
    frames = np.zeros((3, 8, 8, 4), np.uint8)
    frames[:, 6:] = [0, 0, 255, 255]
    for i, frame in enumerate(frames):
        frame[2:4, 2 * i:2 * i + 2] = [255, 100 * i, 0, 255]
    first, *rest = map(Image.fromarray, frames)
    return saved(first, kind, save_all=True, append_images=rest,
                 duration=[100, 200, 100], **options)


@pytest.mark.parametrize("kind, options, shown", [
    ("GIF", {"loop": 0, "disposal": 2}, [0, 1, 1, 2, 0, 1]), ("GIF", {}, [0, 1, 1, 2, 2, 2]),
    ("PNG", {}, [0, 1, 1, 2, 0, 1]), ("PNG", {"loop": 1, "blend": 1}, [0, 1, 1, 2, 2, 2]),
    ("PNG", {"disposal": [0, 2, 1]}, [0, 1, 1, 2, 0, 1]),
    ("WEBP", {"lossless": True}, [0, 1, 1, 2, 0, 1])])
def test_an_animation_plays_at_time(daemon, kind, options, shown):
    file = clip(kind, **options)
    wanted = [np.array(frame.convert("RGBA"))
              for frame in ImageSequence.Iterator(Image.open(io.BytesIO(file)))]
    frames = sampled(daemon, "sampler2D t", "texture(t, UV)", data_uri(file),
                     frames=6, fps=10, format="zip").frames()
    for ours, index in zip(frames, shown, strict=True):
        seen = wanted[index][..., 3] > 0
        assert ((ours[..., 3] > 0) == seen).all() and (ours[seen] == wanted[index][seen]).all()


def test_an_animation_plays_as_the_main_texture_and_behind(daemon):
    file, timing = data_uri(clip("PNG")), {"fps": 10, "format": "zip"}
    main = daemon.render({"effect": "texture", "textures": {"main": file}, "duration": "auto"}
                         | timing).frames()
    assert [frame[2, :, 3].argmax() for frame in main] == [0, 2, 2, 4]
    behind = daemon.render({
        "shader": "shader_type canvas_item; uniform sampler2D s : hint_screen_texture;"
                  "void fragment() { COLOR = vec4(texture(s, SCREEN_UV).rgb, 1); }",
        "background": file, "width": 8, "height": 8, "frames": 4} | timing).frames()
    assert [frame[2, x, 1] for frame, x in zip(behind, [0, 2, 2, 4])] == [0, 100, 100, 200]


def test_an_animation_gives_a_job_its_length_wherever_it_plays(daemon):
    file = data_uri(clip("PNG"))
    shader = "shader_type canvas_item; uniform sampler2D t;" \
             "void fragment() { COLOR = texture(t, UV); }"
    for job in ({"shader": shader, "textures": {"t": file}}, {"shader": shader, "background": file},
                {"layers": [{"shader": shader}], "background": file}):
        assert daemon.inspect(job | {"duration": "auto", "fps": 10}).ok().json()["frames"] == 4


def test_an_animated_panorama_lights_each_frame_anew(daemon):
    red, blue = (Image.new("RGB", (2, 1), color) for color in ("red", "blue"))
    sky = data_uri(saved(red, "PNG", save_all=True, append_images=[blue], duration=200))
    frames = daemon.render({"mesh": "box", "environment": sky, "light": {"energy": 0}, "width": 8,
                            "frames": 4, "fps": 10}).frames()
    assert [frame[4, 4, :3].argmax() for frame in frames] == [0, 0, 2, 2]


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_that_is_cut_off_is_refused(daemon, kind):
    assert "cut off" in texture(daemon, clip(kind)[:-20]).problem()["detail"]
