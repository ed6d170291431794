#include "renderer/gdshader/condition.h"

#include "renderer/gdshader/condition_value.h"

/* GDScript's order, which is not C's: `&` binds before `==`, and `!` after it. */
enum rank {
    RANK_OR,
    RANK_AND,
    RANK_TEST,
    RANK_BIT_OR,
    RANK_BIT_XOR,
    RANK_BIT_AND,
    RANK_SHIFT,
    RANK_SUM,
    RANK_PRODUCT,
    RANK_POWER
};

static const struct infix {
    const char *spelling, *sign;
    enum rank rank;
} infixes[] = {
    {"||", "||", RANK_OR},    {"or", "||", RANK_OR},    {"&&", "&&", RANK_AND},
    {"and", "&&", RANK_AND},  {"==", "==", RANK_TEST},  {"!=", "!=", RANK_TEST},
    {"<", "<", RANK_TEST},    {"<=", "<=", RANK_TEST},  {">", ">", RANK_TEST},
    {">=", ">=", RANK_TEST},  {"|", "|", RANK_BIT_OR},  {"^", "^", RANK_BIT_XOR},
    {"&", "&", RANK_BIT_AND}, {"<<", "<<", RANK_SHIFT}, {">>", ">>", RANK_SHIFT},
    {"+", "+", RANK_SUM},     {"-", "-", RANK_SUM},     {"--", "+", RANK_SUM},
    {"*", "*", RANK_PRODUCT}, {"/", "/", RANK_PRODUCT}, {"%", "%", RANK_PRODUCT},
};

/* The lexer gives it as two tokens. */
static const struct infix power = {"**", "**", RANK_POWER};

struct reader {
    struct expander *expander;
    struct compiler *compiler;
    struct token *token;
    struct place directive;
    int defined_count;
    bool has_bare_defined;
};

static struct condition_value read_binary(struct reader *reader, enum rank least);

/* The next token with macros expanded, or NULL at the end of the line. */
static const struct token *peek(struct reader *reader) {
    while (!reader->token->starts_line && macro_expand(reader->expander, &reader->token))
        continue;
    return reader->token->starts_line ? NULL : reader->token;
}

static const struct token *take_unexpanded(struct reader *reader) {
    const struct token *token = reader->token;
    if (token->starts_line)
        reject(reader->compiler, reader->directive, "this condition stops too soon");
    reader->token = token->next;
    return token;
}

static void close_bracket(struct reader *reader) {
    const struct token *token = take_unexpanded(reader);
    if (!token_is(token, ")"))
        reject(reader->compiler, token->place, "expected ')' in the condition");
}

static bool sees(struct reader *reader, const char *text) {
    return peek(reader) && token_is(reader->token, text);
}

/* defined := "defined" ( NAME | "(" NAME ")" ) */
static bool read_defined(struct reader *reader, const struct token *word) {
    const struct token *name = take_unexpanded(reader);
    bool has_brackets = token_is(name, "(");
    if (has_brackets) {
        name = take_unexpanded(reader);
        close_bracket(reader);
    }
    const struct token *next = reader->token;
    bool is_joined = token_is(next, "&&") || token_is(next, "||") || token_is(next, ")");
    reader->has_bare_defined |= !has_brackets;
    bool is_ambiguous = ++reader->defined_count > 1 && reader->has_bare_defined;
    if (word->expansions || is_ambiguous || !(next->starts_line || is_joined))
        warn_godot_refuses(reader->compiler, word->place,
                           "write defined(NAME) in the condition itself, and join it to the rest "
                           "with && or ||");
    return name->name->macro != NULL;
}

/* call := NAME "(" binary { "," binary } ")" */
static struct condition_value read_call(struct reader *reader, const struct token *name) {
    struct condition_value arguments[CONDITION_ARGUMENTS_MAX];
    int count = 0;
    do {
        take_unexpanded(reader);
        arguments[count++] = read_binary(reader, RANK_OR);
    } while (count < CONDITION_ARGUMENTS_MAX && sees(reader, ","));
    close_bracket(reader);
    return condition_call(reader->compiler, name, arguments, count);
}

static struct condition_value read_signed(struct reader *reader, const struct token *sign) {
    struct condition_value value = read_binary(reader, RANK_POWER);
    struct condition_value minus_one = {VALUE_INT, -1}, one = {VALUE_INT, 1};
    if (token_is(sign, "+"))
        warn_godot_refuses(reader->compiler, sign->place, "a condition has no unary +");
    if (token_is(sign, "~"))
        return condition_operate(reader->compiler, sign->place, "^", value, minus_one);
    return condition_operate(reader->compiler, sign->place, "*", value,
                             token_is(sign, "-") ? minus_one : one);
}

static struct condition_value read_operand(struct reader *reader) {
    peek(reader);
    const struct token *token = take_unexpanded(reader);
    struct condition_value value;
    if (condition_literal(reader->compiler, token, &value))
        return value;
    if (token_is(token, "defined"))
        return (struct condition_value){VALUE_BOOL, read_defined(reader, token)};
    if (token_is(token, "!") || token_is(token, "not"))
        return (struct condition_value){VALUE_BOOL, read_binary(reader, RANK_TEST).number == 0};
    if (token_is(token, "-") || token_is(token, "--") || token_is(token, "+") ||
        token_is(token, "~"))
        return read_signed(reader, token);
    if (token->kind == TOKEN_WORD && sees(reader, "("))
        return read_call(reader, token);
    if (!token_is(token, "("))
        reject(reader->compiler, token->place,
               "%s is not a number or a macro; to ask whether a macro exists, use defined()",
               token_describe(reader->compiler, token));
    value = read_binary(reader, RANK_OR);
    close_bracket(reader);
    return value;
}

static const struct infix *peek_infix(struct reader *reader) {
    if (sees(reader, "*") && token_is(reader->token->next, "*"))
        return &power;
    for (size_t i = 0; i < COUNT_OF(infixes); i++)
        if (sees(reader, infixes[i].spelling))
            return &infixes[i];
    return NULL;
}

static struct condition_value read_binary(struct reader *reader, enum rank least) {
    compiler_enter(reader->compiler, reader->token->place);
    struct condition_value left = read_operand(reader);
    for (const struct infix *infix; (infix = peek_infix(reader)) && infix->rank >= least;) {
        struct place at = take_unexpanded(reader)->place;
        if (infix == &power)
            take_unexpanded(reader);
        left = condition_operate(reader->compiler, at, infix->sign, left,
                                 read_binary(reader, infix->rank + 1));
    }
    compiler_leave(reader->compiler);
    return left;
}

bool condition_holds(struct expander *expander, const struct token *directive) {
    struct reader reader = {expander, expander->compiler, directive->next, directive->place};
    struct condition_value value = read_binary(&reader, RANK_OR);
    const struct token *rest = peek(&reader);
    if (rest && (rest->kind == TOKEN_SIGN || rest->kind == TOKEN_STRAY || token_is(rest, "in") ||
                 token_is(rest, "not")))
        reject(reader.compiler, rest->place, "expected the end of the condition, found %s",
               token_describe(reader.compiler, rest));
    if (rest)
        warn_at(reader.compiler, rest->place, "the condition ends before %s, as it does in Godot",
                token_describe(reader.compiler, rest));
    return value.number != 0;
}
