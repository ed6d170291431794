"""Prints words of the Unipen data as fit-habits reads them: unipen.py FOLDER CONTRIBUTOR...

FOLDER holds train_r01_v07's data/ and include/. Each contributor gives about as many words."""
import json
import random
import re
import sys
from pathlib import Path
from typing import Iterator

WORDS_EACH, FILES_EACH, LETTER_WIDTH = 400, 100, 70
CAPITALS_WEIGHT = 3  # words in capitals are few

Stroke = list[tuple[float, float]]


def statements(path: Path, includes: Path) -> Iterator[tuple[str, str]]:
    """Each keyword, with the text up to the next."""
    parts = re.split(r"^\.([A-Z_]+)", path.read_text("latin-1"), flags=re.MULTILINE)
    for keyword, text in zip(parts[1::2], parts[2::2]):
        if keyword == "INCLUDE":
            yield from statements(includes / text.strip(), includes)
        else:
            yield keyword, text


def read_stroke(text: str, settings: dict[str, str]) -> Stroke:
    """With y growing downward, and in the same unit as x."""
    columns = settings["COORD"].split()
    across, down = (float(settings.get(f"{axis}_POINTS_PER_INCH", settings.get(
        f"{axis}_POINTS_PER_MM", "1")).split()[0]) for axis in "XY")
    rows = [row for row in map(str.split, text.splitlines()) if len(row) == len(columns)]
    return [(float(row[columns.index("X")]) / across, -float(row[columns.index("Y")]) / down)
            for row in rows]


def read_words(path: Path, includes: Path, count: int) -> Iterator[tuple[str, list[Stroke]]]:
    """Some of the words that are made of whole components: stretches with the pen down or up."""
    settings: dict[str, str] = {}
    components: list[str] = []
    words = []
    for keyword, text in statements(path, includes):
        word = re.match(r' +WORD +([\d,-]+) +(?!BAD)\S+ +"([A-Za-z]{3,12})"', text)
        if keyword in ("PEN_DOWN", "PEN_UP") and text.strip():
            components.append(text if keyword == "PEN_DOWN" else "")
        elif keyword == "SEGMENT" and word:
            words.append(word)
        settings[keyword] = text
    for word in random.sample(words, min(count, len(words))):
        spans = [span.split("-") for span in word[1].split(",")]
        texts = [text for span in spans for text in components[int(span[0]):int(span[-1]) + 1]]
        yield word[2], list(filter(None, (read_stroke(text, settings) for text in texts)))


def rescaled(strokes: list[Stroke], letters: int) -> list[Stroke]:
    """Nothing, if they have not the shape of a word."""
    xs, ys = ([point[axis] for stroke in strokes for point in stroke] or [0] for axis in (0, 1))
    left, top, width = min(xs), min(ys), max(xs) - min(xs)
    scale = LETTER_WIDTH * letters / (width or 1)
    if len(xs) < 8 * letters or not 0.6 < (max(ys) - top) * scale / LETTER_WIDTH < 5:
        return []
    return [[(round((x - left) * scale, 1), round((y - top) * scale, 1)) for x, y in stroke]
            for stroke in strokes]


def main(folder: Path, contributors: list[str]) -> None:
    random.seed(1)
    for contributor in contributors:
        files = sorted((folder / "data/6" / contributor).rglob("*.dat"))
        files = random.sample(files, min(FILES_EACH, len(files)))
        for path in files:
            for word, strokes in read_words(path, folder / "include", WORDS_EACH // len(files)):
                if strokes := rescaled(strokes, len(word)):
                    line = json.dumps({"word": word, "strokes": strokes})
                    print(*[line] * (CAPITALS_WEIGHT if word.isupper() else 1), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
