/* What the built-in effects do with a job beyond their uniform tables. */
#pragma once

#include "api/load/assemble.h"

/* Gives the defaults that depend on the job, and warns of inputs that will disappoint. The scene
 * has been built. For a job with no effect, it does nothing. */
bool effect_rules_apply(const struct job *job, struct assets *assets, struct assembly *assembly,
                        struct error *err);
