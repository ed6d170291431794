/* Compiled programs and decoded inputs, kept for the next job that has the very same ones. */
#pragma once

#include "renderer/base/error.h"

#include <cjson/cJSON.h>
#include <nettle/sha2.h>

/* A SHA-256 of everything that a value is made from. */
struct cache_key {
    struct sha256_ctx hash;
};

struct cache_kind {
    const char *name;
    size_t (*size)(const void *value);
    void (*destroy)(void *value);
};

void cache_key_start(struct cache_key *key, const struct cache_kind *kind);
void cache_key_add_number(struct cache_key *key, double number);
void cache_key_add_json(struct cache_key *key, const cJSON *value);

struct cache_entry {
    uint8_t digest[SHA256_DIGEST_SIZE];
    const struct cache_kind *kind;
    void *value;              /* NULL until its first holder has made it */
    struct warnings warnings; /* from making it */
    int holders;
    struct cache_entry *next; /* towards those used longer ago */
};

/* Start from {0}. */
struct cache {
    struct cache_entry *entries;
};

/* The key's entry, old or new, which stays until it is let go. NULL when out of memory. */
struct cache_entry *cache_hold(struct cache *cache, const struct cache_kind *kind,
                               struct cache_key *key);

static inline void cache_let_go(struct cache_entry *entry) {
    entry->holders--;
}

/* Drops entries that nobody holds until the rest are within these bounds. */
void cache_trim(struct cache *cache, size_t most_bytes, int most_entries);
