/* Finding equal keys in linear time. */
#pragma once

#include "renderer/base/error.h"

#include <stddef.h>
#include <stdint.h>

/* For each of `count` keys of `size` bytes, a multiple of 4, finds the index of the first with the
 * same bytes. The caller frees the result; NULL when out of memory. */
uint32_t *duplicates_find(const void *keys, size_t count, size_t size, struct error *err);

/* Likewise, but numbers the distinct keys from 0 and moves them to the front. Gives each key's
 * number, and lowers `count` to that of the distinct ones. */
uint32_t *duplicates_remove(void *keys, size_t *count, size_t size, struct error *err);
