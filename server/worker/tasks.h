/* What a worker does for each kind of task. */
#pragma once

#include "server/worker/store.h"

struct worker {
    struct channel channel;
    struct settings settings;
    struct device *device;
    struct render_context *context;
    struct store store;
    struct reply_head head;
    struct buffer reply;
    bool refused; /* memory, during this task */
};

/* Appends to the worker's reply what follows its head. */
bool tasks_perform(struct worker *worker, const struct task *task, const struct task_input *input,
                   struct error *err);
