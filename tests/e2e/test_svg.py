"""Handwriting from SVG. Its geometry is held against calculation in tests/unit/ink_test.c."""
import numpy as np
import pytest

from service import data_uri, png_file
from writing import Writing, differs, refusal

WAVE = "M10 40C30 0 40 0 50 25S80 50 90 10"
PEN = 'fill="none" stroke="black" stroke-width="3"'
LINE = f'<path d="{WAVE}" {PEN}/>'
SCRAP = '<circle cx="20" cy="10" r="8"/>'


def svg(content):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 50">{content}</svg>'


AS_EDITORS_SAVE_IT = {
    "inkscape": svg(f'''<sodipodi:namedview id="base"/><g style="display:none">{SCRAP}</g>
        <circle cx="-300" r="5"/><g transform="translate(-5,7)"><path transform="translate(5,-7)"
        style="fill:none;stroke:#000000;stroke-width:3px" d="{WAVE}"/></g>'''),
    "illustrator": '<?xml version="1.0"?><!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd"'
    ' [<!ENTITY wide "stroke-width:3;">]>' + svg(f'''<style><![CDATA[ /* {{ */
        g .st0, .unused{{fill:none;stroke:#231F20;stroke-width:9}} path{{fill:red}}
        #off{{display:none}} ]]></style><switch><foreignObject/><g><g id="off">{SCRAP}</g>
        <path class="a st0" style="&wide;" d="{WAVE}"/></g></switch>'''),
    "figma": svg(f'''<rect width="100" height="50" fill="#1E1E1E"/><g clip-path="url(#c)">
        <path d="{WAVE}" fill="none" stroke="white" stroke-width="3"/></g><defs>
        <clipPath id="c"><rect width="100" height="50" fill="white"/></clipPath></defs>'''),
    "clone": svg(f'<defs><path id="p" d="{WAVE}"/></defs><use xlink:href="#p" {PEN}/>'),
    "for a dark page": svg(f'<path d="{WAVE}" stroke="rgb(250, 250, 250)" stroke-width="3"/>'),
    "left-over dashes": svg(f'''<style>@keyframes draw {{ to {{ stroke-dashoffset: 0 }} }}
        .a {{ animation: draw 1s; opacity: 0 }}</style><path class="a" d="{WAVE}" {PEN}
        stroke-dasharray="200" stroke-dashoffset="200"/><g opacity="0">{SCRAP}</g>'''),
    "a path for each curve": svg(f'''<rect width="100%" height="100%" fill="#fcc"/>
        <path d="M10 40C30 0 40 0 50 25" {PEN}/><path d="M50 25C60 50 80 50 90 10" {PEN}/>'''),
    "a band behind it": svg('<rect y="15" width="100" height="20" fill="gold"/>' + LINE),
    "a ruled page": svg('<path d="M0 45H100" stroke="#cde"/>' + LINE),
    "an artboard's border": svg(f'<rect width="100" height="50" {PEN}/>' + LINE),
    "windows": "\ufeff\r\n" + '<?xml version="1.0"?>\r\n' + svg(LINE),
    "jSignature's pair": data_uri(svg(LINE).encode()).replace(
        data_uri(b""), "image/svg+xml;base64,"),
    "data URI": data_uri(svg(LINE).encode()),
    **{page: data_uri((f'<?xml version="1.0" encoding="{page}"?>' + svg(
        f'<defs><g id="{name}">{LINE}</g></defs><use href="#{name}"/>')).encode(page))
       for page, name in [("windows-1252", "Œuvre"), ("Shift_JIS", "レイヤー"), ("UTF-16", "Слой")]},
}


@pytest.mark.parametrize("name", AS_EDITORS_SAVE_IT)
def test_a_file_as_really_saved_gives_the_clean_result(daemon, name):
    clean = Writing(daemon, {"svg": svg(LINE)})
    saved = Writing(daemon, {"svg": AS_EDITORS_SAVE_IT[name]})
    assert clean.ink.shape == saved.ink.shape
    assert abs(clean.coverage - saved.coverage).max() < 0.1
    assert abs(clean.time - saved.time)[clean.ink].max() < 0.01


def test_strokes_come_in_document_order_without_their_labels(daemon):
    rows = [25, 5, 45, 15, 35]
    writing = Writing(daemon, {"svg": svg("".join(
        f'<path d="M20 {y}h60" {PEN}/><text x="5" y="{y}">{y}</text>' for y in rows))})
    assert len(writing.pieces()) == 5 and "text is left out" in writing.reply.warnings()
    bands = [writing.times_in(top=y / 50 - 0.1, bottom=y / 50 + 0.1) for y in rows]
    assert all(one.max() < other.min() for one, other in zip(bands, bands[1:]))


def test_reverse_turns_a_backwards_path_around(daemon):
    backwards = svg(f'<path d="M90 10C80 50 60 50 50 25S30 0 10 40" {PEN}/>')
    assert Writing(daemon, {"svg": backwards}).rightward() < -0.95
    turned = Writing(daemon, {"svg": backwards, "reverse": True})
    assert abs(turned.time - Writing(daemon, {"svg": svg(LINE)}).time)[turned.ink].max() < 0.02


def test_a_filled_outline_is_revealed_along_its_centre_line(daemon):
    u = '<path d="M10 5h10v30h60v-30h10v40h-80z" %s/>'
    writing = Writing(daemon, {"svg": svg(u % "")})
    left, floor = writing.times_in(right=0.1, bottom=0.6), writing.times_in(0.3, 0.7)
    assert left.max() < floor.min() and floor.max() < writing.times_in(0.9, bottom=0.6).min()
    assert np.ptp(writing.times_in(0.5, 0.51)) < 0.04  # both edges at once
    assert Writing(daemon, {"svg": svg(u % ""), "direction": "rtl"}).rightward() < -0.9
    assert Writing(daemon, {"svg": svg(u % ""), "pen_width": 2}).ink.sum() < writing.ink.sum() / 5
    together = Writing(daemon, {"svg": svg(u % 'fill="black" stroke="black" stroke-width="3"')})
    assert not differs(Writing(daemon, {"svg": svg(u % "" + u % PEN)}), together)


def test_clips_holes_and_white_paint_take_ink_away(daemon):
    clip = '<clipPath id="c"><rect width="40" height="50"/><rect x="60" width="40" height="50"/>'
    for content in [f'{clip}</clipPath><g clip-path="url(#c)">{LINE}</g>',
                    LINE + '<rect x="40" width="20" height="50" fill="#fff"/>',
                    '<path fill-rule="evenodd" d="M5 20h90v6h-90zM40 20h20v6h-20z"/>']:
        assert len(Writing(daemon, {"svg": svg(content)}).pieces()) == 2, content


@pytest.mark.parametrize("style", ["", 'stroke-linecap="butt" stroke-dasharray="30 1"'])
def test_ink_is_cut_at_the_edge_of_the_page(daemon, style):
    cross = svg(f'<path d="M-200 25H300M50 5V45" {PEN} {style}/>')
    assert Writing(daemon, {"svg": cross}).aspect() == pytest.approx(100 / 42, rel=0.08)


def test_a_page_that_is_too_tight_leaves_the_ink_whole(daemon):
    touching, within = (svg(f'<path d="M10 {y}h40v30" {PEN}/>') for y in (0, 10))
    assert not differs(Writing(daemon, {"svg": touching}), Writing(daemon, {"svg": within}), 2)


def test_a_box_of_paint_clipped_to_letters_is_those_letters(daemon):
    letter = '<path d="M10 5h10v30h60v-30h10v40h-80z"/>'
    stencil = f'<clipPath id="c">{letter}</clipPath>' \
        '<rect width="100" height="50" fill="url(#sunset)" clip-path="url(#c)"/>'
    plain = Writing(daemon, {"svg": svg(letter)})
    assert not differs(Writing(daemon, {"svg": svg(stencil)}), plain)


RING = '<circle cx="50" cy="25" r="20"/><circle cx="50" cy="25" r="14" %s/>'
BAR = f'<path d="M10 46H90" {PEN}/>'
LETTER = '<path d="M10 5h10v30h60v-30h10v40h-80z" %s/>'
WHITE_RING = RING % 'fill="white"'

# What a browser paints alike: a file, and a plain twin of it.
AS_BROWSERS_PAINT_IT = {
    "a variable's fallback": (RING % 'fill="var(--paper, white)"', WHITE_RING),
    "variables": ("<style>:root { --a: white } .p { --b: var(--a); fill: var(--b) }</style>"
                  + RING % 'class="p"', WHITE_RING),
    "hsl": (RING % 'fill="hsl(90, 50%, 100%)"', WHITE_RING),
    "media": ("<style>@media print { path { display: none } } @media screen { circle { display:"
              "none } }</style>" + SCRAP + LINE, LINE),
    "a selector by place": ("<style>path:first-of-type { display: none }</style>"
                            f'<path d="M5 25H95" {PEN}/>' + LINE + BAR, LINE + BAR),
    "important": ("<style>[id] { stroke-width: 3 !important }</style>"
                  f'<path id="p" d="{WAVE}" {PEN} style="stroke-width:9"/>', LINE),
    "an origin": (LINE + f'<path d="M50 6V86" {PEN} style="transform: rotate(-90deg);'
                  'transform-origin: center; transform-box: fill-box"/>', LINE + BAR),
    "a halo": (LETTER % 'fill="black" stroke="white" stroke-width="12" paint-order="stroke"',
               LETTER % ""),
    "paint through a mask": (f'<mask id="m" style="mask-type:alpha">{LINE}</mask>'
                             '<rect width="100" height="50" mask="url(#m)"/>', LINE),
    "a mask that hides": ('<mask id="m"><rect width="100" height="50" fill="white"/><rect y="44" '
                          f'width="100" height="7"/></mask><g mask="url(#m)">{LINE}{BAR}</g>',
                          LINE),
    "a highlighter": (LINE + '<path d="M5 25H95" stroke="#ff0" stroke-opacity=".4" '
                      'stroke-width="20"/>', LINE),
    "a tint": (LINE + '<rect x="30" width="40" height="50" opacity=".2"/>', LINE),
    "a gradient for paper": ('<linearGradient id="g"><stop stop-color="#fff"/><stop offset="1" '
                             'stop-color="#eef"/></linearGradient><rect width="100" height="50" '
                             'fill="url(#g)"/>' + WHITE_RING, WHITE_RING),
}


@pytest.mark.parametrize("name", AS_BROWSERS_PAINT_IT)
def test_the_ink_is_what_a_browser_paints(daemon, name):
    tricky, plain = (Writing(daemon, {"svg": svg(content)}, height=100)
                     for content in AS_BROWSERS_PAINT_IT[name])
    both = tricky.ink & plain.ink
    assert both.sum() > 0.85 * (tricky.ink | plain.ink).sum()
    assert np.quantile(abs(tricky.time - plain.time)[both], 0.9) < 0.1
    assert ("left out" in tricky.reply.warnings()) == (name in ["a highlighter", "a tint"])


def test_a_masks_line_gives_filled_letters_their_order(daemon):
    mask = '<mask id="m"><path d="M85 0V40H15V0" fill="none" stroke="#fff" stroke-width="14"/>'
    cut = '<rect x="40" width="20" height="50"/></mask>'
    writing = Writing(daemon, {"svg": svg(mask + cut + LETTER % 'mask="url(#m)"')})
    assert len(writing.pieces()) == 2 and writing.rightward() < -0.9


@pytest.mark.parametrize("pen", ['stroke-width=".001"', 'vector-effect="non-scaling-stroke"'])
def test_a_plotters_hairlines_are_drawn(daemon, pen):
    fine = f'<path transform="scale(.01)" d="M1000 4600H9000" fill="none" stroke="black" {pen}/>'
    writing = Writing(daemon, {"svg": svg(LINE + fine), "pen_width": 4})
    assert len(writing.pieces()) == 2 and not writing.reply.warnings()


def test_true_dashes_are_drawn(daemon):
    dashed = f'<path d="M10 25H90" {PEN} stroke-dasharray="16"/>'
    assert len(Writing(daemon, {"svg": svg(dashed)}).pieces()) == 3


def test_a_wrapped_picture_is_placed_as_the_file_says(daemon):
    picture = data_uri(png_file(np.dstack([np.tri(60, 60, 3) - np.tri(60, 60, -3)] * 4) * 255))
    flipped = f'<image width="50" height="50" transform="matrix(1 0 0 -1 0 50)" href="{picture}"/>'
    writing = Writing(daemon, {"svg": svg(flipped)})
    assert np.corrcoef(writing.xs, writing.ys)[0, 1] < -0.9


def test_jumbled_filled_letters_are_put_in_reading_order(daemon):
    def written(places, **options):
        letters = "".join(f'<path d="M{5 + 15 * i} 15h3v17h7v3h-10z"/>' for i in places)
        return Writing(daemon, {"svg": svg(letters), **options})
    tidy, traced = written(range(6)), written([0, 4, 2, 5, 1, 3])
    assert not differs(traced, tidy) and "keep_order" in traced.reply.warnings()
    assert not tidy.reply.warnings() and not written([0, 1, 3, 4, 5, 2]).reply.warnings()
    for options in [{"keep_order": True}, {"direction": "rtl"}]:
        backwards = written([5, 4, 3, 2, 1, 0], **options)
        assert backwards.rightward() < -0.9 and not backwards.reply.warnings()


@pytest.mark.parametrize("wrapper", [
    '<image width="100" height="50" xlink:href="%s"/>',
    '<rect x="9" width="50" height="50" fill="url(#p)"/><defs><pattern id="p">'
    '<use href="#i"/></pattern><image id="i" href="%s"/></defs>',
], ids=["converter", "figma"])
def test_a_wrapped_picture_is_read_as_a_scan(daemon, wrapper):
    picture = data_uri(png_file(np.dstack([np.tri(60, 60, 3) - np.tri(60, 60, -3)] * 4) * 255))
    wrapped = Writing(daemon, {"svg": svg(wrapper % picture)})
    assert not differs(wrapped, Writing(daemon, {"scan": picture}))
    assert "as a scan" in wrapped.reply.warnings() and "left out" not in wrapped.reply.warnings()


def test_an_external_entity_is_not_read(daemon, tmp_path):
    (tmp_path / "more.xml").write_text(SCRAP)
    text = f'<!DOCTYPE svg [<!ENTITY more SYSTEM "{tmp_path}/more.xml">]>' + svg(LINE + "&more;")
    assert len(Writing(daemon, {"svg": text}).pieces()) == 1


def tenfold(template, item, levels=12):
    return "".join(template % (level + 1, item % level * 10) for level in range(levels))


@pytest.mark.parametrize("text, code, words", [
    ("<svg/>", "nothing_to_draw", "no path"),
    (svg('<rect width="100%" height="100%" fill="white"/>'), "nothing_to_draw", "background"),
    (svg(LINE)[:-9], "bad_file", "line 1"),
    (svg('<image href="data:image/png;base64,%%%"/>'), "bad_file", "not base64"),
    (svg('<image href="signature.png"/>'), "nothing_to_draw", "`scan`"),
    ("signature.svg", "bad_file", "not its name"),
    (svg('<style>* { --a: var(--b) var(--b) var(--b) var(--b); --b: var(--a) var(--a) var(--a) }'
         '</style><path fill="var(--a)"/>'), "limit", "too complex"),
    ("<html/>", "bad_file", "<html>"),
    (svg('\n<path d="M0 0L5 NaN"/>'), "bad_file", 'line 2 has a bad "d" at "L5 NaN"'),
    (svg('<g transform="spin(3)"/>'), "bad_file", "spin(3)"),
    (svg('<g id="a"><use href="#a"/></g>'), "bad_file", "itself"),
    (svg(f'<path d="M0 0L1e300 9" {PEN}/>'), "bad_value", "scale it down"),
    (svg("<g>" * 300 + "</g>" * 300), "limit", "256 deep"),
    (svg(f'<g id="g0" class="{"x" * 9999}"/>'
         + tenfold('<g id="g%d">%s</g>', '<use href="#g%d"/>')), "limit", "too complex"),
    (svg('<path id="g0" d="M0 0L9 9" stroke="red" stroke-width="9"/>'
         + tenfold('<g id="g%d">%s</g>', '<use href="#g%d"/>', 5)), "limit", "many times over"),
    (f'<!DOCTYPE svg [<!ENTITY e0 "{"x" * 999}">{tenfold("<!ENTITY e%d %r>", "&e%d;")}]>'
     + svg("&e12;"), "bad_file", "entities"),
], ids=lambda value: value[:16])
def test_refusals_say_why(daemon, text, code, words):
    problem = refusal(daemon, {"svg": text})
    assert problem["code"] == code and words in problem["detail"]
