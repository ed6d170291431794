/* What the [rendering] section of project.godot says of 3D pictures. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/scene/quality.h"

/* Warns of each setting that would show, and is not applied. */
bool project_quality_read(struct assets *assets, struct quality *quality, struct error *err);
