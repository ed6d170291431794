#include "api/load/cache.h"

#include "api/field/document.h"

#include <stdlib.h>
#include <string.h>

void cache_key_add_number(struct cache_key *key, double number) {
    sha256_update(&key->hash, sizeof number, (const uint8_t *)&number);
}

/* With its size first, so that no two different runs of values hash alike. */
static void add_bytes(struct cache_key *key, const void *data, size_t size) {
    cache_key_add_number(key, (double)size);
    sha256_update(&key->hash, size, data);
}

void cache_key_start(struct cache_key *key, const struct cache_kind *kind) {
    sha256_init(&key->hash);
    add_bytes(key, kind->name, strlen(kind->name));
}

void cache_key_add_json(struct cache_key *key, const cJSON *value) {
    cache_key_add_number(key, value ? value->type : cJSON_NULL);
    if (!value)
        return;
    if (cJSON_IsNumber(value)) {
        cache_key_add_number(key, value->valuedouble);
    } else if (cJSON_IsString(value) || document_is_part(value)) {
        struct bytes bytes = document_bytes(value);
        cache_key_add_number(key, document_is_upload(value));
        add_bytes(key, bytes.data, bytes.size);
    } else {
        cache_key_add_number(key, cJSON_GetArraySize(value));
        for (const cJSON *child = value->child; child; child = child->next) {
            if (child->string)
                add_bytes(key, child->string, strlen(child->string));
            cache_key_add_json(key, child);
        }
    }
}

struct cache_entry *cache_hold(struct cache *cache, const struct cache_kind *kind,
                               struct cache_key *key) {
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_digest(&key->hash, sizeof digest, digest);
    struct cache_entry **link = &cache->entries;
    while (*link && memcmp((*link)->digest, digest, sizeof digest) != 0)
        link = &(*link)->next;
    struct cache_entry *entry = *link ? *link : calloc(1, sizeof *entry);
    if (!entry)
        return NULL;
    *link = entry->next;
    entry->next = cache->entries;
    cache->entries = entry;
    memcpy(entry->digest, digest, sizeof digest);
    entry->kind = kind;
    entry->holders++;
    return entry;
}

void cache_trim(struct cache *cache, size_t most_bytes, int most_entries) {
    size_t bytes = 0;
    int count = 0;
    for (struct cache_entry **link = &cache->entries; *link;) {
        struct cache_entry *entry = *link;
        size_t size = entry->value ? entry->kind->size(entry->value) : 0;
        if (entry->holders) {
            link = &entry->next;
        } else if (entry->value && bytes + size <= most_bytes && count < most_entries) {
            bytes += size;
            count++;
            link = &entry->next;
        } else {
            *link = entry->next;
            entry->kind->destroy(entry->value);
            free(entry);
        }
    }
}
