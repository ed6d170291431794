/* Narrow shadows on a page. */
#pragma once

#include "renderer/ink/mask.h"

/* Takes out of a picture's contrast the narrow shadows of folds, fingers and the page's edge. They
 * may be as dark as ink, but they set in gently. */
bool shade_erase(struct mask *contrast, struct error *err);
