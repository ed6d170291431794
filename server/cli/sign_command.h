/* `inkshade sign`: prints a template's URL with its signature. */
#pragma once

#include "server/options.h"

bool sign_command_run(const struct options *options, struct error *err);
