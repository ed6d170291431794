#include "server/http/http.h"

#include "server/clock.h"
#include "server/http/body.h"
#include "server/http/routes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* For a connection's headers, and the blocks in which it reads and writes. */
enum { CONNECTION_BYTES = 128 << 10 };

/* libmicrohttpd decodes a URL in place, and a signature is of the URL as it was sent. Each
 * connection has a thread of its own. One byte more than is allowed tells that it was too long. */
static _Thread_local char sent_url[EXCHANGE_URL_BYTES + 2], decoded_path[sizeof sent_url];

/* A caller's own id is kept if it is harmless in a header and a log. */
static void choose_id(struct exchange *exchange) {
    static const char harmless[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.:";
    const char *given = exchange_header(exchange, "X-Request-Id");
    if (given && *given && !given[strspn(given, harmless)] && strlen(given) < sizeof exchange->id) {
        snprintf(exchange->id, sizeof exchange->id, "%s", given);
        return;
    }
    uint64_t random;
    arc4random_buf(&random, sizeof random);
    snprintf(exchange->id, sizeof exchange->id, "%016" PRIx64, random);
}

/* A client that takes us for a proxy sends the whole URL. */
static const char *path_of(const char *target) {
    if (strncasecmp(target, "http://", 7) != 0 && strncasecmp(target, "https://", 8) != 0)
        return target;
    const char *path = strpbrk(strstr(target, "//") + 2, "/?");
    return path && *path == '/' ? path : "/";
}

/* The path is taken from what is signed. In libmicrohttpd's own, a %2F would end the host. */
static void *on_url(void *context, const char *target, struct MHD_Connection *connection) {
    (void)context, (void)connection;
    snprintf(sent_url, sizeof sent_url, "%s", path_of(target));
    snprintf(decoded_path, sizeof decoded_path, "%.*s", (int)strcspn(sent_url, "?"), sent_url);
    MHD_http_unescape(decoded_path);
    return NULL;
}

static struct exchange *open_exchange(struct service *service, struct MHD_Connection *connection,
                                      const char *method) {
    struct exchange *exchange = malloc(sizeof *exchange);
    if (!exchange)
        return NULL;
    *exchange = (struct exchange){
        .service = service,
        .connection = connection,
        .socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
        .method = method,
        .path = decoded_path,
        .url = sent_url,
        .route = route_find(decoded_path),
        .started_at = clock_now(),
    };
    choose_id(exchange);
    socket_peer(exchange->socket, exchange->peer);
    service->open_exchanges++;
    return exchange;
}

/* Whether a body may be `size` bytes, when all bodies together then come to `total`. */
static bool check_upload(const struct options *options, uint64_t size, uint64_t total,
                         struct error *err) {
    if (size > (uint64_t)options->max_body)
        return fail(err, ERR_BODY_TOO_LARGE,
                    "the body is over this server's limit of %" PRId64
                    " bytes; send smaller files, and as form parts rather than base64",
                    options->max_body);
    return total <= (uint64_t)options->max_upload_memory ||
           fail(err, ERR_BUSY, "too many uploads are waiting; try again shortly");
}

static enum MHD_Result begin(struct exchange *exchange) {
    struct service *service = exchange->service;
    const char *length = exchange_header(exchange, "Content-Length");
    uint64_t size = length ? strtoull(length, NULL, 10) : 0;
    if (route_admit(exchange, &exchange->error) &&
        check_upload(service->options, size, service->upload_bytes + size, &exchange->error)) {
        /* This takes no memory until bytes arrive, and only those count against other uploads. */
        buffer_reserve(&exchange->body, size);
        return MHD_YES;
    }
    exchange->is_body_unread = size || exchange_header(exchange, "Transfer-Encoding");
    return exchange->is_body_unread ? exchange_refuse(exchange) : MHD_YES;
}

static void release_upload(struct exchange *exchange) {
    if (!exchange->refused_at)
        exchange->service->upload_bytes -= exchange->bytes_in;
    body_release(exchange);
}

/* libmicrohttpd cannot answer in the midst of an upload, so the rest of one that is refused is
 * discarded; but not for ever. */
static enum MHD_Result receive(struct exchange *exchange, const char *data, size_t size) {
    struct service *service = exchange->service;
    struct error *err = &exchange->error;
    if (exchange->refused_at)
        return clock_now() - exchange->refused_at < (double)service->options->client_timeout;
    exchange->bytes_in += size;
    size_t total = atomic_fetch_add(&service->upload_bytes, size) + size;
    if (!check_upload(service->options, exchange->bytes_in, total, err) ||
        !body_append(exchange, (struct bytes){(const uint8_t *)data, size}, err)) {
        release_upload(exchange);
        exchange->refused_at = clock_now();
    }
    return MHD_YES;
}

/* Called with the headers, then with each stretch of the body, and then once more. */
static enum MHD_Result on_request(void *service, struct MHD_Connection *connection,
                                  const char *target, const char *method, const char *version,
                                  const char *data, size_t *size, void **state) {
    (void)target, (void)version;
    struct exchange *exchange = *state;
    if (!exchange) {
        *state = exchange = open_exchange(service, connection, method);
        return exchange ? begin(exchange) : MHD_NO;
    }
    if (*size) {
        enum MHD_Result result = receive(exchange, data, *size);
        *size = 0;
        return result;
    }
    exchange->stream.seconds[STAGE_UPLOAD] = clock_now() - exchange->started_at;
    return exchange->error.code ? exchange_refuse(exchange) : route_answer(exchange);
}

static void on_end(void *context, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode how) {
    (void)connection;
    struct service *service = context;
    struct exchange *exchange = *state;
    if (!exchange)
        return;
    int socket = exchange->socket;
    bool delivered = how == MHD_REQUEST_TERMINATED_COMPLETED_OK &&
                     !(exchange->is_streamed && exchange->error.code);
    bool lingers = delivered && exchange->is_body_unread;
    if (exchange->is_streamed && delivered)
        socket_reset_on_close(socket, false);
    else if (exchange->is_streamed)
        socket_reset(socket);
    buffer_release(&exchange->out);
    stream_close(&exchange->stream);
    release_upload(exchange);
    exchange_record(exchange, delivered);
    free(exchange);
    *state = NULL;
    service->ended_exchanges++;
    service->open_exchanges--;
    if (lingers)
        socket_linger(socket);
}

struct MHD_Daemon *http_start(struct service *service, int listener, struct error *err) {
    const struct options *options = service->options;
    struct MHD_OptionItem settings[] = {
        {MHD_OPTION_LISTEN_SOCKET, listener},
        {MHD_OPTION_CONNECTION_LIMIT, options->max_connections},
        {MHD_OPTION_CONNECTION_TIMEOUT, options->client_timeout},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_BYTES},
        {MHD_OPTION_END},
    };
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
        on_request, service, MHD_OPTION_NOTIFY_COMPLETED, on_end, service,
        MHD_OPTION_URI_LOG_CALLBACK, on_url, NULL, MHD_OPTION_ARRAY, settings, MHD_OPTION_END);
    if (!daemon)
        error_set(err, ERR_INTERNAL, "cannot start the HTTP server");
    return daemon;
}
