/* What a shader's modes and built-ins ask of the scene. */
#pragma once

#include "renderer/gdshader/tree.h"

struct render_state material_state(const struct shader *shader);

/* False for a spatial shader whose fragments are either whole or discarded. */
bool material_keeps_alpha(const struct shader *shader);

/* Whether it writes a DEPTH that Godot's depth prepass leaves out. Godot then draws only the
 * fragments whose DEPTH equals the mesh's own. */
bool material_misses_prepass(const struct shader *shader);

/* Whether a fragment's alpha says how many of a pixel's samples it covers. */
bool material_covers_by_alpha(const struct shader *shader);

/* Whether the depth can be tested and written before fragment() runs. */
bool material_tests_depth_early(const struct shader *shader);

/* Whether its modes, in this scene, let no fragment through. */
bool material_draws_nothing(const struct shader *shader);
