#include "renderer/files/zip_tree.h"

#include "renderer/base/magic.h"

#include <inttypes.h>
#include <stdlib.h>
#include <zip.h>

struct zip_tree {
    struct file_tree tree;
    const struct file *file;
    const struct limits *limits;
    zip_t *archive;
    uint64_t unpacked;
};

bool zip_tree_detect(struct bytes file) {
    return bytes_start_with(file, "PK\3\4") || bytes_start_with(file, "PK\5\6");
}

static bool open_archive(struct zip_tree *zip, struct error *err) {
    struct bytes bytes = zip->file->bytes;
    if (!zip_tree_detect(bytes))
        return magic_refuse(bytes, "ZIP", err);
    zip_error_t reason;
    zip_error_init(&reason);
    zip_source_t *source = zip_source_buffer_create(bytes.data, bytes.size, 0, &reason);
    zip->archive = source ? zip_open_from_source(source, ZIP_RDONLY, &reason) : NULL;
    if (!zip->archive) {
        zip_source_free(source);
        error_set(err, ERR_BAD_FILE, "%s is a ZIP that is cut off or damaged (%s); send all of it",
                  zip->file->path, zip_error_strerror(&reason));
    }
    zip_error_fini(&reason);
    return zip->archive;
}

static bool list_zip(struct file_tree *tree, struct error *err) {
    struct zip_tree *zip = (struct zip_tree *)tree;
    if (!zip->archive && !open_archive(zip, err))
        return false;
    int64_t count = zip_get_num_entries(zip->archive, 0);
    if (count > zip->limits->files)
        return fail(err, ERR_LIMIT,
                    "%s is a ZIP of %" PRId64 " entries; this server allows %" PRId64
                    ", so leave out .git and .godot",
                    zip->file->path, count, zip->limits->files);
    for (size_t i = 0; i < (size_t)count; i++) {
        const char *name = zip_get_name(zip->archive, i, ZIP_FL_ENC_GUESS);
        if (name && !tree_add(tree, name, i, err))
            return false;
    }
    return true;
}

static bool refuse_entry(const struct tree_entry *entry, const char *reason, struct error *err) {
    return fail(err, ERR_BAD_FILE,
                "%.200s cannot be unpacked (%s); make the ZIP again, with Deflate and no password",
                entry->path, reason);
}

static bool unpack(struct zip_tree *zip, const struct tree_entry *entry, uint8_t *data, size_t size,
                   bool is_whole, struct error *err) {
    zip_file_t *stream = zip_fopen_index(zip->archive, entry->index, 0);
    if (!stream)
        return refuse_entry(entry, zip_strerror(zip->archive), err);
    /* The checksum is tried only by a read that meets the end. */
    bool ok = zip_fread(stream, data, size) == (zip_int64_t)size &&
              (!is_whole || zip_fread(stream, data + size, 1) == 0);
    bool has_reason = zip_error_code_zip(zip_file_get_error(stream)) != ZIP_ER_OK;
    if (!ok)
        refuse_entry(entry, has_reason ? zip_file_strerror(stream) : "its size is wrong", err);
    zip_fclose(stream);
    return ok;
}

static bool read_zip(struct file_tree *tree, const struct tree_entry *entry, size_t most,
                     struct file *file, struct error *err) {
    struct zip_tree *zip = (struct zip_tree *)tree;
    zip_stat_t facts;
    if (zip_stat_index(zip->archive, entry->index, 0, &facts) != 0)
        return refuse_entry(entry, zip_strerror(zip->archive), err);
    size_t size = LESSER(facts.size, most);
    if (size > (uint64_t)zip->limits->unpacked_bytes - zip->unpacked)
        return fail(err, ERR_LIMIT,
                    "%.200s unpacks to %zu bytes; this server allows %" PRId64
                    " for all that a job reads of a ZIP",
                    entry->path, size, zip->limits->unpacked_bytes);
    zip->unpacked += size;
    uint8_t *data = arena_alloc(&tree->arena, size + 1, 1);
    if (!data)
        return fail_memory(err);
    if (!unpack(zip, entry, data, size, size == facts.size, err))
        return false;
    file->bytes = (struct bytes){data, size};
    return true;
}

static void close_zip(struct file_tree *tree) {
    zip_discard(((struct zip_tree *)tree)->archive);
}

struct file_tree *zip_tree_create(const struct file *zip, const struct limits *limits) {
    static const struct tree_kind kind = {list_zip, read_zip, close_zip, .skips_top_folder = true};
    struct zip_tree *made = calloc(1, sizeof *made);
    if (made)
        *made = (struct zip_tree){.tree.kind = &kind, .file = zip, .limits = limits};
    return (struct file_tree *)made;
}
