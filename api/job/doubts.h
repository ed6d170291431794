/* Warnings of what a job may say, but seldom means. */
#pragma once

#include "api/job/job.h"
#include "renderer/scene/scene.h"

/* The scene has its program, its uniforms and its settled staging. */
void doubts_raise(const struct job *job, const struct scene *scene, struct warnings *warnings);
