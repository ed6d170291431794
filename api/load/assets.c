#include "api/load/assets.h"

void assets_release(struct assets *assets) {
    struct bytes held = buffer_bytes(&assets->held);
    void *entry = NULL;
    while (bytes_take(&held, &entry, sizeof entry))
        cache_let_go(entry);
    buffer_release(&assets->held);
}

struct cache_entry *assets_hold(struct assets *assets, const struct cache_kind *kind,
                                struct cache_key *key, struct error *err) {
    void *entry = NULL;
    if (buffer_reserve(&assets->held, sizeof entry))
        entry = cache_hold(assets->cache, kind, key);
    if (entry)
        buffer_append(&assets->held, &entry, sizeof entry);
    else
        (void)fail_memory(err);
    return entry;
}

void *assets_value(struct assets *assets, struct cache_entry *entry) {
    warnings_merge(assets->warnings, &entry->warnings);
    return entry->value;
}
