/* The user's own declarations and functions as GLSL, appended to `compiler->text`. */
#pragma once

#include "renderer/gdshader/tree.h"

void emit_expression(struct compiler *compiler, const struct expr *expr);

/* With its length, if it is an array. */
void emit_type(struct compiler *compiler, struct type type);

/* A value of the type with every number 0. Its length goes with type_weight(). */
void emit_zero(struct compiler *compiler, struct type type);

/* What one GL stage needs of the shader. `stage` is STAGE_VERTEX or STAGE_FRAGMENT; the second
 * takes in light(). */
void emit_stage(struct compiler *compiler, const struct shader *shader, enum stage stage);

#define EMIT(compiler, ...) buffer_printf(&(compiler)->text, __VA_ARGS__)

/* The most that llvmpipe counts for the loop that sets a long local array to zero; 0 for any other
 * variable. */
int emit_zeroing_rounds(const struct symbol *variable);
