"""Typed text in a box: wrapping, size, alignment and line height."""
import numpy as np
import pytest

from service import data_uri
from test_text import DEJAVU
from writing import Writing, differs

MESSAGE = "HI HILL FILL IT THE LIFE FEET TILE HE LET HILT FIT"
FONT = data_uri(DEJAVU.read_bytes())


def boxed(daemon, text, width=300, height=300, **options):
    return Writing(daemon, {"text": text, "font": "print"} | options, width=width, height=height)


def lines(writing):
    """The top, bottom, left and right of each band of ink."""
    rows = np.flatnonzero(writing.ink.any(axis=1))
    bands = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
    columns = [np.flatnonzero(writing.ink[band].any(axis=0)) for band in bands]
    return np.array([(y[0], y[-1] + 1, x[0], x[-1] + 1) for y, x in zip(bands, columns)])


def test_a_message_fills_its_box_line_by_line(daemon):
    writing = boxed(daemon, MESSAGE)
    found = lines(writing)
    assert len(found) >= 4 and np.ptp(writing.xs) > 190 and np.ptp(writing.ys) > 190
    times = [writing.times[(writing.ys >= top) & (writing.ys < bottom)]
             for top, bottom, *_ in found]
    assert all(one.max() <= other.min() for one, other in zip(times, times[1:]))
    assert boxed(daemon, MESSAGE, wrap=False).aspect() > 20
    assert Writing(daemon, {"text": MESSAGE}, width=600).aspect() > 20
    assert not differs(boxed(daemon, "Ada Lovelace", 400, 120),
                       boxed(daemon, "Ada Lovelace", 400, 120, wrap=False))


@pytest.mark.parametrize("text, count", [
    ("HILL HILL", 2), ("HILL-HILL", 2), ("HILL\u200bHILL", 2), ("HILL\u00a0HILL", 1),
    ("HILLHILL !", 1), ("H" * 60, 6)], ids=lambda value: ascii(value)[:20])
def test_lines_break_where_unicode_allows(daemon, text, count):
    assert len(lines(boxed(daemon, text, size=32 if count > 2 else 70))) == count


def test_size_and_line_height_are_of_the_em(daemon):
    first, second = lines(boxed(daemon, "H\nH", font=FONT, size=100, line_height=1.5))
    assert abs(first[1] - first[0] - 100 * 1493 / 2048) <= 1  # the font's capital height
    assert abs(second[0] - first[0] - 150) <= 1
    free = Writing(daemon, {"text": "H", "font": FONT, "size": 100, "padding": 10}, width=None)
    assert free.ink.shape[0] == 93
    assert "does not fit" in boxed(daemon, MESSAGE, size=200).reply.warnings()


def test_align_lines_up_the_lines_and_places_the_block(daemon):
    def edges(align):
        return lines(boxed(daemon, "H\nHHHH", font=FONT, size=40, align=align, padding=20))[:, 2:]
    assert abs(edges("left")[:, 0] - 20).max() <= 1
    assert abs(edges("right")[:, 1] - 280).max() <= 1
    assert abs(edges("center").mean(axis=1) - 150).max() <= 1


def test_hebrew_wraps_from_the_right(daemon):
    writing = boxed(daemon, "םםם םם םםםםם", font=FONT, size=55)
    first, second = lines(writing)
    assert abs(first[3] - second[3]) <= 1 and first[2] != second[2]
    top = writing.ys < first[1]
    assert np.corrcoef(writing.xs[top], writing.times[top])[0, 1] < -0.9
