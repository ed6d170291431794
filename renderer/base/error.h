/* What went wrong and what is merely doubtful. Both are plain data, safe to copy between
 * processes. Their texts may hold users' words: escape them on the way out. */
#pragma once

#include "renderer/base/macros.h"

#include <stdbool.h>

enum error_code {
    ERR_NONE,
    ERR_BAD_JSON,
    ERR_BAD_FORM,
    ERR_UNAUTHORIZED,
    ERR_FORBIDDEN,
    ERR_NOT_FOUND,
    ERR_BAD_METHOD,
    ERR_BODY_TOO_LARGE,
    ERR_BAD_ENCODING,
    ERR_UNKNOWN_KEY,
    ERR_BAD_VALUE,
    ERR_BAD_FILE,
    ERR_BAD_SHADER,
    ERR_NOTHING_TO_DRAW,
    ERR_LIMIT,
    ERR_DEADLINE,
    ERR_WORKER_DIED,
    ERR_INTERNAL,
    ERR_BUSY,
    ERR_DRAINING,
    ERR_CODE_COUNT
};

struct error {
    enum error_code code;
    char detail[1024]; /* what was wrong, and what would be right */
    char field[160];   /* dotted path into the job, or empty */
    char file[256];    /* for source code, with line and column from 1; else empty and 0 */
    int line, column;
};

/* Starts `err` afresh with a code and a detail. */
void error_set(struct error *err, enum error_code code, const char *format, ...) PRINTF_LIKE(3);

/* Says where in the job the error is, unless a deeper caller has. */
void error_locate(struct error *err, const char *field);

static inline bool error_result(void) {
    return false;
}

/* For `return fail(err, ERR_LIMIT, ...)`. A macro, so that analysers see that it gives false. */
#define fail(...) (error_set(__VA_ARGS__), error_result())
#define fail_memory(err)                                                                           \
    fail(err, ERR_LIMIT, "the job needs more memory than this server allows; make it smaller")

enum { WARNINGS_MAX = 16, WARNING_SIZE = 256 };

struct warnings {
    int count;
    char text[WARNINGS_MAX][WARNING_SIZE];
};

/* Adds a warning, unless it is there already or the list is full. */
void warnings_add(struct warnings *warnings, const char *format, ...) PRINTF_LIKE(2);
void warnings_merge(struct warnings *warnings, const struct warnings *more);
