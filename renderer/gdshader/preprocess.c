#include "renderer/gdshader/preprocess.h"

#include "renderer/gdshader/condition.h"
#include "renderer/gdshader/includes.h"

/* The reference is Forward+. */
static const char predefined[] = "#define RENDERER_COMPATIBILITY 0\n"
                                 "#define RENDERER_MOBILE 1\n"
                                 "#define RENDERER_FORWARD_PLUS 2\n"
                                 "#define CURRENT_RENDERER 2\n";

struct conditional {
    struct conditional *outer;
    struct place place;
    bool active, has_else;
    bool settled; /* no later branch can be active */
};

struct preprocessor {
    struct compiler *compiler;
    struct files *files;
    struct expander expander;
    struct conditional *conditional; /* the innermost of the file being read */
    struct token *last;              /* of the output */
    struct token *inactive_uniforms;
    bool is_disabled; /* in Godot, by a #pragma */
    int64_t bytes_read, bytes_written;
};

static struct token *read_file(struct preprocessor *pp, const struct gdshader_file *file);

static bool is_active(const struct preprocessor *pp) {
    return !pp->conditional || pp->conditional->active;
}

static void check_length(struct preprocessor *pp, int64_t bytes, struct place at) {
    int64_t limit = pp->compiler->limits->shader_bytes;
    if (bytes > limit)
        reject_over_limit(pp->compiler, at,
                          "with its includes and macros, the shader is longer than the %lld bytes "
                          "that this server allows",
                          (long long)limit);
}

static const struct token *operand(struct preprocessor *pp, const struct token *directive,
                                   enum token_kind kind) {
    if (directive->next->starts_line || directive->next->kind != kind)
        reject(pp->compiler, directive->place, "#%s needs %s after it", directive->name->text,
               kind == TOKEN_STRING ? "a path in double quotes" : "a name");
    return directive->next;
}

static void expect_line_end(struct preprocessor *pp, const struct token *token) {
    if (!token->starts_line)
        reject(pp->compiler, token->place, "expected the end of the line, found %s",
               token_describe(pp->compiler, token));
}

static bool branch_holds(struct preprocessor *pp, const struct token *directive) {
    if (token_is(directive, "if") || token_is(directive, "elif"))
        return condition_holds(&pp->expander, directive);
    if (token_is(directive, "else")) {
        expect_line_end(pp, directive->next);
        return true;
    }
    const struct token *name = operand(pp, directive, TOKEN_WORD);
    expect_line_end(pp, name->next);
    return (name->name->macro != NULL) == token_is(directive, "ifdef");
}

static struct conditional *innermost(struct preprocessor *pp, const struct token *directive) {
    if (!pp->conditional)
        reject(pp->compiler, directive->place, "#%s has no #if before it", directive->name->text);
    return pp->conditional;
}

static void obey_branch(struct preprocessor *pp, const struct token *directive) {
    struct conditional *conditional = innermost(pp, directive);
    if (conditional->has_else)
        warn_godot_refuses(pp->compiler, directive->place, "#%s comes after #else",
                           directive->name->text);
    conditional->has_else |= token_is(directive, "else");
    conditional->active = !conditional->settled && branch_holds(pp, directive);
    conditional->settled |= conditional->active;
}

static void obey_if(struct preprocessor *pp, const struct token *directive) {
    struct conditional *conditional = NEW(pp->compiler, struct conditional);
    *conditional =
        (struct conditional){pp->conditional, directive->place, .settled = !is_active(pp)};
    pp->conditional = conditional;
    obey_branch(pp, directive);
}

static void obey_endif(struct preprocessor *pp, const struct token *directive) {
    pp->conditional = innermost(pp, directive)->outer;
    if (is_active(pp))
        expect_line_end(pp, directive->next);
}

static void obey_define(struct preprocessor *pp, const struct token *directive) {
    macro_define(pp->compiler, operand(pp, directive, TOKEN_WORD));
}

static void obey_undef(struct preprocessor *pp, const struct token *directive) {
    const struct token *name = operand(pp, directive, TOKEN_WORD);
    if (!name->next->starts_line ||
        strstr(predefined, FORMAT(pp->compiler, "e %s ", name->name->text)))
        warn_godot_refuses(pp->compiler, name->place, "#undef takes one macro of the shader's own");
    name->name->macro = NULL;
}

/* As in Godot, a file is read once however often it is included. */
static void obey_include(struct preprocessor *pp, const struct token *directive) {
    const struct token *quoted = operand(pp, directive, TOKEN_STRING);
    expect_line_end(pp, quoted->next);
    const char *path = token_string(pp->compiler, quoted);
    struct include *include = includes_find(pp->compiler, pp->files, path, quoted->place);
    if (include->state == INCLUDE_OPEN)
        reject(pp->compiler, quoted->place, "\"%.160s\" includes itself by way of this line", path);
    if (include->state == INCLUDE_READ)
        return;
    include->state = INCLUDE_OPEN;
    compiler_enter(pp->compiler, quoted->place);
    read_file(pp, include->file);
    compiler_leave(pp->compiler);
    include->state = INCLUDE_READ;
}

static void obey_pragma(struct preprocessor *pp, const struct token *directive) {
    const struct token *name = operand(pp, directive, TOKEN_WORD);
    if (!token_is(name, "disable_preprocessor"))
        reject(pp->compiler, name->place, "the only #pragma in Godot is disable_preprocessor");
    pp->is_disabled = true;
}

static void obey_error(struct preprocessor *pp, const struct token *directive) {
    reject(pp->compiler, directive->place, "the shader stops itself with #error");
}

static const struct directive {
    const char *name;
    void (*obey)(struct preprocessor *pp, const struct token *directive);
    bool also_when_inactive;
} directives[] = {
    {"if", obey_if, true},       {"ifdef", obey_if, true},    {"ifndef", obey_if, true},
    {"elif", obey_branch, true}, {"else", obey_branch, true}, {"endif", obey_endif, true},
    {"define", obey_define},     {"undef", obey_undef},       {"include", obey_include},
    {"pragma", obey_pragma},     {"error", obey_error},
};

static void doubt_directive(struct preprocessor *pp, const struct token *word) {
    if (word->follows_space)
        warn_godot_refuses(pp->compiler, word->place, "write #%s with no space", word->name->text);
    if (pp->is_disabled)
        warn_godot_refuses(pp->compiler, word->place,
                           "the shader has #pragma disable_preprocessor");
    for (const struct token *token = word; !token->starts_line; token = token->next)
        if (token->follows_hidden_break)
            warn_godot_refuses(pp->compiler, word->place,
                               "a directive goes on to the next line only by a backslash right "
                               "before a plain LF");
}

static void obey(struct preprocessor *pp, const struct token *hash) {
    const struct token *word = hash->next;
    for (size_t i = 0; i < COUNT_OF(directives) && !word->starts_line; i++) {
        if (token_is(word, directives[i].name)) {
            if (is_active(pp))
                doubt_directive(pp, word);
            if (is_active(pp) || directives[i].also_when_inactive)
                directives[i].obey(pp, word);
            return;
        }
    }
    if (is_active(pp))
        reject(pp->compiler, hash->place,
               "expected define, undef, if, ifdef, ifndef, elif, else, endif, include, pragma or "
               "error after '#'");
}

static struct token *next_line(struct token *token) {
    do
        token = token->next;
    while (!token->starts_line);
    return token;
}

/* A uniform's name is the last word outside brackets before its hints, default or end. */
static struct token *skip_inactive_uniform(struct preprocessor *pp, struct token *token) {
    const struct token *name = token;
    bool in_brackets = false;
    for (token = token->next; !token->starts_line && !strpbrk(token->name->text, ":=;");) {
        in_brackets = token_is(token, "[") || (in_brackets && !token_is(token, "]"));
        if (token->kind == TOKEN_WORD && !in_brackets)
            name = token;
        token = token->next;
    }
    struct token *noted = NEW(pp->compiler, struct token);
    *noted = (struct token){.name = name->name, .next = pp->inactive_uniforms};
    pp->inactive_uniforms = noted;
    return token;
}

/* Gives the TOKEN_END. */
static struct token *read_tokens(struct preprocessor *pp, struct token *token) {
    while (token->kind != TOKEN_END) {
        if (token->starts_line && token_is(token, "#")) {
            obey(pp, token);
            token = next_line(token);
        } else if (!is_active(pp)) {
            token = token_is(token, "uniform") ? skip_inactive_uniform(pp, token) : token->next;
        } else if (!macro_expand(&pp->expander, &token)) {
            pp->bytes_written += (int64_t)token->name->length;
            check_length(pp, pp->bytes_written, token->place);
            pp->last = pp->last->next = token;
            token = token->next;
        }
    }
    return token;
}

static struct token *read_file(struct preprocessor *pp, const struct gdshader_file *file) {
    struct compiler *compiler = pp->compiler;
    struct bytes text = bytes_skip_bom(file->text);
    struct source_file *source = NEW(compiler, struct source_file);
    *source = (struct source_file){.path = file->path, .text = ""};
    pp->bytes_read += (int64_t)text.size;
    check_length(pp, pp->bytes_read, (struct place){source});
    source->text = compiler_need(compiler, arena_copy(&compiler->arena, text.data, text.size));
    source->size = text.size;

    struct conditional *outer = pp->conditional;
    pp->conditional = NULL;
    struct token *end = read_tokens(pp, lex(compiler, source));
    if (pp->conditional)
        reject(compiler, pp->conditional->place, "this conditional has no #endif");
    pp->conditional = outer;
    return end;
}

struct preprocessed preprocess(struct compiler *compiler, const struct gdshader_input *input) {
    static const struct source_file preamble = {"", predefined, sizeof predefined - 1};
    struct token head = {0};
    struct preprocessor pp = {
        .compiler = compiler, .files = input->files, .expander = {compiler}, .last = &head};
    includes_index(compiler, input);
    read_tokens(&pp, lex(compiler, &preamble));
    struct token *end = read_file(&pp, &input->shader);
    pp.last->next = end;
    return (struct preprocessed){head.next, pp.inactive_uniforms};
}
