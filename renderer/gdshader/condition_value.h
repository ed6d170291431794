/* The values of an #if, and its operators and functions. Godot evaluates a condition as a GDScript
 * expression, so these are GDScript's and not the shading language's. */
#pragma once

#include "renderer/gdshader/lexer.h"

enum value_kind { VALUE_BOOL, VALUE_INT, VALUE_FLOAT, VALUE_STRING };

struct condition_value {
    enum value_kind kind;
    double number; /* for a string: 0 if it is empty, else one that no other string has */
};

enum { CONDITION_ARGUMENTS_MAX = 8 };

/* False if the token is not a number, a string or a named constant. */
bool condition_literal(struct compiler *compiler, const struct token *token,
                       struct condition_value *value);

struct condition_value condition_operate(struct compiler *compiler, struct place at,
                                         const char *sign, struct condition_value a,
                                         struct condition_value b);

struct condition_value condition_call(struct compiler *compiler, const struct token *name,
                                      const struct condition_value *arguments, int count);
