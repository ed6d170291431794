/* Confines the calling process, for good. Call these in the order given. */
#pragma once

#include "renderer/base/error.h"

#include <stdint.h>

/* Landlock: leaves only what a driver needs to load. It binds no thread that exists already, so
 * call it before the device is opened. False if the kernel cannot. */
bool sandbox_limit_files(bool may_use_gpu);

/* At most `memory` bytes, few descriptors, and no core dump. */
bool sandbox_limit_resources(int64_t memory, bool on_gpu, struct error *err);

/* seccomp: no sockets, programs, processes or signals to others, and on the CPU no opening of a
 * file but to read one that Landlock allows. Other calls fail with EPERM. False if the kernel
 * cannot. */
bool sandbox_limit_calls(bool on_gpu);
