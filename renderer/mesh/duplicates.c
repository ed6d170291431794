#include "renderer/mesh/duplicates.h"

#include "renderer/base/memory.h"

#include <stdlib.h>
#include <string.h>

static uint32_t word_at(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static uint64_t hash(const uint8_t *key, size_t size) {
    uint64_t sum = 0;
    for (size_t at = 0; at < size; at += sizeof(uint32_t))
        sum = ((sum ^ sum >> 32) + word_at(key + at)) * 0x9e3779b97f4a7c15U;
    return sum >> 32;
}

/* Keys are too short for a call to memcmp() to pay. */
static bool are_equal(const uint8_t *a, const uint8_t *b, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t))
        if (word_at(a + at) != word_at(b + at))
            return false;
    return true;
}

uint32_t *duplicates_find(const void *keys, size_t count, size_t size, struct error *err) {
    size_t capacity = 1;
    while (capacity < count + count / 2)
        capacity *= 2;
    uint32_t *slots = memory_array(capacity, sizeof *slots, err); /* 1 + an index, or 0 */
    uint32_t *first = slots ? memory_array(count, sizeof *first, err) : NULL;
    const uint8_t *bytes = keys;
    for (size_t i = 0; first && i < count; i++) {
        const uint8_t *key = bytes + i * size;
        size_t slot = hash(key, size) & (capacity - 1);
        while (slots[slot] && !are_equal(bytes + (slots[slot] - 1) * size, key, size))
            slot = (slot + 1) & (capacity - 1);
        if (!slots[slot])
            slots[slot] = (uint32_t)i + 1;
        first[i] = slots[slot] - 1;
    }
    free(slots);
    return first;
}

uint32_t *duplicates_remove(void *keys, size_t *count, size_t size, struct error *err) {
    uint32_t *numbers = duplicates_find(keys, *count, size, err), kept = 0;
    if (!numbers)
        return NULL;
    uint8_t *bytes = keys;
    for (size_t i = 0; i < *count; i++) {
        if (numbers[i] == i) {
            memmove(bytes + kept * size, bytes + i * size, size);
            numbers[i] = kept++;
        } else {
            numbers[i] = numbers[numbers[i]];
        }
    }
    *count = kept;
    return numbers;
}
