#include "server/cli/snapshot/baseline.h"

#include "renderer/image/decode.h"
#include "renderer/output/png_writer.h"
#include "server/file.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Of 255, in the channel that is furthest off. A colour counts as far as it can be seen. */
static int distance(const uint8_t *a, const uint8_t *b) {
    int most = abs(a[3] - b[3]);
    for (int i = 0; i < 3; i++)
        most = GREATER(most, (abs(a[i] * a[3] - b[i] * b[3]) + 127) / 255);
    return most;
}

static void fade(uint8_t *pixel) {
    int darkness = 255 - (pixel[0] + 2 * pixel[1] + pixel[2]) / 4;
    memset(pixel, 255 - darkness * pixel[3] / (4 * 255), 3);
    pixel[3] = 255;
}

/* Makes `after` the picture of the difference: faded, and red where it is past the tolerance. */
static void mark_difference(const struct image *before, struct image *after, int tolerance,
                            struct entry *entry) {
    static const uint8_t red[] = {230, 0, 70, 255};
    const uint8_t *old = before->pixels;
    uint8_t *new = after->pixels;
    size_t size = image_size(after), count = 0;
    int most = 0;
    for (size_t at = 0; at < size; at += 4) {
        int off = distance(old + at, new + at);
        most = GREATER(most, off);
        count += off > tolerance;
        if (off > tolerance)
            memcpy(new + at, red, sizeof red);
        else
            fade(new + at);
    }
    if (count)
        snprintf(entry->how, sizeof entry->how, "%zu of %zu pixels, by up to %d of 255", count,
                 size / 4, most);
}

static bool write_difference(const struct image *marked, struct entry *entry,
                             struct out_folder *out, struct error *err) {
    struct png_writer writer = {0};
    struct buffer file = {0};
    struct frame frame = {
        marked->width, marked->height, {0, 0, marked->width, marked->height}, marked->pixels};
    entry->has_difference =
        png_writer_file(&writer, &frame, (struct png_options){0}, &file, err) &&
        out_folder_add(out, entry->path, SUFFIX_DIFFERENCE, buffer_bytes(&file), err);
    buffer_release(&file);
    png_writer_release(&writer);
    return entry->has_difference;
}

static bool decode(const struct options *options, struct bytes file, struct image *image,
                   struct error *err) {
    return decode_image(file, options->limits.frame_pixels, image, err) && image_narrow(image, err);
}

/* Says how they differ, if they do. */
static bool compare_pixels(const struct options *options, const struct image *before,
                           struct bytes picture, struct entry *entry, struct out_folder *out,
                           struct error *err) {
    struct image after = {0};
    bool ok = decode(options, picture, &after, err);
    if (ok && (before->width != after.width || before->height != after.height)) {
        snprintf(entry->how, sizeof entry->how, "was %d x %d pixels, is %d x %d", before->width,
                 before->height, after.width, after.height);
    } else if (ok) {
        mark_difference(before, &after, (int)options->tolerance, entry);
        ok = !entry->how[0] || write_difference(&after, entry, out, err);
    }
    image_release(&after);
    return ok;
}

static bool compare_files(const struct options *options, struct bytes old, struct bytes picture,
                          struct entry *entry, struct out_folder *out, struct error *err) {
    if (old.size && old.size == picture.size && memcmp(old.data, picture.data, old.size) == 0) {
        entry->change = CHANGE_NONE;
        return true;
    }
    struct image before = {0};
    struct error ignored;
    bool is_picture = old.size && decode(options, old, &before, &ignored), ok = true;
    if (!is_picture)
        snprintf(entry->how, sizeof entry->how, "the baseline's file cannot be read as a picture");
    else if (entry->is_drawn)
        ok = compare_pixels(options, &before, picture, entry, out, err);
    image_release(&before);
    if (ok && entry->is_drawn && !entry->how[0])
        entry->change = CHANGE_NONE;
    else if (ok && is_picture)
        ok = entry->has_before = out_folder_add(out, entry->path, SUFFIX_BEFORE, old, err);
    return ok;
}

bool baseline_compare(const struct options *options, struct entry *entry, struct bytes picture,
                      struct out_folder *out, struct error *err) {
    if (!entry->is_in_baseline) {
        entry->change = entry->is_drawn ? CHANGE_NEW : CHANGE_NONE;
        return true;
    }
    char path[PATH_MAX];
    struct buffer old = {0};
    struct error ignored;
    snprintf(path, sizeof path, "%s/%s" SUFFIX_PICTURE, options->against, entry->path);
    if (!file_read(path, &old, &ignored))
        buffer_clear(&old);
    entry->change = entry->is_drawn ? CHANGE_DIFFERS : CHANGE_GONE;
    bool ok = compare_files(options, buffer_bytes(&old), picture, entry, out, err);
    buffer_release(&old);
    return ok;
}
