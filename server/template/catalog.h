/* All the library's templates, each tried on a worker so that its mistakes are known. Nothing is
 * drawn. Any thread may call. */
#pragma once

#include "server/pool/stream.h"
#include "server/template/template.h"

/* An array, by name, to free with cJSON_Delete(). NULL if the workers are too busy, or as
 * stream_advance() fails for `client`. */
cJSON *catalog_list(struct pool *pool, const struct options *options, int client,
                    struct error *err);
