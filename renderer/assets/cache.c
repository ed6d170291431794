#include "renderer/assets/cache.h"

#include <stdlib.h>
#include <string.h>

enum { LARGE_BYTES = 8 << 20 };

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

static struct cache_list *bucket_of(struct cache *cache, const uint8_t *digest) {
    return &cache->buckets[(digest[0] << 8 | digest[1]) % CACHE_BUCKETS];
}

struct cache_entry *cache_add(struct cache *cache, const struct cache_kind *kind,
                              const uint8_t *digest) {
    struct cache_entry *entry = calloc(1, sizeof *entry);
    if (!entry)
        return NULL;
    memcpy(entry->digest, digest, DIGEST_SIZE);
    entry->kind = kind;
    for (size_t i = 0; i < COUNT_OF(cache->unproven); i++)
        entry->is_proven |= memcmp(cache->unproven[i], digest, DIGEST_SIZE) == 0;
    LIST_INSERT_HEAD(&cache->entries, entry, by_use);
    LIST_INSERT_HEAD(bucket_of(cache, digest), entry, in_bucket);
    return entry;
}

struct cache_entry *cache_find(struct cache *cache, const uint8_t *digest,
                               const struct cache_entry *after) {
    struct cache_entry *entry =
        after ? LIST_NEXT(after, in_bucket) : LIST_FIRST(bucket_of(cache, digest));
    while (entry && memcmp(entry->digest, digest, DIGEST_SIZE) != 0)
        entry = LIST_NEXT(entry, in_bucket);
    return entry;
}

void cache_touch(struct cache *cache, struct cache_entry *entry) {
    LIST_REMOVE(entry, by_use);
    LIST_INSERT_HEAD(&cache->entries, entry, by_use);
}

static size_t size_of(const struct cache_entry *entry) {
    return entry->value ? entry->kind->size(entry->value) : 0;
}

static void drop(struct cache_entry *entry) {
    LIST_REMOVE(entry, by_use);
    LIST_REMOVE(entry, in_bucket);
    if (entry->value)
        entry->kind->destroy(entry->value);
    for (size_t i = 0; i < entry->used_count; i++)
        entry->used[i]->users--;
    free(entry->used);
    buffer_release(&entry->log.records);
    free(entry);
}

void cache_trim_unproven(struct cache *cache, size_t most_bytes) {
    size_t bytes = 0;
    for (struct cache_entry *entry = LIST_FIRST(&cache->entries), *next; entry; entry = next) {
        next = LIST_NEXT(entry, by_use);
        size_t size = entry->is_proven ? 0 : size_of(entry);
        bytes += size >= LARGE_BYTES ? size : 0;
        if (size < LARGE_BYTES || bytes <= most_bytes || entry->holders || entry->users)
            continue;
        memcpy(cache->unproven[cache->unproven_count++ % COUNT_OF(cache->unproven)], entry->digest,
               DIGEST_SIZE);
        drop(entry);
    }
}

/* Drops each entry that is of no use, or does not fit beside those used since. If none goes and yet
 * there is too much, in entries that others need, the oldest goes. False if nothing did. */
static bool drop_some(struct cache *cache, size_t most_bytes, int most_entries) {
    struct cache_entry *oldest = NULL;
    size_t bytes = 0;
    int count = 0;
    bool has_dropped = false;
    for (struct cache_entry *entry = LIST_FIRST(&cache->entries), *next; entry; entry = next) {
        next = LIST_NEXT(entry, by_use);
        if (entry->holders)
            continue;
        size_t size = size_of(entry);
        bool fits = bytes + size <= most_bytes && count < most_entries;
        if (!entry->users && (!entry->value || !fits)) {
            drop(entry);
            has_dropped = true;
            continue;
        }
        oldest = entry->users ? oldest : entry;
        bytes += size;
        count++;
    }
    if (has_dropped || !oldest || (bytes <= most_bytes && count <= most_entries))
        return has_dropped;
    drop(oldest);
    return true;
}

void cache_trim(struct cache *cache, size_t most_bytes, int most_entries) {
    while (drop_some(cache, most_bytes, most_entries))
        continue;
}
