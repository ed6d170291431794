#include "server/http/access.h"

#include "server/key_file.h"

#include <ctype.h>
#include <nettle/memops.h>
#include <string.h>

/* Digests are compared, so that the time taken tells neither the key's bytes nor its length. */
static void digest_key(const char *key, size_t size, uint8_t digest[SHA256_DIGEST_SIZE]) {
    struct sha256_ctx context;
    while (size && isspace((unsigned char)key[size - 1]))
        size--;
    sha256_init(&context);
    sha256_update(&context, size, (const uint8_t *)key);
    sha256_digest(&context, SHA256_DIGEST_SIZE, digest);
}

static bool load_key(struct access *access, const char *path, struct error *err) {
    struct key_file file;
    bool ok = key_file_read(&file, path, "API key", err);
    digest_key((const char *)file.key.data, file.key.size, access->key_digest);
    access->has_key = true;
    key_file_release(&file);
    return ok;
}

bool access_load(struct access *access, const struct options *options, struct error *err) {
    *access = (struct access){.origins = options->cors_origins};
    access->has_url_key = options->url_key_file != NULL;
    return (!options->api_key_file || load_key(access, options->api_key_file, err)) &&
           (!access->has_url_key || url_key_load(&access->url_key, options->url_key_file, err));
}

bool access_check_key(const struct access *access, const char *authorization, struct error *err) {
    static const char scheme[] = "Bearer ";
    if (!access->has_key)
        return true;
    if (!authorization || strncasecmp(authorization, scheme, strlen(scheme)) != 0)
        return fail(err, ERR_UNAUTHORIZED,
                    "this server needs its API key; send it as \"Authorization: Bearer KEY\"");
    const char *key = authorization + strlen(scheme);
    key += strspn(key, " ");
    uint8_t digest[SHA256_DIGEST_SIZE];
    digest_key(key, strlen(key), digest);
    return memeql_sec(digest, access->key_digest, sizeof digest) ||
           fail(err, ERR_UNAUTHORIZED, "the API key is not this server's; ask its operator");
}

bool access_allows_origin(const struct access *access, const char *origin) {
    if (!access->origins || !origin || !*origin)
        return false;
    for (const char *at = access->origins; *(at += strspn(at, ", "));) {
        size_t size = strcspn(at, ", ");
        size_t without_slash = size - (at[size - 1] == '/');
        if ((size == 1 && *at == '*') ||
            (without_slash == strlen(origin) && strncasecmp(at, origin, without_slash) == 0))
            return true;
        at += size;
    }
    return false;
}
