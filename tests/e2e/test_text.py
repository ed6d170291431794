"""Typed text, in the built-in hands and in uploaded fonts."""
import unicodedata
from pathlib import Path

import numpy as np
import pytest

from service import data_uri
from writing import Writing, differs, refusal

FONTS = Path("/usr/share/fonts")
AMIRI = FONTS / "opentype/fonts-hosny-amiri/Amiri-Regular.ttf"
DANCING = FONTS / "opentype/dancingscript/DancingScript-Regular.otf"
DEJAVU = FONTS / "truetype/dejavu/DejaVuSans.ttf"


def written(daemon, text, font=None, **more):
    font = data_uri(font.read_bytes()) if isinstance(font, Path) else font
    return Writing(daemon, {"text": text, "font": font}, **more)


def test_a_word_is_joined_and_dotted_before_the_next_begins(daemon):
    body, dot, second = written(daemon, "nine men", width=400).pieces()
    assert body.max() < dot.min() and dot.max() < second.min()
    assert len(written(daemon, "nine men", "print", width=400).pieces()) == 8


def test_a_t_is_crossed_after_its_word(daemon):
    writing = written(daemon, "tunnum", width=400)
    assert writing.xs[writing.times > 0.98].max() < 100


@pytest.mark.parametrize("name, bare", [
    ("José", "Jose"), ("Łukasz", "Lukasz"), ("Dvořák", "Dvorak"), ("Nguyễn", "Nguyen")])
def test_accents_are_written_composed_or_not(daemon, name, bare):
    composed = written(daemon, name)
    assert not differs(written(daemon, unicodedata.normalize("NFD", name)), composed)
    assert composed.coverage.sum() > 1.01 * written(daemon, bare).coverage.sum()


def test_the_built_in_hands_have_latin_1_and_every_european_latin_letter(daemon):
    codes = [*range(0x21, 0x7F), *range(0xA0, 0x180), *range(0x218, 0x21C), *range(0x1EA0, 0x1EFA)]
    letters = "".join(map(chr, codes))
    lines = "\n".join(letters[i:i + 40] for i in range(0, len(letters), 40))
    for font in ["script", "print"]:
        assert written(daemon, lines + "’“”–…€•♥❤️", font, width=400).ink.any()


def test_the_built_in_hands_have_living_alphabets_and_tell_their_letters_apart(daemon):
    codes = [*range(0x400, 0x460), *range(0x391, 0x3A2), *range(0x3A3, 0x3CF)]
    more = "ґәғқңөұүһҗҳҷҙҫҡӕəɛɔɓɗɖƙƴƒɣɩɲɨʉǥɵʌʊʒʋǎḍṣẽ"
    for font in ["script", "print"]:
        letters = " ".join(map(chr, codes)) + more + more.upper() + "ẞᾆ"
        assert written(daemon, letters, font, width=400, height=400).ink.any()
        shapes = {written(daemon, letter, font, width=40).pixels.tobytes() for letter in "шщцьъэəɔ"}
        assert len(shapes) == 8


def test_cyrillic_is_joined(daemon):
    assert len(written(daemon, "мишень", width=400).pieces()) == 1


@pytest.mark.parametrize("font", ["script", "print"])
def test_stops_sit_on_the_line_and_a_square_above_it(daemon, font):
    def rows(text):
        """Of the last mark, and of the letter, as the top and the bottom."""
        writing = written(daemon, text, font, width=400)
        last = writing.xs > writing.xs.max() - 0.08 * np.ptp(writing.xs)
        first = writing.xs < np.median(writing.xs)
        return [(writing.ys[part].min(), writing.ys[part].max()) for part in (last, first)]
    (top, bottom), (head, foot) = rows("nnn ,")
    assert abs(top - foot) < 0.3 * (foot - head) and bottom > foot
    (top, bottom), (head, foot) = rows("nnn .")
    assert abs(bottom - foot) < 0.15 * (foot - head)
    (top, bottom), (head, foot) = rows("nnn²")
    assert top < head and bottom < (head + foot) / 2
    assert not differs(written(daemon, "㎡", font), written(daemon, "m²", font))


def test_lines_come_one_under_another_whatever_ends_them(daemon):
    writing = written(daemon, "one\nmore")
    assert writing.times_in(bottom=0.5).max() < writing.times_in(top=0.5).min()
    assert not differs(written(daemon, "one \r\nmore\r\n"), writing)


def test_arabic_joins_and_runs_from_the_right(daemon):
    writing = written(daemon, "سلام", AMIRI)
    assert len(writing.pieces()) == 2  # only the last letter stands apart
    assert writing.rightward() < -0.85


def test_vowel_marks_come_after_their_word(daemon):
    body, *marks = written(daemon, "مُحَمَّد", AMIRI).pieces()
    assert marks and len(body) > max(map(len, marks)) and body.max() < min(map(min, marks))


def test_each_direction_keeps_its_own_order_in_a_mixed_line(daemon):
    writing = written(daemon, "ooo םםם", DEJAVU)
    assert writing.times_in(right=0.1).mean() < writing.times_in(0.3, 0.4).mean() \
        < writing.times_in(0.9).mean() < writing.times_in(0.6, 0.7).mean()


def test_uploaded_fonts_are_written_letter_by_letter(daemon):
    assert written(daemon, "Привет", DEJAVU).rightward() > 0.95
    assert written(daemon, "Lovelace", DANCING).rightward() > 0.95


@pytest.mark.parametrize("text, font, code, words", [
    (" \n", None, "nothing_to_draw", "blank"),
    ("Ada ש", None, "bad_value", '"ש" (U+05E9)'),
    ("سلام", None, "bad_value", "upload"),
    ("Ada 永", data_uri(DANCING.read_bytes()), "bad_value", '"永" (U+6C38)'),
    ("Ada", "gothic", "bad_value", "script, print"),
    ("Ada", [], "bad_value", "from 1 to 16"),
    ("Ada", data_uri(b"wOF2" + bytes(200)), "bad_file", "WOFF"),
    ("a" * 2001, None, "limit", "2000"),
], ids=lambda value: ascii(value)[:14])
def test_refusals_say_why(daemon, text, font, code, words):
    problem = refusal(daemon, {"text": text, "font": font})
    assert problem["code"] == code and words in problem["detail"]
