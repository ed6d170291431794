#include "renderer/gl/device.h"
#include "renderer/gl/gl.h"
#include "tests/unit/test.h"

#include <string.h>

TEST(a_cpu_driver_is_known_by_its_name) {
    ck_assert(device_renderer_is_software("llvmpipe (LLVM 15.0.6, 256 bits)"));
    ck_assert(device_renderer_is_software("softpipe"));
    /* This one draws on the host, through a device. */
    ck_assert(!device_renderer_is_software("virgl (llvmpipe (LLVM 15.0.6, 256 bits))"));
    ck_assert(!device_renderer_is_software("NVIDIA L4/PCIe/SSE2"));
}

TEST(the_advice_names_what_nvidia_needs) {
    ck_assert_ptr_nonnull(strstr(device_advice(DEVICE_GPU, true), "nvidia-persistenced"));
    ck_assert_ptr_null(strstr(device_advice(DEVICE_GPU, false), "nvidia"));
}

static GLenum resets_at_second_call(void) {
    static int calls;
    return ++calls == 2 ? GL_GUILTY_CONTEXT_RESET_EXT : GL_NO_ERROR;
}

TEST(a_reset_fails_every_later_check) {
    struct error err = {0};
    gl_watch_resets(resets_at_second_call);
    ck_assert(!gl_was_reset());
    expect_error(gl_check("drawing", &err), ERR_WORKER_DIED, "reset while drawing");
    expect_error(gl_check("drawing", &err), ERR_WORKER_DIED, "reset while drawing");
    gl_watch_resets(NULL);
}
