/* Compiled programs and decoded inputs, kept for the next job that has the very same ones. Loaders
 * need only kinds and keys: assets.h does the rest. */
#pragma once

#include "renderer/files/files.h"

#include <nettle/sha2.h>
#include <sys/queue.h>

struct cache_kind {
    const char *name;                  /* as an error may say it: "texture" */
    size_t (*size)(const void *value); /* asked each time, since the driver's copy comes later */
    void (*destroy)(void *value);
};

/* A SHA-256 of everything that a value is made from. */
struct cache_key {
    const struct cache_kind *kind;
    struct sha256_ctx hash;
};

void cache_key_start(struct cache_key *key, const struct cache_kind *kind);
void cache_key_add_number(struct cache_key *key, double number);
void cache_key_add_bytes(struct cache_key *key, const void *data, size_t size);
void cache_key_add_text(struct cache_key *key, const char *text);
/* Its bytes, and its path, on which the names inside it depend. */
void cache_key_add_file(struct cache_key *key, const struct file *file);

/* Several may have one key, where the files that their makers read differ. */
struct cache_entry {
    uint8_t digest[DIGEST_SIZE];
    const struct cache_kind *kind;
    void *value;              /* NULL while it is made, and if that failed */
    struct warnings warnings; /* from making it */
    uint32_t after_field;     /* a bit for each warning that follows the name of a job's field */
    struct file_log log;
    struct cache_entry **used; /* the entries that its maker got */
    size_t used_count;
    int holders, users; /* the jobs, and the entries, that need it */
    bool is_proven;     /* more than one job has wanted it */
    LIST_ENTRY(cache_entry) by_use, in_bucket;
};

LIST_HEAD(cache_list, cache_entry);

enum { CACHE_BUCKETS = 4096 };

/* Start from {0}. */
struct cache {
    struct cache_list entries; /* the last used first */
    struct cache_list buckets[CACHE_BUCKETS];
    uint8_t unproven[32][DIGEST_SIZE]; /* the last that cache_trim_unproven() dropped, in a ring */
    size_t unproven_count;
};

/* A new entry with no value. NULL when out of memory. */
struct cache_entry *cache_add(struct cache *cache, const struct cache_kind *kind,
                              const uint8_t *digest);

/* The next entry with this digest, or for a NULL `after` the first; or NULL. */
struct cache_entry *cache_find(struct cache *cache, const uint8_t *digest,
                               const struct cache_entry *after);

/* Makes it the last to be dropped. */
void cache_touch(struct cache *cache, struct cache_entry *entry);

/* Most large uploads never come again. Drops the oldest that nobody needs, until those that only
 * one job has wanted are within `most_bytes`. They then push no programs out, and the next one
 * takes their memory, which is far quicker than new pages. One that does come again is proven. */
void cache_trim_unproven(struct cache *cache, size_t most_bytes);

/* Drops entries that nobody needs, until those that no job holds are within these bounds. */
void cache_trim(struct cache *cache, size_t most_bytes, int most_entries);
