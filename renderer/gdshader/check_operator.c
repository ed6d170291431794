#include "renderer/gdshader/builtins.h"
#include "renderer/gdshader/check.h"

/* Integers have 32 bits, and wrap. */
static double wrapped(double value, struct type type) {
    if (!type_is_integral(type))
        return value;
    uint32_t bits = (uint32_t)(int64_t)value;
    return type.element->scalar == SCALAR_INT ? (double)(int32_t)bits : (double)bits;
}

static void set_value(struct scope *scope, struct expr *expr, double value) {
    double *kept = NEW(scope->compiler, double);
    *kept = wrapped(value, expr->type);
    expr->values = kept;
}

struct expr *check_number(struct scope *scope, const struct token *number) {
    struct number read = token_number(scope->compiler, number);
    struct type type = type_scalar(read.is_float      ? SCALAR_FLOAT
                                   : read.is_unsigned ? SCALAR_UINT
                                                      : SCALAR_INT);
    return expr_literal(scope, type, number->place, &(double){wrapped(read.value, type)});
}

/* Inside a function, Godot lets a constant be made from any built-in that cannot be written. */
static bool counts_as_constant(const struct scope *scope, const struct symbol *symbol) {
    if (symbol->kind != SYMBOL_BUILTIN_VARIABLE)
        return symbol->is_const;
    enum access access = builtin_access(symbol, scope->stage);
    return access == ACCESS_CONSTANT || (access != ACCESS_WRITE && scope->level > 0);
}

static enum change change_of(const struct scope *scope, const struct symbol *symbol) {
    if (symbol->kind != SYMBOL_BUILTIN_VARIABLE)
        return symbol->kind == SYMBOL_CONSTANT ? CHANGES_NEVER
               : symbol->uniform               ? CHANGES_BY_FRAME
                                               : CHANGES_FREELY;
    enum access access = builtin_access(symbol, scope->stage);
    return access == ACCESS_CONSTANT ? CHANGES_NEVER
           : access == ACCESS_STEADY ? CHANGES_BY_FRAME
                                     : CHANGES_FREELY;
}

struct expr *check_variable(struct scope *scope, const struct token *name) {
    struct symbol *symbol = scope_find_variable(scope, name);
    struct expr *expr = expr_new(scope, EXPR_VARIABLE, symbol->type, name->place, NULL);
    expr->symbol = symbol;
    expr->is_constant = counts_as_constant(scope, symbol);
    expr->change = change_of(scope, symbol);
    if (symbol->is_const && symbol->initial && type_is_scalar(symbol->type))
        expr->values = symbol->initial->values;
    symbol->name->was_read_as_local |= symbol->scope > 0;
    scope_use(scope, symbol);
    return expr;
}

static const char *conversion_advice(struct type a, struct type b) {
    if (!type_is_numeric(a) || !type_is_numeric(b) || a.element->scalar == b.element->scalar)
        return "";
    if (type_is_integral(a) && type_is_integral(b))
        return "; Godot does not mix int and uint: write 1u for 1, or convert with int() or uint()";
    return "; Godot does not mix integers and floats: write 1.0 for 1, or convert with float() "
           "or int()";
}

void check_type(struct scope *scope, const struct expr *expr, struct type type, const char *what) {
    if (!type_equal(expr->type, type))
        reject(scope->compiler, expr->place, "%s must be %s, not %s%s", what,
               type_name(scope->compiler, type), type_name(scope->compiler, expr->type),
               conversion_advice(type, expr->type));
}

static bool unary_takes(const struct token *sign, struct type type) {
    if (token_is(sign, "!"))
        return type_equal(type, type_scalar(SCALAR_BOOL));
    if (token_is(sign, "~"))
        return type_is_integral(type);
    return type_is_numeric(type) && !type_is_matrix(type);
}

static struct expr *negated_literal(struct scope *scope, const struct expr *literal,
                                    struct place at) {
    double values[4] = {0};
    for (int i = 0; i < literal->type.element->rows; i++)
        values[i] = wrapped(-literal->values[i], literal->type);
    return expr_literal(scope, literal->type, at, values);
}

struct expr *check_unary(struct scope *scope, enum expr_kind kind, const struct token *sign,
                         struct expr *operand) {
    if (!unary_takes(sign, operand->type))
        reject(scope->compiler, sign->place, "'%s' cannot take %s", sign->name->text,
               type_name(scope->compiler, operand->type));
    if (token_is(sign, "+") && operand->kind == EXPR_LITERAL)
        return operand;
    if (token_is(sign, "-") && operand->kind == EXPR_LITERAL)
        return negated_literal(scope, operand, sign->place);
    if (token_is(sign, "++") || token_is(sign, "--"))
        check_writable(scope, operand);
    struct expr *expr = expr_new(scope, kind, operand->type, sign->place, operand);
    expr->text = sign->name->text;
    if (operand->values && type_is_scalar(operand->type)) {
        double value = *operand->values;
        set_value(scope, expr,
                  token_is(sign, "!")   ? value == 0
                  : token_is(sign, "~") ? -value - 1
                  : token_is(sign, "-") ? -value
                                        : value);
    }
    return expr;
}

/* The rules below give a type with no element for operands that they do not take. */
static struct type only_if(bool allowed, struct type type) {
    return allowed ? type : (struct type){0};
}

/* Like with like, or a scalar with anything of its kind. */
static struct type componentwise(struct type a, struct type b) {
    if (!type_is_numeric(a) || !type_is_numeric(b) || a.element->scalar != b.element->scalar)
        return (struct type){0};
    return type_is_scalar(a) ? b : only_if(type_is_scalar(b) || type_equal(a, b), a);
}

static bool transforms(struct type matrix, struct type vector) {
    return type_is_matrix(matrix) &&
           type_equal(vector, type_vector(SCALAR_FLOAT, matrix.element->rows));
}

static struct type result_type(enum operand_rule rule, struct type a, struct type b) {
    struct type truth = type_scalar(SCALAR_BOOL);
    bool alike = type_equal(a, b);
    switch (rule) {
    case TAKES_ANYTHING:
        return b;
    case TAKES_SAME_TYPE:
        return only_if(alike && type_is_data(a), a);
    case TAKES_COMPARABLE:
        return only_if(alike && type_is_data(a) && a.length == 0, truth);
    case TAKES_BOOLS:
        return only_if(alike && type_equal(a, truth), truth);
    case TAKES_SCALARS:
        return only_if(alike && type_is_scalar(a) && type_is_numeric(a), truth);
    case TAKES_NUMBERS:
        return componentwise(a, b);
    case TAKES_FACTORS:
        return transforms(a, b) ? b : transforms(b, a) ? a : componentwise(a, b);
    case TAKES_SAME_INTEGERS:
        return only_if(alike && type_is_integral(a), a);
    case TAKES_INTEGERS:
        return only_if(type_is_integral(a) && type_equal(componentwise(a, b), a), a);
    }
    return (struct type){0};
}

struct expr *check_binary(struct scope *scope, const struct token *sign, struct expr *left,
                          struct expr *right) {
    const struct binary_operator *op = operator_find(sign->name->text);
    struct type type = result_type(op->rule, left->type, right->type);
    bool assigns = op->precedence == BINDS_ASSIGNMENT;
    if (assigns)
        check_writable(scope, left);
    if (!type.element || (assigns && !type_equal(type, left->type)))
        reject(scope->compiler, sign->place, "'%s' cannot take %s and %s%s", op->sign,
               type_name(scope->compiler, left->type), type_name(scope->compiler, right->type),
               conversion_advice(left->type, right->type));
    left->next = right;
    struct expr *expr = expr_new(scope, EXPR_BINARY, type, sign->place, left);
    expr->op = op;
    double value = 0;
    if (left->values && right->values && type_is_scalar(left->type) &&
        type_is_scalar(right->type) &&
        operator_evaluate(op, *left->values, *right->values, type_is_integral(left->type), &value))
        set_value(scope, expr, value);
    return expr;
}

struct expr *check_choice(struct scope *scope, struct expr *condition, struct expr *yes,
                          struct expr *no) {
    check_type(scope, condition, type_scalar(SCALAR_BOOL), "the condition before '?'");
    check_type(scope, no, yes->type, "like the value before ':', this one");
    if (yes->type.length || !type_is_data(yes->type))
        reject(scope->compiler, yes->place, "'?' cannot choose a %s; use 'if'",
               type_name(scope->compiler, yes->type));
    condition->next = yes;
    yes->next = no;
    return expr_new(scope, EXPR_CHOICE, yes->type, condition->place, condition);
}
