/* What this process may use of its machine, given its affinity and its cgroups. */
#pragma once

#include <stdint.h>

int machine_cores(void);
int64_t machine_memory(void);
