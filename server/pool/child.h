/* A worker process, seen from the daemon. The thread that starts one must outlive it. */
#pragma once

#include "renderer/base/error.h"

#include <sys/types.h>

struct child {
    pid_t pid;
    int socket;
    int output;     /* what it writes to standard error; -1 once that has closed */
    int statm;      /* where the kernel tells its memory */
    size_t relayed; /* bytes of that which went into the log */
};

/* Runs this program's `worker` command, with none of our descriptors or secrets. With
 * `compiles_quickly`, llvmpipe takes half the time to compile, and a third more to draw. */
bool child_start(struct child *child, bool compiles_quickly, struct error *err);

/* Moves what is waiting on `output` into the log. */
void child_relay(struct child *child);

struct child_memory {
    int64_t resident;
    int64_t allocated; /* touched or not */
};

/* All zero once it has ended. */
struct child_memory child_measure(const struct child *child);

/* Asks it to exit, kills it after `patience` seconds, and returns its status from waitpid(). */
int child_stop(struct child *child, double patience);
