/* What one run of `inkshade snapshot` knows: its files, and what came of each. */
#pragma once

#include "renderer/base/arena.h"
#include "server/options.h"

/* What follows a file's path in the names of its pictures. */
#define SUFFIX_PICTURE ".png"
#define SUFFIX_BEFORE ".before.png"
#define SUFFIX_DIFFERENCE ".difference.png"

/* Against the baseline. */
enum change { CHANGE_NONE, CHANGE_DIFFERS, CHANGE_GONE, CHANGE_NEW, CHANGE_COUNT };

struct entry {
    const char *path; /* from DIR */
    const char *key;  /* "mesh", "material" or "scene"; NULL if only the baseline knows the file */
    bool is_drawn, has_before, has_difference; /* which of its pictures are in OUT */
    bool is_in_baseline;
    enum change change;
    char how[128];             /* it differs, in words */
    struct error *error;       /* why it is not drawn, or NULL; owned */
    struct warnings *warnings; /* NULL for none; owned */
};

struct snapshot {
    const struct options *options;
    const char *folder;    /* DIR */
    char **values;         /* the PATH=VALUE operands, then NULL */
    struct entry *entries; /* folder by folder; those with no key come last */
    size_t count;
    struct arena arena;
};

struct totals {
    int drawn, failed, warned;
    int changes[CHANGE_COUNT];
};

/* Finds the files, and the pictures that the baseline has. */
bool snapshot_list(struct snapshot *snapshot, struct error *err);
struct totals snapshot_totals(const struct snapshot *snapshot);
void snapshot_release(struct snapshot *snapshot);

/* "changed", "gone" or "new". */
const char *snapshot_change_name(enum change change);
