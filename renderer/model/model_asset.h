/* Models from the cache. */
#pragma once

#include "renderer/assets/cache.h"
#include "renderer/model/model.h"

/* For a model that is made in another way. */
extern const struct cache_kind model_kind;

/* As model_import(), with the files, limits and warnings of `assets`, which holds the result. */
struct model *assets_model_file(struct assets *assets, const struct file *file,
                                struct model_options options, struct error *err);
