/* The parts of a value, and what may be written to. */
#include "renderer/gdshader/builtins.h"
#include "renderer/gdshader/check.h"
#include "renderer/gdshader/driver_cost.h"

/* llvmpipe crashes on one number more. */
enum { INDEXED_SIZE_MAX = 65535 };

static bool is_swizzle(const struct name *letters, int rows) {
    static const char *const sets[] = {"xyzw", "rgba", "stpq"};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        char allowed[5] = "";
        memcpy(allowed, sets[i], (size_t)rows);
        if (letters->length <= 4 && strspn(letters->text, allowed) == letters->length)
            return true;
    }
    return false;
}

struct expr *check_member(struct scope *scope, struct expr *whole, const struct token *name) {
    const struct element *element = whole->type.element;
    if (element->kind == ELEMENT_STRUCT && whole->type.length == 0) {
        struct symbol *member = scope_find_member(scope, element, name);
        struct expr *expr = expr_new(scope, EXPR_MEMBER, member->type, name->place, whole);
        expr->text = member->glsl;
        return expr;
    }
    if (!type_is_vector(whole->type) || !is_swizzle(name->name, element->rows))
        reject(scope->compiler, name->place, "%s has no '.%.60s'",
               type_name(scope->compiler, whole->type), name->name->text);
    struct type type = type_vector(element->scalar, (int)name->name->length);
    struct expr *expr = expr_new(scope, EXPR_SWIZZLE, type, name->place, whole);
    expr->text = name->name->text;
    return expr;
}

/* Whether a driver must store each element on its own. A loop zeroes an empty local. */
static bool is_filled(const struct expr *array) {
    return array->kind != EXPR_VARIABLE || array->symbol->kind != SYMBOL_LOCAL ||
           array->symbol->initial;
}

static void check_variable_index(struct compiler *compiler, const struct expr *array,
                                 struct place at) {
    if (type_size(array->type) > INDEXED_SIZE_MAX)
        reject_over_limit(compiler, at,
                          "a variable may index an array of at most %d numbers; use a texture",
                          INDEXED_SIZE_MAX);
    if (is_filled(array))
        driver_cost_check(compiler, at, DRIVER_COST_INDEXED_ELEMENTS, array->type.length);
}

struct expr *check_index(struct scope *scope, struct expr *whole, struct expr *index) {
    struct compiler *compiler = scope->compiler;
    struct type type = whole->type;
    if (!type.length && !type_is_vector(type) && !type_is_matrix(type))
        reject(compiler, index->place, "%s cannot be indexed", type_name(compiler, type));
    if (!type_is_integral(index->type) || !type_is_scalar(index->type))
        check_type(scope, index, type_scalar(SCALAR_INT), "an index");
    int count = type_index_count(type);
    if (index->kind == EXPR_LITERAL && (*index->values < 0 || *index->values >= count))
        reject(compiler, index->place, "%s has indices from 0 to %d, not %.0f",
               type_name(compiler, type), count - 1, *index->values);
    if (type.element->kind == ELEMENT_SAMPLER && !index->values)
        scope->shader->glsl_version = 320;
    if (!index->values)
        check_variable_index(compiler, whole, index->place);

    struct type part = {type.element};
    if (!type.length)
        part = type_vector(type.element->scalar, type_is_matrix(type) ? type.element->rows : 1);
    whole->next = index;
    return expr_new(scope, EXPR_INDEX, part, index->place, whole);
}

static void check_varying_writable(struct scope *scope, const struct expr *target) {
    const struct symbol *varying = target->symbol;
    if (scope->stage != STAGE_VERTEX && scope->stage != STAGE_FRAGMENT)
        reject(scope->compiler, target->place,
               "only vertex() or fragment() may write the varying '%.60s'", varying->name->text);
    if (varying->written_in & ~STAGE_BIT(scope->stage))
        reject(scope->compiler, target->place,
               "vertex() and fragment() cannot both write the varying '%.60s'; copy it to a local",
               varying->name->text);
}

static void check_variable_writable(struct scope *scope, const struct expr *target) {
    struct symbol *symbol = target->symbol;
    if (symbol->is_const || symbol->kind == SYMBOL_UNIFORM)
        reject(scope->compiler, target->place, "'%.60s' is a %s; copy it to a local to change it",
               symbol->name->text, symbol->is_const ? "constant" : "uniform");
    if (symbol->kind == SYMBOL_BUILTIN_VARIABLE &&
        builtin_access(symbol, scope->stage) != ACCESS_WRITE)
        reject(scope->compiler, target->place,
               "%s is read-only here; copy it to a local to change it", symbol->name->text);
    if (symbol->kind == SYMBOL_VARYING)
        check_varying_writable(scope, target);
    symbol->written_in |= STAGE_BIT(scope->stage);
}

static bool repeats_a_letter(const char *letters) {
    for (; *letters; letters++)
        if (strchr(letters + 1, *letters))
            return true;
    return false;
}

static void check_element_writable(struct scope *scope, const struct expr *array) {
    const struct expr *index = array->next;
    if (!index->values && is_filled(array))
        driver_cost_check(scope->compiler, index->place, DRIVER_COST_WRITTEN_NUMBERS,
                          type_size(array->type));
}

void check_writable(struct scope *scope, const struct expr *target) {
    for (; target->kind != EXPR_VARIABLE; target = target->operands) {
        if (target->kind == EXPR_SWIZZLE && repeats_a_letter(target->text))
            reject(scope->compiler, target->place,
                   "'.%s' repeats a letter, so it cannot be written", target->text);
        if (target->kind != EXPR_SWIZZLE && target->kind != EXPR_MEMBER &&
            target->kind != EXPR_INDEX)
            reject(scope->compiler, target->place,
                   "only a variable or a part of one can be written");
        if (target->kind == EXPR_INDEX)
            check_element_writable(scope, target->operands);
    }
    check_variable_writable(scope, target);
    target->symbol->write_count++;
}
