#include "renderer/model/extensions.h"

#include <stddef.h>

const char *const model_extensions[] = {".glb", ".gltf", ".fbx", ".dae", ".obj",
                                        ".3mf", ".ply",  ".stl", NULL};
