"""Pen data, and what all handwriting shares: size, options and the animation itself."""
import io
import json
import random

import numpy as np
import pytest
from PIL import Image

from writing import Writing, differs, refusal

EPOCH = 1_700_000_000_000
HOOKS = [[[40, 10], [38, 45], [70, 44], [75, 12], [73, 9]], [[100, 10], [135, 40]]]
HOOKS_BASE30 = "1EZ2Y1w5Z2_a1zZ11w3_3E1z_a1u"


def pad(*strokes, **pen):
    """signature_pad's groups, from strokes of (x, y, ms)."""
    return [{"penColor": "black", **pen,
             "points": [{"x": x, "y": y, "time": EPOCH + ms, "pressure": 0.5}
                        for x, y, ms in stroke]} for stroke in strokes]


def level(y, start_ms, ms, left=0, right=100):
    return [(left + (right - left) * i / 10, y, start_ms + ms * i / 10) for i in range(11)]


def axes(strokes):
    return [[list(axis) for axis in zip(*stroke)] for stroke in strokes]


def test_every_untimed_shape_gives_the_same_picture(daemon):
    plain = Writing(daemon, {"strokes": HOOKS})
    record = json.dumps({"word": "hooks", "drawing": axes(HOOKS)})
    for strokes in [[{"x": x, "y": y} for x, y in axes(HOOKS)], axes(HOOKS), record,
                    [[{"x": x, "y": y} for x, y in stroke] for stroke in HOOKS],
                    "\ufeff" + json.dumps(HOOKS, indent=1).replace("\n", "\r\n"),
                    HOOKS_BASE30 + "\r\n", "data:image/jsignature;base30," + HOOKS_BASE30,
                    ["image/jsignature;base30", HOOKS_BASE30]]:
        assert not differs(Writing(daemon, {"strokes": strokes}), plain), strokes
    several = Writing(daemon, {"strokes": record + '\r\n{"drawing": [[[0], [0]]]}\r\n'})
    assert not differs(several, plain) and "only the first" in several.reply.warnings()


def test_every_timed_shape_gives_the_same_picture(daemon):
    stroke = [(0, 0, 0), (30, 20, 50), (60, 5, 400), (90, 25, 450), (120, 0, 480)]
    groups = pad(stroke)
    expected = Writing(daemon, {"strokes": groups})
    for strokes in [[groups[0]["points"]], groups[0]["points"], axes([stroke]), [stroke],
                    [[x, y, 0.5, ms] for x, y, ms in stroke],
                    [dict(zip("xyt", zip(*stroke)))], (json.dumps({"points": stroke}) + "\n") * 2]:
        assert not differs(Writing(daemon, {"strokes": strokes}), expected, 2), strokes


def test_format_settles_strokes_that_can_be_read_two_ways(daemon):
    strokes = [[[0, 100], [0, 50]]]
    assert "quickdraw" in Writing(daemon, {"strokes": strokes}).reply.warnings()
    assert 1.8 < Writing(daemon, {"strokes": strokes, "format": "quickdraw"}).aspect() < 2.1
    upright = Writing(daemon, {"strokes": strokes, "format": "points"})
    assert upright.aspect() < 0.1 and not upright.reply.warnings()


def test_a_recording_becomes_a_gif_with_its_own_rhythm(daemon):
    strokes = pad(level(0, 0, 200), level(40, 300, 800))
    gif = Image.open(io.BytesIO(daemon.render({
        "effect": "signature", "textures": {"main": {"strokes": strokes}}, "width": 120,
        "duration": "auto", "fps": 10, "format": "gif"}).ok().body))
    milliseconds = 0
    for index in range(gif.n_frames):
        gif.seek(index)
        milliseconds += gif.info["duration"]
    assert milliseconds == 1100
    recorded = Writing(daemon, {"strokes": strokes})
    quick, slow = recorded.pieces()
    assert (quick.max(), slow.min()) == pytest.approx((2 / 11, 3 / 11), abs=0.02)
    assert recorded.coverage[:len(recorded.coverage) // 2].sum() < 0.4 * recorded.coverage.sum()
    quick, slow = Writing(daemon, {"strokes": strokes, "timing": "uniform"}).pieces()
    assert (quick.max(), slow.min()) == pytest.approx((0.5, 0.5), abs=0.02)


def test_a_long_pause_is_shortened(daemon):
    first, second = Writing(
        daemon, {"strokes": pad(level(0, 0, 700), level(40, 60_000, 700))}).pieces()
    assert second.min() - first.max() == pytest.approx(0.6 / 2, abs=0.02)


@pytest.mark.parametrize("unit", [1e-3, 1e3], ids=["seconds", "microseconds"])
def test_times_in_another_unit_are_dropped_with_a_warning(daemon, unit):
    stroke = level(0, 0, 160 * unit)
    writing = Writing(daemon, {"strokes": pad(stroke)})
    assert "milliseconds" in writing.reply.warnings()
    assert not differs(writing, Writing(daemon, {"strokes": [[point[:2] for point in stroke]]}))


def test_width_follows_pressure(daemon):
    stroke = [[x, 0, 0.1 + x / 125] for x in range(0, 101, 5)]
    columns = Writing(daemon, {"strokes": stroke, "pen_width": 10}).coverage.sum(axis=0)
    assert columns[160] > 1.7 * columns[40]


def test_an_eraser_removes_ink(daemon):
    eraser = pad([(50, -20, 900), (50, 20, 950)], compositeOperation="destination-out",
                 minWidth=8, maxWidth=8)
    assert len(Writing(daemon, {"strokes": pad(level(0, 0, 500)) + eraser}).pieces()) == 2


def test_white_erases_and_a_highlighter_is_left_out(daemon):
    def crossed(color):
        wide = pad([(50, -20, 900), (50, 20, 950)], penColor=color, minWidth=8, maxWidth=8)
        return Writing(daemon, {"strokes": pad(level(0, 0, 500)) + wide})
    assert len(crossed("rgb(255, 255, 255)").pieces()) == 2
    marked = crossed("rgba(255, 255, 0, 0.4)")
    assert marked.aspect() > 10 and "highlighter" in marked.reply.warnings()
    assert Writing(daemon, {"strokes": pad(level(0, 0, 500), penColor="white")}).ink.any()


ARCHES = [[[left + 4 * i, 40 + (i - 5) ** 2] for i in range(11)] for left in (50, 130, 210)]
FLAT = [point for arch in ARCHES for point in arch]


@pytest.mark.parametrize("strokes, words", [
    ([{"mx": a[0], "my": a[1], "lx": b[0], "ly": b[1]}
      for arch in ARCHES for a, b in zip(arch, arch[1:])], ""),
    ([{"x": x, "y": y, "isEmpty": not x} for arch in ARCHES for x, y in arch + [[0, 0]]], ""),
    ([point for arch in ARCHES for point in arch + [[-1, -1]]], ""),
    ([{"x": arch[0][0], "y": 9, "points": [[x - arch[0][0], y - 9] for x, y in arch]}
      for arch in ARCHES], ""),
    (FLAT, "where they jump"),
], ids=["lines", "zeros", "minus ones", "placed", "unmarked"])
def test_strokes_are_never_joined(daemon, strokes, words):
    writing = Writing(daemon, {"strokes": strokes})
    assert not differs(writing, Writing(daemon, {"strokes": ARCHES}), 1)
    assert words in writing.reply.warnings() and bool(words) == bool(writing.reply.warnings())


@pytest.mark.parametrize("strokes, name", [
    ([{"x": x, "y": y, "drag": i % 11 > 0} for i, (x, y) in enumerate(FLAT)], "drag"),
    ([{"x": x, "y": y, "line": i // 11} for i, (x, y) in enumerate(FLAT)], "line"),
    ([[x, y, int(i % 11 == 10)] for i, (x, y) in enumerate(FLAT)], "third"),
], ids=["a flag", "a number", "a third value"])
def test_lifts_that_are_flagged_are_refused_by_name(daemon, strokes, name):
    assert name in refusal(daemon, {"strokes": strokes})["detail"]
    assert len(Writing(daemon, {"strokes": strokes, "format": "points"}).pieces()) == 1


def test_dots_and_two_point_strokes_leave_ink(daemon):
    strokes = [[[0, 0]], [[30, 0], [50, 20]], [[80, 0], [80, 0]]]
    assert len(Writing(daemon, {"strokes": strokes, "pen_width": 5}).pieces()) == 3
    for stroke in strokes:
        assert 0 < Writing(daemon, {"strokes": [stroke]}).ink.mean() < 0.1


def test_a_loop_keeps_the_earlier_time_where_it_crosses_itself(daemon):
    loop = [{"x": [0, 50, 100, 100, 50, 50, 50], "y": [50, 50, 50, 0, 0, 50, 100]}]
    writing = Writing(daemon, {"strokes": loop, "timing": "uniform", "pen_width": 8})
    middle = len(writing.ink) // 2
    across = writing.time[middle, 30:160]
    assert writing.ink[middle, 30:160].all() and (np.diff(across) >= 0).all()
    assert across.max() < 0.35 and writing.time[middle + 10, 100] > 0.75


def test_the_manifest_follows_the_pen(daemon):
    reply = daemon.render({"effect": "signature", "frames": 9, "width": 240, "height": 240,
                           "textures": {"main": {"strokes": HOOKS[:1], "pen_width": 6}}})
    pens = [frame["pen"] for frame in json.loads(reply.archive().read("manifest.json"))["frames"]]
    alphas = [frame[..., 3] for frame in reply.frames()]
    assert pens[0][0] < 60 and pens[-1][0] > 180
    for (x, y), before, now in zip(pens[1:], alphas, alphas[1:]):
        assert now[int(y), int(x)] > 128
        assert before[int(y), int(x)] == 0 or (now == before).all()


@pytest.mark.parametrize("seed", range(3))
def test_ink_never_disappears_and_ends_whole(daemon, seed):
    rng = random.Random(seed)
    points = [[[rng.uniform(0, 200), rng.uniform(0, 100)] for _ in range(5)] for _ in range(3)]
    polygons = "".join(f'<polygon points="{str(sum(p, []))[1:-1]}"/>' for p in points)
    name = "".join(rng.choices("AGKabdeéfgijkłostxy ", k=7))
    for main in [{"strokes": points}, {"svg": f"<svg>{polygons}</svg>"}, {"text": name}]:
        frames = daemon.render({"effect": "signature", "textures": {"main": main}, "width": 200,
                                "frames": 8}).frames()
        alphas = np.array([frame[..., 3] for frame in frames])
        assert alphas[0].max() == 0 and (np.diff(alphas, axis=0) >= 0).all()
        assert np.abs(alphas[-1] - Writing(daemon, main).coverage * 255).max() <= 3


def test_size_padding_and_pen_width(daemon):
    main = {"strokes": pad(level(0, 0, 500), level(50, 600, 500)), "padding": 18, "pen_width": 4}
    default = Writing(daemon, main, width=None)
    assert default.ink.shape == (420, 800)
    assert (default.xs.min(), default.xs.max()) == (18, 781)
    assert default.coverage[:, 400].sum() == pytest.approx(8, abs=0.2)
    assert Writing(daemon, main, width=None, height=140).ink.shape == (140, 240)
    boxed = Writing(daemon, main, width=140, height=300)
    assert boxed.ink.shape == (300, 140) and boxed.ys.min() == 299 - boxed.ys.max() == 123
    assert Writing(daemon, {"strokes": [[[0, 0], [0, 1e12]]]}, width=16).ink.shape[0] <= 3200


@pytest.mark.parametrize("main, code, words", [
    ({"strokes": []}, "nothing_to_draw", "scan"),
    ({"strokes": [{"points": []}]}, "nothing_to_draw", "no point"),
    ({"strokes": [[[0, 0], [1, "a"]]]}, "bad_value", "strokes.0.1.1"),
    ({"strokes": [{"x": [1, 2], "y": [1]}]}, "bad_value", "strokes.0.y"),
    ({"strokes": HOOKS_BASE30[:-2]}, "bad_value", "stroke 2"),
    ({"strokes": "<svg/>"}, "bad_value", "`svg`"),
    ({"strokes": "// saved\n[[[0, 0]]]"}, "bad_value", "neither JSON"),
    ({"strokes": HOOKS, "padding": 100}, "bad_value", "no room"),
    ({"strokes": HOOKS, "pen_with": 1}, "unknown_key", "pen_width"),
    ({"strokes": [[[0, 0], [99, 99]] * 20000], "pen_width": 150}, "limit", "fewer"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_refusals_say_why(daemon, main, code, words):
    problem = refusal(daemon, main)
    assert problem["code"] == code and words in problem["detail"]
    assert problem["field"].startswith("textures.main.")
