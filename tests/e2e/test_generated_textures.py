"""The `gradient` and `noise` sources."""
import itertools
import json
from pathlib import Path

import numpy as np
import pytest

from service import pixels

GODOT = Path(__file__).parent / "godot"


def build(daemon, **main):
    return daemon.render({"effect": "texture", "textures": {"main": main}})


def noise(daemon, **options):
    return build(daemon, noise={"width": 96, "height": 64, "frequency": 0.04} | options).frame()


def test_gradients_interpolate_as_in_godot(daemon):
    """Each row of the picture is one GradientTexture1D of Godot 4.6.3."""
    stops = [[0.5, "white"], {"offset": 0.1, "color": "red"}, [0.4, "#20c04080"], [0.9, "#1030e0"]]
    ours = [build(daemon, gradient=stops, width=64, interpolation_mode=mode,
                  interpolation_color_space=space).frame()
            for mode, space in itertools.product(("linear", "constant", "cubic"),
                                                 ("srgb", "linear_srgb", "oklab"))]
    assert np.abs(np.vstack(ours) - pixels(GODOT / "gradient-rows.png")).max() <= 1


def test_gradients_fill_as_in_godot(daemon):
    """The picture stacks nine GradientTexture2D of Godot 4.6.3."""
    ours = [build(daemon, gradient={"width": 24, "height": 16, "fill": fill, "fill_repeat": repeat,
                                    "fill_from": [0.3, 0.4], "fill_to": [0.61, 0.55]}).frame()
            for fill, repeat in itertools.product(("linear", "radial", "square"),
                                                  ("none", "repeat", "mirror"))]
    assert np.abs(np.vstack(ours) - pixels(GODOT / "gradient-fills.png")).max() <= 1


def test_sizes_default_to_those_of_godot_or_of_the_frame(daemon):
    assert (build(daemon, gradient={}).frame()[..., 0] == [np.arange(256)]).all()
    assert build(daemon, gradient={"fill": "radial"}).frame().shape == (64, 64, 4)
    assert build(daemon, noise="value", octaves=1).frame().shape == (512, 512, 4)
    frame = daemon.form("effect=texture", 'textures.main.gradient=["red", "lime", "blue"]',
                        "width=5", "height=3").frame()
    assert (frame[:, ::2, :3] == 255 * np.eye(3)).all()


NOISES = json.loads((GODOT / "noise/noise.json").read_text())


@pytest.mark.parametrize("row", range(len(NOISES)))
def test_noise_has_the_pattern_that_it_has_in_godot(daemon, row):
    """Sums in another order may tip a level by one."""
    ours = build(daemon, noise=NOISES[row], width=21, height=16).frame()
    apart = np.abs(ours - pixels(GODOT / "noise/noise.png")[16 * row:16 * row + 16])
    assert apart.max() <= 1 and apart.mean() < 0.02


def test_noise_follows_its_seed_and_fills_the_range(daemon):
    first = noise(daemon, seed=-7)[..., 0]
    assert (first.min(), first.max()) == (0, 255)
    assert np.abs(first - noise(daemon, seed=8)[..., 0]).mean() > 20
    assert np.abs(255 - first - noise(daemon, seed=-7, invert=True)[..., 0]).max() <= 1
    ramped = noise(daemon, seed=-7, color_ramp=["blue", "red"])
    assert np.abs(ramped[..., [0, 2]] - np.dstack([first, 255 - first])).max() <= 1


@pytest.mark.parametrize("axis", [0, 1])
def test_seamless_noise_meets_itself(daemon, axis):
    def seam_over_usual_step(levels):
        steps = np.abs(levels - np.roll(levels, 1, axis))[..., 0]
        return steps.take(0, axis).mean() / steps.mean()
    assert seam_over_usual_step(noise(daemon, seamless=True)) < 1.5
    assert seam_over_usual_step(noise(daemon)) > 2.5


@pytest.mark.parametrize("main, field, words", [
    ({"noise": {"frequncy": 1}}, "noise.frequncy", '"frequency"'),
    ({"noise": "worley"}, "noise", "cellular"),
    ({"noise": {"seed": 1}, "seed": 2}, "seed", "keep one"),
    ({"noise": "value", "type": "perlin"}, "type", "keep one"),
    ({"noise": {"octaves": 11}}, "noise.octaves", "1 to 10"),
    ({"noise": {"width": 8000, "height": 8000}}, "noise", "octaves"),
    ({"noise": {"color_ramp": {"fill": "radial"}}}, "noise.color_ramp.fill", "stops"),
    ({"noise": {"depth": 2000, "width": 512}}, "noise", "each slice"),
    ({"noise": {"depth": 4, "normal_map": True}}, "noise.normal_map", "2D"),
    ({"gradient": []}, "gradient", "0 stops"),
    ({"gradient": [[50, "red"]]}, "gradient.0.0", "0 to 1"),
    ({"gradient": [{"offset": 1}]}, "gradient.0.color", "colour"),
    ({"gradient": {}, "fill_to": [0, 0]}, "fill_to", "same point")])
def test_a_bad_option_is_named(daemon, main, field, words):
    problem = build(daemon, **main).problem()
    assert problem["field"] == "textures.main." + field and words in problem["detail"]
