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


def test_a_box_of_paint_clipped_to_letters_is_those_letters(daemon):
    letter = '<path d="M10 5h10v30h60v-30h10v40h-80z"/>'
    stencil = f'<clipPath id="c">{letter}</clipPath>' \
        '<rect width="100" height="50" fill="url(#sunset)" clip-path="url(#c)"/>'
    plain = Writing(daemon, {"svg": svg(letter)})
    assert not differs(Writing(daemon, {"svg": svg(stencil)}), plain)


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
