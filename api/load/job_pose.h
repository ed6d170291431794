/* The keys that pose a model: `animation` and `hide`. */
#pragma once

#include "api/field/field.h"
#include "renderer/model/model_pose.h"

/* By name, else by index. `*clip` stays as it is if the field is absent. */
bool job_pose_clip(struct field animation, const struct model *model, const struct clip **clip,
                   struct error *err);

/* One name or a list of them, then NULL. They live as long as the document. */
bool job_pose_patterns(struct field hide, const char ***patterns, struct error *err);

bool job_pose_hide(struct field hide, struct model_pose *pose, struct warnings *warnings,
                   struct error *err);
