#include "server/http/job_routes.h"

#include "api/replies.h"
#include "server/http/body.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { WARNING_HEADER_BYTES = 2048, STREAM_BLOCK = 1 << 16 };

static bool submit(struct exchange *exchange, bool inspect) {
    struct service *service = exchange->service;
    struct error *err = &exchange->error;
    struct request request = {0};
    int frames = 0;
    TEMP_FAILURE_RETRY(sem_wait(&service->readers));
    bool ok = body_read(exchange, &request, err);
    buffer_release(&exchange->body);
    ok = ok && reply_check_job(&request, &service->options->limits, &frames, err);
    sem_post(&service->readers);
    ok = ok && stream_open(&exchange->stream, service->pool, &request, inspect, frames, err);
    request_release(&request);
    body_release(exchange);
    return ok;
}

bool job_routes_refill(struct exchange *exchange) {
    bool ok = true;
    buffer_clear(&exchange->out);
    exchange->out_sent = 0;
    while (ok && !exchange->out.size && !stream_finished(&exchange->stream))
        ok = stream_advance(&exchange->stream, exchange->socket, &exchange->out, &exchange->error);

    /* Restarts the client's timeout: the time that we took is not the client's silence. */
    MHD_set_connection_option(exchange->connection, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
    MHD_set_connection_option(exchange->connection, MHD_CONNECTION_OPTION_TIMEOUT,
                              (unsigned)exchange->service->options->client_timeout);
    return ok;
}

static ssize_t read_stream(void *context, uint64_t position, char *block, size_t capacity) {
    struct exchange *exchange = context;
    if (exchange->out_sent == exchange->out.size && !job_routes_refill(exchange))
        return MHD_CONTENT_READER_END_WITH_ERROR;
    size_t size = LESSER(capacity, exchange->out.size - exchange->out_sent);
    if (size == 0)
        return MHD_CONTENT_READER_END_OF_STREAM;
    memcpy(block, exchange->out.data + exchange->out_sent, size);
    exchange->out_sent += size;
    exchange->bytes_out = position + size;
    return (ssize_t)size;
}

static struct MHD_Response *streamed_body(struct exchange *exchange, const char *content_type) {
    struct MHD_Response *response = MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, STREAM_BLOCK, read_stream, exchange, NULL);
    if (response)
        MHD_add_response_header(response, "Content-Type", content_type);
    /* libmicrohttpd 0.9.75 sends a last chunk even for HEAD, which would pass for the next reply.
     * This way it uses no chunks, and closes the connection. */
    if (response && strcmp(exchange->method, "HEAD") == 0)
        MHD_set_response_options(response, MHD_RF_HTTP_1_0_COMPATIBLE_STRICT, MHD_RO_END);
    exchange->is_streamed = true;
    socket_reset_on_close(exchange->socket, true);
    return response;
}

static void add_number(struct MHD_Response *response, const char *name, int number) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    MHD_add_response_header(response, name, text);
}

/* Bytes that are not printable ASCII become %XX. */
static void escape_for_header(const char *text, struct buffer *out) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        buffer_printf(out, *c >= ' ' && *c <= '~' ? "%c" : "%%%02X", *c);
}

static void add_warnings(struct MHD_Response *response, const struct warnings *warnings) {
    static const char name[] = "Inkshade-Warning";
    static const char more[] = "there are more warnings; /v1/inspect lists them all";
    const size_t overhead = strlen(name) + strlen(": \r\n");
    size_t used = overhead + strlen(more);
    struct buffer text = {0};
    for (int i = 0; i < warnings->count && used <= WARNING_HEADER_BYTES; i++) {
        buffer_clear(&text);
        escape_for_header(warnings->text[i], &text);
        used += overhead + text.size;
        MHD_add_response_header(response, name,
                                used <= WARNING_HEADER_BYTES ? buffer_text(&text) : more);
    }
    buffer_release(&text);
}

static void describe_plan(struct MHD_Response *response, const struct output_plan *plan) {
    char disposition[64];
    snprintf(disposition, sizeof disposition, "inline; filename=\"inkshade.%s\"",
             output_extension(plan->format));
    MHD_add_response_header(response, "Content-Disposition", disposition);
    add_number(response, "Inkshade-Frames", plan->last - plan->first + 1);
    add_number(response, "Inkshade-Width", plan->width);
    add_number(response, "Inkshade-Height", plan->height);
    if (plan->format == OUTPUT_SHEET) {
        int columns, rows;
        output_sheet_grid(plan, &columns, &rows);
        add_number(response, "Inkshade-Columns", columns);
        add_number(response, "Inkshade-Rows", rows);
    }
}

enum MHD_Result job_routes_give_up(struct exchange *exchange) {
    stream_close(&exchange->stream);
    return exchange->error.code ? exchange_refuse(exchange) : MHD_NO;
}

struct MHD_Response *job_routes_response(struct exchange *exchange) {
    struct stream *stream = &exchange->stream;
    const char *content_type = output_mime_type(stream->plan.format);
    struct MHD_Response *response = stream_finished(stream) ? exchange_body(exchange, content_type)
                                                            : streamed_body(exchange, content_type);
    if (response) {
        describe_plan(response, &stream->plan);
        add_warnings(response, &stream->warnings);
    }
    return response;
}

enum MHD_Result job_routes_render(struct exchange *exchange) {
    if (!submit(exchange, false) || !job_routes_refill(exchange))
        return job_routes_give_up(exchange);
    if (MHD_get_connection_values(exchange->connection, MHD_GET_ARGUMENT_KIND, NULL, NULL) > 0)
        warnings_add(&exchange->stream.warnings,
                     "the URL's query is not read; put its values in the job");
    return exchange_respond(exchange, MHD_HTTP_OK, job_routes_response(exchange));
}

enum MHD_Result job_routes_inspect(struct exchange *exchange) {
    if (!submit(exchange, true) || !job_routes_refill(exchange))
        return job_routes_give_up(exchange);
    return exchange_respond(exchange, MHD_HTTP_OK, exchange_body(exchange, "application/json"));
}
