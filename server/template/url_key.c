#include "server/template/url_key.h"

#include "server/key_file.h"

#include <ctype.h>
#include <nettle/base16.h>
#include <nettle/memops.h>
#include <string.h>

enum { SIGNATURE_DIGITS = 2 * SHA256_DIGEST_SIZE };

bool url_key_load(struct url_key *key, const char *path, struct error *err) {
    struct key_file file;
    bool ok = key_file_read(&file, path, "URL key", err);
    hmac_sha256_set_key(&key->hmac, file.key.size, file.key.data);
    key_file_release(&file);
    return ok;
}

static void sign(struct url_key key, const char *url, size_t size, char out[SIGNATURE_DIGITS]) {
    uint8_t digest[SHA256_DIGEST_SIZE];
    hmac_sha256_update(&key.hmac, size, (const uint8_t *)url);
    hmac_sha256_digest(&key.hmac, sizeof digest, digest);
    base16_encode_update(out, sizeof digest, digest);
}

/* The ? or & before `sig`, or NULL. */
static const char *find_signature(const char *url) {
    const char *query = strchrnul(url, '?');
    return strncmp(query, "?sig=", strlen("?sig=")) == 0 ? query : strstr(query, "&sig=");
}

bool url_key_sign(const struct url_key *key, struct buffer *url, struct error *err) {
    const char *text = buffer_text(url);
    char signature[SIGNATURE_DIGITS];
    if (find_signature(text))
        return fail(err, ERR_BAD_VALUE, "the URL has a sig already; take it off first");
    sign(*key, text, url->size, signature);
    return buffer_printf(url, "%csig=%.*s", strchr(text, '?') ? '&' : '?', SIGNATURE_DIGITS,
                         signature) ||
           fail_memory(err);
}

bool url_key_check(const struct url_key *key, const char *url, struct error *err) {
    const char *end = find_signature(url);
    if (!end)
        return fail(err, ERR_FORBIDDEN, "the URL has no sig; `inkshade sign` adds it");
    const char *digits = end + strlen("&sig=");
    if (strlen(digits) != SIGNATURE_DIGITS)
        return fail(err, ERR_FORBIDDEN, "sig must be %d hex digits, and the URL's last key",
                    SIGNATURE_DIGITS);
    char given[SIGNATURE_DIGITS], right[SIGNATURE_DIGITS];
    for (int i = 0; i < SIGNATURE_DIGITS; i++)
        given[i] = (char)tolower((unsigned char)digits[i]);
    sign(*key, url, (size_t)(end - url), right);
    return memeql_sec(given, right, SIGNATURE_DIGITS) ||
           fail(err, ERR_FORBIDDEN,
                "sig is not this URL's; sign the path and query exactly as they are sent");
}
