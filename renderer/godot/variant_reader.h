/* Reads Variants from a Godot text file, for resource_text.c. */
#pragma once

#include "renderer/godot/resource_text.h"

struct variant_reader {
    const char *at; /* in text that ends with a NUL */
    int line, depth;
    struct resource_text *text; /* whose arena, path and references these use */
    struct buffer scratch;      /* a stack of the lists that are open */
    struct error *err;
};

/* Sets an error at the reader's line. */
#define reader_fail(reader, ...)                                                                   \
    resource_fail(&(struct resource){"", (reader)->text->main.path, .line = (reader)->line},       \
                  (reader)->err, ERR_BAD_FILE, __VA_ARGS__)

/* Moves past space and comments, and gives the character that is next. */
char reader_peek(struct variant_reader *reader);

/* Each moves past `mark` if it is next. The second fails if it is not. */
bool reader_accept(struct variant_reader *reader, char mark);
bool reader_expect(struct variant_reader *reader, char mark);

/* Takes letters, digits and underscores; there may be none. */
struct bytes reader_word(struct variant_reader *reader);

bool reader_string(struct variant_reader *reader, const char **out);
bool reader_value(struct variant_reader *reader, struct variant *out);

/* Moves what was put on the scratch stack since `start` into the arena. NULL with an error. */
void *reader_keep(struct variant_reader *reader, size_t start);

/* An id is written as a string or a number. NULL with an error. */
const char *reader_id(struct variant_reader *reader, const struct variant *id);

/* Makes it known to each SubResource() or ExtResource() that follows. */
bool reader_define(struct variant_reader *reader, const char *id, struct reference reference);

/* NULL if there is none. */
const struct reference *reader_find_reference(const struct resource_text *text, bool is_inner,
                                              const char *id);
