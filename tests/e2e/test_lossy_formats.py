"""Video, JPEG, lossy WebP and dithered GIF, read back by other people's decoders."""
import io
import json
import subprocess

import numpy as np
import pytest
from PIL import Image

import decoders

INK = {"effect": "signature", "textures": {"main": {"text": "Ada"}}, "width": 151, "height": 75,
       "frames": 12, "uniforms": {"signature_color": "#1a3a9a"}}
VIDEOS = ["mp4", "webm"]


def shader(color, **more):
    return {"shader": "shader_type canvas_item; void fragment() { COLOR = %s; }" % color,
            "width": 96, "height": 64} | more


def render(daemon, job, kind, **output):
    return daemon.render(job | {"format": kind, "output": output}).ok().body


def decode(data, kind):
    """ffmpeg's own VP9 decoder leaves alpha out."""
    return decoders.ffmpeg(data, *(["-c:v", "libvpx-vp9"] if kind == "webm" else []))


def probe(data, tmp_path):
    (tmp_path / "video").write_bytes(data)
    done = subprocess.run(["ffprobe", "-v", "warning", "-of", "json", "-show_streams",
                           "-show_format", "-show_packets", tmp_path / "video"],
                          capture_output=True)
    assert not done.stderr
    return json.loads(done.stdout)


def over(frames, ground):
    alpha = frames[..., 3:] / 255
    return frames[..., :3] * alpha + np.array(ground) * (1 - alpha)


def luma(rgb):
    return rgb @ [0.2126, 0.7152, 0.0722]


@pytest.fixture(scope="module")
def ink(daemon):
    return np.array(daemon.render(INK).frames())


@pytest.mark.parametrize("kind", VIDEOS)
def test_a_video_keeps_thin_ink_and_its_hold_and_pads_odd_sides(daemon, ink, kind, tmp_path):
    data = render(daemon, INK, kind, hold=0.2, matte="#ffeecc")
    frames = decode(data, kind).frames
    assert frames.shape == (12 + 6, 76, 152, 4)
    wanted = over(ink[[*range(12), *[11] * 6]], [255, 238, 204])
    error = np.abs(luma(over(frames[:, :75, :151], [255, 238, 204])) - luma(wanted))
    assert error.max() < 32 and error.mean() < 2.5
    facts = probe(data, tmp_path)
    assert float(facts["format"]["duration"]) == pytest.approx(0.6, abs=0.001)
    assert {facts["streams"][0]["color_" + key] for key in ("space", "transfer", "primaries")} == \
        {"bt709"}


@pytest.mark.parametrize("kind", VIDEOS)
def test_a_video_keeps_colours_and_can_be_sought_in(daemon, kind, tmp_path):
    job = shader("vec4(step(0.5, fract(TIME / vec3(2, 4, 8) + 0.01)), 1.0)", frames=8, fps=1,
                 width=5, height=3)
    data = render(daemon, job, kind, hold=600)
    wanted = [[255 * (i >> bit & 1) for bit in range(3)] + [255] for i in range(8)]
    assert np.abs(decode(data, kind).frames[:8, 1, 1].astype(int) - wanted).max() <= 4
    facts = probe(data, tmp_path)
    assert float(facts["format"]["duration"]) == 608
    assert [float(each["pts_time"]) for each in facts["packets"] if "K" in each["flags"]] == [0, 5]
    sought = decoders.ffmpeg_frames(16, 16, "-ss", "6", "-i", tmp_path / "video", "-frames:v", "1")
    assert np.abs(sought[0, 1, 1].astype(int) - wanted[6]).max() <= 4


def test_a_webm_has_alpha_that_begins_late(daemon):
    job = shader("vec4(1.0, 1.0, 1.0, TIME < 1.5 ? 1.0 : UV.x)", frames=4, fps=1)
    alpha = decode(render(daemon, job, "webm"), "webm").frames[..., 3].astype(int)
    assert np.abs(alpha - np.array(daemon.render(job).frames())[..., 3]).max() <= 4


@pytest.mark.parametrize("kind, frames", [("mp4", 3), ("webm", 3), ("jpeg", 1)])
def test_pure_noise_is_encoded_at_any_quality(daemon, kind, frames):
    job = shader("vec4(step(0.5, fract(sin(UV.xyx * (TIME + vec3(91, 73, 57)) + UV.yxy * 999.0)"
                 " * 43758.5)), 1.0)", frames=frames, width=320, height=192)
    wanted = luma(np.array(daemon.render(job).frames())[..., :3])
    worst, best = (render(daemon, job, kind, quality=quality) for quality in (1, 100))
    assert len(worst) < len(best) / 2
    read = decoders.pillow(best) if kind == "jpeg" else decode(best, kind)
    assert np.abs(luma(read.frames[..., :3]) - wanted).mean() < 15


def test_a_video_over_its_size_is_refused(daemon):
    problem = daemon.render(INK | {"format": "mp4", "width": 4098}).problem()
    assert (problem["code"], problem["field"]) == ("limit", "format")


@pytest.mark.parametrize("compression", ["fast", "small"])
def test_a_jpeg_is_one_frame_on_the_matte(daemon, ink, compression):
    data = render(daemon, INK | {"range": [11, 11]}, "jpeg", matte="#ffeecc",
                  compression=compression)
    image = Image.open(io.BytesIO(data))
    assert image.format == "JPEG"
    assert np.abs(np.asarray(image) - over(ink[11], [255, 238, 204])).mean() < 2
    assert "one frame" in daemon.render(INK | {"format": "jpeg"}).problem()["detail"]


def test_a_quality_makes_a_webp_lossy_but_not_its_alpha(daemon):
    job = shader("vec4(0.5 + 0.5 * sin(UV.xyx * UV.yxx * 40.0 + TIME * 9.0), UV.x)", frames=3)
    wanted, lossy = np.array(daemon.render(job).frames()), render(daemon, job, "webp", quality=80)
    frames = decoders.pillow(lossy).frames
    assert np.array_equal(frames[..., 3], wanted[..., 3])
    assert np.abs(luma(over(frames, 0)) - luma(over(wanted, 0))).mean() < 4
    assert len(lossy) < len(render(daemon, job, "webp")) / 2


def test_dithering_keeps_a_gifs_local_means_and_its_flat_ground(daemon):
    job = shader("UV.y < 0.25 ? vec4(0.9, 0.8, 0.1, 1) : vec4(UV, fract(TIME * 9.0), 1)", frames=3,
                 width=256, height=256)
    wanted = np.array(daemon.render(job).frames())
    banded, dithered = (decoders.pillow(render(daemon, job, "gif", dither=dither)).frames - wanted
                        for dither in (False, True))

    def error_of_blocks(error):
        return np.abs(error.reshape(3, 64, 4, 64, 4, 4).mean(axis=(2, 4))).mean()
    assert error_of_blocks(dithered) < error_of_blocks(banded) / 2
    assert not dithered[:, :64].any()


def test_chromium_plays_both_videos_to_their_ends(daemon, ink):
    files = [("video/" + kind, render(daemon, INK, kind, hold=0.2)) for kind in VIDEOS]
    mp4, webm = decoders.chromium(files)
    for played in (mp4, webm):
        assert played.seconds == [pytest.approx(0.6, abs=0.002)]
        error = over(played.frames[0, :75, :151], 255) - over(ink[11], 255)
        assert np.abs(luma(error)).mean() < 2.5
    assert np.abs(webm.frames[0, :75, :151, 3] - ink[11, ..., 3]).mean() < 2
