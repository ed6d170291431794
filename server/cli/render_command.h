/* The `render` and `inspect` commands: one job, over a pool of its own, into a file. */
#pragma once

#include "server/options.h"

bool render_command_run(const struct options *options, struct error *err);
bool render_command_inspect(const struct options *options, struct error *err);
