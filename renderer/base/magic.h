/* Knowing a file by its bytes. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"

/* Bytes that a format always has at one offset. */
struct magic {
    size_t offset;
    const char *bytes;
    size_t size;
};

#define MAGIC(offset, literal)                                                                     \
    { (offset), (literal), sizeof(literal) - 1 }

bool magic_matches(struct magic magic, struct bytes file);

/* A text file from its first word on: without a BOM or leading white space. */
struct bytes magic_text(struct bytes file);

/* Whether magic_refuse() could name it. */
bool magic_is_known(struct bytes file);

/* For a file that is none of `wanted`: says what it is instead, where that can be told, and gives
 * false. */
bool magic_refuse(struct bytes file, const char *wanted, struct error *err);
