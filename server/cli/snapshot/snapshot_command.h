/* The `snapshot` command: a picture of each model, material and scene below a folder. */
#pragma once

#include "server/options.h"

bool snapshot_command_run(const struct options *options, struct error *err);
