/* A streamed ZIP of PNGs and a manifest. Entries are stored, with their sizes and CRC in the local
 * header, since streaming readers refuse stored entries that have a data descriptor. */
#include "renderer/output/format.h"
#include "renderer/output/put.h"

#include <isa-l/crc.h>
#include <stdio.h>
#include <string.h>

enum {
    NAME_SIZE = 32,
    VERSION_STORED = 10,
    VERSION_ZIP64 = 45,
    MADE_ON_UNIX = 3 << 8,
    FIRST_OF_1980 = 1 << 5 | 1, /* the earliest date, so that one job always gives the same bytes */
    READABLE_FILE = 0100644,
};

/* A piece is this, then the PNG. */
struct frame_facts {
    double time;
    float pen[2];
    uint32_t has_pen, crc;
};

struct zip {
    struct buffer directory, manifest;
    uint64_t offset, entry_count;
};

static bool put_png(struct packer *packer, const struct output_plan *plan,
                    const struct frame *frame, struct buffer *piece, struct error *err) {
    struct buffer *shared = frame->shared_png;
    struct png_options options = png_options_of_frames(plan);
    if (!shared)
        return png_writer_file(&packer->png, frame, options, piece, err);
    if (!shared->size && !png_writer_file(&packer->png, frame, options, shared, err)) {
        buffer_release(shared);
        return false;
    }
    return buffer_append(piece, shared->data, shared->size) || fail_memory(err);
}

static bool zip_pack(struct packer *packer, const struct output_plan *plan,
                     const struct frame *frame, struct buffer *piece, struct error *err) {
    struct frame_facts facts = {.time = frame->time, .has_pen = frame->has_pen};
    if (frame->has_pen)
        memcpy(facts.pen, frame->pen, sizeof facts.pen);
    size_t facts_at = piece->size, png_at = facts_at + sizeof facts;
    buffer_append(piece, &facts, sizeof facts);
    if (!put_png(packer, plan, frame, piece, err))
        return false;
    facts.crc = crc32_gzip_refl(0, piece->data + png_at, piece->size - png_at);
    memcpy(piece->data + facts_at, &facts, sizeof facts);
    return true;
}

struct entry {
    const char *name;
    struct bytes content;
    uint32_t crc;
};

/* The fields that a local header and the directory share. */
static void put_entry_fields(struct buffer *out, const struct entry *entry, bool zip64) {
    put_little(out, zip64 ? VERSION_ZIP64 : VERSION_STORED, 2);
    put_little(out, 0, 6); /* flags, method, time of day */
    put_little(out, FIRST_OF_1980, 2);
    put_little(out, entry->crc, 4);
    put_little(out, entry->content.size, 4);
    put_little(out, entry->content.size, 4);
    put_little(out, strlen(entry->name), 2);
}

static void put_directory_entry(struct buffer *out, const struct entry *entry, uint64_t offset) {
    bool zip64 = offset >= UINT32_MAX;
    buffer_append_text(out, "PK\1\2");
    put_little(out, MADE_ON_UNIX | VERSION_ZIP64, 2);
    put_entry_fields(out, entry, zip64);
    put_little(out, zip64 ? 12 : 0, 2); /* size of the extra field */
    put_little(out, 0, 6);              /* size of the comment, disk, internal attributes */
    put_little(out, (uint32_t)READABLE_FILE << 16, 4);
    put_little(out, LESSER(offset, UINT32_MAX), 4);
    buffer_append_text(out, entry->name);
    if (zip64) {
        put_little(out, 1, 2); /* the ZIP64 field's tag */
        put_little(out, 8, 2);
        put_little(out, offset, 8);
    }
}

static void put_entry(struct zip *zip, const struct entry *entry, struct buffer *out) {
    size_t start = out->size;
    buffer_append_text(out, "PK\3\4");
    put_entry_fields(out, entry, zip->offset >= UINT32_MAX);
    put_little(out, 0, 2); /* no extra field */
    buffer_append_text(out, entry->name);
    buffer_append(out, entry->content.data, entry->content.size);
    put_directory_entry(&zip->directory, entry, zip->offset);
    zip->offset += out->size - start;
    zip->entry_count++;
}

static void put_zip64_end(const struct zip *zip, struct buffer *out) {
    buffer_append_text(out, "PK\6\6");
    put_little(out, 44, 8); /* size of the rest of this record */
    put_little(out, MADE_ON_UNIX | VERSION_ZIP64, 2);
    put_little(out, VERSION_ZIP64, 2);
    put_little(out, 0, 8); /* disk numbers */
    put_little(out, zip->entry_count, 8);
    put_little(out, zip->entry_count, 8);
    put_little(out, zip->directory.size, 8);
    put_little(out, zip->offset, 8);

    buffer_append_text(out, "PK\6\7");
    put_little(out, 0, 4); /* disk number */
    put_little(out, zip->offset + zip->directory.size, 8);
    put_little(out, 1, 4); /* disks in all */
}

static void put_end(const struct zip *zip, struct buffer *out) {
    buffer_append(out, zip->directory.data, zip->directory.size);
    if (zip->offset + zip->directory.size >= UINT32_MAX || zip->entry_count >= UINT16_MAX)
        put_zip64_end(zip, out);
    buffer_append_text(out, "PK\5\6");
    put_little(out, 0, 4); /* disk numbers */
    put_little(out, LESSER(zip->entry_count, UINT16_MAX), 2);
    put_little(out, LESSER(zip->entry_count, UINT16_MAX), 2);
    put_little(out, LESSER(zip->directory.size, UINT32_MAX), 4);
    put_little(out, LESSER(zip->offset, UINT32_MAX), 4);
    put_little(out, 0, 2); /* no comment */
}

static void list_frame(const struct encoder *encoder, const char *name,
                       const struct frame_facts *facts, struct buffer *manifest) {
    const struct output_plan *plan = &encoder->plan;
    if (encoder->step == 0)
        buffer_printf(manifest, "{\"width\": %d, \"height\": %d, \"fps\": %.15g, \"frames\": [\n",
                      plan->width, plan->height, plan->fps);
    buffer_printf(manifest, "  {\"index\": %d, \"file\": \"%s\", \"time\": %.15g",
                  plan->first + encoder->step, name, facts->time);
    if (facts->has_pen)
        buffer_printf(manifest, ", \"pen\": [%.6g, %.6g]", facts->pen[0], facts->pen[1]);
    buffer_append_text(manifest, encoder_at_last_step(encoder) ? "}\n]}\n" : "},\n");
}

static bool zip_add(struct encoder *encoder, struct bytes piece, struct buffer *out,
                    struct error *err) {
    struct zip *zip = encoder->state;
    const struct output_plan *plan = &encoder->plan;
    struct frame_facts facts;
    if (!bytes_take(&piece, &facts, sizeof facts) || !isfinite(facts.time) ||
        !isfinite(facts.pen[0]) || !isfinite(facts.pen[1]) ||
        !png_looks_whole(piece, plan->width, plan->height))
        return fail_piece(err);

    char name[NAME_SIZE];
    snprintf(name, sizeof name, "frame_%04d.png", plan->first + encoder->step);
    put_entry(zip, &(struct entry){name, piece, facts.crc}, out);
    list_frame(encoder, name, &facts, &zip->manifest);

    if (encoder_at_last_step(encoder)) {
        struct bytes manifest = buffer_bytes(&zip->manifest);
        uint32_t crc = crc32_gzip_refl(0, manifest.data, manifest.size);
        put_entry(zip, &(struct entry){"manifest.json", manifest, crc}, out);
        put_end(zip, out);
    }
    return !(zip->directory.failed || zip->manifest.failed) || fail_memory(err);
}

static void zip_release(void *state) {
    struct zip *zip = state;
    buffer_release(&zip->directory);
    buffer_release(&zip->manifest);
}

const struct format format_zip = {
    .mime_type = "application/zip",
    .extension = "zip",
    .takes_range = true,
    .pack = zip_pack,
    .add = zip_add,
    .state_size = sizeof(struct zip),
    .release = zip_release,
};
