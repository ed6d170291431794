/* A job as `inkshade render` takes it, made into the form that a client would have sent. */
#pragma once

#include "api/field/request.h"
#include "server/options.h"

/* Reads the operands and the files that they or the job give, and adds the format that the
 * extension of `picture` implies, unless that is NULL. */
bool local_job_read(const struct options *options, const char *picture, struct request *request,
                    struct error *err);
