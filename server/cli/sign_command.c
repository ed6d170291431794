#include "server/cli/sign_command.h"

#include "server/template/url_key.h"

#include <errno.h>
#include <string.h>

/* What a browser would escape or leave out on the way must be escaped before it is signed. */
static void escape(const char *path, struct buffer *out) {
    for (const unsigned char *c = (const unsigned char *)path; *c; c++)
        buffer_printf(
            out, *c > ' ' && *c <= '~' && !strchr("\"#'<>[\\]^`{|}", *c) ? "%c" : "%%%02X", *c);
}

bool sign_command_run(const struct options *options, struct error *err) {
    const char *url = options->operands[0];
    if (!url || options->operands[1])
        return fail(err, ERR_BAD_VALUE, "sign takes one URL, in quotes");
    if (!options->url_key_file)
        return fail(err, ERR_BAD_VALUE, "sign needs --url-key-file, with the daemon's key");
    const char *path = strstr(url, "/v1/templates/");
    if (!path)
        return fail(err, ERR_BAD_VALUE, "the URL is not a template's: /v1/templates/NAME.EXT");
    struct url_key key;
    struct buffer signed_path = {0};
    escape(path, &signed_path);
    bool ok =
        url_key_load(&key, options->url_key_file, err) && url_key_sign(&key, &signed_path, err);
    if (ok && (printf("%.*s%s\n", (int)(path - url), url, buffer_text(&signed_path)) < 0 ||
               fflush(stdout) != 0))
        ok = fail(err, ERR_BAD_FILE, "cannot write the URL: %s", strerror(errno));
    buffer_release(&signed_path);
    return ok;
}
