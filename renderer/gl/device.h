/* A headless OpenGL ES 3 context. */
#pragma once

#include "renderer/base/error.h"

enum device_choice { DEVICE_AUTO, DEVICE_CPU, DEVICE_GPU };

/* Makes a context current on this thread, which alone may then draw. A process that has opened
 * one must exec after a fork. On failure: NULL, with `err` filled. */
struct device *device_open(enum device_choice choice, struct error *err);
void device_close(struct device *device);

/* Such as "llvmpipe (LLVM 15.0.6, 256 bits)". */
const char *device_name(const struct device *device);
bool device_is_software(const struct device *device);

/* By GL_RENDERER, since EGL lists a display with no 3D, such as plain virtio_gpu, as hardware. */
bool device_renderer_is_software(const char *renderer);

/* What to tell an operator when no device opens. */
const char *device_advice(enum device_choice choice, bool has_nvidia_module);
