#include "server/http/template_routes.h"

#include "api/field/json.h"
#include "api/replies.h"
#include "server/folder.h"
#include "server/http/job_routes.h"
#include "server/http/template_call.h"
#include "server/log.h"
#include "server/template/catalog.h"

#include <errno.h>
#include <inttypes.h>
#include <nettle/base16.h>
#include <string.h>
#include <unistd.h>

enum { ETAG_BYTES = 16, ETAG_SIZE = 2 * ETAG_BYTES + 3 };

static void learn_build(struct service *service) {
    struct folder_digest digest = {0};
    struct folder_file file;
    int fd = folder_open((struct folder){"/proc/self"}, "exe", &file);
    folder_digest_add(&digest, pool_greeting(service->pool)->renderer, fd, &file);
    folder_digest_finish(&digest, service->build_digest);
    folder_digest_release(&digest);
    if (fd >= 0)
        close(fd);
}

void template_routes_start(struct service *service) {
    struct error err = {0};
    learn_build(service);
    cJSON *list = catalog_list(service->pool, service->options, -1, &err), *entry;
    if (!list)
        log_message(LOG_WARNING, "the templates could not be tried: %s", err.detail);
    cJSON_ArrayForEach (entry, list) {
        const char *mistake = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "error"));
        if (mistake)
            log_message(LOG_WARNING, "the template %s has a mistake: %s",
                        cJSON_GetStringValue(cJSON_GetObjectItem(entry, "name")), mistake);
    }
    cJSON_Delete(list);
}

enum MHD_Result template_routes_list(struct exchange *exchange) {
    struct service *service = exchange->service;
    cJSON *list = catalog_list(service->pool, service->options, exchange->socket, &exchange->error);
    if (!list)
        return job_routes_give_up(exchange);
    cJSON *reply = cJSON_CreateObject();
    if (!cJSON_AddItemToObject(reply, "templates", list))
        cJSON_Delete(list);
    if (!json_finish(reply, &exchange->out, &exchange->error))
        return exchange_refuse(exchange);
    return exchange_respond(exchange, MHD_HTTP_OK, exchange_body(exchange, "application/json"));
}

static void hash_request(struct sha256_ctx *hash, const struct request *request) {
    for (const struct request_part *part = request->parts; part < request->parts + request->count;
         part++) {
        sha256_update(hash, strlen(part->name) + 1, (const uint8_t *)part->name);
        sha256_update(hash, part->data.size + 1, (const uint8_t *)buffer_text(&part->data));
    }
}

static void write_etag(struct sha256_ctx *hash, char etag[ETAG_SIZE]) {
    uint8_t digest[ETAG_BYTES];
    char digits[2 * ETAG_BYTES];
    sha256_digest(hash, sizeof digest, digest);
    base16_encode_update(digits, sizeof digest, digest);
    snprintf(etag, ETAG_SIZE, "\"%.*s\"", (int)sizeof digits, digits);
}

/* Runs the job up to its first bytes, by when a worker has asked for every file that it needs. */
static bool start(struct exchange *exchange, const struct template_call *call, bool inspect,
                  char etag[ETAG_SIZE]) {
    struct service *service = exchange->service;
    struct error *err = &exchange->error;
    struct request request = {.wants_digest = true};
    struct sha256_ctx hash;
    int frames = 0;
    TEMP_FAILURE_RETRY(sem_wait(&service->readers));
    bool ok = template_request(&call->template, call->format, &request, err) &&
              reply_check_job(&request, &service->options->limits, &frames, err);
    sem_post(&service->readers);
    sha256_init(&hash);
    if (ok)
        hash_request(&hash, &request);
    ok = ok && stream_open(&exchange->stream, service->pool, &request, inspect, frames, err) &&
         job_routes_refill(exchange);
    request_release(&request);
    sha256_update(&hash, DIGEST_SIZE, service->build_digest);
    sha256_update(&hash, DIGEST_SIZE, exchange->stream.files_digest);
    write_etag(&hash, etag);
    return ok;
}

static enum MHD_Result respond(struct exchange *exchange, const struct template_call *call,
                               int status, const char *etag, struct MHD_Response *response) {
    char caching[48];
    snprintf(caching, sizeof caching, "%s, max-age=%" PRId64,
             call->is_private ? "private" : "public", template_call_max_age(call, exchange));
    if (response) {
        MHD_add_response_header(response, "ETag", etag);
        MHD_add_response_header(response, "Cache-Control", caching);
    }
    return exchange_respond(exchange, status, response);
}

static enum MHD_Result answer(struct exchange *exchange, const struct template_call *call) {
    const char *known = exchange_header(exchange, "If-None-Match");
    char etag[ETAG_SIZE];
    if (known) {
        if (!start(exchange, call, true, etag))
            return job_routes_give_up(exchange);
        stream_close(&exchange->stream);
        if (strcmp(known, "*") == 0 || strstr(known, etag))
            return respond(exchange, call, MHD_HTTP_NOT_MODIFIED, etag,
                           MHD_create_response_from_buffer(0, NULL, MHD_RESPMEM_PERSISTENT));
        exchange->stream = (struct stream){0};
    }
    if (!start(exchange, call, false, etag))
        return job_routes_give_up(exchange);
    return respond(exchange, call, MHD_HTTP_OK, etag, job_routes_response(exchange));
}

enum MHD_Result template_routes_render(struct exchange *exchange) {
    struct template_call call;
    enum MHD_Result result = template_call_read(&call, exchange, &exchange->error)
                                 ? answer(exchange, &call)
                                 : exchange_refuse(exchange);
    template_release(&call.template);
    return result;
}
