#include "renderer/gdshader/lexer.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>

#define DIGITS "0123456789"

/* Longer ones first. */
static const char *const compound_signs[] = {
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
    "--",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"};

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

/* How many bytes make a backslash and the line break that it hides, or 0. */
static size_t continuation_length(const char *at) {
    if (*at != '\\')
        return 0;
    size_t blanks = strspn(at + 1, " \t\r");
    return at[1 + blanks] == '\n' ? blanks + 2 : 0;
}

/* The words of a documentation comment, on one line and without its stars. */
static const char *manual_text(struct compiler *compiler, const char *from, const char *to) {
    char *text = NEW_ARRAY(compiler, (size_t)(to - from) + 1, char), *end = text;
    bool in_margin = true;
    for (; from < to; from++) {
        bool blank = isspace((unsigned char)*from) || (in_margin && *from == '*');
        in_margin = *from == '\n' || (in_margin && blank);
        if (!blank)
            *end++ = *from;
        else if (end > text && end[-1] != ' ')
            *end++ = ' ';
    }
    if (end > text && end[-1] == ' ')
        end[-1] = '\0';
    return text;
}

static const char *skip_block_comment(struct compiler *compiler, const char *at, const char *end,
                                      struct token *next) {
    const char *close = memmem(at + 2, (size_t)(end - at - 2), "*/", 2);
    if (!close)
        return end;
    next->follows_hidden_break |= memchr(at, '\n', (size_t)(close - at)) != NULL;
    if (at[2] == '*' && close > at + 2)
        next->manual = manual_text(compiler, at + 3, close);
    return close + 2;
}

/* Skips space and comments, and notes in `next` what they say about it. */
static const char *skip_blanks(struct compiler *compiler, const char *at, const char *end,
                               struct token *next) {
    for (; at < end; next->follows_space = true) {
        if (at[0] == '/' && at[1] == '/') {
            const char *line_end = memchr(at, '\n', (size_t)(end - at));
            at = line_end ? line_end : end;
        } else if (at[0] == '/' && at[1] == '*') {
            at = skip_block_comment(compiler, at, end, next);
        } else if (continuation_length(at)) {
            next->follows_hidden_break |= continuation_length(at) > 2;
            at += continuation_length(at);
        } else if (isspace((unsigned char)*at)) {
            next->starts_line |= *at++ == '\n';
        } else {
            break;
        }
    }
    return at;
}

/* Takes in any letters that follow, so that `1f` is one bad number and not two tokens. */
static const char *skip_number(const char *at) {
    bool is_hex = at[0] == '0' && tolower((unsigned char)at[1]) == 'x', has_point = false;
    for (;; at++) {
        if (*at == '.' && !has_point)
            has_point = true;
        else if (!is_hex && (*at == 'e' || *at == 'E') && (at[1] == '+' || at[1] == '-'))
            at++;
        else if (!is_word_byte(*at))
            return at;
    }
}

static const char *skip_sign(const char *at) {
    for (size_t i = 0; i < COUNT_OF(compound_signs); i++) {
        const char *sign = compound_signs[i];
        if (sign[0] == at[0] && strncmp(at, sign, strlen(sign)) == 0)
            return at + strlen(sign);
    }
    return at + 1;
}

/* Gives the end of the token at `at`. */
static const char *scan(const char *at, enum token_kind *kind) {
    if (isdigit((unsigned char)at[*at == '.'])) {
        *kind = TOKEN_NUMBER;
        return skip_number(at);
    }
    if (is_word_byte(*at)) {
        *kind = TOKEN_WORD;
        while (is_word_byte(*at))
            at++;
        return at;
    }
    if (*at == '"') {
        at += 1 + strcspn(at + 1, "\"\n");
        *kind = *at == '"' ? TOKEN_STRING : TOKEN_STRAY;
        return at + (*at == '"');
    }
    if (*at && strchr("+-*/%<>=!~&|^?:;,.()[]{}#", *at)) {
        *kind = TOKEN_SIGN;
        return skip_sign(at);
    }
    *kind = TOKEN_STRAY;
    for (at++; (*at & 0xC0) == 0x80;)
        at++;
    return at;
}

struct token *lex(struct compiler *compiler, const struct source_file *source) {
    const char *at = source->text, *end = at + source->size;
    struct token *first = NEW(compiler, struct token);
    first->starts_line = true;
    for (struct token *token = first;; token = token->next) {
        const char *start = skip_blanks(compiler, at, end, token);
        at = start < end ? scan(start, &token->kind) : end;
        token->place = (struct place){source, (size_t)(start - source->text)};
        token->name = compiler_intern(compiler, start, (size_t)(at - start));
        if (token->kind == TOKEN_END) {
            token->starts_line = true;
            return first;
        }
        token->next = NEW(compiler, struct token);
    }
}

const char *token_describe(struct compiler *compiler, const struct token *token) {
    unsigned char first = (unsigned char)token->name->text[0];
    if (token->kind == TOKEN_END)
        return "the end of the text";
    if (token->kind == TOKEN_STRAY && !isprint(first))
        return FORMAT(compiler, "a character that only a comment may hold (byte 0x%02X)", first);
    return FORMAT(compiler, "'%.60s'", token->name->text);
}

const char *token_string(struct compiler *compiler, const struct token *token) {
    return FORMAT(compiler, "%.*s", (int)token->name->length - 2, token->name->text + 1);
}

struct number token_number(struct compiler *compiler, const struct token *token) {
    const char *text = token->name->text;
    bool is_hex = strncasecmp(text, "0x", 2) == 0;
    struct number number = {.is_float = !is_hex && strpbrk(text, ".eE")};
    char *suffix = NULL;
    if (number.is_float) {
        double value = strtod(text, &suffix);
        number.value = LESSER(value, FLT_MAX);
    } else {
        /* A leading zero does not mean octal in Godot. */
        number.value = (uint32_t)strtoull(text, &suffix, is_hex ? 16 : 10);
        number.is_unsigned = *suffix != '\0';
    }
    if (!*suffix || strcasecmp(suffix, number.is_float ? "f" : "u") == 0)
        return number;
    if (strcasecmp(suffix, "f") == 0)
        reject(compiler, token->place, "'%.60s' is not a number; write %.*s.0", text,
               (int)strspn(text, DIGITS), text);
    reject(compiler, token->place, "'%.60s' is not a number", text);
}
