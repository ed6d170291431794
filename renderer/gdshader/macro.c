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
        else if (macro->parameter_count > 0)
            warn_godot_refuses(compiler, token->place, "put a comma between a macro's parameters");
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
    if (macro->takes_arguments && !macro->parameter_count)
        warn_godot_refuses(compiler, name->place, "define and use '%.60s' without the empty ()",
                           name->name->text);
    for (const struct token *token = macro->body; !token->starts_line; token = token->next)
        if (token_is(token, "##") && (token == macro->body || token->next->starts_line))
            warn_godot_refuses(compiler, token->place, "'##' needs something on both sides");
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

/* Godot expands an argument before it pastes or inspects it. This follows it as far as macros
 * that stand for one token. */
static const struct token *resolved(const struct compiler *compiler, const struct token *token) {
    for (int depth = 0; depth < compiler->limits->shader_depth; depth++) {
        const struct macro *macro = token->name->macro;
        if (!macro || macro->takes_arguments || macro->body->starts_line ||
            !macro->body->next->starts_line)
            break;
        token = macro->body;
    }
    return token;
}

/* Godot puts the arguments in one after another, as text, so a later parameter's name is replaced
 * within an earlier argument too. */
static void doubt_argument(struct compiler *compiler, const struct token *use,
                           const struct span *arguments, int index) {
    struct span argument = arguments[index];
    if (argument.first == argument.end)
        warn_godot_refuses(compiler, use->place, "an argument of the macro '%.60s' is empty",
                           use->name->text);
    for (const struct token *token = argument.first; token != argument.end; token = token->next) {
        const struct macro *inner = token->name->macro;
        if (inner && inner->takes_arguments && !token_is(token->next, "("))
            warn_godot_refuses(compiler, use->place,
                               "a macro with parameters cannot be an argument");
        const struct token *word = resolved(compiler, token);
        int later = parameter_index(use->name->macro, word);
        if (later > index && (arguments[later].first->name != word->name ||
                              arguments[later].first->next != arguments[later].end))
            warn_godot_differs(
                compiler, use->place,
                "it replaces '%.30s' within an argument of '%.30s' too, and may refuse "
                "the result; rename the macro's parameter",
                word->name->text, use->name->text);
    }
}

static void doubt_use(struct compiler *compiler, const struct token *use, const struct token *rest,
                      const struct span *arguments) {
    for (const struct token *token = use->next; token != rest; token = token->next)
        if (token->starts_line)
            warn_godot_refuses(compiler, use->place, "write '%.60s' and its arguments on one line",
                               use->name->text);
    for (int i = 0; i < use->name->macro->parameter_count; i++)
        doubt_argument(compiler, use, arguments, i);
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

/* False if the two do not make one token, and so stay apart. */
static bool paste(struct expansion *expansion, const struct token *right) {
    struct compiler *compiler = expansion->expander->compiler;
    struct token *left = expansion->last;
    charge(expansion, left->name->length);
    struct source_file joined = {.text =
                                     FORMAT(compiler, "%s%s", left->name->text, right->name->text)};
    joined.size = strlen(joined.text);
    const struct token *token = lex(compiler, &joined);
    if (!token->next || token->next->kind != TOKEN_END)
        return false;
    left->kind = token->kind;
    left->name = token->name;
    return true;
}

static void append(struct expansion *expansion, struct token token) {
    charge(expansion, token.name->length);
    bool is_pasted = expansion->pasting && paste(expansion, &token);
    expansion->pasting = false;
    if (is_pasted)
        return;
    token.starts_line = false;
    expansion->last = expansion->last->next = NEW(expansion->expander->compiler, struct token);
    *expansion->last = token;
}

static void append_argument(struct expansion *expansion, const struct token *parameter,
                            struct span argument) {
    struct compiler *compiler = expansion->expander->compiler;
    const struct token *before = expansion->last;
    if (argument.first != argument.end && before->name == argument.first->name &&
        !parameter->follows_space && (token_is(before, "-") || token_is(before, "+")))
        warn_godot_refuses(
            compiler, expansion->use->place,
            "it joins the argument's sign to the macro's; put brackets round '%.60s'",
            parameter->name->text);
    for (const struct token *part = argument.first; part != argument.end; part = part->next) {
        struct token made = *part;
        if (expansion->pasting || (part->next == argument.end && token_is(parameter->next, "##"))) {
            made.kind = resolved(compiler, part)->kind;
            made.name = resolved(compiler, part)->name;
        }
        append(expansion, made);
    }
    expansion->pasting = false;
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
            append_argument(expansion, token, arguments[index]);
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
    if (!macro)
        return false;
    if (macro->takes_arguments && !token_is(use->next, "(")) {
        warn_godot_refuses(compiler, use->place, "'%.60s' is a macro, and lacks its arguments",
                           use->name->text);
        return false;
    }
    if (use->expansions >= compiler->limits->shader_depth)
        reject(compiler, use->place,
               "the macro '%.60s' leads back to itself, or through more than %d others",
               use->name->text, use->expansions);

    struct span arguments[PARAMETERS_MAX] = {0};
    struct token *rest =
        macro->takes_arguments ? read_arguments(compiler, use, arguments) : use->next;
    doubt_use(compiler, use, rest, arguments);
    struct token head = {0};
    struct expansion expansion = {.expander = expander, .use = use, .last = &head};
    substitute(&expansion, arguments);
    expansion.last->next = rest;
    *token = head.next;
    return true;
}
