#include "renderer/gdshader/emit.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FACTORS = 8 };

void emit_type(struct compiler *compiler, struct type type) {
    EMIT(compiler, "%s", element_glsl(type.element));
    if (type.length)
        EMIT(compiler, "[%d]", type.length);
}

/* In as few digits as give the same float back. */
static void emit_float(struct compiler *compiler, float value) {
    char text[24] = "";
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, NULL) == value)
            break;
    }
    EMIT(compiler, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}

static void emit_scalar(struct compiler *compiler, enum uniform_scalar scalar, double value) {
    if (scalar == SCALAR_FLOAT)
        emit_float(compiler, (float)value);
    else if (scalar == SCALAR_BOOL)
        EMIT(compiler, "%s", value != 0 ? "true" : "false");
    else
        EMIT(compiler, "%lld%s", (long long)value, scalar == SCALAR_UINT ? "u" : "");
}

static void emit_literal(struct compiler *compiler, const struct expr *literal) {
    const struct element *element = literal->type.element;
    int count = element->rows * element->columns;
    assert(literal->values);
    if (count > 1)
        EMIT(compiler, "%s(", element->name);
    for (int i = 0; i < count; i++) {
        EMIT(compiler, "%s", i ? ", " : "");
        emit_scalar(compiler, element->scalar, literal->values[i]);
    }
    if (count > 1)
        EMIT(compiler, ")");
}

void emit_zero(struct compiler *compiler, struct type type) {
    emit_type(compiler, type);
    EMIT(compiler, "(%s", type_is_plain(type) ? "0" : "");
    for (int i = 0; i < type.length; i++) {
        EMIT(compiler, "%s", i ? ", " : "");
        emit_zero(compiler, (struct type){type.element});
    }
    for (const struct symbol *member = type.element->members; member && !type.length;
         member = member->next) {
        emit_zero(compiler, member->type);
        EMIT(compiler, "%s", member->next ? ", " : "");
    }
    EMIT(compiler, ")");
}

static enum precedence precedence_of(const struct expr *expr) {
    switch (expr->kind) {
    case EXPR_BINARY:
        return expr->op->precedence;
    case EXPR_CHOICE:
        return BINDS_CHOICE;
    case EXPR_PREFIX:
        return BINDS_PREFIX;
    case EXPR_LITERAL:
        return type_is_scalar(expr->type) && signbit(*expr->values) ? BINDS_PREFIX : BINDS_POSTFIX;
    default:
        return BINDS_POSTFIX;
    }
}

static void emit_operand(struct compiler *compiler, const struct expr *expr,
                         enum precedence least) {
    bool bracketed = precedence_of(expr) < least;
    EMIT(compiler, "%s", bracketed ? "(" : "");
    emit_expression(compiler, expr);
    EMIT(compiler, "%s", bracketed ? ")" : "");
}

/* See UNSEEN_ZERO in glsl/common.glsl. */
static void emit_unseen(struct compiler *compiler, const struct expr *expr) {
    EMIT(compiler, "(UNSEEN_ZERO + ");
    emit_operand(compiler, expr, BINDS_PRODUCT);
    EMIT(compiler, ")");
}

/* A plain constant stays as it is, since a driver rounds a division by one differently. */
static bool may_be_zero(const struct expr *expr) {
    if (!expr->values)
        return expr->change != CHANGES_NEVER;
    for (int i = 0; i < expr->type.element->rows; i++)
        if (expr->values[i] == 0)
            return true;
    return false;
}

static bool may_divide_by_zero(const struct expr *expr) {
    const struct expr *divisor = expr->operands->next;
    return expr->op->sign[0] == '/' && expr->change != CHANGES_NEVER &&
           divisor->type.element->scalar == SCALAR_FLOAT && may_be_zero(divisor);
}

static bool is_signed_remainder(const struct expr *expr) {
    return expr->op->sign[0] == '%' && expr->type.element->scalar == SCALAR_INT &&
           expr->change != CHANGES_NEVER;
}

static void emit_remainder(struct compiler *compiler, const struct expr *expr) {
    EMIT(compiler, "library_%sremainder(", expr->op->precedence == BINDS_ASSIGNMENT ? "keep_" : "");
    emit_expression(compiler, expr->operands);
    EMIT(compiler, ", %s(", expr->type.element->name);
    emit_expression(compiler, expr->operands->next);
    EMIT(compiler, "))");
}

static void emit_binary(struct compiler *compiler, const struct expr *expr) {
    if (is_signed_remainder(expr)) {
        emit_remainder(compiler, expr);
        return;
    }
    enum precedence precedence = expr->op->precedence;
    emit_operand(compiler, expr->operands, precedence);
    EMIT(compiler, " %s ", expr->op->sign);
    if (may_divide_by_zero(expr))
        emit_unseen(compiler, expr->operands->next);
    else
        emit_operand(compiler, expr->operands->next, precedence + 1);
}

static void emit_choice(struct compiler *compiler, const struct expr *condition) {
    emit_operand(compiler, condition, BINDS_OR);
    EMIT(compiler, " ? ");
    emit_operand(compiler, condition->next, BINDS_OR);
    EMIT(compiler, " : ");
    emit_operand(compiler, condition->next->next, BINDS_CHOICE);
}

/* The second argument, if these divide by it or by its distance from the first; else NULL. */
static const struct expr *hidden_divisor(const struct expr *call) {
    if (call->kind != EXPR_CALL || call->change == CHANGES_NEVER)
        return NULL;
    const struct expr *first = call->operands;
    if (strcmp(call->symbol->glsl, "mod") == 0 && may_be_zero(first->next))
        return first->next;
    if (strcmp(call->symbol->glsl, "smoothstep") != 0)
        return NULL;
    bool are_apart = type_is_scalar(first->type) && first->values && first->next->values &&
                     *first->values != *first->next->values;
    return are_apart ? NULL : first->next;
}

static void emit_arguments(struct compiler *compiler, const struct expr *call) {
    const struct expr *divisor = hidden_divisor(call);
    EMIT(compiler, "(");
    for (const struct expr *argument = call->operands; argument; argument = argument->next) {
        (argument == divisor ? emit_unseen : emit_expression)(compiler, argument);
        EMIT(compiler, "%s", argument->next ? ", " : "");
    }
    EMIT(compiler, ")");
}

static bool is_cube(const struct expr *call) {
    if (call->change == CHANGES_NEVER || strcmp(call->symbol->glsl, "pow") != 0)
        return false;
    const struct expr *exponent = call->operands->next;
    for (int i = 0; i < exponent->type.element->rows; i++)
        if (!exponent->values || exponent->values[i] != 3)
            return false;
    return true;
}

/* texture(map, uv) follows the project's quality, and its sampler's hint of an anisotropic filter.
 */
static const char *function_name(const struct expr *call) {
    const struct expr *map = call->operands;
    if (strcmp(call->symbol->glsl, "texture") != 0 || map->next->next)
        return call->symbol->glsl;
    const struct symbol *symbol = (map->kind == EXPR_VARIABLE ? map : map->operands)->symbol;
    if (symbol && symbol->first_sampler)
        symbol = symbol->first_sampler;
    return symbol && symbol->sampler && sampler_filters_itself(symbol->sampler)
               ? "library_anisotropic"
               : "library_texture";
}

/* For pow(x, u): the uniform, if its default is a small whole number. Else NULL. */
static struct uniform *whole_exponent(const struct expr *call) {
    if (strcmp(call->symbol->glsl, "pow") != 0 || !type_is_scalar(call->type))
        return NULL;
    const struct expr *exponent = call->operands->next;
    if (exponent->kind == EXPR_VARIABLE && exponent->symbol->kind == SYMBOL_VARYING &&
        exponent->symbol->initial)
        exponent = exponent->symbol->initial;
    struct uniform *uniform = exponent->kind == EXPR_VARIABLE ? exponent->symbol->uniform : NULL;
    double value = uniform ? uniform_first_default(uniform) : 0;
    return value >= 2 && value <= MOST_FACTORS && value == floor(value) ? uniform : NULL;
}

static void emit_call(struct compiler *compiler, const struct expr *call) {
    if (is_cube(call)) {
        EMIT(compiler, "library_cube(");
        emit_expression(compiler, call->operands);
        EMIT(compiler, ")");
        return;
    }
    struct uniform *exponent = whole_exponent(call);
    if (exponent) {
        exponent->is_folded = true;
        EMIT(compiler, "library_folded_pow(");
        emit_expression(compiler, call->operands);
        EMIT(compiler, ", ");
        emit_expression(compiler, call->operands->next);
        EMIT(compiler, ", %d)", (int)uniform_first_default(exponent));
        return;
    }
    bool is_converted = call->symbol->function.is_converted;
    if (is_converted)
        EMIT(compiler, "%s(", call->type.element->name);
    EMIT(compiler, "%s", function_name(call));
    emit_arguments(compiler, call);
    if (is_converted)
        EMIT(compiler, ")");
}

/* A negative float becomes the uint 0, as on a GPU; llvmpipe would wrap it. */
static void emit_construct(struct compiler *compiler, const struct expr *expr) {
    const struct expr *first = expr->operands;
    emit_type(compiler, expr->type);
    if (!type_is_plain(expr->type) || expr->type.element->scalar != SCALAR_UINT ||
        first->type.element->scalar != SCALAR_FLOAT) {
        emit_arguments(compiler, expr);
        return;
    }
    EMIT(compiler, "(max(");
    emit_expression(compiler, first);
    EMIT(compiler, ", 0.0))");
}

/* Clamped, since what lies beside an array may be another job's. */
static void emit_index(struct compiler *compiler, const struct expr *whole) {
    const struct expr *index = whole->next;
    int last = type_index_count(whole->type) - 1;
    emit_operand(compiler, whole, BINDS_POSTFIX);
    if (index->values) {
        EMIT(compiler, "[%d]", (int)CLAMPED(*index->values, 0, last));
        return;
    }
    EMIT(compiler, "[clamp(int(");
    emit_expression(compiler, index);
    EMIT(compiler, "), 0, %d)]", last);
}

void emit_expression(struct compiler *compiler, const struct expr *expr) {
    switch (expr->kind) {
    case EXPR_LITERAL:
        emit_literal(compiler, expr);
        break;
    case EXPR_VARIABLE:
        EMIT(compiler, "%s", expr->symbol->glsl);
        break;
    case EXPR_PREFIX:
        EMIT(compiler, "%s", expr->text);
        emit_operand(compiler, expr->operands, BINDS_POSTFIX);
        break;
    case EXPR_POSTFIX:
    case EXPR_MEMBER:
    case EXPR_SWIZZLE:
        emit_operand(compiler, expr->operands, BINDS_POSTFIX);
        EMIT(compiler, "%s%s", expr->kind == EXPR_POSTFIX ? "" : ".", expr->text);
        break;
    case EXPR_BINARY:
        emit_binary(compiler, expr);
        break;
    case EXPR_CHOICE:
        emit_choice(compiler, expr->operands);
        break;
    case EXPR_CALL:
        emit_call(compiler, expr);
        break;
    case EXPR_CONSTRUCT:
        emit_construct(compiler, expr);
        break;
    case EXPR_INDEX:
        emit_index(compiler, expr->operands);
        break;
    }
}
