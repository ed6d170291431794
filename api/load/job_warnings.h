/* Warnings of what a job may say, but seldom means. */
#pragma once

#include "api/load/assemble.h"

/* The assembly's scene has been built. */
bool job_warnings_raise(const struct job *job, struct assembly *assembly, struct warnings *warnings,
                        struct error *err);

/* Of where and when the layers lie. Each has had its own raised. */
void job_warnings_of_layers(const struct job *job, const struct stack *stack,
                            struct warnings *warnings);
