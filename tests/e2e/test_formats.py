"""Every format, read back by other people's decoders and held against the frames of the ZIP."""
import io
import json
import os
import re
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageSequence

import decoders
import service


def timing_texture():
    """A thin, soft-edged wave that is written from left to right."""
    y, x = np.mgrid[:41, :121]
    alpha = np.clip(1.8 - np.abs(y - 20 - 12 * np.sin(x / 9)), 0, 1) * ((x > 4) & (x < 116))
    grey = 250 - 2 * x
    return service.data_uri(service.png_file(np.dstack([grey, grey, grey, alpha * 255])))


def backdrop():
    """Thousands of colours, under a band of one."""
    y, x = np.mgrid[:41, :121]
    picture = np.dstack([2 * x, 6 * y, 255 - x])
    picture[:4] = [253, 252, 247]
    return service.data_uri(service.png_file(picture))


WAVE = {"effect": "signature", "textures": {"main": timing_texture()}, "frames": 10}
TURN = {"effect": "comic", "width": 90, "height": 75, "frames": 10, "loop": True,
        "model": {"rotation": {"from": [0, 0, 0], "to": [0, 360, 0]}}}
JOBS = {"ink": WAVE, "ink on white": WAVE | {"background": "#ffffff"},
        "ink on a picture": WAVE | {"background": backdrop()},
        "mesh": TURN, "smooth mesh": TURN | {"antialias": True, "background": "#ffeecc"}}
ANIMATIONS = ["apng", "webp", "gif"]


@pytest.fixture(scope="module")
def frames_of(daemon):
    return {name: np.array(daemon.render(job).frames()) for name, job in JOBS.items()}


def render(daemon, job, kind, **output):
    return daemon.render(job | {"format": kind, "output": output}).ok()


def over(frames, ground):
    alpha = frames[..., 3:] / 255
    return frames[..., :3] * alpha + np.array(ground) * (1 - alpha)


def assert_shows(animation, frames, kind):
    assert animation.frames.shape == frames.shape
    if kind != "gif":
        assert np.array_equal(animation.frames, frames)
        return
    assert np.array_equal(animation.frames[..., 3] > 0, frames[..., 3] >= 8)
    error = np.abs(over(animation.frames, 255) - over(frames, 255))
    assert error.max() <= 48 and error.mean() <= 8


def assert_times(animation, expected, kind):
    tick = 0.01 if kind == "gif" else 0.001
    assert np.allclose(animation.seconds, expected, rtol=0, atol=tick)


@pytest.mark.parametrize("kind, decoder", [
    ("apng", decoders.pillow), ("webp", decoders.pillow), ("gif", decoders.pillow),
    ("apng", decoders.ffmpeg), ("gif", decoders.ffmpeg)])  # ffmpeg 5 reads no animated WebP
def test_an_animation_holds_the_frames_of_the_zip(daemon, frames_of, kind, decoder):
    for name, job in JOBS.items():
        animation = decoder(render(daemon, job, kind, hold=1.5).body)
        assert_shows(animation, frames_of[name], kind)
        assert_times(animation, [1 / 30] * 9 + [1 / 30 + 1.5], kind)
        assert sum(animation.seconds) == pytest.approx(1 / 3 + 1.5, abs=0.005)


def test_chromium_plays_the_frames_of_the_zip(daemon, frames_of):
    cases = [(kind, name, plays) for kind in ANIMATIONS
             for name, plays in [("ink", 0), ("ink on white", 1), ("mesh", 3)]]
    replies = [render(daemon, JOBS[name], kind, plays=plays, hold=1) for kind, name, plays in cases]
    animations = decoders.chromium([(reply.headers["content-type"][0], reply.body)
                                    for reply in replies])
    for (kind, name, plays), animation in zip(cases, animations, strict=True):
        assert_shows(animation, frames_of[name], kind)
        assert_times(animation, [1 / 30] * 9 + [1 / 30 + 1], kind)
        assert animation.plays == plays


def test_unzip_and_ffmpeg_read_the_zip(daemon, frames_of, tmp_path):
    (tmp_path / "frames.zip").write_bytes(render(daemon, WAVE | {"time": 2}, "zip").body)
    subprocess.run(["unzip", "-q", "frames.zip"], cwd=tmp_path, check=True)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    assert manifest == {"width": 121, "height": 41, "fps": 30, "frames": [
        {"index": i, "file": f"frame_{i:04}.png", "time": pytest.approx(2 + i / 30)}
        for i in range(10)]}
    frames = decoders.ffmpeg_frames(121, 41, "-i", tmp_path / "frame_%04d.png")
    assert np.array_equal(frames, frames_of["ink"])


def test_the_manifest_puts_the_pen_on_the_ink(daemon):
    reply = render(daemon, WAVE | {"textures": {"main": {"text": "Ada"}}, "width": 200}, "zip")
    last = reply.frames()[-1]
    pens = [frame["pen"] for frame in json.loads(reply.archive().read("manifest.json"))["frames"]]
    assert pens[0][0] < pens[-1][0]
    for x, y in pens[0], pens[-1]:
        assert last[int(y), int(x), 3] > 0


def test_ink_that_starts_faint_keeps_one_colour_type(daemon):
    job = JOBS["ink on white"] | {"textures": {"main": {"text": "Ada"}}, "width": 1600,
                                  "frames": 60, "range": [0, 9], "uniforms": {"style": "grey"}}
    archive = daemon.render(job).archive()
    assert {Image.open(archive.open(name)).mode for name in archive.namelist()[:-1]} == {"RGB"}


@pytest.mark.parametrize("name", JOBS)
def test_ffmpegs_filters_lose_no_frame_of_the_zip(daemon, frames_of, tmp_path, name):
    """`reverse` holds frames back, and drops them wherever the PNGs' colour type changes."""
    render(daemon, JOBS[name], "zip").archive().extractall(tmp_path)
    height, width = frames_of[name].shape[1:3]
    frames = decoders.ffmpeg_frames(width, height, "-i", tmp_path / "frame_%04d.png",
                                    "-vf", "reverse")
    assert np.array_equal(frames, frames_of[name][::-1])


def test_ffmpeg_makes_a_video_of_pngs_of_mixed_colour_types(daemon, tmp_path):
    out_of_sight = {"position": {"from": [-40, 0, 0], "to": [40, 0, 0]}}
    reply = render(daemon, TURN | {"frames": 3, "loop": False, "model": out_of_sight,
                                   "camera": {"position": [0, 1, 3]}}, "zip")
    reply.archive().extractall(tmp_path)
    modes = [Image.open(path).mode for path in sorted(tmp_path.glob("*.png"))]
    assert modes == ["RGBA", "P", "RGBA"]
    subprocess.run(["ffmpeg", "-v", "error", "-i", "frame_%04d.png", "-pix_fmt", "bgra",
                    "-c:v", "ffv1", "out.mkv"], cwd=tmp_path, check=True)
    frames = decoders.ffmpeg_frames(90, 75, "-i", tmp_path / "out.mkv")
    assert np.array_equal(frames, reply.frames())


@pytest.mark.parametrize("kind", ["zip", "apng", "webp", "sheet"])
def test_small_is_smaller_and_the_same_picture(daemon, kind):
    def frames(reply):
        return reply.frames() if kind == "zip" else decoders.pillow(reply.body).frames
    fast, small = (render(daemon, WAVE, kind, compression=way) for way in ["fast", "small"])
    assert len(small.body) < len(fast.body)
    assert np.array_equal(frames(small), frames(fast))


def test_a_range_gives_the_whole_jobs_files(daemon):
    whole, part = daemon.render(WAVE).archive(), daemon.render(WAVE | {"range": [3, 4]}).archive()
    assert part.namelist() == ["frame_0003.png", "frame_0004.png", "manifest.json"]
    assert part.read("frame_0004.png") == whole.read("frame_0004.png")
    assert render(daemon, WAVE | {"range": [7, 7]}, "png").body == whole.read("frame_0007.png")


@pytest.mark.parametrize("output, columns, rows", [({}, 4, 3), ({"columns": 10}, 10, 1),
                                                   ({"columns": 3}, 3, 4)])
def test_a_sheet_holds_the_frames_row_by_row(daemon, frames_of, output, columns, rows):
    reply = render(daemon, TURN, "sheet", **output)
    assert reply.headers["inkshade-columns"] == [str(columns)]
    assert reply.headers["inkshade-rows"] == [str(rows)]
    cells = reply.frame().reshape(rows, 75, columns, 90, 4).swapaxes(1, 2).reshape(-1, 75, 90, 4)
    assert np.array_equal(cells[:10], frames_of["mesh"])
    assert not cells[10:].any()


def test_raw_is_the_frames_back_to_back(daemon, frames_of):
    for name, job in JOBS.items():
        assert render(daemon, job, "raw").body == frames_of[name].astype(np.uint8).tobytes()


@pytest.mark.parametrize("kind", ["apng", "gif"])
def test_only_the_changed_rectangle_is_stored(daemon, frames_of, kind):
    frames = frames_of["ink on white"]
    image = Image.open(io.BytesIO(render(daemon, JOBS["ink on white"], kind).body))
    for i in range(1, 10):
        image.seek(i)
        ys, xs = np.nonzero((frames[i] != frames[i - 1]).any(axis=2))
        assert image.dispose_extent == (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1)


@pytest.mark.parametrize("kind", ANIMATIONS)
def test_a_poster_comes_first_and_takes_no_extra_time(daemon, frames_of, kind):
    animation = decoders.pillow(render(daemon, WAVE | {"fps": 20}, kind, poster=True).body)
    assert_shows(animation, frames_of["ink"][[9, *range(10)]], kind)
    assert animation.seconds[0] == 0.02
    assert sum(animation.seconds) == pytest.approx(0.5)


@pytest.mark.parametrize("kind", ANIMATIONS)
def test_one_frame_is_an_animation_too(daemon, frames_of, kind):
    animation = decoders.pillow(render(daemon, WAVE | {"frames": 1}, kind, poster=True).body)
    assert_shows(animation, frames_of["ink"][-1:], kind)


@pytest.mark.parametrize("fps", [24, 30, 60])
def test_a_gif_has_no_delay_that_players_stretch_and_an_exact_total(daemon, frames_of, fps):
    animation = decoders.pillow(render(daemon, WAVE | {"frames": 2 * fps, "fps": fps}, "gif").body)
    assert len(animation.seconds) == 2 * min(fps, 50)
    assert min(animation.seconds) >= 0.02
    assert sum(animation.seconds) == pytest.approx(2)
    assert np.array_equal(animation.frames[-1, ..., 3] > 0, frames_of["ink"][-1, ..., 3] >= 8)


@pytest.mark.parametrize("matte, ground", [({}, [255] * 3), ({"matte": "#101828"}, [16, 24, 40])])
def test_thin_ink_in_a_gif_is_smooth_on_its_matte(daemon, frames_of, matte, ground):
    frames = decoders.pillow(render(daemon, WAVE, "gif", **matte).body).frames
    assert np.abs(over(frames, ground) - over(frames_of["ink"], ground)).max() <= 10


def test_a_transparent_matte_gives_hard_edges_of_pure_ink(daemon, frames_of):
    last = decoders.pillow(render(daemon, WAVE, "gif", matte="transparent").body).frames[-1]
    assert np.array_equal(last[..., 3] > 0, frames_of["ink"][-1, ..., 3] >= 128)
    assert (last[last[..., 3] > 0] == [0x2b, 0x4b, 0xb5, 255]).all()


def test_black_ink_in_a_gif_is_not_taken_for_transparent(daemon, frames_of):
    reply = render(daemon, WAVE | {"uniforms": {"signature_color": "#000000"}}, "gif")
    for decoder in decoders.pillow, decoders.ffmpeg:
        last = decoder(reply.body).frames[-1]
        assert (last[frames_of["ink"][-1, ..., 3] == 255] == [0, 0, 0, 255]).all()
        assert last[0, 0, 3] == 0


def test_a_gif_of_many_colours_keeps_ground_and_flat_ink_exact(daemon, frames_of):
    frames = decoders.pillow(render(daemon, JOBS["ink on a picture"], "gif").body).frames
    assert (frames[:, :4] == [253, 252, 247, 255]).all()
    assert (frames[-1][frames_of["ink"][-1, ..., 3] == 255] == [0x2b, 0x4b, 0xb5, 255]).all()


def test_a_gif_shows_a_colour_that_no_sample_frame_had(daemon):
    keys = [{"at": at / 29, "value": colour, "ease": "step"}
            for at, colour in [(0, "black"), (1.5, "red"), (2.5, "black")]]
    job = WAVE | {"frames": 30, "uniforms": {"progress": 1, "signature_color": {"keys": keys}}}
    frames = decoders.pillow(render(daemon, job, "gif").body).frames
    reds = (frames == [255, 0, 0, 255]).all(axis=3).any(axis=(1, 2))
    assert list(np.flatnonzero(reds)) == [2]


def test_a_typed_signature_is_a_small_gif(daemon):
    reply = render(daemon, {"effect": "signature", "textures": {"main": {"text": "Ada Lovelace"}},
                            "width": 600, "height": 200, "duration": 2}, "gif")
    assert len(list(ImageSequence.Iterator(Image.open(io.BytesIO(reply.body))))) == 60
    assert len(reply.body) < 100_000


@pytest.mark.parametrize("kind", ["png", "apng", "webp", "sheet"])
def test_half_transparent_white_is_not_darkened(daemon, frames_of, kind):
    job = WAVE | {"frames": 1, "modulate": "#ffffff80", "uniforms": {"signature_color": "white"}}
    [frame] = decoders.pillow(render(daemon, job, kind).body).frames
    assert (frame[frames_of["ink"][-1, ..., 3] == 255] == [255, 255, 255, 128]).all()


def test_a_render_with_no_display_is_not_blank():
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    png = subprocess.check_output([service.BINARY, "render", "effect=comic", "width=90",
                                   "height=75", "-o", "-"], env=env)
    assert 0.05 < (service.pixels(png)[..., 3] == 255).mean() < 0.9


def test_a_frame_that_the_driver_cannot_make_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setenv("ASAN_OPTIONS", "allocator_may_return_null=1", prepend=":")
    done = subprocess.run([service.BINARY, "render", "--max-worker-memory", "600M", "effect=comic",
                           "width=8000", "height=4000", "antialias=true", "-o", tmp_path / "a.png"],
                          capture_output=True, text=True)
    assert done.returncode == 1 and "make it smaller" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("change, field", [
    ({"format": "png"}, "format"), ({"format": "gif", "range": [1, 2]}, "range"),
    ({"format": "sheet", "width": 4000}, "format"),
    ({"format": "webp", "width": 4000, "height": 4000, "frames": 17}, "format")])
def test_what_a_format_cannot_hold_is_refused(daemon, change, field):
    assert daemon.render(WAVE | change).problem()["field"] == field


@pytest.mark.parametrize("video, options, background", [
    ("ada.mp4", [], {"background": "white"}), ("ada.webm", ["-c:v", "libvpx-vp9"], {}),
    ("ada.mov", [], {})])
def test_the_manuals_video_recipes(daemon, tmp_path, video, options, background):
    blocks = re.findall(r"```sh\n(.*?)```", (service.ROOT / "docs/formats.md").read_text(), re.S)
    [recipe] = [block for block in blocks if video in block]
    (tmp_path / "examples").symlink_to(service.ROOT / "examples")
    subprocess.run(["bash", "-eo", "pipefail", "-c", recipe.replace("localhost:8080", daemon.url)],
                   cwd=tmp_path, env=os.environ | {"no_proxy": "*"}, check=True)
    job = service.load_job(service.ROOT / "examples/mail-signature.json")
    expected = daemon.render(job | background | {"format": "png", "range": [40, 40]}).frame()
    animation = decoders.ffmpeg((tmp_path / video).read_bytes(), *options)
    hold = 0 if video == "ada.mov" else job["output"]["hold"]
    assert len(animation.frames) == (2 + hold) * 30
    frame = animation.frames[40]
    ink = over(expected, 255).min(axis=2) < 200
    assert np.abs(frame - expected)[..., 3].mean() < 1
    assert np.abs(over(frame, 255) - over(expected, 255))[ink].mean() < 16
