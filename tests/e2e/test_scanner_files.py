"""BMP and TIFF files, and `crop` and `rotate`, held against Pillow."""
import io
import random
import struct
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image

from test_images import COLOURS, PHOTO, saved, texture

CLEAR = Image.fromarray(COLOURS)
NOISE = Image.fromarray(np.random.default_rng(2).integers(0, 40, (120, 150, 3), np.uint8))
# Runs of many lengths, in rows that are partly like those above.
RUNS = np.cumsum(np.random.default_rng(3).random((40, 3000)) < 0.6 ** np.arange(40)[:, None] / 2
                 + 0.0005, axis=1) % 2 > 0
PAGE = Image.fromarray(np.vstack([RUNS, *(np.roll(RUNS[4], by * by) for by in range(5))]))

FILES = {
    **{f"BMP {mode}": saved(PHOTO.convert(mode), "BMP") for mode in ("1", "L", "P", "RGB")},
    **{f"TIFF {mode}": saved(PHOTO.convert(mode), "TIFF")
       for mode in ("1", "L", "P", "RGB", "CMYK")},
    "TIFF with alpha": saved(CLEAR, "TIFF"),
    **{name: saved(NOISE, "TIFF", compression=name)
       for name in ("tiff_lzw", "tiff_adobe_deflate", "packbits", "jpeg")},
    "differenced strips": saved(NOISE, "TIFF", compression="tiff_lzw", tiffinfo={317: 2},
                                strip_size=4000),
    **{name: saved(PAGE, "TIFF", compression=name) for name in ("tiff_ccitt", "group3", "group4")},
    "group3 in 2D": saved(PAGE, "TIFF", compression="group3", tiffinfo={292: 5}),
    "lowest bit first": saved(PAGE, "TIFF", compression="group4", tiffinfo={266: 2}),
}


def rgba(image):
    return np.asarray(image.convert("RGBA")).astype(int)


@pytest.mark.parametrize("name", FILES)
def test_a_file_gives_its_pixels(daemon, name):
    truth = rgba(Image.open(io.BytesIO(FILES[name])))
    assert np.abs(texture(daemon, FILES[name]).frame() - truth).max() <= 1


@pytest.mark.parametrize("codec, layout", [("bmp", "bgra"), ("tiff", "rgba64le")])
def test_what_another_program_saves(daemon, codec, layout):
    file = subprocess.run(["ffmpeg", "-i", "-", "-c", codec, "-pix_fmt", layout, "-f", "image2pipe",
                           "-"], input=saved(PHOTO, "PNG"), capture_output=True, check=True).stdout
    assert np.abs(texture(daemon, file).frame() - rgba(PHOTO)).max() <= 2


def tiled_tiff(samples, order, tile, deflates=False, more=None):
    """Pillow writes no tiles. `tile` is their width and height, and `more` overrides tags."""
    height, width, count = samples.shape
    padded = np.pad(samples, [(0, -height % tile[1]), (0, -width % tile[0]), (0, 0)])
    tiles = [padded[y:y + tile[1], x:x + tile[0]]
             for y in range(0, height, tile[1]) for x in range(0, width, tile[0])]
    if deflates:
        tiles = [np.diff(each, axis=1, prepend=samples.dtype.type(0)) for each in tiles]
    tiles = [each.astype(samples.dtype.newbyteorder(order)).tobytes() for each in tiles]
    tiles = [zlib.compress(each) if deflates else each for each in tiles]
    sizes = [len(each) for each in tiles]
    tags = {256: [width], 257: [height], 258: [8 * samples.itemsize] * count,
            259: [8 if deflates else 1], 262: [2 if count == 3 else 1], 277: [count],
            317: [2 if deflates else 1], 322: [tile[0]], 323: [tile[1]],
            324: np.cumsum([8, *sizes[:-1]]), 325: sizes} | (more or {})
    data, directory = b"".join(tiles), struct.pack(order + "H", len(tags))
    for tag, values in sorted(tags.items()):
        kind, letter = (4, "I") if tag in (324, 325) else (3, "H")
        packed = struct.pack(f"{order}{len(values)}{letter}", *values)
        if len(packed) > 4:
            packed, data = struct.pack(order + "I", 8 + len(data)), data + packed
        directory += struct.pack(order + "HHI4s", tag, kind, len(values), packed)
    mark = b"II" if order == "<" else b"MM"
    return mark + struct.pack(order + "HI", 42, 8 + len(data)) + data + directory + bytes(4)


@pytest.mark.parametrize("order, depth, tile, deflates", [
    ("<", np.uint8, (16, 16), False), (">", np.uint8, (32, 16), True),
    (">", np.uint16, (16, 32), False), (">", np.uint16, (48, 64), True),
    ("<", np.uint8, (2048, 48), True)])
def test_a_tiff_may_be_tiled_and_in_either_byte_order(daemon, order, depth, tile, deflates):
    samples = np.asarray(PHOTO.convert("RGB")).astype(depth)
    if depth is np.uint16:
        samples = samples << 8 | 0x80
    file = tiled_tiff(samples, order, tile, deflates)
    for decoded in [rgba(Image.open(io.BytesIO(file))), texture(daemon, file).frame()]:
        assert np.abs(decoded - rgba(PHOTO)).max() <= (depth is np.uint16)


@pytest.mark.parametrize("more, words", [
    ({262: [3]}, "palette"), ({259: [4]}, "fax"), ({277: [2], 258: [8, 4]}, "depth"),
    ({257: [60000], 322: [60000]}, "tiles")])
def test_a_tiff_whose_tags_disagree_is_refused(daemon, more, words):
    file = tiled_tiff(np.full((16, 16, 1), 255, np.uint8), "<", (16, 16), more=more)
    assert words in texture(daemon, file).problem()["detail"]


def test_a_bmp_of_runs(daemon):
    palette = b"".join(bytes([grey] * 3 + [0]) for grey in (0, 100, 200))
    runs = bytes([4, 1, 0, 0, 0, 3, 2, 0, 1, 0, 1, 2, 0, 1])
    header = struct.pack("<2sI4xIIiiHHI20x", b"BM", 80, 66, 40, 4, 2, 1, 8, 1)
    frame = texture(daemon, header + palette + runs).frame()
    assert frame[..., 0].tolist() == [[200, 0, 100, 200], [100] * 4]


def test_a_tiff_is_turned_upright(daemon):
    frame = texture(daemon, saved(PHOTO, "TIFF", tiffinfo={274: 6})).frame()
    assert np.array_equal(frame, np.rot90(rgba(PHOTO), -1))


@pytest.mark.parametrize("name", ["BMP RGB", "TIFF RGB", "tiff_lzw", "group4"])
def test_a_file_that_is_cut_off_is_refused(daemon, name):
    assert "cut off" in texture(daemon, FILES[name][:len(FILES[name]) // 2]).problem()["detail"]


def test_damaged_files_are_read_or_refused(daemon):
    dice = random.Random(1)
    for file in [*FILES.values()] * 3:
        damaged = bytearray(file)
        for _ in range(3):
            damaged[dice.randrange(-130, 130)] = dice.choice([0, 1, 2, 16, 255])
        assert texture(daemon, bytes(damaged), crop=[0, 0, 1, 1]).status in (200, 422)


@pytest.mark.parametrize("degrees", [0, 90, 180, -90, 360])
def test_a_crop_is_turned_by_quarters(daemon, degrees):
    frame = texture(daemon, saved(PHOTO, "PNG"), crop=[5, 3, 20, 10], rotate=degrees).frame()
    assert np.array_equal(frame, np.rot90(rgba(PHOTO)[3:13, 5:25], -degrees // 90))


def test_any_angle_leaves_clear_corners(daemon):
    frame = texture(daemon, saved(PHOTO, "PNG"), rotate=30).frame()
    assert frame.shape == (60, 67, 4) and frame[0, 0, 3] == 0
    cos, sin = np.sqrt(3) / 2, 0.5
    back = (cos, sin, 28 - 33.5 * cos - 30 * sin, -sin, cos, 18 + 33.5 * sin - 30 * cos)
    truth = rgba(PHOTO.transform((67, 60), Image.AFFINE, back, Image.BILINEAR))
    assert np.abs(frame - truth)[frame[..., 3] == 255].max() <= 2


@pytest.mark.parametrize("crop", [[-1, 0, 5, 5], [50, 0, 7, 5], [0, 0, 5, 0], [0, 0, 1e30, 5]])
def test_a_crop_outside_the_picture_is_refused_with_its_size(daemon, crop):
    assert "56 x 36" in texture(daemon, saved(PHOTO, "PNG"), crop=crop).problem()["detail"]
