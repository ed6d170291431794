#include "renderer/gdshader/condition_value.h"

#include "renderer/gdshader/operators.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

/* Integers are kept in doubles, which hold them exactly up to here. */
#define WHOLE_MAX 0x1p53

static struct condition_value read_number(struct compiler *compiler, const struct token *token) {
    char *digits = NEW_ARRAY(compiler, token->name->length + 1, char), *end = digits;
    for (const char *at = token->name->text; *at; at++)
        if (*at != '_')
            *end++ = (char)tolower((unsigned char)*at);
    bool is_binary = strncmp(digits, "0b", 2) == 0;
    bool is_float = strncmp(digits, "0x", 2) != 0 && strpbrk(digits, ".e");
    double number = is_binary ? (double)strtoull(digits + 2, &end, 2) : strtod(digits, &end);
    if (*end && strcmp(end, is_float ? "f" : "u") != 0)
        reject(compiler, token->place, "'%.60s' is not a number", token->name->text);
    return (struct condition_value){is_float ? VALUE_FLOAT : VALUE_INT, number};
}

bool condition_literal(struct compiler *compiler, const struct token *token,
                       struct condition_value *value) {
    static const struct {
        const char *name;
        struct condition_value value;
    } constants[] = {
        {"true", {VALUE_BOOL, 1}},        {"false", {VALUE_BOOL, 0}},
        {"PI", {VALUE_FLOAT, M_PI}},      {"TAU", {VALUE_FLOAT, 2 * M_PI}},
        {"INF", {VALUE_FLOAT, INFINITY}}, {"NAN", {VALUE_FLOAT, NAN}},
        {"\"\"", {VALUE_STRING, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (token_is(token, constants[i].name)) {
            *value = constants[i].value;
            return true;
        }
    }
    *value = token->kind == TOKEN_NUMBER
                 ? read_number(compiler, token)
                 : (struct condition_value){VALUE_STRING, token->name->number + 1};
    return token->kind == TOKEN_NUMBER || token->kind == TOKEN_STRING;
}

static bool is_number(struct condition_value value) {
    return value.kind == VALUE_INT || value.kind == VALUE_FLOAT;
}

static bool godot_takes(const struct binary_operator *op, struct condition_value a,
                        struct condition_value b) {
    if (op->rule == TAKES_BOOLS)
        return true;
    if (op->precedence == BINDS_EQUALITY || op->precedence == BINDS_ORDER)
        return a.kind == b.kind || (is_number(a) && is_number(b));
    if (op->rule == TAKES_INTEGERS || op->rule == TAKES_SAME_INTEGERS)
        return a.kind == VALUE_INT && b.kind == VALUE_INT &&
               (op->precedence != BINDS_SHIFT || a.number >= 0);
    return is_number(a) && is_number(b);
}

static bool is_whole(double number) {
    return number == floor(number) && fabs(number) <= WHOLE_MAX;
}

struct condition_value condition_operate(struct compiler *compiler, struct place at,
                                         const char *sign, struct condition_value a,
                                         struct condition_value b) {
    const struct binary_operator *op = operator_find(strcmp(sign, "**") == 0 ? "*" : sign);
    bool is_float = a.kind == VALUE_FLOAT || b.kind == VALUE_FLOAT;
    bool is_test = op->rule == TAKES_BOOLS || op->precedence == BINDS_EQUALITY ||
                   op->precedence == BINDS_ORDER;
    bool whole = is_whole(a.number) && is_whole(b.number) && !(is_float && *sign == '/');
    bool orders_or_adds_text = (a.kind == VALUE_STRING || b.kind == VALUE_STRING) &&
                               op->rule != TAKES_BOOLS && op->precedence != BINDS_EQUALITY;
    struct condition_value result = {is_test ? VALUE_BOOL : is_float ? VALUE_FLOAT : VALUE_INT};
    if (strcmp(sign, "**") == 0)
        result.number = pow(a.number, b.number);
    else if (op->precedence == BINDS_SHIFT && b.number >= 0 && b.number < 64)
        result.number = floor(ldexp(a.number, (int)(*sign == '<' ? b.number : -b.number)));
    else if (!operator_evaluate(op, a.number, b.number, whole, &result.number) && !is_float)
        result.number = NAN;
    if (orders_or_adds_text || (result.kind == VALUE_INT && !isfinite(result.number)))
        reject(compiler, at, "'%s' has no result for these values", sign);
    if (!godot_takes(op, a, b))
        warn_godot_refuses(compiler, at, "in a condition, '%s' does not take these types", sign);
    result.number = result.kind == VALUE_INT ? trunc(result.number) : result.number;
    return result;
}

static double sign_of(double x) {
    return (x > 0) - (x < 0);
}

static double same(double x) {
    return x;
}

static double positive_remainder(double x, double y) {
    return x - y * floor(x / y);
}

static double snapped(double x, double step) {
    return step == 0 ? x : floor(x / step + 0.5) * step;
}

static double clamp(double x, double least, double most) {
    return CLAMPED(x, least, most);
}

static double lerp(double from, double to, double share) {
    return from + (to - from) * share;
}

static double wrap(double x, double least, double most) {
    return least == most ? least : least + positive_remainder(x - least, most - least);
}

static const struct condition_function {
    const char *name;
    /* It gives an integer for integers, and has forms that end in i and f for either type. */
    bool keeps_type;
    double (*of_one)(double);
    double (*of_two)(double, double);
    double (*of_three)(double, double, double);
} functions[] = {
    {"abs", true, fabs},
    {"sign", true, sign_of},
    {"floor", true, floor},
    {"ceil", true, ceil},
    {"round", true, round},
    {"min", true, .of_two = fmin},
    {"max", true, .of_two = fmax},
    {"posmod", true, .of_two = positive_remainder},
    {"snapped", true, .of_two = snapped},
    {"clamp", true, .of_three = clamp},
    {"wrap", true, .of_three = wrap},
    {"int", true, trunc},
    {"bool", true, same},
    {"float", false, same},
    {"sqrt", false, sqrt},
    {"exp", false, exp},
    {"log", false, log},
    {"sin", false, sin},
    {"cos", false, cos},
    {"tan", false, tan},
    {"asin", false, asin},
    {"acos", false, acos},
    {"atan", false, atan},
    {"atan2", false, .of_two = atan2},
    {"pow", false, .of_two = pow},
    {"fmod", false, .of_two = fmod},
    {"fposmod", false, .of_two = positive_remainder},
    {"lerp", false, .of_three = lerp},
};

/* Leaves in `suffix` what follows the function's plain name: "", "i" or "f". */
static const struct condition_function *
find_function(struct compiler *compiler, const struct token *name, const char **suffix) {
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        size_t length = strlen(functions[i].name);
        if (strncmp(name->name->text, functions[i].name, length) != 0)
            continue;
        *suffix = name->name->text + length;
        if (!**suffix || (functions[i].keeps_type && strchr("if", **suffix) && !(*suffix)[1]))
            return &functions[i];
    }
    reject(compiler, name->place,
           "'%.60s' is not a macro, nor one of the functions that a condition can call here, such "
           "as min, max, abs and pow",
           name->name->text);
}

struct condition_value condition_call(struct compiler *compiler, const struct token *name,
                                      const struct condition_value *arguments, int count) {
    const char *suffix = "";
    const struct condition_function *function = find_function(compiler, name, &suffix);
    int wanted = function->of_one ? 1 : function->of_two ? 2 : 3;
    bool takes_more = token_is(name, "min") || token_is(name, "max");
    if (count < wanted || (count > wanted && !takes_more))
        reject(compiler, name->place, "%s() takes %d arguments, not %d", name->name->text, wanted,
               count);
    double x[CONDITION_ARGUMENTS_MAX] = {0};
    bool is_float = !function->keeps_type || *suffix == 'f';
    for (int i = 0; i < count; i++) {
        if (arguments[i].kind == VALUE_STRING)
            reject(compiler, name->place, "%s() takes numbers", name->name->text);
        x[i] = *suffix == 'i' && wanted > 1 ? trunc(arguments[i].number) : arguments[i].number;
        is_float |= arguments[i].kind == VALUE_FLOAT && *suffix != 'i' && !token_is(name, "int");
    }
    double number = function->of_one     ? function->of_one(x[0])
                    : function->of_three ? function->of_three(x[0], x[1], x[2])
                                         : x[0];
    for (int i = 1; function->of_two && i < count; i++)
        number = function->of_two(number, x[i]);
    if (token_is(name, "bool"))
        return (struct condition_value){VALUE_BOOL, number != 0};
    return (struct condition_value){is_float ? VALUE_FLOAT : VALUE_INT, number};
}
