"""Handwriting from pictures, which are drawn here so that their ink is known."""
import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from service import data_uri, png_file
from writing import Writing, refusal

SANS = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
SIZE = (480, 300)
TURN = np.linspace(0, 8 * np.pi, 300)
LOOPS = list(zip(80 + 13 * TURN + 30 * np.sin(TURN), 150 + 50 * np.cos(TURN)))


def inked(*strokes, width=5):
    """Coverage, from 0 to 1."""
    large = Image.new("L", (SIZE[0] * 2, SIZE[1] * 2))
    for stroke in strokes:
        ImageDraw.Draw(large).line([(2 * x, 2 * y) for x, y in stroke], 255, 2 * width, "curve")
    return np.asarray(large.reduce(2)) / 255


def photo(coverage, ink=(20, 20, 20), paper=(255, 255, 255), printed=None, shadow=0, light=1):
    page = Image.new("RGB", SIZE, paper)
    if printed:
        printed(ImageDraw.Draw(page))
    pixels = np.asarray(page) + coverage[..., None] * (np.array(ink) - np.asarray(page))
    y, x = np.mgrid[:SIZE[1], :SIZE[0]]
    pixels *= (light - shadow / (1 + np.exp((330 - x - y / 2) / 8)))[..., None]
    pixels += np.random.default_rng(1).normal(0, 2, x.shape)[..., None]
    out = io.BytesIO()
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(out, "JPEG", quality=85)
    return out.getvalue()


def squares(draw):
    for at in range(-20, SIZE[0], 32):
        draw.line([(0, at), (SIZE[0], at + 19)], (130, 160, 210), 2)
        draw.line([(at + 12, 0), (at, SIZE[1])], (130, 160, 210), 2)


def dots(draw):
    for x in range(10, SIZE[0], 24):
        for y in range(10, SIZE[1], 24):
            draw.ellipse([x, y, x + 4, y + 4], (150, 150, 150))


def table(draw):
    draw.rectangle([(0, 0), (SIZE[0] - 1, SIZE[1] - 1)], None, (120, 70, 35), 22)


def sticky_note(draw):
    draw.rectangle([(50, 60), (440, 240)], (250, 225, 80))


def pink_card(draw):
    draw.rectangle([(50, 60), (440, SIZE[1])], (240, 130, 170))


def light_behind(*strokes, width, blur, darkness):
    shape = Image.fromarray((inked(*strokes, width=width) * 255).astype(np.uint8))
    return 1 - darkness * np.asarray(shape.filter(ImageFilter.GaussianBlur(blur))) / 255


def on_clear(coverage, grey=0):
    return png_file(np.dstack([np.full(coverage.shape, grey)] * 3 + [coverage * 255]))


def scanned(daemon, file, **options):
    return Writing(daemon, {"scan": data_uri(file), **options}, width=None)


def vee(x, y, size=20):
    return [(x, y), (x + size, y + 3 * size), (x + 2 * size, y)]


def cropped(ink):
    ys, xs = np.nonzero(ink)
    return ink[ys.min():ys.max() + 1, xs.min():xs.max() + 1]


PAPERS = {
    "clear": on_clear,
    "white ink on clear": lambda coverage: on_clear(coverage, 255),
    "white": photo,
    "tinted": lambda coverage: photo(coverage, (200, 30, 30), (225, 200, 140)),
    "squared": lambda coverage: photo(coverage, (25, 40, 140), printed=squares),
    "sticky note": lambda coverage: photo(coverage, printed=sticky_note),
    "yellow marker": lambda coverage: photo(coverage, (250, 240, 60)),
    "red on slate": lambda coverage: photo(coverage, (240, 45, 90), (50, 50, 50)),
    "pencil in shadow": lambda coverage: photo(coverage, (150, 150, 155), shadow=0.45),
    "on a table": lambda coverage: photo(coverage, printed=table, shadow=0.3),
    "chalk": lambda coverage: photo(coverage, (230, 230, 230), (35, 55, 45)),
}


# Their edges are known by being softer or paler than the ink, so they need some ink beside them.
INKED_PAPERS = PAPERS | {
    "a finger's shadow": lambda coverage: photo(coverage, light=light_behind(
        [(200, 300), (260, 120)], width=26, blur=7, darkness=0.45)),
    "pink card": lambda coverage: photo(coverage, printed=pink_card),
}


@pytest.mark.parametrize("paper", INKED_PAPERS)
def test_the_ink_keeps_its_shape_and_the_paper_goes(daemon, paper):
    coverage = inked(LOOPS)
    writing = scanned(daemon, INKED_PAPERS[paper](coverage))
    truth, found = cropped(coverage > 0.5), cropped(writing.ink)
    assert found.shape == pytest.approx(truth.shape, abs=3)
    found = np.asarray(Image.fromarray(found).resize(truth.shape[::-1]))
    assert (found & truth).sum() / (found | truth).sum() > 0.7
    assert writing.rightward() > 0.8


@pytest.mark.parametrize("paper", PAPERS)
def test_blank_paper_has_nothing_to_draw(daemon, paper):
    assert refusal(daemon, {"scan": data_uri(PAPERS[paper](inked()))})["code"] == "nothing_to_draw"


@pytest.mark.parametrize("rise", [100, 60, 32])
def test_the_pen_goes_straight_through_a_crossing(daemon, rise):
    top, bottom = 150 - rise, 150 + rise
    cross = inked([(100, top), (300, bottom)], [(300, top), (100, bottom)])
    writing = scanned(daemon, on_clear(cross))
    first = [writing.times_in(0, 0.4, 0, 0.4), writing.times_in(0.6, 1, 0.6, 1)]
    second = [writing.times_in(0.6, 1, 0, 0.4), writing.times_in(0, 0.4, 0.6, 1)]
    assert first[0].max() < first[1].min() and first[1].max() < min(map(min, second))
    assert writing.time[round(writing.ys.mean()), round(writing.xs.mean())] < first[1].min()


def test_loops_are_written_in_one_go(daemon):
    writing = scanned(daemon, on_clear(inked(LOOPS)), timing="uniform")
    xs, ys = np.array(LOOPS).T
    along = np.r_[0, np.hypot(np.diff(xs), np.diff(ys)).cumsum()]
    columns = (xs - xs.mean() + writing.xs.mean()).round().astype(int)
    rows = (ys - 150 + len(writing.ink) / 2).round().astype(int)
    assert np.median(np.abs(writing.time[rows, columns] - along / along[-1])) < 0.03


def test_lines_come_in_reading_order_and_dots_after_their_word(daemon):
    file = on_clear(inked(vee(100, 60), vee(150, 62), vee(300, 55), vee(60, 180), vee(300, 185),
                          [(118, 38), (122, 42)], width=6))
    for direction, order in [("ltr", [0, 1, 2, 3, 4, 5]), ("rtl", [3, 1, 0, 2, 5, 4])]:
        writing = scanned(daemon, file, direction=direction)
        parts = [writing.times_in(0, 0.3, 0.1, 0.5), writing.times_in(0.32, 0.6, 0.1, 0.5),
                 writing.times_in(0, 0.5, 0, 0.05), writing.times_in(0.7, 1, 0, 0.5),
                 writing.times_in(0, 0.5, 0.5, 1), writing.times_in(0.5, 1, 0.5, 1)]
        assert list(np.argsort([part.mean() for part in parts])) == order


def test_straight_strokes_are_not_taken_for_ruling(daemon):
    bars = inked(*([(40, y), (440, y)] for y in (80, 150, 220)), width=3)
    assert len(scanned(daemon, photo(bars)).pieces()) == 3


@pytest.mark.parametrize("printed", [
    dots,
    lambda draw: draw.line([(12, 196), (468, 190)], "black", 2),
    lambda draw: draw.line([(120, 14), (280, 8)], (140, 140, 140), 2),
], ids=["dotted paper", "a form's line", "a crease"])
def test_marks_of_the_paper_are_not_written(daemon, printed):
    coverage = inked([(150 + x / 2, 60 + 0.7 * y) for x, y in LOOPS[:150]] + [(330, 205)], width=4)
    clean = scanned(daemon, photo(coverage))
    writing = scanned(daemon, photo(coverage, printed=printed))
    assert len(writing.pieces()) == 1
    assert writing.aspect() == pytest.approx(clean.aspect(), rel=0.03)


def test_a_pale_underline_stays_and_comes_last(daemon):
    underline = inked([(70 + x, 172 + (x - 130) ** 2 / 6000) for x in range(260)], width=3)
    letters = inked(*(vee(x, 100) for x in range(80, 300, 50)))
    writing = scanned(daemon, photo(letters + 0.6 * underline))
    assert writing.times_in(bottom=0.85).max() < writing.times_in(top=0.9).min()


def test_a_climbing_line_is_read_as_one(daemon):
    file = on_clear(inked(*(vee(60 + 70 * i, 220 - 42 * i) for i in range(5))))
    assert scanned(daemon, file).rightward() > 0.95


def test_a_short_letter_among_tall_ones_keeps_its_turn(daemon):
    file = on_clear(inked(vee(60, 60, 50), vee(166, 168, 14), vee(200, 60, 50), width=4))
    first, short, last = scanned(daemon, file).pieces()
    assert len(short) < min(len(first), len(last)) / 2


def test_straight_letters_at_the_end_of_a_name_stay(daemon):
    stems = [[(x, 100), (x - 4, 170)] for x in (215, 245, 275)]
    bill = inked([(120, 100), (116, 170), (160, 150), (125, 135), (160, 112), (120, 100)], *stems,
                 [(276, 84), (277, 87)], width=3)
    assert len(scanned(daemon, photo(bill)).pieces()) == 5


def test_a_pale_grained_table_is_left_out(daemon):
    def around(draw):
        draw.rectangle([(0, 0), SIZE], (215, 200, 170))
        for y in range(-40, SIZE[1], 9):
            draw.line([(0, y), (240, y + 30), (480, y + 10)], (120, 100, 70), 2)
        draw.polygon([(45, 50), (440, 35), (450, 255), (35, 265)], "white")
    writing = scanned(daemon, photo(inked(LOOPS), printed=around))
    assert writing.aspect() == pytest.approx(scanned(daemon, photo(inked(LOOPS))).aspect(), 0.03)


def test_dust_goes_and_a_dot_stays(daemon):
    marks = [vee(40, 30, 80), vee(260, 30, 80), [(120, 150), (123, 153)], [(230, 262), (233, 265)]]
    assert len(scanned(daemon, photo(inked(*marks, width=3))).pieces()) == 3


def test_a_printed_page_is_kept_whole_with_a_warning(daemon):
    def letter(draw):
        for y in (10, 30, 50):
            draw.text((20, y), "we are sure no one can come over as soon as nine", "black",
                      ImageFont.truetype(SANS, 15))
    file = photo(inked([(x, y + 80) for x, y in LOOPS], width=2), printed=letter)
    page, cut = scanned(daemon, file), scanned(daemon, file, crop=[0, 100, 480, 200])
    assert "printed text" in page.reply.warnings() and page.aspect() < 1.7
    assert not cut.reply.warnings() and len(cut.pieces()) == 1


@pytest.mark.parametrize("degrees", [90, 35])
def test_a_tilted_photo_is_straightened(daemon, degrees):
    level = Image.open(io.BytesIO(photo(inked(LOOPS), paper=(190, 180, 160))))
    tilted = level.rotate(degrees, Image.BILINEAR, True, fillcolor=(190, 180, 160))
    writing = scanned(daemon, png_file(np.asarray(tilted)), rotate=degrees)
    assert writing.aspect() == pytest.approx(scanned(daemon, photo(inked(LOOPS))).aspect(), 0.04)
    assert writing.rightward() > 0.8


def test_a_quotation_mark_does_not_start_a_line(daemon):
    quote = [(150, 62), (160, 75), (152, 88)]
    file = on_clear(inked(vee(40, 100), vee(95, 100), quote, vee(180, 70, 30), vee(260, 100)))
    writing = scanned(daemon, file)
    assert writing.times_in(right=0.15).max() < writing.times_in(left=0.4).min()


def test_a_frame_does_not_mix_the_lines_in_it(daemon):
    frame = [(30, 20), (450, 24), (446, 280), (34, 284), (30, 20)]
    letters = [vee(x, y) for y in (50, 190) for x in range(60, 400, 50)]
    writing = scanned(daemon, on_clear(inked(frame, *letters)))
    upper, lower = writing.times_in(0.05, 0.95, 0.05, 0.5), writing.times_in(0.05, 0.95, 0.5, 0.95)
    assert upper.max() < lower.min()
