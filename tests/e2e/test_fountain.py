"""The signature effect's fountain style, on timing textures that are calculated here."""
import numpy as np

from service import data_uri, png_file

ROW = 60  # the middle of the level line


def timing(speeds=None):
    """A level line for the first 0.6 of the time, and then one as fast across it at x = 200."""
    texture = np.zeros((120, 300, 4))
    texture[10:110, 194:206] = 255
    texture[10:110, 194:206, :3] = 255 * np.linspace(0.3, 0.07, 100)[:, None, None]
    elapsed = np.cumsum(1 / (np.ones(260) if speeds is None else speeds))
    texture[ROW - 6:ROW + 6, 20:280] = 255
    texture[ROW - 6:ROW + 6, 20:280, :3] = 255 * (1 - 0.6 * elapsed / elapsed[-1])[:, None]
    return data_uri(png_file(texture))


def drawn(daemon, main, **uniforms):
    """Its lightness on white."""
    return daemon.render({"effect": "signature", "background": "white", "textures": {"main": main},
                          "uniforms": {"style": "fountain"} | uniforms}).frame()[..., :3].mean(2)


def around(frame, x):
    return frame[ROW - 3:ROW + 3, x - 3:x + 3].mean()


def test_it_is_darker_where_the_pen_slows_and_stops(daemon):
    speeds = np.ones(260)
    speeds[40:70] = 0.4
    frame = drawn(daemon, timing(speeds))
    assert around(frame, 75) < around(frame, 140) - 20
    assert around(frame, 275) < around(frame, 140) - 10


def test_a_crossing_darkens_only_once_it_is_crossed(daemon):
    before, after = (drawn(daemon, timing(), progress=at, dry_time=0) for at in (0.65, 1))
    assert abs(around(before, 200) - around(before, 120)) < 6
    assert around(after, 200) < around(after, 120) - 15


def test_the_edge_has_a_slight_grain(daemon):
    frame = drawn(daemon, timing())
    assert frame[ROW + 5, 60:160].std() > 2 * frame[ROW, 60:160].std() > 0
    assert (frame[ROW + 6:, :180] == 255).all() and frame[ROW - 5:ROW + 5, 60:160].max() < 140


def test_black_shines_until_it_dries(daemon):
    wet, dry = (drawn(daemon, timing(), signature_color="black", progress=at)[ROW - 4:ROW + 4]
                for at in (0.3, 1))
    assert wet[:, 150:158].max() > dry[:, 150:158].max() + 60
    assert (wet[:, 40:100] == dry[:, 40:100]).all()
