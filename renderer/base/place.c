#include "renderer/base/place.h"

#include <stdio.h>
#include <string.h>

enum { SHOWN_BEFORE = 100, SHOWN_AFTER = 60 };

static bool continues_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

static int count_characters(const char *from, const char *to) {
    int count = 0;
    for (; from < to; from++)
        count += !continues_character(*from);
    return count;
}

/* Appends the part of a line around `at`, and a caret below it. */
static void quote_line(struct error *err, const char *line, const char *at) {
    const char *from = at - LESSER(at - line, SHOWN_BEFORE);
    const char *to = at + LESSER(strcspn(at, "\r\n"), SHOWN_AFTER);
    while (from < at && continues_character(*from))
        from++;
    while (to > at && continues_character(*to))
        to--;
    char shown[SHOWN_BEFORE + SHOWN_AFTER + 1] = "";
    for (const char *byte = from; byte < to; byte++)
        shown[byte - from] = (unsigned char)*byte < ' ' ? ' ' : *byte;
    size_t used = strlen(err->detail);
    snprintf(err->detail + used, sizeof err->detail - used, "\n%s\n%*s^", shown,
             count_characters(from, at), "");
}

const char *place_file(struct place at) {
    return at.source->path[0] ? at.source->path : "shader";
}

int place_line(struct place at) {
    int line = 1;
    for (size_t i = 0; i < at.offset; i++)
        line += at.source->text[i] == '\n';
    return line;
}

void place_blame(struct place at, struct error *err) {
    const char *spot = at.source->text + at.offset, *line = spot;
    while (line > at.source->text && line[-1] != '\n')
        line--;
    snprintf(err->file, sizeof err->file, "%s", place_file(at));
    err->line = place_line(at);
    err->column = count_characters(line, spot) + 1;
    quote_line(err, line, spot);
}
