/* The steps that every model takes once its reader has filled it. */
#pragma once

#include "renderer/model/reader.h"

/* Refuses what cannot be drawn, and gives every surface a material, normals and tangents. */
bool complete_model(struct reader *reader);

/* Of those, the steps for one surface's vertices. It has its material. */
bool complete_vertices(const struct reader *reader, struct surface *surface);
