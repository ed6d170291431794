"""Image files and their options, held against what was written into them or against Pillow."""
import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from service import data_uri, pixels, png_file

COLOURS = np.random.default_rng(1).integers(0, 256, (9, 14, 4), np.uint8)
PHOTO = Image.fromarray(COLOURS[..., :3]).resize((56, 36), Image.BICUBIC)


def texture(daemon, file, **options):
    main = {"image": data_uri(file), "fix_alpha_border": False} | options
    return daemon.render({"effect": "texture", "textures": {"main": main}})


def saved(image, kind, **options):
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def png(samples, colour_type, depth, extra=b"", interlaced=False, size=None):
    """Any kind of PNG, which Pillow cannot write."""
    adam7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
             (0, 1, 1, 2)]
    rows = [row for x, y, across, down in (adam7 if interlaced else [(0, 0, 1, 1)])
            for row in samples[y::down, x::across]]
    bits = np.arange(depth)[::-1]
    data = b"".join(b"\0" + np.packbits(row.reshape(-1, 1) >> bits & 1).tobytes() for row in rows)
    header = struct.pack(">IIBBBBB", *(size or samples.shape[1::-1]), depth, colour_type, 0, 0,
                         interlaced)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + extra
            + chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b""))


def assert_same_picture(ours, theirs, tolerance=0):
    """The colour under a wholly transparent pixel is not part of the picture."""
    assert ours.shape == theirs.shape
    difference = np.abs(ours - theirs)
    assert difference[..., 3].max() <= tolerance
    assert difference[theirs[..., 3] > 0].max() <= tolerance


@pytest.mark.parametrize("colour_type, channels, depth", [
    *((0, 1, depth) for depth in (1, 2, 4, 8, 16)),
    *((kind, channels, depth) for kind, channels in ((2, 3), (4, 2), (6, 4)) for depth in (8, 16))])
def test_png_keeps_its_values_whatever_its_type_and_gamma(daemon, colour_type, channels, depth):
    samples = np.random.default_rng(depth).integers(0, 2 ** depth, (9, 14, channels))
    levels = samples * 255 / (2 ** depth - 1)
    extra = chunk(b"gAMA", struct.pack(">I", 100000))
    if colour_type & 4:
        alpha = levels[..., -1]
    else:
        extra += chunk(b"tRNS", samples[0, 0].astype(">u2").tobytes())
        alpha = 255 * (samples != samples[0, 0]).any(axis=2)
    wanted = np.dstack([levels[..., [0, 1, 2] if colour_type & 2 else [0, 0, 0]], alpha]).round()
    file = png(samples, colour_type, depth, extra, interlaced=depth in (2, 16))
    assert_same_picture(texture(daemon, file).frame(), wanted, tolerance=depth // 16)


def test_png_with_a_palette(daemon):
    palette, indices = COLOURS[0], np.arange(9 * 14).reshape(9, 14) * 5 % 14
    extra = chunk(b"PLTE", palette[:, :3].tobytes()) + chunk(b"tRNS", palette[:, 3].tobytes())
    assert_same_picture(texture(daemon, png(indices, 3, 4, extra)).frame(), palette[indices])


@pytest.mark.parametrize("mode, kind, options", [
    ("RGB", "JPEG", {}), ("RGB", "JPEG", {"progressive": True}), ("L", "JPEG", {}),
    ("CMYK", "JPEG", {}), ("RGB", "WEBP", {}), ("RGBA", "WEBP", {"lossless": True}),
    ("RGB", "WEBP", {"save_all": True, "append_images": [PHOTO.rotate(90)], "lossless": True})])
def test_jpeg_and_webp_read_as_in_pillow(daemon, mode, kind, options):
    source = Image.frombytes(mode, (14, 9), COLOURS.tobytes()).resize((56, 36))
    file = saved(source, kind, **options)
    assert_same_picture(texture(daemon, file).frame(), pixels(file), tolerance=1)


@pytest.mark.parametrize("kind, orientation",
                         [*(("JPEG", turn) for turn in range(1, 9)), ("WEBP", 6), ("PNG", 8)])
def test_a_photo_is_turned_as_its_exif_says(daemon, kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    file = saved(PHOTO, kind, exif=exif.tobytes())
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(file)))
    assert upright.width == (36 if orientation > 4 else 56)
    assert_same_picture(texture(daemon, file).frame(), pixels(saved(upright, "PNG")))


@pytest.mark.parametrize("kind, options", [
    ("PNG", {}), ("JPEG", {}), ("JPEG", {"progressive": True}), ("WEBP", {})])
def test_a_file_that_is_cut_off_is_refused(daemon, kind, options):
    file = saved(PHOTO, kind, **options)
    for length in (20, len(file) // 2, len(file) - 40):
        problem = texture(daemon, file[:length]).problem()
        assert "cut off" in problem["detail"] and problem["field"] == "textures.main.image"


def test_a_jpeg_may_lack_the_mark_at_its_end(daemon):
    file = saved(PHOTO, "JPEG")
    assert_same_picture(texture(daemon, file[:-2]).frame(), pixels(file), tolerance=1)


@pytest.mark.parametrize("name, file", [
    ("HEIC", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"), ("AVIF", b"\0\0\0\x1cftypavif\0\0\0\0avif"),
    *((kind, saved(PHOTO, kind)) for kind in ("ICO", "PDF"))],
    ids=lambda value: value if isinstance(value, str) else "")
def test_another_format_is_named(daemon, name, file):
    detail = texture(daemon, file).problem()["detail"]
    assert name in detail and "PNG, JPEG, WebP, BMP or TIFF" in detail


def test_too_many_pixels_are_refused_from_the_header(daemon):
    jpeg = bytearray(saved(PHOTO, "JPEG"))
    struct.pack_into(">HH", jpeg, jpeg.index(b"\xff\xc0") + 5, 60000, 60000)
    for file in (png(COLOURS, 6, 8, size=(2000000, 2000000)), jpeg):
        assert "allows 64000000" in texture(daemon, file).problem()["detail"]
    assert texture(daemon, png_file(COLOURS), padding=4096).problem()["field"].endswith("padding")


def test_padding_surrounds_the_picture(daemon):
    wanted = np.pad(COLOURS, ((3, 3), (3, 3), (0, 0)))
    assert_same_picture(texture(daemon, png_file(COLOURS), padding=3).frame(), wanted)


def timed_wave():
    """A soft-edged stroke that darkens from left to right."""
    y, x = np.mgrid[:48, :160]
    alpha = np.clip(3.5 - np.abs(y - 24 - 10 * np.sin(x / 14)), 0, 1)
    grey = 210 - x
    return np.dstack([grey, grey, grey, 255 * alpha]).round().astype(np.uint8)


@pytest.mark.parametrize("ground", ["#ffffff", "#000000", "#00ff00"])
@pytest.mark.parametrize("kind, alpha_error, time_error", [("PNG", 0.02, 2), ("JPEG", 0.1, 8)])
def test_ground_undoes_flattening(daemon, ground, kind, alpha_error, time_error):
    wave = timed_wave()
    flat = Image.alpha_composite(Image.new("RGBA", (160, 48), ground), Image.fromarray(wave))
    keyed = texture(daemon, saved(flat.convert("RGB"), kind, quality=85), ground=ground).frame()
    error = np.abs(keyed - wave)
    assert error[..., 3].sum() / wave[..., 3].sum() < alpha_error
    assert np.percentile(error[..., 0][keyed[..., 3] > 128], 90) <= time_error


def test_ground_leaves_the_hard_edges_of_a_sprite_alone(daemon):
    sprite = np.zeros((8, 8, 4), np.uint8)
    sprite[1:7, 1:7], sprite[2:6, 2:6] = (0, 0, 0, 255), (40, 220, 60, 255)
    flat = np.where(sprite[..., 3:] > 0, sprite, (255, 0, 255, 255))
    assert_same_picture(texture(daemon, png_file(flat), ground="magenta").frame(), sprite)


def test_a_ground_that_is_not_there_gets_a_warning(daemon):
    paper = saved(Image.new("RGB", (4, 4), "#f0e8d0"), "PNG")
    assert "#f0e8d0" in texture(daemon, paper, ground="white").warnings()


@pytest.mark.parametrize("colour_type, channels", [(2, 3), (3, 1), (6, 4)])
def test_png_rows_of_every_filter_read_as_in_pillow(daemon, colour_type, channels):
    random = np.random.default_rng(2)
    rows = random.integers(0, 256, (20, 1 + 37 * channels), np.uint8)
    rows[:, 0] = np.arange(20) % 5
    data = zlib.compress(rows.tobytes())
    start = png(COLOURS, colour_type, 8, size=(37, 20))[:33] + chunk(b"PLTE", random.bytes(768))
    parts = [chunk(b"IDAT", data[at:at + 50]) for at in range(0, len(data), 50)]
    file = start + b"".join(parts) + chunk(b"IEND", b"")
    assert_same_picture(texture(daemon, file).frame(), pixels(file))
    short = start + b"".join(parts[:-2]) + chunk(b"IEND", b"")
    assert "too few rows" in texture(daemon, short).problem()["detail"]
    at = len(start) + 20
    damaged = file[:at] + bytes([file[at] ^ 1]) + file[at + 1:]
    assert "checksum" in texture(daemon, damaged).problem()["detail"]
