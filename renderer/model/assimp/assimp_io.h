/* Handing bytes to Assimp. */
#pragma once

#include "renderer/base/buffer.h"

#include <assimp/scene.h>

/* Has Assimp read `bytes` from a file system that holds them, as `name`, and nothing else. Its own
 * way of reading from memory would open any path that the bytes name. Free the result with
 * aiReleaseImport(); after NULL, aiGetErrorString() says why. One thread at a time. */
const struct aiScene *assimp_import(struct bytes bytes, const char *name);
