/* Calls and constructors. Their arguments are the one place where Godot converts anything. */
#include "renderer/gdshader/check.h"

enum { LISTED_MAX = 6 };

bool check_converts(const struct expr *argument, struct type type) {
    if (type_equal(argument->type, type))
        return true;
    if (argument->kind != EXPR_LITERAL || !type_is_scalar(argument->type) ||
        !type_is_integral(argument->type) || !type_is_scalar(type) || !type_is_numeric(type))
        return false;
    double value = *argument->values;
    return type.element->scalar == SCALAR_FLOAT || (value >= 0 && value <= INT32_MAX);
}

static const char *listed(struct compiler *compiler, const char *list, int count,
                          struct type type) {
    if (count >= LISTED_MAX)
        return count == LISTED_MAX ? FORMAT(compiler, "%s, ...", list) : list;
    return FORMAT(compiler, "%s%s%s", list, count ? ", " : "", type_name(compiler, type));
}

static const char *argument_types(struct compiler *compiler, const struct expr *argument) {
    const char *list = "";
    for (int count = 0; argument; argument = argument->next)
        list = listed(compiler, list, count++, argument->type);
    return list;
}

static const char *symbol_types(struct compiler *compiler, const struct symbol *symbol) {
    const char *list = "";
    for (int count = 0; symbol; symbol = symbol->next)
        list = listed(compiler, list, count++, symbol->type);
    return list;
}

static bool fits(const struct symbol *parameter, const struct expr *argument, bool exactly) {
    for (; parameter && argument; parameter = parameter->next, argument = argument->next)
        if (exactly ? !type_equal(argument->type, parameter->type)
                    : !check_converts(argument, parameter->type))
            return false;
    return !parameter && !argument;
}

static struct symbol *first_fit(struct symbol *function, const struct expr *arguments,
                                bool exactly) {
    while (function && !fits(function->function.parameters, arguments, exactly))
        function = function->function.overload;
    return function;
}

static int likeness(const struct symbol *function, const struct expr *argument) {
    const struct symbol *parameter = function->function.parameters;
    int score = 0;
    for (; parameter && argument; parameter = parameter->next, argument = argument->next)
        score += check_converts(argument, parameter->type);
    return score + 2 * (!parameter && !argument);
}

static noreturn void reject_arguments(struct compiler *compiler, const struct token *name,
                                      const struct symbol *function, const struct expr *arguments) {
    const struct symbol *nearest = function;
    for (; function; function = function->function.overload)
        if (likeness(function, arguments) > likeness(nearest, arguments))
            nearest = function;
    reject(compiler, name->place, "%.60s() cannot take (%s); the nearest that it takes is (%s)",
           name->name->text, argument_types(compiler, arguments),
           symbol_types(compiler, nearest->function.parameters));
}

/* Of a built-in's overloads Godot takes the first that fits, so that max(1, 2) is a float. Of the
 * user's, it prefers an exact one, and refuses a doubt. */
static struct symbol *resolve(struct scope *scope, const struct token *name,
                              const struct expr *arguments) {
    struct symbol *overloads = scope_find_function(scope, name);
    bool is_users = overloads->kind == SYMBOL_FUNCTION;
    struct symbol *function = is_users ? first_fit(overloads, arguments, true) : NULL;
    if (function)
        return function;
    function = first_fit(overloads, arguments, false);
    if (!function)
        reject_arguments(scope->compiler, name, overloads, arguments);
    if (is_users && first_fit(function->function.overload, arguments, false))
        reject(scope->compiler, name->place,
               "more than one %.60s() could take (%s); write its floats with a point",
               name->name->text, argument_types(scope->compiler, arguments));
    return function;
}

static bool sampled_alike(const struct symbol *a, const struct symbol *b) {
    if (!a->sampler || !b->sampler)
        return a == b;
    return a->sampler->filter == b->sampler->filter && a->sampler->repeat == b->sampler->repeat &&
           a->sampler->source == b->sampler->source;
}

/* Godot compiles a function for one way of sampling each of its parameters. */
static void check_sampler(struct scope *scope, struct symbol *parameter,
                          const struct expr *argument) {
    const struct symbol *sampler =
        argument->kind == EXPR_INDEX ? argument->operands->symbol : argument->symbol;
    if (!sampler || sampler->kind == SYMBOL_PARAMETER)
        return;
    const struct symbol *first = parameter->first_sampler;
    if (first && !sampled_alike(first, sampler))
        reject(scope->compiler, argument->place,
               "'%.60s' was given '%.60s' before, and Godot wants every sampler given to it to "
               "have the same hints",
               parameter->name->text, first->name->text);
    parameter->first_sampler = sampler;
}

static void pass_arguments(struct scope *scope, struct symbol *function, struct expr *argument) {
    struct symbol *parameter = function->function.parameters;
    for (; argument; argument = argument->next, parameter = parameter->next) {
        argument->type = parameter->type;
        if (parameter->direction != DIRECTION_IN)
            check_writable(scope, argument);
        if (function->kind == SYMBOL_FUNCTION && parameter->type.element->kind == ELEMENT_SAMPLER)
            check_sampler(scope, parameter, argument);
    }
}

static void check_gathered_channel(struct scope *scope, struct expr *channel) {
    if (!channel->values || *channel->values < 0 || *channel->values > 3)
        reject(scope->compiler, channel->place, "the channel must be a constant from 0 to 3");
    channel->kind = EXPR_LITERAL;
}

/* The caller takes on the callee's size, and what it cannot do in vertex(). */
static void note_call(struct scope *scope, const struct token *name, struct symbol *callee) {
    struct compiler *compiler = scope->compiler;
    const char *needs_fragments = callee->function.needs_fragments;
    if (callee == scope->owner)
        reject(compiler, name->place, "%.60s() calls itself, which a shader cannot do; use a loop",
               name->name->text);
    if (needs_fragments && scope->stage == STAGE_VERTEX)
        reject(compiler, name->place, "vertex() cannot use %s, as this call does", needs_fragments);
    scope_use(scope, callee);
    if (!scope->owner)
        return;
    struct function *caller = &scope->owner->function;
    if (!caller->needs_fragments)
        caller->needs_fragments = needs_fragments;
    scope->owner->inlined_size =
        LESSER(scope->owner->inlined_size + callee->inlined_size, INT32_MAX);
}

static bool reads_levels(const struct token *name, const struct expr *arguments) {
    if (!token_is(name, "textureSize") && !token_is(name, "texelFetch"))
        return token_is(name, "textureQueryLevels") || token_is(name, "textureQueryLod");
    const struct expr *level = arguments;
    while (level->next)
        level = level->next;
    return !level->values || *level->values != 0;
}

struct expr *check_call(struct scope *scope, const struct token *name, struct expr *arguments) {
    struct symbol *function = resolve(scope, name, arguments);
    pass_arguments(scope, function, arguments);
    if (token_is(name, "textureGather") && arguments->next->next)
        check_gathered_channel(scope, arguments->next->next);
    note_call(scope, name, function);
    scope->shader->reads_levels |= reads_levels(name, arguments);
    struct expr *expr = expr_new(scope, EXPR_CALL, function->type, name->place, arguments);
    expr->symbol = function;
    expr->is_constant &= function->kind == SYMBOL_BUILTIN_FUNCTION;
    if (function->kind == SYMBOL_FUNCTION || function->function.needs_fragments)
        expr->change = CHANGES_FREELY;
    return expr;
}

static struct expr *construct_array(struct scope *scope, struct type type, struct place at,
                                    struct expr *items) {
    int count = 0;
    for (const struct expr *item = items; item; item = item->next, count++)
        check_type(scope, item, (struct type){type.element}, "each item of this array");
    if (count == 0 || (type.length != UNSIZED && type.length != count))
        reject(scope->compiler, at, "%s cannot be made of %d items",
               type_name(scope->compiler, type), count);
    if (!type_is_data(type))
        reject(scope->compiler, at, "only a uniform can be an array of %s", type.element->name);
    type.length = count;
    return expr_new(scope, EXPR_CONSTRUCT, type, at, items);
}

static struct expr *construct_struct(struct scope *scope, struct type type, struct place at,
                                     struct expr *arguments) {
    struct compiler *compiler = scope->compiler;
    if (!fits(type.element->members, arguments, true))
        reject(compiler, at, "%.60s is made of (%s), not (%s)", type.element->name,
               symbol_types(compiler, type.element->members), argument_types(compiler, arguments));
    return expr_new(scope, EXPR_CONSTRUCT, type, at, arguments);
}

/* A scalar or vector to one of the same size, or a matrix to another size. */
static bool is_conversion(struct type type, const struct expr *arguments) {
    if (!arguments || arguments->next || !type_is_plain(arguments->type))
        return false;
    if (type_is_matrix(type) || type_is_matrix(arguments->type))
        return type_is_matrix(type) && type_is_matrix(arguments->type);
    return type.element->rows == arguments->type.element->rows;
}

/* One scalar, or a matrix's columns, or scalars and vectors that fill a vector exactly. */
static bool is_composition(struct type type, const struct expr *arguments) {
    enum uniform_scalar scalar = type.element->scalar;
    if (arguments && !arguments->next && check_converts(arguments, type_scalar(scalar)))
        return true;
    int64_t size = 0;
    for (const struct expr *part = arguments; part; part = part->next) {
        if (!type_is_plain(part->type))
            return false;
        int rows = (type_is_matrix(type) ? type : part->type).element->rows;
        if (!check_converts(part, type_vector(scalar, rows)))
            return false;
        size += rows;
    }
    return size == type_size(type);
}

/* NULL unless every part is a literal. */
static struct expr *joined_literal(struct scope *scope, struct type type, struct place at,
                                   const struct expr *parts) {
    double values[16] = {0};
    int count = 0, rows = type.element->rows;
    for (const struct expr *part = parts; part; part = part->next) {
        if (part->kind != EXPR_LITERAL)
            return NULL;
        for (int i = 0; i < part->type.element->rows; i++)
            values[count++] = part->values[i];
    }
    if (count == 1)
        for (int i = 1; i < rows; i++)
            values[type_is_matrix(type) ? i * rows + i : i] = values[0];
    return expr_literal(scope, type, at, values);
}

static struct expr *construct_numbers(struct scope *scope, struct type type, struct place at,
                                      struct expr *arguments) {
    struct compiler *compiler = scope->compiler;
    if (is_composition(type, arguments)) {
        struct expr *literal = joined_literal(scope, type, at, arguments);
        if (literal)
            return literal;
    } else if (!is_conversion(type, arguments)) {
        const char *scalar = type_scalar(type.element->scalar).element->name;
        reject(compiler, at, "%s cannot be made of (%s); Godot wants %s", type.element->name,
               argument_types(compiler, arguments),
               type_is_matrix(type) ? "its columns as vectors, or one float"
               : type_is_scalar(type)
                   ? "one scalar"
                   : FORMAT(compiler, "1 or exactly %d of type %s", type.element->rows, scalar));
    }
    return expr_new(scope, EXPR_CONSTRUCT, type, at, arguments);
}

struct expr *check_constructor(struct scope *scope, struct type type, struct place at,
                               struct expr *arguments) {
    if (type.length)
        return construct_array(scope, type, at, arguments);
    if (type.element->kind == ELEMENT_STRUCT)
        return construct_struct(scope, type, at, arguments);
    if (!type_is_data(type))
        reject(scope->compiler, at, "a %s cannot be constructed", type.element->name);
    return construct_numbers(scope, type, at, arguments);
}
