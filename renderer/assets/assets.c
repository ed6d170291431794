#include "renderer/assets/assets.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 64 };

/* An entry that the job has made, or has found to be made from files that are its own too. */
struct hold {
    struct cache_entry *entry;
    bool is_in_making;
};

static void let_go(void *hold) {
    const struct hold *held = hold;
    held->entry->holders--;
}

void assets_release(struct assets *assets) {
    tdestroy(assets->held, let_go);
    assets->held = NULL;
    arena_release(&assets->arena);
}

static int compare_holds(const void *a, const void *b) {
    uintptr_t first = (uintptr_t)((const struct hold *)a)->entry;
    uintptr_t second = (uintptr_t)((const struct hold *)b)->entry;
    return (first > second) - (first < second);
}

static struct hold *find_hold(const struct assets *assets, struct cache_entry *entry) {
    void **found = tfind(&(struct hold){entry}, &assets->held, compare_holds);
    return found ? *found : NULL;
}

static struct hold *add_hold(struct assets *assets, struct cache_entry *entry) {
    struct hold *hold = arena_alloc(&assets->arena, 1, sizeof *hold);
    if (!hold)
        return NULL;
    hold->entry = entry;
    if (!tsearch(hold, &assets->held, compare_holds))
        return NULL;
    entry->holders++;
    return hold;
}

static bool is_good(struct assets *assets, struct cache_entry *entry) {
    if (find_hold(assets, entry))
        return true;
    bool good = files_match_log(assets->files, &entry->log);
    for (size_t i = 0; good && i < entry->used_count; i++)
        good = is_good(assets, entry->used[i]);
    entry->is_proven |= good;
    return good && add_hold(assets, entry);
}

/* Sets `*out` to an entry of this key that is good for the job, if there is one. */
static bool find(struct assets *assets, const uint8_t *digest, struct cache_entry **out,
                 struct error *err) {
    for (struct cache_entry *entry = NULL;
         !*out && (entry = cache_find(assets->cache, digest, entry));) {
        const struct hold *hold = find_hold(assets, entry);
        if (hold && hold->is_in_making)
            return fail(err, ERR_BAD_FILE, "a %s refers to itself, directly or by way of others",
                        entry->kind->name);
        if (entry->value && is_good(assets, entry))
            *out = entry;
    }
    return true;
}

/* A failure counts too: a maker that did without must run again once the cause is mended. */
static bool note_use(struct cache_entry *user, struct cache_entry *entry) {
    for (size_t i = 0; i < user->used_count; i++)
        if (user->used[i] == entry)
            return true;
    void *used = reallocarray(user->used, user->used_count + 1, sizeof(struct cache_entry *));
    if (!used)
        return false;
    user->used = used;
    user->used[user->used_count++] = entry;
    entry->users++;
    return true;
}

static void cut_field(struct cache_entry *entry, const char *field) {
    size_t length = strlen(field);
    for (int i = 0; length && i < entry->warnings.count; i++) {
        char *text = entry->warnings.text[i];
        if (strncmp(text, field, length) == 0 && strchr(".: ", text[length])) {
            memmove(text, text + length, strlen(text + length) + 1);
            entry->after_field |= 1U << i;
        }
    }
}

static void run_maker(struct assets *assets, struct hold *hold, asset_maker *make,
                      const void *input, struct error *err) {
    struct cache_entry *entry = hold->entry, *outer = assets->making;
    struct warnings *outer_warnings = assets->warnings;
    struct file_log *outer_log = files_log_to(assets->files, &entry->log);
    assets->making = entry;
    assets->warnings = &entry->warnings;
    assets->depth++;
    hold->is_in_making = true;
    entry->value = make(assets, input, err);
    hold->is_in_making = false;
    assets->depth--;
    assets->warnings = outer_warnings;
    assets->making = outer;
    files_log_to(assets->files, outer_log);
    if (!files_check(assets->files, err) && entry->value) {
        entry->kind->destroy(entry->value);
        entry->value = NULL;
    }
}

static struct cache_entry *make_entry(struct assets *assets, const struct cache_kind *kind,
                                      const uint8_t *digest, asset_maker *make, const void *input,
                                      struct error *err) {
    if (assets->depth == MAX_DEPTH) {
        error_set(err, ERR_LIMIT, "a %s lies more than %d deep in resources that need each other",
                  kind->name, MAX_DEPTH);
        return NULL;
    }
    struct cache_entry *entry = cache_add(assets->cache, kind, digest);
    struct hold *hold = entry ? add_hold(assets, entry) : NULL;
    if (!hold) {
        (void)fail_memory(err);
        return NULL;
    }
    run_maker(assets, hold, make, input, err);
    return entry;
}

void *assets_get_field(struct assets *assets, const char *field, struct cache_key *key,
                       asset_maker *make, const void *input, struct error *err) {
    uint8_t digest[DIGEST_SIZE];
    sha256_digest(&key->hash, sizeof digest, digest);
    struct cache_entry *entry = NULL;
    if (!find(assets, digest, &entry, err))
        return NULL;
    if (!entry && (entry = make_entry(assets, key->kind, digest, make, input, err)))
        cut_field(entry, field);
    if (!entry)
        return NULL;
    if (assets->making && !note_use(assets->making, entry)) {
        (void)fail_memory(err);
        return NULL;
    }
    cache_touch(assets->cache, entry);
    for (int i = 0; i < entry->warnings.count; i++)
        warnings_add(assets->warnings, "%s%s", entry->after_field >> i & 1 ? field : "",
                     entry->warnings.text[i]);
    return entry->value;
}

void *assets_get(struct assets *assets, struct cache_key *key, asset_maker *make, const void *input,
                 struct error *err) {
    return assets_get_field(assets, "", key, make, input, err);
}
