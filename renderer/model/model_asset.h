/* Models from the cache. */
#pragma once

#include "renderer/model/model.h"

/* As model_import(), with the files, limits and warnings of `assets`, which holds the result. */
struct model *assets_model_file(struct assets *assets, const struct file *file,
                                struct model_options options, struct error *err);
