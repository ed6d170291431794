#include "renderer/base/buffer.h"

#include "renderer/base/memory.h"

#include <nettle/base64.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint8_t *buffer_reserve(struct buffer *buffer, size_t size) {
    size_t limit = buffer->limit ? buffer->limit : SIZE_MAX / 4;
    if (buffer->failed || size > limit - buffer->size) {
        buffer->failed = true;
        return NULL;
    }
    size_t needed = buffer->size + size + 1;
    if (needed > buffer->capacity) {
        size_t capacity = CLAMPED(buffer->capacity * 2 + 64, needed, limit + 1);
        struct error ignored;
        uint8_t *data = memory_claim(capacity - buffer->capacity, &ignored)
                            ? realloc(buffer->data, capacity)
                            : NULL;
        if (!data) {
            buffer->failed = true;
            return NULL;
        }
        data[buffer->size] = 0;
        buffer->data = data;
        buffer->capacity = capacity;
    }
    return buffer->data + buffer->size;
}

void buffer_commit(struct buffer *buffer, size_t size) {
    buffer->size += size;
    buffer->data[buffer->size] = 0;
}

bool buffer_append(struct buffer *buffer, const void *data, size_t size) {
    uint8_t *room = buffer_reserve(buffer, size);
    if (!room)
        return false;
    if (size)
        memcpy(room, data, size);
    buffer_commit(buffer, size);
    return true;
}

bool buffer_append_text(struct buffer *buffer, const char *text) {
    return buffer_append(buffer, text, strlen(text));
}

bool buffer_append_base64(struct buffer *buffer, const char *digits) {
    size_t length = strlen(digits), size = BASE64_DECODE_LENGTH(length);
    uint8_t *room = buffer_reserve(buffer, size);
    if (!room)
        return false;
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    bool ok = base64_decode_update(&decoder, &size, room, length, digits);
    buffer_commit(buffer, ok ? size : 0);
    return ok;
}

bool buffer_printf(struct buffer *buffer, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (size < 0) {
        buffer->failed = true;
        return false;
    }
    bool ok = buffer_append(buffer, text, (size_t)size);
    free(text);
    return ok;
}

void buffer_clear(struct buffer *buffer) {
    buffer->size = 0;
    buffer->failed = false;
    if (buffer->data)
        buffer->data[0] = 0;
}

void buffer_release(struct buffer *buffer) {
    free(buffer->data);
    *buffer = (struct buffer){.limit = buffer->limit};
}

bool bytes_start_with(struct bytes bytes, const char *prefix) {
    size_t size = strlen(prefix);
    return bytes.size >= size && memcmp(bytes.data, prefix, size) == 0;
}

bool bytes_are_word(struct bytes bytes, const char *word) {
    return bytes.size == strlen(word) &&
           (!bytes.size || strncasecmp((const char *)bytes.data, word, bytes.size) == 0);
}

struct bytes bytes_skip_bom(struct bytes text) {
    struct bytes mark;
    if (bytes_start_with(text, "\xEF\xBB\xBF"))
        bytes_split(&text, 3, &mark);
    return text;
}

bool bytes_split(struct bytes *bytes, size_t size, struct bytes *front) {
    if (size > bytes->size)
        return false;
    *front = (struct bytes){bytes->data, size};
    if (size)
        *bytes = (struct bytes){bytes->data + size, bytes->size - size};
    return true;
}

bool bytes_take(struct bytes *bytes, void *out, size_t size) {
    struct bytes front;
    if (!bytes_split(bytes, size, &front))
        return false;
    if (size)
        memcpy(out, front.data, size);
    return true;
}
