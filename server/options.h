/* The program's settings: defaults, then the environment, then flags. */
#pragma once

#include "renderer/base/error.h"
#include "renderer/base/limits.h"

#include <stdio.h>

enum command { COMMAND_SERVE = 1, COMMAND_RENDER = 2, COMMAND_SNAPSHOT = 4, COMMAND_SIGN = 8 };

/* Texts are borrowed from the arguments or the environment, and NULL when not given. */
struct options {
    const char *listen, *api_key_file, *url_key_file, *cors_origins, *library, *output, *against;
    int64_t workers, queue, worker_jobs, max_connections;
    int64_t memory, worker_cache; /* known only after options_parse() */
    int64_t max_body, max_worker_memory, max_upload_memory, max_frame_memory;
    int64_t client_timeout, template_max_age, tolerance;
    double deadline, queue_timeout, grace;
    int device; /* an enum device_choice */
    bool require_sandbox, no_warm_up, help;
    bool draws_stills_once; /* a command says so: compiling then costs more than drawing */
    struct limits limits;
    char **operands; /* what is left of the arguments, ended by NULL */
};

/* `argv[0]` is the command's name. Reorders `argv`. */
bool options_parse(struct options *options, enum command command, int argc, char **argv,
                   struct error *err);

/* Lists the flags that exactly these `commands` take. */
void options_describe(int commands, FILE *out);
