/* Who may call: the API key, the key of signed URLs, and the origins whose pages may. */
#pragma once

#include "server/options.h"
#include "server/template/url_key.h"

#include <nettle/sha2.h>

struct access {
    bool has_key, has_url_key;
    uint8_t key_digest[SHA256_DIGEST_SIZE];
    struct url_key url_key;
    const char *origins; /* borrowed from the options */
};

bool access_load(struct access *access, const struct options *options, struct error *err);

/* Each takes a header's value, or NULL if there was none. */
bool access_check_key(const struct access *access, const char *authorization, struct error *err);
bool access_allows_origin(const struct access *access, const char *origin);
