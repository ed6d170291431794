/* An error as a command says it to a person. */
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/error.h"

/* Its detail, after its place unless the detail gives that. Lives as long as both arguments. */
const char *error_text(struct arena *arena, const struct error *err);
