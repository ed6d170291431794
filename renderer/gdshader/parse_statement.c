#include "renderer/gdshader/parser.h"

static struct statement *parse_statement(struct parser *p);

static struct statement *new_statement(struct parser *p, enum statement_kind kind) {
    struct statement *statement = NEW(p->compiler, struct statement);
    statement->kind = kind;
    statement->place = p->previous->place;
    return statement;
}

/* Statements up to a "}" or the next label of a switch. */
static struct statement *parse_statements(struct parser *p) {
    struct statement *first = NULL, **next = &first;
    while (!parser_sees(p, "}") && !parser_sees(p, "case") && !parser_sees(p, "default") &&
           p->token->kind != TOKEN_END) {
        *next = parse_statement(p);
        next = &(*next)->next;
    }
    return first;
}

struct statement *parse_body(struct parser *p) {
    parser_expect(p, "{");
    struct statement *statements = parse_statements(p);
    parser_expect(p, "}");
    return statements;
}

/* branch := body | statement, in a scope of its own */
static struct statement *parse_branch(struct parser *p) {
    compiler_enter(p->compiler, p->token->place);
    scope_open(p->scope);
    struct statement *statements = parser_sees(p, "{") ? parse_body(p) : parse_statement(p);
    scope_close(p->scope);
    compiler_leave(p->compiler);
    return statements;
}

static struct expr *checked_condition(struct parser *p, struct expr *condition) {
    check_type(p->scope, condition, type_scalar(SCALAR_BOOL), "a condition");
    return condition;
}

static struct expr *parse_bracketed(struct parser *p) {
    parser_expect(p, "(");
    struct expr *expr = parse_expression(p);
    parser_expect(p, ")");
    return expr;
}

/* if := "if" "(" expression ")" branch [ "else" ( if | branch ) ] */
static struct statement *parse_if(struct parser *p) {
    struct statement *statement = new_statement(p, STATEMENT_IF);
    statement->expr = checked_condition(p, parse_bracketed(p));
    statement->body = parse_branch(p);
    if (!parser_accept(p, "else"))
        return statement;
    if (++p->else_ifs > compiler_chain_limit(p->compiler))
        reject_over_limit(p->compiler, p->token->place,
                          "this chains more than %d times 'else'; use an array", p->else_ifs - 1);
    statement->otherwise = parser_accept(p, "if") ? parse_if(p) : parse_branch(p);
    p->else_ifs--;
    return statement;
}

static struct statement *parse_loop_body(struct parser *p) {
    p->loops++;
    struct statement *body = parse_branch(p);
    p->loops--;
    return body;
}

/* while := "while" "(" expression ")" branch */
static struct statement *parse_while(struct parser *p) {
    struct statement *statement = new_statement(p, STATEMENT_LOOP);
    statement->expr = checked_condition(p, parse_bracketed(p));
    statement->body = parse_loop_body(p);
    return statement;
}

/* do := "do" branch "while" "(" expression ")" ";" */
static struct statement *parse_do(struct parser *p) {
    struct statement *statement = new_statement(p, STATEMENT_DO);
    statement->body = parse_loop_body(p);
    parser_expect(p, "while");
    statement->expr = checked_condition(p, parse_bracketed(p));
    parser_expect(p, ";");
    return statement;
}

/* A type may also start a constructor, as in `vec2(1.0).x;`. */
static bool sees_declaration(const struct parser *p) {
    return parser_sees(p, "const") || (parser_sees_type(p) && !token_is(p->token->next, "("));
}

/* declaration := [ "const" ] type variables ";" */
static struct statement *parse_declaration(struct parser *p) {
    struct statement *statement = new_statement(p, STATEMENT_DECLARATION);
    bool is_const = parser_accept(p, "const");
    statement->variables = parse_variables(p, parse_type(p), is_const);
    parser_expect(p, ";");
    return statement;
}

/* for := "for" "(" ( declaration | ";" ) [ sequence ] ";" [ sequence ] ")" branch */
static struct statement *parse_for(struct parser *p) {
    struct statement *block = new_statement(p, STATEMENT_BLOCK);
    struct statement *loop = block->body = new_statement(p, STATEMENT_LOOP);
    scope_open(p->scope);
    parser_expect(p, "(");
    if (sees_declaration(p)) {
        block->body = parse_declaration(p);
        block->body->next = loop;
    } else if (!parser_accept(p, ";")) {
        parser_expected(p, "the loop's variable with its type, as in 'int i = 0'");
    }
    if (!parser_sees(p, ";"))
        loop->expr = checked_condition(p, parse_sequence(p));
    parser_expect(p, ";");
    if (!parser_sees(p, ")"))
        loop->step = parse_sequence(p);
    parser_expect(p, ")");
    loop->body = parse_loop_body(p);
    scope_close(p->scope);
    return block;
}

/* label := "case" expression | "default" */
static struct expr *parse_label(struct parser *p, const struct statement *owner) {
    struct place at = p->token->place;
    struct expr *label = NULL;
    if (parser_accept(p, "case")) {
        label = parse_expression(p);
        check_type(p->scope, label, owner->expr->type, "like the switch's value, a label");
        if (!label->values)
            reject(p->compiler, label->place, "a label must be a constant integer");
        if (label->kind == EXPR_BINARY)
            warn_godot_refuses(p->compiler, label->place, "a label is one number or constant");
        label->kind = EXPR_LITERAL;
    } else if (!parser_accept(p, "default")) {
        parser_expected(p, "'case' or 'default'");
    }
    void **seen = compiler_entry(p->compiler, FORMAT(p->compiler, "label %p %.1f", (void *)owner,
                                                     label ? *label->values : 0.5));
    if (*seen)
        reject(p->compiler, at, "this switch has that label already");
    *seen = seen;
    return label;
}

static bool is_break_or_return(const struct statement *statement) {
    return statement->kind == STATEMENT_JUMP &&
           (strcmp(statement->keyword, "break") == 0 || strcmp(statement->keyword, "return") == 0);
}

/* Whether a break or a return ends these statements, or a block that ends them. */
static bool ends_with_jump(const struct statement *statement) {
    while (statement && statement->next)
        statement = statement->next;
    return statement &&
           (is_break_or_return(statement) ||
            ends_with_jump(statement->otherwise ? statement->otherwise : statement->body));
}

/* Godot takes a case to end at its first break or return, and at nothing else but another case. */
static void doubt_case(struct parser *p, const struct statement *branch) {
    if ((parser_sees(p, "}") || !branch->expr) && !ends_with_jump(branch->body))
        warn_godot_refuses(p->compiler, p->previous->place,
                           "end 'default' and a switch's last case with 'break'; at best Godot "
                           "misreads what follows");
    for (const struct statement *each = branch->body; each && each->next; each = each->next)
        if (is_break_or_return(each))
            warn_godot_refuses(p->compiler, each->place, "nothing may follow a case's '%s'",
                               each->keyword);
}

/* switch := "switch" "(" expression ")" "{" { label ":" { statement } } "}" */
static struct statement *parse_switch(struct parser *p) {
    struct statement *statement = new_statement(p, STATEMENT_SWITCH), **next = &statement->body;
    statement->expr = parse_bracketed(p);
    if (!type_equal(statement->expr->type, type_scalar(SCALAR_UINT)))
        check_type(p->scope, statement->expr, type_scalar(SCALAR_INT), "a switch's value");
    compiler_enter(p->compiler, parser_expect(p, "{")->place);
    int outer_case_level = p->case_level;
    p->switches++;
    do {
        struct statement *branch = *next = new_statement(p, STATEMENT_CASE);
        next = &branch->next;
        branch->expr = parse_label(p, statement);
        parser_expect(p, ":");
        scope_open(p->scope);
        p->case_level = p->scope->level;
        branch->body = parse_statements(p);
        doubt_case(p, branch);
        scope_close(p->scope);
    } while (!parser_accept(p, "}"));
    p->switches--;
    p->case_level = outer_case_level;
    compiler_leave(p->compiler);
    return statement;
}

/* Godot takes the "}" after a jump for the end of the case, whichever block it closes. */
static void doubt_jump_in_case(struct parser *p, const struct statement *jump) {
    const struct token *token = p->token;
    int depth = p->scope->level - p->case_level;
    for (; depth >= 0 && token_is(token, "}"); depth--)
        token = token->next;
    if (token != p->token && depth >= 0 && !token_is(token, "case") && !token_is(token, "default"))
        warn_godot_refuses(p->compiler, jump->place,
                           "within a switch, a '%s' in braces must end its case", jump->keyword);
}

static struct statement *finish_jump(struct parser *p, const struct token *keyword,
                                     struct expr *value) {
    struct statement *statement = new_statement(p, STATEMENT_JUMP);
    statement->keyword = keyword->name->text;
    statement->expr = value;
    parser_expect(p, ";");
    if (p->switches && is_break_or_return(statement))
        doubt_jump_in_case(p, statement);
    return statement;
}

static struct statement *parse_break(struct parser *p) {
    if (p->loops + p->switches == 0)
        reject(p->compiler, p->previous->place, "'break' must be inside a loop or a switch");
    return finish_jump(p, p->previous, NULL);
}

static struct statement *parse_continue(struct parser *p) {
    if (p->loops == 0)
        reject(p->compiler, p->previous->place, "'continue' must be inside a loop");
    return finish_jump(p, p->previous, NULL);
}

static struct statement *parse_discard(struct parser *p) {
    if (p->scope->stage == STAGE_VERTEX)
        reject(p->compiler, p->previous->place, "vertex() cannot use 'discard'");
    p->scope->owner->function.needs_fragments = "'discard'";
    p->scope->shader->has_discard = true;
    return finish_jump(p, p->previous, NULL);
}

/* return := "return" [ expression ] ";" */
static struct statement *parse_return(struct parser *p) {
    const struct token *keyword = p->previous;
    struct symbol *function = p->scope->owner;
    if (p->scope->stage != STAGE_NONE)
        reject(p->compiler, keyword->place, "Godot allows no 'return' in %s(); use 'if' and 'else'",
               function->name->text);
    bool is_void = function->type.element->kind == ELEMENT_VOID;
    if (is_void != parser_sees(p, ";"))
        reject(p->compiler, keyword->place, "%.60s() must return %s", function->name->text,
               is_void ? "no value" : type_name(p->compiler, function->type));
    struct expr *value = is_void ? NULL : parse_expression(p);
    if (value)
        check_type(p->scope, value, function->type, "this function's result");
    function->function.return_count++;
    return finish_jump(p, keyword, value);
}

static const struct {
    const char *keyword;
    struct statement *(*parse)(struct parser *p); /* called after the keyword */
} keyword_statements[] = {
    {"if", parse_if},         {"for", parse_for},           {"while", parse_while},
    {"do", parse_do},         {"switch", parse_switch},     {"break", parse_break},
    {"return", parse_return}, {"continue", parse_continue}, {"discard", parse_discard},
};

/* statement := body | ";" | declaration | expression ";" | one that starts with its keyword */
static struct statement *parse_statement(struct parser *p) {
    for (size_t i = 0; i < COUNT_OF(keyword_statements); i++)
        if (parser_accept(p, keyword_statements[i].keyword))
            return keyword_statements[i].parse(p);
    if (sees_declaration(p))
        return parse_declaration(p);
    struct statement *statement = new_statement(p, STATEMENT_BLOCK);
    if (parser_sees(p, "{")) {
        statement->body = parse_branch(p);
    } else if (!parser_accept(p, ";")) {
        statement->kind = STATEMENT_EXPRESSION;
        statement->expr = parse_expression(p);
        parser_expect(p, ";");
    }
    return statement;
}
