#include "api/warm_up.h"
#include "tests/unit/test.h"

#include <stdlib.h>

/* A worker says nothing of a step that fails. */
TEST(every_step_is_a_job_that_can_be_drawn) {
    struct error err = {0};
    struct limits limits = limits_defaults();
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1); /* as in a worker */
    static struct device *volatile device;          /* left open: an unloaded Mesa looks leaked */
    device = device_open(DEVICE_CPU, &err);
    struct render_context *context = device ? render_context_create(&limits, &err) : NULL;
    ck_assert_msg(context, "%s", err.detail);
    for (int step = 0; step < warm_up_step_count(); step++)
        ck_assert_msg(warm_up(context, step, &err), "step %d: %s", step, err.detail);
    render_context_destroy(context);
}
