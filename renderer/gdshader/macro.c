#include "renderer/gdshader/macro.h"

enum { PARAMETERS_MAX = 64 };

struct macro {
    const struct token *body; /* up to the end of its line */
    bool takes_arguments;
    int parameter_count;
    const struct token *parameters; /* with commas between them */
};

/* Tokens from `first` up to but without `end`. */
struct span {
    const struct token *first, *end;
};

/* parameters := [ NAME { "," NAME } ] ")" */
static const struct token *read_parameters(struct compiler *compiler, struct macro *macro,
                                           const struct token *token) {
    macro->takes_arguments = true;
    macro->parameters = token;
    while (token->starts_line || !token_is(token, ")")) {
        if (macro->parameter_count > 0 && token_is(token, ","))
            token = token->next;
        if (token->starts_line || token->kind != TOKEN_WORD)
            reject(compiler, token->place, "expected the name of a macro's parameter, or ')'");
        if (++macro->parameter_count > PARAMETERS_MAX)
            reject_over_limit(compiler, token->place, "a macro takes at most %d parameters",
                              PARAMETERS_MAX);
        token = token->next;
    }
    return token->next;
}

void macro_define(struct compiler *compiler, const struct token *name) {
    if (name->name->macro)
        reject(compiler, name->place, "the macro '%.60s' is defined already; #undef it first",
               name->name->text);
    struct macro *macro = NEW(compiler, struct macro);
    macro->body = name->next;
    if (token_is(macro->body, "(") && !macro->body->follows_space)
        macro->body = read_parameters(compiler, macro, macro->body->next);
    name->name->macro = macro;
}

static int parameter_index(const struct macro *macro, const struct token *token) {
    const struct token *parameter = macro->parameters;
    for (int i = 0; i < macro->parameter_count; i++, parameter = parameter->next) {
        if (token_is(parameter, ","))
            parameter = parameter->next;
        if (parameter->name == token->name)
            return i;
    }
    return -1;
}

static int bracket_step(const struct token *token) {
    return token_is(token, "(") - token_is(token, ")");
}

/* Gives the token after the closing bracket. */
static struct token *read_arguments(struct compiler *compiler, const struct token *use,
                                    struct span *arguments) {
    int wanted = use->name->macro->parameter_count, count = 0;
    struct token *token = use->next;
    do {
        const struct token *first = token = token->next;
        for (int depth = 0; depth > 0 || !(token_is(token, ",") || token_is(token, ")"));) {
            if (token->kind == TOKEN_END || token_is(token, "#"))
                reject(compiler, use->place, "the arguments of '%.60s' lack their ')'",
                       use->name->text);
            depth += bracket_step(token);
            token = token->next;
        }
        if (count < wanted)
            arguments[count] = (struct span){first, token};
        count += wanted > 0 || first != token;
    } while (token_is(token, ","));
    if (count != wanted)
        reject(compiler, use->place, "the macro '%.60s' takes %d arguments, not %d",
               use->name->text, wanted, count);
    return token->next;
}

/* The list that one use of a macro turns into. */
struct expansion {
    struct expander *expander;
    const struct token *use;
    struct token *last;
    bool pasting; /* after "##" */
};

static void charge(struct expansion *expansion, size_t bytes) {
    struct expander *expander = expansion->expander;
    int64_t limit = expander->compiler->limits->shader_bytes;
    expander->bytes_made += (int64_t)bytes + 1;
    if (expander->bytes_made > 2 * limit)
        reject_over_limit(expander->compiler, expansion->use->place,
                          "macros make the shader longer than the %lld bytes that this server "
                          "allows; use functions in their place",
                          (long long)limit);
}

static void paste(struct expansion *expansion, const struct token *right) {
    struct compiler *compiler = expansion->expander->compiler;
    struct token *left = expansion->last;
    charge(expansion, left->name->length);
    struct source_file joined = {.text =
                                     FORMAT(compiler, "%s%s", left->name->text, right->name->text)};
    joined.size = strlen(joined.text);
    const struct token *token = lex(compiler, &joined);
    if (!token->next || token->next->kind != TOKEN_END)
        reject(compiler, expansion->use->place, "'##' makes '%.60s', which is not one token",
               joined.text);
    left->kind = token->kind;
    left->name = token->name;
}

static void append(struct expansion *expansion, struct token token) {
    charge(expansion, token.name->length);
    if (expansion->pasting) {
        paste(expansion, &token);
        expansion->pasting = false;
        return;
    }
    token.starts_line = false;
    expansion->last = expansion->last->next = NEW(expansion->expander->compiler, struct token);
    *expansion->last = token;
}

static void substitute(struct expansion *expansion, const struct span *arguments) {
    const struct token *use = expansion->use;
    const struct macro *macro = use->name->macro;
    for (const struct token *token = macro->body; !token->starts_line; token = token->next) {
        int index = parameter_index(macro, token);
        charge(expansion, 0);
        if (token_is(token, "##") && expansion->last->name) {
            expansion->pasting = true;
        } else if (index >= 0) {
            const struct token *part = arguments[index].first;
            for (; part != arguments[index].end; part = part->next)
                append(expansion, *part);
            expansion->pasting = false;
        } else {
            struct token made = *token;
            made.place = use->place;
            made.expansions = (uint16_t)(use->expansions + 1);
            append(expansion, made);
        }
    }
}

bool macro_expand(struct expander *expander, struct token **token) {
    struct compiler *compiler = expander->compiler;
    const struct token *use = *token;
    const struct macro *macro = use->name->macro;
    if (!macro || (macro->takes_arguments && !token_is(use->next, "(")))
        return false;
    if (use->expansions >= compiler->limits->shader_depth)
        reject(compiler, use->place,
               "the macro '%.60s' leads back to itself, or through more than %d others",
               use->name->text, use->expansions);

    struct span arguments[PARAMETERS_MAX] = {0};
    struct token *rest =
        macro->takes_arguments ? read_arguments(compiler, use, arguments) : use->next;
    struct token head = {0};
    struct expansion expansion = {.expander = expander, .use = use, .last = &head};
    substitute(&expansion, arguments);
    expansion.last->next = rest;
    *token = head.next;
    return true;
}
