#include "renderer/ink/text/text.h"

#include "renderer/ink/text/text_line.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

bool text_is_space(uint32_t character) {
    return utf8proc_category((int32_t)character) == UTF8PROC_CATEGORY_ZS;
}

bool text_is_invisible(uint32_t character) {
    return utf8proc_get_property((int32_t)character)->ignorable;
}

bool text_fail_missing(uint32_t character, const char *cure, struct error *err) {
    uint8_t spelled[5] = {0};
    utf8proc_encode_char((int32_t)character, spelled);
    return fail(err, ERR_BAD_VALUE, "the font has no \"%s\" (U+%04X); %s", (const char *)spelled,
                character, cure);
}

/* Composes the text, turns each kind of line break into \n and a tab into a space, and decodes it
 * into `characters`, which holds TEXT_MAX_CHARACTERS. */
static bool decode(const char *text, uint32_t *characters, int *count, struct error *err) {
    /* No character takes more bytes than this, even decomposed; so longer text is not read. */
    enum { MOST_BYTES = 12 * TEXT_MAX_CHARACTERS };
    bool fits = strnlen(text, MOST_BYTES + 1) <= MOST_BYTES;
    uint8_t *composed = NULL;
    if (fits && utf8proc_map((const uint8_t *)text, 0, &composed,
                             UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE |
                                 UTF8PROC_NLF2LF | UTF8PROC_STRIPCC) < 0)
        return fail_memory(err);
    for (const uint8_t *at = composed; fits && *at;) {
        int32_t character = 0;
        at += utf8proc_iterate(at, -1, &character);
        bool separator = character == 0x2028 || character == 0x2029;
        fits = *count < TEXT_MAX_CHARACTERS;
        if (fits)
            characters[(*count)++] = separator ? '\n' : (uint32_t)character;
    }
    free(composed);
    return fits || fail(err, ERR_LIMIT, "the text has more than %d characters; send less of it",
                        TEXT_MAX_CHARACTERS);
}

bool text_write(const char *text, struct text_font font, struct drawing *drawing,
                struct error *err) {
    uint32_t characters[TEXT_MAX_CHARACTERS];
    int count = 0;
    if (!decode(text, characters, &count, err))
        return false;
    struct text_outline *outline = font.file.size ? text_outline_open(font.file, err) : NULL;
    bool ok = outline || !font.file.size;
    for (int start = 0, number = 0; ok && start < count; number++) {
        struct text_line line = {characters + start, 0, number};
        while (start + line.count < count && line.characters[line.count] != '\n')
            line.count++;
        ok = outline ? text_outline_write(line, outline, drawing, err)
                     : text_hand_write(line, font.hand, drawing, err);
        start += line.count + 1;
    }
    text_outline_close(outline);
    return ok && path_check(&drawing->path, err) &&
           (drawing->path.count ||
            fail(err, ERR_NOTHING_TO_DRAW,
                 "there is nothing to draw: the text is blank; give a name or some words"));
}
