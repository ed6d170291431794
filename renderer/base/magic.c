#include "renderer/base/magic.h"

#include <ctype.h>
#include <string.h>

enum { HEAD_SIZE = 1024 };

static const struct {
    struct magic magic;
    const char *name;
} known_formats[] = {
    {MAGIC(0, "\x89PNG"), "a PNG image"},
    {MAGIC(0, "\xff\xd8\xff"), "a JPEG image"},
    {MAGIC(8, "WEBP"), "a WebP image"},
    {MAGIC(4, "ftypavi"), "an AVIF image"},
    {MAGIC(16, "avif"), "an AVIF image"},
    {MAGIC(20, "avif"), "an AVIF image"},
    {MAGIC(4, "ftyphe"), "a HEIC image"},
    {MAGIC(4, "ftypmif1"), "a HEIC (HEIF) image"},
    {MAGIC(4, "ftypmsf1"), "a HEIC (HEIF) image"},
    {MAGIC(4, "ftyp"), "an MP4 or QuickTime video"},
    {MAGIC(0, "GIF8"), "a GIF image"},
    {MAGIC(0, "BM"), "a BMP image"},
    {MAGIC(0, "II*\0"), "a TIFF image"},
    {MAGIC(0, "MM\0*"), "a TIFF image"},
    {MAGIC(0, "\xff\x0a"), "a JPEG XL image"},
    {MAGIC(4, "JXL "), "a JPEG XL image"},
    {MAGIC(4, "jP  "), "a JPEG 2000 image"},
    {MAGIC(0, "8BPS"), "a Photoshop (PSD) image"},
    {MAGIC(0, "gimp xcf"), "a GIMP (XCF) image"},
    {MAGIC(0, "v/1\x01"), "an OpenEXR image"},
    {MAGIC(0, "#?RADIANCE"), "a Radiance HDR image"},
    {MAGIC(0, "DDS "), "a DDS texture"},
    {MAGIC(1, "KTX "), "a KTX texture"},
    {MAGIC(0, "qoif"), "a QOI image"},
    {MAGIC(0, "\0\0\1\0"), "an ICO icon"},
    {MAGIC(0, "%PDF"), "a PDF document"},
    {MAGIC(0, "glTF"), "a GLB mesh"},
    {MAGIC(0, "BLENDER"), "a Blender project"},
    {MAGIC(0, "PXR-USDC"), "a USD scene"},
    {MAGIC(0, "#usda"), "a USD scene"},
    {MAGIC(0, "ISO-10303"), "a STEP model"},
    {MAGIC(0, "DRACO"), "a bare Draco stream"},
    {MAGIC(0, "[gd_"), "a Godot scene or resource"},
    {MAGIC(0, "PK\3\4"), "a ZIP archive (as 3MF and USDZ files are)"},
    {MAGIC(0, "\x1f\x8b"), "a gzip archive"},
    {MAGIC(0, "\xff\xfe"), "text in UTF-16, where only UTF-8 is read"},
    {MAGIC(0, "\xfe\xff"), "text in UTF-16, where only UTF-8 is read"},
    {MAGIC(0, "iVBORw0K"), "a PNG image that is still in base64"},
    {MAGIC(0, "version https://git-lfs"), "a Git LFS pointer, which lacks the real content"},
};

static const struct {
    const char *tag, *name;
} markup_formats[] = {
    {"<html", "an HTML page"},
    {"<svg", "an SVG drawing"},
    {"<COLLADA", "a COLLADA scene"},
};

bool magic_matches(struct magic magic, struct bytes file) {
    return file.size >= magic.offset + magic.size &&
           memcmp(file.data + magic.offset, magic.bytes, magic.size) == 0;
}

struct bytes magic_text(struct bytes file) {
    file = bytes_skip_bom(file);
    size_t start = 0;
    while (start < file.size && isspace(file.data[start]))
        start++;
    return start ? (struct bytes){file.data + start, file.size - start} : file;
}

static const char *format_name(struct bytes file) {
    for (size_t i = 0; i < COUNT_OF(known_formats); i++)
        if (magic_matches(known_formats[i].magic, file))
            return known_formats[i].name;
    struct bytes text = magic_text(file);
    for (size_t i = 0; i < COUNT_OF(markup_formats) && bytes_start_with(text, "<"); i++) {
        const char *tag = markup_formats[i].tag;
        if (memmem(text.data, LESSER(text.size, HEAD_SIZE), tag, strlen(tag)))
            return markup_formats[i].name;
    }
    return NULL;
}

bool magic_is_known(struct bytes file) {
    return format_name(file);
}

bool magic_refuse(struct bytes file, const char *wanted, struct error *err) {
    if (file.size == 0)
        return fail(err, ERR_BAD_FILE, "the file is empty; send a %s file", wanted);
    if (!magic_is_known(file))
        return fail(err, ERR_BAD_FILE, "the file is not a %s file; convert it to one", wanted);
    return fail(err, ERR_BAD_FILE, "the file is %s; convert it to %s", format_name(file), wanted);
}
