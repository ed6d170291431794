#include "server/cli/snapshot/snapshot.h"

#include "renderer/files/path.h"
#include "renderer/godot/material_resource.h"
#include "server/cli/local_files.h"
#include "server/cli/snapshot/walk.h"

#include <stdlib.h>
#include <string.h>

/* The job's key for a file of this name, or NULL. A .zip or a .res may hold anything. */
static const char *key_for(const char *path) {
    static const char *const passed_over[] = {".zip", ".res", ".gdshader"};
    for (size_t i = 0; i < COUNT_OF(passed_over); i++)
        if (path_has_extension(path, passed_over[i]))
            return NULL;
    return local_files_key_for(path_base_name(path));
}

/* By its first line. A broken file is kept, as is Godot 3's material, so that a job says why. */
static bool is_other_resource(const char *file) {
    char line[512], type[128];
    FILE *stream = path_has_extension(file, ".tres") ? fopen(file, "re") : NULL;
    if (!stream)
        return false;
    const char *mark = fgets(line, sizeof line, stream) ? strstr(line, " type=") : NULL;
    fclose(stream);
    return mark && sscanf(mark, " type=\"%127[^\"]", type) == 1 &&
           strcmp(type, "SpatialMaterial") != 0 &&
           !material_resource_is_drawn(&(struct resource){.type = type});
}

struct listing {
    struct arena *arena;
    struct buffer entries;
    size_t next; /* the entry that the baseline's next picture is likely to be of */
};

static bool add_entry(struct listing *listing, struct entry entry, struct error *err) {
    return (entry.path && buffer_append(&listing->entries, &entry, sizeof entry)) ||
           fail_memory(err);
}

static bool add_file(void *context, const char *file, const char *path, struct error *err) {
    struct listing *listing = context;
    const char *key = key_for(path);
    return !key || is_other_resource(file) ||
           add_entry(listing, (struct entry){arena_printf(listing->arena, "%s", path), key}, err);
}

static bool add_baseline(void *context, const char *file, const char *picture, struct error *err) {
    struct listing *listing = context;
    if (!path_has_extension(file, SUFFIX_PICTURE))
        return true;
    const char *path =
        arena_copy(listing->arena, picture, strlen(picture) - strlen(SUFFIX_PICTURE));
    if (!path)
        return fail_memory(err);
    if (!key_for(path))
        return true;
    struct entry *entries = (struct entry *)listing->entries.data;
    size_t count = listing->entries.size / sizeof *entries;
    for (size_t tried = 0; tried < count; tried++) {
        struct entry *entry = &entries[listing->next++ % count];
        if (strcmp(entry->path, path) == 0) {
            entry->is_in_baseline = true;
            return true;
        }
    }
    return add_entry(listing, (struct entry){path, .is_in_baseline = true}, err);
}

bool snapshot_list(struct snapshot *snapshot, struct error *err) {
    const struct options *options = snapshot->options;
    struct listing listing = {&snapshot->arena};
    struct walk files = {snapshot->folder, options->output, .follows_links = true,
                         .heeds_gdignore = true};
    struct walk pictures = {options->against, options->output, .follows_links = true};
    bool ok = walk_files(&files, add_file, &listing, err) &&
              (!options->against || walk_files(&pictures, add_baseline, &listing, err));
    snapshot->entries = (struct entry *)listing.entries.data;
    snapshot->count = listing.entries.size / sizeof *snapshot->entries;
    return ok;
}

struct totals snapshot_totals(const struct snapshot *snapshot) {
    struct totals totals = {0};
    for (size_t i = 0; i < snapshot->count; i++) {
        const struct entry *entry = &snapshot->entries[i];
        totals.drawn += entry->is_drawn;
        totals.failed += entry->error != NULL;
        totals.warned += entry->warnings != NULL;
        totals.changes[entry->change]++;
    }
    return totals;
}

void snapshot_release(struct snapshot *snapshot) {
    for (size_t i = 0; i < snapshot->count; i++) {
        free(snapshot->entries[i].error);
        free(snapshot->entries[i].warnings);
    }
    free(snapshot->entries);
    arena_release(&snapshot->arena);
}

const char *snapshot_change_name(enum change change) {
    static const char *const names[CHANGE_COUNT] = {"", "changed", "gone", "new"};
    return names[change];
}
