/* Runs of bytes: borrowed, or owned and growing. */
#pragma once

#include "renderer/base/macros.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Bytes that someone else owns. */
struct bytes {
    const uint8_t *data;
    size_t size;
};

/* Growing bytes; start from {0}. Once memory or `limit` runs out, `failed` stays set and further
 * writes do nothing, so a run of writes needs one check at its end. After any write, a NUL
 * follows the data. */
struct buffer {
    uint8_t *data;
    size_t size, capacity;
    size_t limit; /* 0 for none */
    bool failed;
};

/* Makes room for `size` more bytes and returns it, or NULL. buffer_commit() counts those used. */
uint8_t *buffer_reserve(struct buffer *buffer, size_t size);
void buffer_commit(struct buffer *buffer, size_t size);

bool buffer_append(struct buffer *buffer, const void *data, size_t size);
bool buffer_append_text(struct buffer *buffer, const char *text);
/* False also, but with `failed` unset, if `digits` are not base64. */
bool buffer_append_base64(struct buffer *buffer, const char *digits);
bool buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Empties it and forgets a failure, keeping the memory. */
void buffer_clear(struct buffer *buffer);
void buffer_release(struct buffer *buffer);

static inline struct bytes buffer_bytes(const struct buffer *buffer) {
    return (struct bytes){buffer->data, buffer->size};
}

static inline const char *buffer_text(const struct buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

bool bytes_start_with(struct bytes bytes, const char *prefix);

/* Whether they are this word, in any case. */
bool bytes_are_word(struct bytes bytes, const char *word);

/* UTF-8 text without the mark that Windows programs put before it. */
struct bytes bytes_skip_bom(struct bytes text);

/* Copies `size` bytes off the front, or returns false if there are fewer. */
bool bytes_take(struct bytes *bytes, void *out, size_t size);

/* Likewise, without copying. */
bool bytes_split(struct bytes *bytes, size_t size, struct bytes *front);
