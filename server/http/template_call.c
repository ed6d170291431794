#include "server/http/template_call.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static bool check_signature(struct template_call *call, const struct exchange *exchange,
                            struct error *err) {
    if (!url_key_check(&exchange->service->access.url_key, exchange->url, err))
        return false;
    const char *expires = NULL;
    if (!MHD_lookup_connection_value_n(exchange->connection, MHD_GET_ARGUMENT_KIND, "expires",
                                       strlen("expires"), &expires, NULL))
        return true;
    if (!expires || !expires[0] || expires[strspn(expires, "0123456789")])
        return fail(err, ERR_FORBIDDEN, "expires must be whole seconds since 1970");
    call->expires = strtod(expires, NULL);
    return (double)time(NULL) < call->expires ||
           fail(err, ERR_FORBIDDEN, "the URL has expired; ask for a new one");
}

static bool admit(struct template_call *call, const struct exchange *exchange, struct error *err) {
    const struct access *access = &exchange->service->access;
    struct error refusal = {0};
    if (call->template.is_public || (!access->has_key && !access->has_url_key))
        return true;
    call->is_private =
        access->has_key &&
        access_check_key(access, exchange_header(exchange, "Authorization"), &refusal);
    if (call->is_private)
        return true;
    if (access->has_url_key)
        return check_signature(call, exchange, err);
    *err = refusal;
    return false;
}

static bool read_format(struct template_call *call, const char *extension, struct error *err) {
    extension = strcasecmp(extension, "jpg") == 0 ? "jpeg" : extension;
    for (int i = 0; output_format_names[i]; i++)
        if (strcasecmp(extension, output_format_names[i]) == 0)
            call->format = output_format_names[i];
    return call->format || fail(err, ERR_NOT_FOUND,
                                "a template's name needs a format after it, such as .gif, .png, "
                                ".jpg, .webp or .mp4");
}

struct query {
    struct template *template;
    bool may_be_signed;
    struct error *err;
};

static enum MHD_Result read_argument(void *context, enum MHD_ValueKind kind, const char *key,
                                     size_t key_size, const char *value, size_t size) {
    (void)kind;
    struct query *query = context;
    bool is_of_signature = query->may_be_signed && (!strcmp(key, "sig") || !strcmp(key, "expires"));
    struct bytes bytes = {(const uint8_t *)(value ? value : ""), size};
    if (is_of_signature || (!key_size && !size))
        return MHD_YES;
    return template_set(query->template, key, bytes, query->err) ? MHD_YES : MHD_NO;
}

bool template_call_read(struct template_call *call, const struct exchange *exchange,
                        struct error *err) {
    const struct service *service = exchange->service;
    *call = (struct template_call){.expires = INFINITY};
    if (strlen(exchange->url) > EXCHANGE_URL_BYTES)
        return fail(err, ERR_LIMIT, "the path and query may have %d bytes; shorten the values",
                    EXCHANGE_URL_BYTES);
    const char *file = strrchr(exchange->path, '/') + 1, *dot = strrchr(file, '.');
    if (!read_format(call, dot ? dot + 1 : "", err))
        return false;
    char name[NAME_MAX + 1];
    struct error mistake = {0};
    snprintf(name, sizeof name, "%.*s", (int)(dot - file), file);
    bool opened = template_open(&call->template, service->options, name, &mistake);
    /* A stranger learns nothing of a template that is not public, not even whether it is there. */
    if (!admit(call, exchange, err))
        return false;
    if (mistake.code == ERR_NOT_FOUND)
        return fail(err, ERR_NOT_FOUND, "%s", mistake.detail);
    if (!opened)
        return fail(err, ERR_BAD_FILE, "the template %s has a mistake: %s", name, mistake.detail);
    struct query query = {&call->template, service->access.has_url_key, err};
    MHD_get_connection_values_n(exchange->connection, MHD_GET_ARGUMENT_KIND, read_argument, &query);
    return !err->code;
}

int64_t template_call_max_age(const struct template_call *call, const struct exchange *exchange) {
    double most = (double)exchange->service->options->template_max_age;
    return (int64_t)CLAMPED(call->expires - (double)time(NULL), 0, most);
}
