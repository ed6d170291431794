/* A value that a template lets its URL set. Whatever the URL says, it cannot be taken for a file.
 */
#pragma once

#include "api/field/field.h"

enum parameter_kind {
    PARAMETER_TEXT,   /* for a texture's `text`, which no reader takes for anything else */
    PARAMETER_CHOICE, /* one of the template's own values */
    PARAMETER_NUMBER,
    PARAMETER_WORD, /* such as a colour: too short and plain to be a name, a file or JSON */
};

/* Borrows from the template's document. */
struct parameter {
    const char *name, *path;
    enum parameter_kind kind;
    int max_length; /* in code points */
    double min, max;
    const char **choices; /* ended by NULL */
    const char *value;    /* borrowed; NULL leaves the job's own */
};

/* Reads a member of `parameters`. */
bool parameter_read(struct parameter *parameter, struct field field, struct error *err);

/* Checks a value from a URL, which a NUL follows, and keeps it. */
bool parameter_set(struct parameter *parameter, struct bytes value, struct error *err);

/* A value to try its path with. That of a word is a guess. */
const char *parameter_sample(const struct parameter *parameter, struct arena *arena);
