/* The combining marks of the built-in hands. */
#pragma once

#include "renderer/ink/text/glyph.h"

/* False if it is not one of those known. */
bool accent_add(struct glyph *glyph, enum text_hand hand, uint32_t character);
