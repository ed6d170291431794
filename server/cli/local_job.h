/* A job as `inkshade render` takes it, made into the form that a client would have sent. */
#pragma once

#include "api/field/request.h"
#include "server/options.h"

/* Reads the operands and every file that they or the job name, and adds the format that the
 * output's extension implies. */
bool local_job_read(const struct options *options, struct request *request, struct error *err);
