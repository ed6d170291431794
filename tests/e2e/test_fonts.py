"""Kinds of font file, each made here from a few boxes and lines."""
import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from service import data_uri
from writing import Writing, differs, refusal


def stem(width):
    return [[(100, 0), (100, 700), (100 + width, 700), (100 + width, 0)]]


def build(glyphs):
    """From each character's contours."""
    builder = FontBuilder(1000)
    names = {character: f"u{ord(character):X}" for character in glyphs}
    outlines = {".notdef": TTGlyphPen(None).glyph()}
    for character, contours in glyphs.items():
        pen = TTGlyphPen(None)
        for first, *rest in contours:
            pen.moveTo(first)
            for point in rest:
                pen.lineTo(point)
            pen.closePath()
        outlines[names[character]] = pen.glyph()
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap({ord(character): name for character, name in names.items()})
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics({name: (700, 100) for name in outlines})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Test", "styleName": "Regular"})
    builder.setupPost()
    return builder


def file_of(builder, flavor=None):
    out = io.BytesIO()
    builder.font.flavor = flavor
    builder.save(out)
    return data_uri(out.getvalue())


def written(daemon, text, font, **options):
    return Writing(daemon, {"text": text, "font": font, "size": 100} | options, height=120)


@pytest.mark.parametrize("flavor", ["woff", "woff2"])
def test_a_web_font_is_its_plain_one(daemon, flavor):
    builder = build({"I": stem(80), "L": stem(200)})
    assert not differs(written(daemon, "IL", file_of(builder)),
                       written(daemon, "IL", file_of(builder, flavor)))


def test_a_variable_font_is_regular_unless_given_a_weight(daemon):
    builder = build({"I": stem(20)})
    builder.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    moves = [(0, 0), (0, 0), (160, 0), (160, 0)] + [(0, 0)] * 4
    builder.setupGvar({"u49": [TupleVariation({"wght": (0, 1, 1)}, moves)]})
    for weight, width in [(None, 8), (100, 2), (900, 18), (1000, 18)]:
        writing = written(daemon, "I", file_of(builder), weight=weight)
        assert writing.coverage[60].sum() == pytest.approx(width, abs=0.2)
        assert bool(writing.reply.warnings()) == (weight == 1000)


def test_weight_thickens_a_hand_but_not_a_fixed_font(daemon):
    regular, bold = (written(daemon, "I", "print", weight=weight) for weight in (400, 800))
    assert bold.coverage.sum() > 1.4 * regular.coverage.sum()
    fixed = written(daemon, "I", file_of(build({"I": stem(80)})), weight=800)
    assert "only one" in fixed.reply.warnings()


def test_a_single_line_font_is_drawn_open(daemon):
    font = file_of(build({"I": [[(100, 0), (100, 700)]], "L": [[(100, 700), (100, 0), (600, 0)]]}))
    assert len(written(daemon, "IL", font).pieces()) == 2
    assert not written(daemon, "L", font).times_in(left=0.2, bottom=0.8).size


def test_a_list_falls_back_by_cluster_and_an_empty_glyph_is_missing(daemon):
    holed = file_of(build({"I": stem(80), "T": []}))
    assert '"T" (U+0054)' in refusal(daemon, {"text": "IT", "font": holed})["detail"]
    other = file_of(build({"I": stem(300), "T": stem(200)}))
    both = written(daemon, "IT", [holed, other])
    assert both.coverage[60].sum() == pytest.approx(8 + 20, abs=0.3)
    accented = "I\u0331"  # which has no composed form
    assert not differs(written(daemon, accented, [holed, "print"]),
                       written(daemon, accented, "print"))


def test_a_colour_emoji_is_refused_by_name(daemon):
    builder = build({"😀": [], "I": stem(80)})
    builder.setupCOLR({"u1F600": [("u49", 0)]})
    builder.setupCPAL([[(1, 1, 0, 1)]])
    detail = refusal(daemon, {"text": "😀", "font": file_of(builder)})["detail"]
    assert "U+1F600" in detail and "colour" in detail
