#include "renderer/gdshader/parser.h"

static struct expr *parse_binary(struct parser *p, enum precedence least);

/* list := [ expression { "," expression } ] CLOSE */
static struct expr *parse_list(struct parser *p, const char *close) {
    struct expr *first = NULL, **next = &first;
    while (!parser_accept(p, close)) {
        if (next != &first && !parser_accept(p, ","))
            parser_expected(p, FORMAT(p->compiler, "',' or '%s'", close));
        *next = parse_expression(p);
        next = &(*next)->next;
    }
    return first;
}

/* array := "{" expression { "," expression } "}" */
static struct expr *parse_array(struct parser *p) {
    struct place at = parser_take(p)->place;
    struct expr *items = parse_list(p, "}");
    if (!items)
        reject(p->compiler, at, "an array needs at least one item");
    return check_constructor(p->scope, (struct type){items->type.element, UNSIZED}, at, items);
}

/* primary := NUMBER | "true" | "false" | "(" expression ")" | array
 *          | type "(" list | NAME "(" list | NAME */
static struct expr *parse_primary(struct parser *p) {
    const struct token *token = p->token;
    if (token->kind == TOKEN_NUMBER)
        return check_number(p->scope, parser_take(p));
    if (parser_accept(p, "true") || parser_accept(p, "false"))
        return expr_literal(p->scope, type_scalar(SCALAR_BOOL), token->place,
                            &(double){token_is(token, "true")});
    if (parser_accept(p, "(")) {
        struct expr *inner = parse_expression(p);
        parser_expect(p, ")");
        return inner;
    }
    if (parser_sees(p, "{"))
        return parse_array(p);
    if (parser_sees_type(p)) {
        struct type type = parse_type(p);
        parser_expect(p, "(");
        return check_constructor(p->scope, type, token->place, parse_list(p, ")"));
    }
    if (token->kind != TOKEN_WORD || token->name->is_keyword)
        parser_expected(p, "an expression");
    parser_take(p);
    if (parser_accept(p, "("))
        return check_call(p->scope, token, parse_list(p, ")"));
    return check_variable(p->scope, token);
}

/* member := "length" "(" ")" | NAME */
static struct expr *parse_member(struct parser *p, struct expr *whole) {
    const struct token *name = parser_expect_name(p, "a member's name");
    if (!whole->type.length || !token_is(name, "length"))
        return check_member(p->scope, whole, name);
    parser_expect(p, "(");
    parser_expect(p, ")");
    return expr_literal(p->scope, type_scalar(SCALAR_INT), name->place,
                        &(double){whole->type.length});
}

/* postfix := primary { "." member | "[" expression "]" | "++" | "--" } */
static struct expr *parse_postfix(struct parser *p) {
    for (struct expr *expr = parse_primary(p);;) {
        if (parser_accept(p, ".")) {
            expr = parse_member(p, expr);
        } else if (parser_accept(p, "[")) {
            expr = check_index(p->scope, expr, parse_expression(p));
            parser_expect(p, "]");
        } else if (parser_sees(p, "++") || parser_sees(p, "--")) {
            expr = check_unary(p->scope, EXPR_POSTFIX, parser_take(p), expr);
        } else {
            return expr;
        }
    }
}

/* prefix := ( "+" | "-" | "!" | "~" | "++" | "--" ) prefix | postfix */
static struct expr *parse_prefix(struct parser *p) {
    static const char *const signs[] = {"+", "-", "!", "~", "++", "--"};
    for (size_t i = 0; i < COUNT_OF(signs) && p->token->kind == TOKEN_SIGN; i++) {
        if (parser_sees(p, signs[i])) {
            const struct token *sign = parser_take(p);
            return check_unary(p->scope, EXPR_PREFIX, sign, parse_binary(p, BINDS_PREFIX));
        }
    }
    return parse_postfix(p);
}

static struct expr *parse_arm(struct parser *p) {
    const struct token *first = p->token;
    struct expr *arm = parse_expression(p);
    bool is_literal_vector = arm->kind == EXPR_LITERAL && type_is_vector(arm->type);
    if (token_is(first, "-") &&
        (is_literal_vector || (token_is(first->next, "(") && token_is(first->next->next, "-") &&
                               first->next->next->next->kind == TOKEN_NUMBER)))
        warn_godot_differs(p->compiler, first->place,
                           "it drops this minus after '?' or ':'; put the value in brackets");
    return arm;
}

/* choice := condition "?" expression ":" expression */
static struct expr *parse_choice(struct parser *p, struct expr *condition) {
    struct expr *yes = parse_arm(p);
    parser_expect(p, ":");
    return check_choice(p->scope, condition, yes, parse_arm(p));
}

/* binary := prefix { OPERATOR binary | choice }, for operators that bind at least this tightly */
static struct expr *parse_binary(struct parser *p, enum precedence least) {
    compiler_enter(p->compiler, p->token->place);
    struct expr *left = parse_prefix(p);
    for (;;) {
        const struct binary_operator *op = operator_find(p->token->name->text);
        if (least <= BINDS_CHOICE && parser_accept(p, "?")) {
            left = parse_choice(p, left);
        } else if (op && op->precedence >= least) {
            const struct token *sign = parser_take(p);
            bool groups_left = op->precedence != BINDS_ASSIGNMENT;
            left =
                check_binary(p->scope, sign, left, parse_binary(p, op->precedence + groups_left));
        } else {
            break;
        }
    }
    compiler_leave(p->compiler);
    return left;
}

struct expr *parse_expression(struct parser *p) {
    return parse_binary(p, BINDS_ASSIGNMENT);
}

struct expr *parse_sequence(struct parser *p) {
    return parse_binary(p, BINDS_SEQUENCE);
}
