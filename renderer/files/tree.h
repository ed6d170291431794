/* One place that holds files: a ZIP, a job's map of them, or a folder. Each kind says how to list
 * and read; the look-ups here are for files.c. Paths are normalised, and start at the root. */
#pragma once

#include "renderer/base/error.h"
#include "renderer/files/file.h"

struct file_tree;

struct tree_entry {
    const char *path;
    size_t index;       /* whatever its kind passed to tree_add() */
    const char *folded; /* see path_folded(); NULL until it is needed */
    const char *uid;    /* that its first lines give, or ""; likewise */
    bool was_read;
    struct file file; /* with no bytes if it turned out not to be there */
    struct tree_entry *next;
};

struct tree_kind {
    /* Calls tree_add() for each file. */
    bool (*list)(struct file_tree *tree, struct error *err);
    /* Gives `file` the bytes, of which it may leave out those after the first `most`; and the
     * digest, if it has a cheap one. They must last as long as the tree. */
    bool (*read)(struct file_tree *tree, const struct tree_entry *entry, size_t most,
                 struct file *file, struct error *err);
    /* Lets go of what the kind holds beside the arena; may be NULL. */
    void (*close)(struct file_tree *tree);
    /* It can be read by path with no list, and its root is settled. In the others, the root is the
     * shallowest folder with project.godot. */
    bool is_folder;
    bool skips_top_folder; /* with no project.godot, the root is the one top folder */
};

/* The first member of a kind's own struct, which comes from calloc(). Set `kind`. */
struct file_tree {
    const struct tree_kind *kind;
    struct arena arena;
    char scheme[16]; /* "res://" */
    bool was_listed;
    const char *top_folder; /* that was skipped, with its slash; or NULL */
    struct tree_entry *listed, **last_link;
    void *by_path; /* a tsearch() tree */
    struct file_tree *next;
};

void tree_destroy(struct file_tree *tree);

/* Takes a name as it is written there. Passes over folders, and names that climb out. */
bool tree_add(struct file_tree *tree, const char *name, size_t index, struct error *err);

/* Makes sure of `listed`. */
bool tree_list(struct file_tree *tree, struct error *err);

/* Each leaves `*out` alone if it finds nothing. */
bool tree_find_exact(struct file_tree *tree, const char *path, const struct file **out,
                     struct error *err);
bool tree_find(struct file_tree *tree, const char *path, const struct file **out,
               struct error *err);
/* Of those with the base name of `path`, the one whose folders are most like its own. */
bool tree_find_namesake(struct file_tree *tree, const char *path, const struct file **out,
                        struct error *err);
