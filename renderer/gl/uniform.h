/* Sets a uniform of the current program, whatever its shape: `count` values of `rows` by `columns`
 * numbers, where a vector has one column. */
#pragma once

#include "renderer/gl/gl.h"

void uniform_set_floats(GLint location, int rows, int columns, int count, const void *data);
void uniform_set_integers(GLint location, bool is_unsigned, int rows, int count, const void *data);
