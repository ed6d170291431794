#include "renderer/files/folder_tree.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A larger file is mapped, so that finding its value in the cache reads none of it. */
enum { LARGEST_COPIED = 256 << 10 };

struct mapping {
    void *start;
    size_t size;
    struct mapping *next;
};

struct folder_tree {
    struct file_tree tree;
    const struct folder_source *source;
    struct mapping *mappings;
};

static bool list_folder(struct file_tree *tree, struct error *err) {
    const struct folder_source *source = ((struct folder_tree *)tree)->source;
    struct buffer paths = {0};
    bool ok = source->list(source->context, &paths) || fail_memory(err);
    for (size_t at = 0; ok && at < paths.size; at += strlen(buffer_text(&paths) + at) + 1)
        ok = tree_add(tree, buffer_text(&paths) + at, 0, err);
    buffer_release(&paths);
    return ok;
}

/* These two give 0 or an errno. */
static int copy_file(struct file_tree *tree, int fd, size_t size, struct bytes *out) {
    uint8_t *data = arena_alloc(&tree->arena, size + 1, 1);
    if (!data)
        return ENOMEM;
    ssize_t got = read(fd, data, size);
    *out = (struct bytes){data, GREATER(got, 0)};
    return got < 0 ? errno : 0;
}

static int map_file(struct folder_tree *folder, int fd, size_t size, struct bytes *out) {
    struct mapping *mapping = arena_alloc(&folder->tree.arena, 1, sizeof *mapping);
    const int access = PROT_READ | PROT_WRITE;
    uint8_t *start =
        mapping ? mmap(NULL, size + 1, access, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
                : MAP_FAILED;
    if (start == MAP_FAILED)
        return ENOMEM;
    *mapping = (struct mapping){start, size + 1, folder->mappings};
    folder->mappings = mapping;
    if (mmap(start, size, access, MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, fd, 0) == MAP_FAILED)
        return errno;
    start[size] = 0; /* in a page of our own, so that it stays if the file grows */
    *out = (struct bytes){start, size};
    return 0;
}

static bool read_folder(struct file_tree *tree, const struct tree_entry *entry, size_t most,
                        struct file *file, struct error *err) {
    struct folder_tree *folder = (struct folder_tree *)tree;
    struct folder_file found = {0};
    int fd = folder->source->open(folder->source->context, entry->path, &found);
    int problem = found.problem;
    if (fd >= 0) {
        size_t size = LESSER(found.size, most);
        problem = size > LARGEST_COPIED ? map_file(folder, fd, size, &file->bytes)
                                        : copy_file(tree, fd, size, &file->bytes);
        file->has_digest = size > LARGEST_COPIED && found.has_stamp;
        memcpy(file->digest, found.stamp, DIGEST_SIZE);
        close(fd);
    }
    if (problem == ENOMEM)
        return fail_memory(err);
    return !problem || problem == ENOENT ||
           fail(err, ERR_BAD_FILE, "cannot read res://%.300s: %s", entry->path, strerror(problem));
}

static void close_folder(struct file_tree *tree) {
    for (struct mapping *at = ((struct folder_tree *)tree)->mappings; at; at = at->next)
        munmap(at->start, at->size);
}

struct file_tree *folder_tree_create(const struct folder_source *source) {
    static const struct tree_kind kind = {list_folder, read_folder, close_folder,
                                          .is_folder = true};
    struct folder_tree *made = calloc(1, sizeof *made);
    if (made)
        *made = (struct folder_tree){.tree.kind = &kind, .source = source};
    return (struct file_tree *)made;
}
