#include "renderer/files/uid.h"

#include <ctype.h>
#include <string.h>

enum { HEAD_SIZE = 1024 };

static const char *const sidecars[] = {".import", ".uid"};

static bool has_own_uid(const char *path) {
    return path_has_extension(path, ".tres") || path_has_extension(path, ".tscn");
}

/* The length of the path of the file whose uid this one holds, or 0. */
static size_t owner_length(const char *path) {
    for (size_t i = 0; i < COUNT_OF(sidecars); i++)
        if (path_has_extension(path, sidecars[i]))
            return strlen(path) - strlen(sidecars[i]);
    return has_own_uid(path) ? strlen(path) : 0;
}

static struct bytes uid_in(const char *path, struct bytes file) {
    const char *text = (const char *)file.data;
    size_t size = LESSER(file.size, HEAD_SIZE);
    const char *heading_end = size && has_own_uid(path) ? memchr(text, ']', size) : NULL;
    if (heading_end)
        size = (size_t)(heading_end - text);
    const char *start = size ? memmem(text, size, "uid://", strlen("uid://")) : NULL;
    if (!start)
        return (struct bytes){0};
    size_t length = strlen("uid://");
    while (isalnum((unsigned char)start[length]))
        length++;
    return (struct bytes){(const uint8_t *)start, length};
}

bool uid_is_at(struct file_tree *tree, const char *path, const char *uid, bool *out,
               struct error *err) {
    const struct file *holder = NULL;
    for (size_t i = 0; !holder && i < COUNT_OF(sidecars); i++) {
        const char *name =
            has_own_uid(path) ? path : arena_printf(&tree->arena, "%s%s", path, sidecars[i]);
        if (!name)
            return fail_memory(err);
        if (!tree_find_exact(tree, name, &holder, err))
            return false;
    }
    *out = holder && bytes_are_word(uid_in(holder->path, holder->bytes), uid);
    return true;
}

static bool read_uid(struct file_tree *tree, struct tree_entry *entry, struct error *err) {
    struct file head = entry->file;
    if (!entry->was_read && !tree->kind->read(tree, entry, HEAD_SIZE, &head, err))
        return false;
    struct bytes uid = uid_in(entry->path, head.bytes);
    entry->uid = arena_copy(&tree->arena, uid.data, uid.size);
    return entry->uid || fail_memory(err);
}

bool uid_find(struct file_tree *tree, const char *uid, const struct file **out, struct error *err) {
    if (!tree_list(tree, err))
        return false;
    for (struct tree_entry *entry = tree->listed; entry && !*out; entry = entry->next) {
        size_t length = owner_length(entry->path);
        if (!length || path_is_hidden(entry->path))
            continue;
        if (!entry->uid && !read_uid(tree, entry, err))
            return false;
        if (strcmp(entry->uid, uid) != 0)
            continue;
        const char *owner = arena_copy(&tree->arena, entry->path, length);
        if (!owner)
            return fail_memory(err);
        if (!tree_find_exact(tree, owner, out, err))
            return false;
    }
    return true;
}
