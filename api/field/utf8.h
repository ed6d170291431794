/* Whether bytes are text. */
#pragma once

#include "renderer/base/buffer.h"

/* How many bytes at the front are UTF-8 with no NUL. */
size_t utf8_valid_length(struct bytes text);
