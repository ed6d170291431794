#include "renderer/files/tree.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static void keep(void *entry) {
    (void)entry;
}

void tree_destroy(struct file_tree *tree) {
    if (!tree)
        return;
    if (tree->kind->close)
        tree->kind->close(tree);
    tdestroy(tree->by_path, keep);
    arena_release(&tree->arena);
    free(tree);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const struct tree_entry *)a)->path, ((const struct tree_entry *)b)->path);
}

static bool is_mac_metadata(const char *path) {
    const char *name = path_base_name(path);
    return strncmp(path, "__MACOSX/", strlen("__MACOSX/")) == 0 || strncmp(name, "._", 2) == 0 ||
           strcmp(name, ".DS_Store") == 0;
}

bool tree_add(struct file_tree *tree, const char *name, size_t index, struct error *err) {
    struct tree_entry *entry = arena_alloc(&tree->arena, 1, sizeof *entry);
    const char *path = path_normalised(&tree->arena, path_after_scheme(name));
    if (!entry || !path)
        return fail_memory(err);
    if (!*path_base_name(name) || (path_climbs(path) && !tree->kind->is_folder) ||
        is_mac_metadata(path))
        return true;
    *entry = (struct tree_entry){.path = path, .index = index};
    *tree->last_link = entry;
    tree->last_link = &entry->next;
    return true;
}

static int depth_of(const char *path) {
    int depth = 0;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

/* As the front of some entry's path, with its slash. */
static struct bytes project_folder(const struct file_tree *tree) {
    const char *best = NULL;
    for (const struct tree_entry *entry = tree->listed; entry; entry = entry->next)
        if (strcmp(path_base_name(entry->path), "project.godot") == 0 &&
            (!best || depth_of(entry->path) < depth_of(best)))
            best = entry->path;
    return (struct bytes){(const uint8_t *)best, best ? (size_t)(path_base_name(best) - best) : 0};
}

static struct bytes only_top_folder(const struct file_tree *tree) {
    const char *first = tree->listed ? tree->listed->path : "";
    size_t size = strcspn(first, "/") + 1;
    for (const struct tree_entry *entry = tree->listed; entry; entry = entry->next)
        if (!strchr(entry->path, '/') || strncmp(entry->path, first, size) != 0)
            return (struct bytes){0};
    return (struct bytes){(const uint8_t *)first, *first ? size : 0};
}

/* Drops what lies outside the root, and the root from the paths of the rest. */
static void move_to_root(struct file_tree *tree) {
    struct bytes root = project_folder(tree);
    if (!root.data && tree->kind->skips_top_folder) {
        root = only_top_folder(tree);
        tree->top_folder = arena_copy(&tree->arena, root.data, root.size);
    }
    for (struct tree_entry **link = &tree->listed; root.data && *link;) {
        struct tree_entry *entry = *link;
        if (strncmp(entry->path, (const char *)root.data, root.size) == 0) {
            entry->path += root.size;
            link = &entry->next;
        } else {
            *link = entry->next;
        }
    }
}

bool tree_list(struct file_tree *tree, struct error *err) {
    if (tree->was_listed)
        return true;
    tree->listed = NULL;
    tree->last_link = &tree->listed;
    if (!tree->kind->list(tree, err))
        return false;
    tree->was_listed = true;
    if (!tree->kind->is_folder)
        move_to_root(tree);
    for (struct tree_entry *entry = tree->listed; entry; entry = entry->next)
        if (!tsearch(entry, &tree->by_path, compare_paths))
            return fail_memory(err);
    return true;
}

static struct tree_entry *add_unlisted(struct file_tree *tree, const char *path) {
    struct tree_entry *entry = arena_alloc(&tree->arena, 1, sizeof *entry);
    if (entry)
        entry->path = arena_copy(&tree->arena, path, strlen(path));
    return entry && entry->path && tsearch(entry, &tree->by_path, compare_paths) ? entry : NULL;
}

static bool read_entry(struct file_tree *tree, struct tree_entry *entry, struct error *err) {
    entry->file.path = arena_printf(&tree->arena, "%s%s", tree->scheme, entry->path);
    if (!entry->file.path)
        return fail_memory(err);
    entry->was_read = tree->kind->read(tree, entry, SIZE_MAX, &entry->file, err);
    return entry->was_read;
}

bool tree_find_exact(struct file_tree *tree, const char *path, const struct file **out,
                     struct error *err) {
    if (!tree->kind->is_folder && !tree_list(tree, err))
        return false;
    void **known = tfind(&(struct tree_entry){.path = path}, &tree->by_path, compare_paths);
    if (!known && !tree->kind->is_folder)
        return true;
    struct tree_entry *entry = known ? *known : add_unlisted(tree, path);
    if (!entry)
        return fail_memory(err);
    if (!entry->was_read && !read_entry(tree, entry, err))
        return false;
    if (entry->file.bytes.data)
        *out = &entry->file;
    return true;
}

/* How well a folded path stands in for the one that is wanted: 0 for not at all. */
typedef size_t likeness(const char *path, const char *wanted);

static bool find_likest(struct file_tree *tree, const char *path, likeness *rate,
                        const struct file **out, struct error *err) {
    if (!tree_list(tree, err))
        return false;
    const char *wanted = path_folded(&tree->arena, path), *best = NULL;
    size_t best_rating = 0;
    for (struct tree_entry *entry = tree->listed; entry; entry = entry->next) {
        if (!entry->folded)
            entry->folded = path_folded(&tree->arena, entry->path);
        if (!wanted || !entry->folded)
            return fail_memory(err);
        size_t rating = rate(entry->folded, wanted);
        if (rating > best_rating) {
            best = entry->path;
            best_rating = rating;
        }
    }
    return !best || tree_find_exact(tree, best, out, err);
}

static size_t rate_equal(const char *path, const char *wanted) {
    return strcmp(path, wanted) == 0;
}

bool tree_find(struct file_tree *tree, const char *path, const struct file **out,
               struct error *err) {
    if (!tree_find_exact(tree, path, out, err) ||
        (!*out && !find_likest(tree, path, rate_equal, out, err)))
        return false;
    /* Whoever zipped textures/ alone still means res://textures/a.png. */
    size_t top = tree->top_folder ? strlen(tree->top_folder) : 0;
    return *out || !top || strncmp(path, tree->top_folder, top) != 0 ||
           find_likest(tree, path + top, rate_equal, out, err);
}

/* Folders in common at the front, where the asker is, and at the back, as the name has them. */
static size_t rate_namesake(const char *path, const char *wanted) {
    if (strcmp(path_base_name(path), path_base_name(wanted)) != 0 || path_is_hidden(path))
        return 0;
    size_t rating = 1, length = strlen(path), wanted_length = strlen(wanted);
    for (size_t i = 0; path[i] && path[i] == wanted[i]; i++)
        rating += path[i] == '/';
    for (size_t i = 1; i <= LESSER(length, wanted_length); i++) {
        if (path[length - i] != wanted[wanted_length - i])
            break;
        rating += path[length - i] == '/' || i == length;
    }
    return rating;
}

bool tree_find_namesake(struct file_tree *tree, const char *path, const struct file **out,
                        struct error *err) {
    return find_likest(tree, path, rate_namesake, out, err);
}
