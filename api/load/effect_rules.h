/* What the built-in effects do with a job beyond their uniform tables. */
#pragma once

#include "api/job/job.h"
#include "renderer/scene/scene.h"

/* The effect_variant bits that the job's effect is compiled with. */
unsigned effect_rules_variants(const struct job *job);

/* Gives the defaults that depend on the job, and warns of inputs that will disappoint. `framing`
 * is the automatic camera's, or NULL. */
bool effect_rules_apply(struct job *job, const struct camera_framing *framing, struct scene *scene,
                        struct warnings *warnings, struct error *err);

/* How much of the main texture's handwriting is down in a frame, from 0 to 1. */
double effect_rules_written(const struct effect *effect, const struct scene *scene, int frame);
