"""MSAA on the CPU leaves out hidden triangles and packs its light. Neither may show."""
import numpy as np
import pytest

SHADER = """shader_type spatial;
render_mode unshaded, %s;
void vertex() { %s }
void fragment() { ALBEDO = NORMAL * 0.5 + 0.5; }"""


@pytest.mark.parametrize("cull", ["cull_back", "cull_front", "cull_disabled"])
def test_hidden_triangles_are_not_missed(daemon, cull):
    """Nothing is left out of a mesh that its shader may move. The camera ends up inside."""
    job = {"mesh": "spider", "width": 150, "height": 101, "frames": 12, "antialias": True,
           "model": {"rotation": {"from": [0, 0, 0], "to": [200, 330, 0]},
                     "scale": {"from": [1, 1, 1], "to": [-2, 1, 1]}},
           "camera": {"position": {"from": [2, 2, 4], "to": [0.02, 0.02, 0.1]}}}
    culled, whole = (np.array(daemon.render(job | {"shader": SHADER % (cull, vertex)}).frames())
                     for vertex in ("", "VERTEX = VERTEX;"))
    assert (whole[..., 3] > 0).mean() > 0.1
    assert np.array_equal(culled, whole)


@pytest.mark.parametrize("light", [0.002, 0.2, 0.9, 1.7, 9.0])
def test_an_edge_averages_light(daemon, light):
    shader = ("shader_type spatial; render_mode unshaded;"
              f"void fragment() {{ ALBEDO = vec3({light}); }}")
    frame = daemon.render({"shader": shader, "mesh": "box", "model": {"rotation": [10, 20, 30]},
                           "width": 64, "height": 64, "background": "#000",
                           "antialias": True}).frame()
    shares = np.minimum(light * np.arange(5) / 4, 1)
    levels = 255 * np.where(shares < 0.0031308, 12.92 * shares, 1.055 * shares ** (1 / 2.4) - 0.055)
    apart = np.abs(np.unique(frame[..., :3])[:, None] - levels)
    assert apart.min(axis=0).max() < 0.75 and apart.min(axis=1).max() < 0.75
