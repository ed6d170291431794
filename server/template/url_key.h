/* Signed URLs. A `url` here is a path and its query, as sent. Any thread may call. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"

#include <nettle/hmac.h>

struct url_key {
    struct hmac_sha256_ctx hmac;
};

bool url_key_load(struct url_key *key, const char *path, struct error *err);

/* Appends `sig` to a URL that has none. */
bool url_key_sign(const struct url_key *key, struct buffer *url, struct error *err);

/* Whether its last key is a good `sig`. The error never quotes the URL. */
bool url_key_check(const struct url_key *key, const char *url, struct error *err);
