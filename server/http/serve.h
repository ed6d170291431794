/* The `serve` command. */
#pragma once

#include "server/options.h"

/* Serves until SIGTERM or SIGINT, and then drains. */
bool serve_run(const struct options *options, struct error *err);
