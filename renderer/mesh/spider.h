/* The comic effect's own mesh. */
#pragma once

#include "renderer/mesh/shape.h"

void generate_spider(struct shape *shape);
