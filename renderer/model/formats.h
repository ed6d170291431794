/* The readers of model files. Each `_matches` knows its format by the bytes. */
#pragma once

#include "renderer/model/reader.h"

bool glb_read(struct reader *reader), gltf_read(struct reader *reader);
bool obj_matches(struct bytes text), obj_read(struct reader *reader);
bool ply_matches(struct bytes text), ply_read(struct reader *reader);
bool stl_binary_matches(struct bytes file), stl_binary_read(struct reader *reader);
bool stl_text_matches(struct bytes text), stl_text_read(struct reader *reader);
bool threemf_matches(struct bytes file), threemf_read(struct reader *reader);

/* Through Assimp. */
bool fbx_text_matches(struct bytes text), fbx_read(struct reader *reader);
bool collada_matches(struct bytes text), collada_read(struct reader *reader);
