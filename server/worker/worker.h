/* The `worker` command: a confined process that does the tasks that arrive on WORKER_FD. */
#pragma once

/* Returns the exit status, once the daemon has closed the socket. */
int worker_run(void);
