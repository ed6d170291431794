/* Warnings of what a job may say, but seldom means. */
#pragma once

#include "api/load/assemble.h"

/* The assembly's scene has been built. */
bool job_warnings_raise(const struct job *job, struct assembly *assembly, struct warnings *warnings,
                        struct error *err);
