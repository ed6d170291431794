/* Recursive descent over the preprocessor's tokens. Names are declared before they are used, so
 * the checker runs in the same pass. */
#pragma once

#include "renderer/gdshader/check.h"

struct parser {
    struct compiler *compiler;
    struct scope *scope;
    const struct token *token; /* the next to be taken */
    const struct token *previous;
    const char *group;             /* of the uniforms that follow, or NULL */
    int loops, switches, else_ifs; /* around the statement being read */
    int case_level;                /* the scope of the innermost case */
    int64_t uniform_size;          /* numbers in all the uniforms so far */
};

/* parse_declaration.c */
struct shader *parse_shader(struct compiler *compiler, const struct token *tokens);
struct symbol *parse_declarator(struct parser *p, enum symbol_kind kind, struct type type);
/* From the first name to before the ";". Declares them, and gives the first. */
struct symbol *parse_variables(struct parser *p, struct type type, bool is_const);

/* parser.c */
void parser_reserve_words(struct compiler *compiler);
const struct token *parser_take(struct parser *p);
bool parser_accept(struct parser *p, const char *text);
const struct token *parser_expect(struct parser *p, const char *text);
const struct token *parser_expect_name(struct parser *p, const char *what);
noreturn void parser_expected(struct parser *p, const char *what);

static inline bool parser_sees(const struct parser *p, const char *text) {
    return token_is(p->token, text);
}

/* parse_type.c */
bool parser_sees_type(const struct parser *p);
struct type parse_type(struct parser *p);
/* The "[3]" that may follow a name. */
struct type parse_array_suffix(struct parser *p, struct type type);
/* Refuses a type that lacks its length, or is larger than a variable may be. */
void parser_check_size(struct parser *p, struct type type, struct place at);

/* parse_expression.c */
struct expr *parse_expression(struct parser *p);
/* Expressions with commas between them, which Godot allows only in the head of a `for`. */
struct expr *parse_sequence(struct parser *p);

/* parse_statement.c: "{" to "}", in the scope that is open. */
struct statement *parse_body(struct parser *p);

/* parse_uniform.c */
void parse_uniform(struct parser *p);
void parse_group(struct parser *p);
bool parser_is_hint(const char *word);

/* parse_mode.c */
void parse_render_mode(struct parser *p);
void parse_stencil_mode(struct parser *p);
