/* Files of this machine. Nothing that a client sends reaches these functions. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"

/* Appends the whole file, or standard input for "-". Set a limit on `out` first. */
bool file_read(const char *path, struct buffer *out, struct error *err);

/* The number at `index` in a small file of numbers, as the kernel gives them; else 0. */
double file_number(const char *path, int index);
