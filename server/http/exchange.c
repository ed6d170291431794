#include "server/http/exchange.h"

#include "api/field/json.h"
#include "api/problem.h"
#include "server/clock.h"
#include "server/http/routes.h"
#include "server/log.h"

/* As nginx logs a client that left before its reply. */
enum { STATUS_CLIENT_LEFT = 499 };

const char *exchange_header(const struct exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

struct MHD_Response *exchange_body(struct exchange *exchange, const char *content_type) {
    struct buffer *out = &exchange->out;
    struct MHD_Response *response =
        out->failed ? NULL
                    : MHD_create_response_from_buffer(out->size, out->data, MHD_RESPMEM_PERSISTENT);
    if (response)
        MHD_add_response_header(response, "Content-Type", content_type);
    exchange->bytes_out = out->size;
    return response;
}

static void add_cors_headers(const struct exchange *exchange, struct MHD_Response *response) {
    const struct access *access = &exchange->service->access;
    const char *origin = exchange_header(exchange, "Origin");
    if (access->origins)
        MHD_add_response_header(response, "Vary", "Origin");
    if (!access_allows_origin(access, origin))
        return;
    MHD_add_response_header(response, "Access-Control-Allow-Origin", origin);
    MHD_add_response_header(response, "Access-Control-Expose-Headers", "*");
}

enum MHD_Result exchange_respond(struct exchange *exchange, int status,
                                 struct MHD_Response *response) {
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "X-Request-Id", exchange->id);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    if (exchange->service->draining)
        MHD_add_response_header(response, "Connection", "close");
    add_cors_headers(exchange, response);
    exchange->status = status;
    enum MHD_Result result = MHD_queue_response(exchange->connection, status, response);
    MHD_destroy_response(response);
    return result;
}

enum MHD_Result exchange_refuse(struct exchange *exchange) {
    int status = problem_status(exchange->error.code);
    buffer_clear(&exchange->out);
    problem_write(&exchange->error, &exchange->out);
    struct MHD_Response *response = exchange_body(exchange, "application/problem+json");
    if (response && status == MHD_HTTP_SERVICE_UNAVAILABLE)
        MHD_add_response_header(response, "Retry-After", "1");
    if (response && status == MHD_HTTP_UNAUTHORIZED)
        MHD_add_response_header(response, "WWW-Authenticate", "Bearer");
    if (response && status == MHD_HTTP_UNSUPPORTED_MEDIA_TYPE)
        MHD_add_response_header(response, "Accept-Encoding", "gzip");
    if (response && status == MHD_HTTP_METHOD_NOT_ALLOWED)
        MHD_add_response_header(response, "Allow", route_methods(exchange->route));
    return exchange_respond(exchange, status, response);
}

static void add_milliseconds(cJSON *object, const char *key, double seconds) {
    cJSON_AddNumberToObject(object, key, round(seconds * 1e5) / 100);
}

static void describe_job(const struct stream *stream, cJSON *line) {
    if (stream->plan.width) {
        cJSON_AddStringToObject(line, "format", output_format_names[stream->plan.format]);
        cJSON_AddNumberToObject(line, "width", stream->plan.width);
        cJSON_AddNumberToObject(line, "height", stream->plan.height);
        cJSON_AddNumberToObject(line, "frames", stream->plan.last - stream->plan.first + 1);
    }
    cJSON *stages = cJSON_AddObjectToObject(line, "stage_ms");
    for (int i = 0; i < STAGE_COUNT; i++) {
        add_milliseconds(stages, stage_names[i], stream->seconds[i]);
        metrics_count_stage(i, stream->seconds[i]);
    }
}

void exchange_record(const struct exchange *exchange, bool delivered) {
    const struct error *err = &exchange->error;
    double seconds = clock_now() - exchange->started_at;
    int status = exchange->status ? exchange->status : STATUS_CLIENT_LEFT;
    /* A reply that was cut has said 200, but counts as what befell it. */
    int outcome = err->code ? problem_status(err->code) : delivered ? status : STATUS_CLIENT_LEFT;
    metrics_count_request(exchange->route ? exchange->route->path : "other", outcome, seconds);

    cJSON *line =
        log_begin(outcome == MHD_HTTP_INTERNAL_SERVER_ERROR ? LOG_ERROR : LOG_INFO, "request");
    cJSON_AddStringToObject(line, "id", exchange->id);
    cJSON_AddStringToObject(line, "client", exchange->peer);
    json_add_text(line, "method", exchange->method);
    json_add_text(line, "path", exchange->path);
    cJSON_AddNumberToObject(line, "status", status);
    cJSON_AddBoolToObject(line, "complete", delivered);
    add_milliseconds(line, "ms", seconds);
    cJSON_AddNumberToObject(line, "bytes_in", (double)exchange->bytes_in);
    cJSON_AddNumberToObject(line, "bytes_out", (double)exchange->bytes_out);
    if (exchange->stream.pool)
        describe_job(&exchange->stream, line);
    if (err->code) {
        cJSON_AddStringToObject(line, "code", problem_code(err->code));
        json_add_text(line, "detail", err->detail);
    }
    log_finish(line);
}
