/* Source text to tokens. Nothing is refused here: an inactive #if branch may hold anything. */
#pragma once

#include "renderer/gdshader/compiler.h"

#include <string.h>

enum token_kind { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SIGN, TOKEN_STRAY };

struct token {
    struct token *next;
    struct name *name;  /* its spelling */
    struct place place; /* for a macro's body, where the macro was used */
    const char *manual; /* the text of a documentation comment just before it, or NULL */
    enum token_kind kind;
    uint16_t expansions; /* how many macros deep it was made */
    bool starts_line, follows_space;
    bool follows_hidden_break; /* one that ends a directive in Godot, though not in C */
};

/* A list that ends with a TOKEN_END, which starts a line. */
struct token *lex(struct compiler *compiler, const struct source_file *source);

static inline bool token_is(const struct token *token, const char *text) {
    return strcmp(token->name->text, text) == 0;
}

/* For "expected ..., found %s". */
const char *token_describe(struct compiler *compiler, const struct token *token);

/* A TOKEN_STRING without its quotes. */
const char *token_string(struct compiler *compiler, const struct token *token);

struct number {
    double value; /* of an integer: its low 32 bits, unsigned */
    bool is_float, is_unsigned;
};

struct number token_number(struct compiler *compiler, const struct token *token);
