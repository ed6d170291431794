#include "renderer/assets/cache.h"

#include <stdlib.h>
#include <string.h>

void cache_key_add_number(struct cache_key *key, double number) {
    sha256_update(&key->hash, sizeof number, (const uint8_t *)&number);
}

/* With its size first, so that no two different runs of values hash alike. */
void cache_key_add_bytes(struct cache_key *key, const void *data, size_t size) {
    cache_key_add_number(key, (double)size);
    sha256_update(&key->hash, size, data);
}

void cache_key_add_text(struct cache_key *key, const char *text) {
    cache_key_add_bytes(key, text, strlen(text));
}

void cache_key_add_file(struct cache_key *key, const struct file *file) {
    cache_key_add_text(key, file->path);
    cache_key_add_bytes(key, file_digest(file), DIGEST_SIZE);
}

void cache_key_start(struct cache_key *key, const struct cache_kind *kind) {
    key->kind = kind;
    sha256_init(&key->hash);
    /* Two kinds may have one name. */
    uintptr_t identity = (uintptr_t)kind;
    cache_key_add_bytes(key, &identity, sizeof identity);
}

struct cache_entry *cache_add(struct cache *cache, const struct cache_kind *kind,
                              const uint8_t *digest) {
    struct cache_entry *entry = calloc(1, sizeof *entry);
    if (!entry)
        return NULL;
    memcpy(entry->digest, digest, DIGEST_SIZE);
    entry->kind = kind;
    entry->next = cache->entries;
    cache->entries = entry;
    return entry;
}

void cache_touch(struct cache *cache, struct cache_entry *entry) {
    struct cache_entry **link = &cache->entries;
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    entry->next = cache->entries;
    cache->entries = entry;
}

static size_t size_of(const struct cache_entry *entry) {
    return entry->value ? entry->kind->size(entry->value) : 0;
}

static void drop(struct cache_entry **link) {
    struct cache_entry *entry = *link;
    *link = entry->next;
    if (entry->value)
        entry->kind->destroy(entry->value);
    for (size_t i = 0; i < entry->used_count; i++)
        entry->used[i]->users--;
    free(entry->used);
    buffer_release(&entry->log.records);
    free(entry);
}

/* One that is of no use or could never fit; else, if there is too much, the oldest; else NULL. */
static struct cache_entry **next_to_drop(struct cache *cache, size_t most_bytes, int most_entries) {
    struct cache_entry **oldest = NULL;
    size_t bytes = 0;
    int count = 0;
    for (struct cache_entry **link = &cache->entries; *link; link = &(*link)->next) {
        const struct cache_entry *entry = *link;
        if (entry->holders)
            continue;
        size_t size = size_of(entry);
        if (!entry->users && (!entry->value || size > most_bytes))
            return link;
        oldest = entry->users ? oldest : link;
        bytes += size;
        count++;
    }
    return bytes > most_bytes || count > most_entries ? oldest : NULL;
}

void cache_trim(struct cache *cache, size_t most_bytes, int most_entries) {
    for (struct cache_entry **link; (link = next_to_drop(cache, most_bytes, most_entries));)
        drop(link);
}
