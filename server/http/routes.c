#include "server/http/routes.h"

#include "api/field/json.h"
#include "api/replies.h"
#include "renderer/base/nearest.h"
#include "server/http/body.h"
#include "server/http/job_routes.h"
#include "server/http/pages.h"
#include "server/http/template_routes.h"
#include "server/version.h"

#include <string.h>

static enum MHD_Result answer_json(struct exchange *exchange, bool written) {
    return written ? exchange_respond(exchange, MHD_HTTP_OK,
                                      exchange_body(exchange, "application/json"))
                   : exchange_refuse(exchange);
}

static enum MHD_Result answer_effects(struct exchange *exchange) {
    return answer_json(exchange, reply_effects(NULL, &exchange->out, &exchange->error));
}

static enum MHD_Result answer_effect(struct exchange *exchange) {
    const char *name = strrchr(exchange->path, '/') + 1;
    return answer_json(exchange, reply_effects(name, &exchange->out, &exchange->error));
}

static enum MHD_Result answer_health(struct exchange *exchange) {
    struct pool *pool = exchange->service->pool;
    cJSON *health = cJSON_CreateObject();
    cJSON_AddStringToObject(health, "status", "ok");
    cJSON_AddStringToObject(health, "version", INKSHADE_VERSION);
    json_add_text(health, "renderer", pool_greeting(pool)->renderer);
    cJSON_AddNumberToObject(health, "workers", pool_status(pool).workers_up);
    cJSON_AddBoolToObject(health, "confined", !pool_greeting(pool)->unconfined[0]);
    return answer_json(exchange, json_finish(health, &exchange->out, &exchange->error));
}

static bool is_taking_jobs(struct service *service, struct error *err) {
    if (service->draining)
        return fail(err, ERR_DRAINING, "this server is shutting down; try again, or try another");
    return !pool_status(service->pool).broken ||
           fail(err, ERR_BUSY, "this server cannot start a worker; its log says why");
}

static bool has_frame_memory(struct service *service, struct error *err) {
    return pool_status(service->pool).load.unsent_bytes <
               (size_t)service->options->max_frame_memory ||
           fail(err, ERR_BUSY, "too many frames wait for slow clients; try again shortly");
}

static bool can_start_a_job(struct service *service, struct error *err) {
    return is_taking_jobs(service, err) && has_frame_memory(service, err) &&
           (!pool_status(service->pool).stuck ||
            fail(err, ERR_BUSY, "every worker has been on one frame for seconds"));
}

static enum MHD_Result answer_readiness(struct exchange *exchange) {
    return can_start_a_job(exchange->service, &exchange->error) ? answer_health(exchange)
                                                                : exchange_refuse(exchange);
}

static enum MHD_Result answer_metrics(struct exchange *exchange) {
    struct service *service = exchange->service;
    struct pool_status pool = pool_status(service->pool);
    struct buffer *text = &exchange->out;
    metrics_write(text);
    metrics_write_gauge(text, "queue_depth", "Jobs that wait for a worker.", pool.load.waiting);
    metrics_write_gauge(text, "jobs_running", "Jobs that a worker is on.", pool.load.running);
    metrics_write_gauge(text, "workers", "Workers that are up.", pool.workers_up);
    metrics_write_gauge(text, "workers_busy", "Workers that are on a job.", pool.workers_busy);
    metrics_write_gauge(text, "upload_bytes", "Bodies of open requests.",
                        (double)service->upload_bytes);
    metrics_write_gauge(text, "unsent_bytes", "Frames that wait for their clients.",
                        (double)pool.load.unsent_bytes);
    metrics_write_gauge(text, "memory_claimed_bytes", "Workers' grants, requests and frames.",
                        (double)pool.load.claimed_bytes);
    metrics_write_gauge(text, "memory_limit_bytes", "The value of --memory.",
                        (double)service->options->memory);
    return exchange_respond(exchange, MHD_HTTP_OK,
                            exchange_body(exchange, "text/plain; version=0.0.4; charset=utf-8"));
}

static const struct route routes[] = {
    {"/v1/render", job_routes_render, .takes_job = true, .needs_workers = true, .needs_key = true},
    {"/v1/inspect", job_routes_inspect, .takes_job = true, .needs_workers = true,
     .needs_key = true},
    {"/v1/effects", answer_effects, .needs_key = true},
    {"/v1/effects/{name}", answer_effect, .needs_key = true},
    {"/v1/templates", template_routes_list, .needs_workers = true, .needs_key = true},
    {"/v1/templates/{name}", template_routes_render, .needs_workers = true},
    {"/metrics", answer_metrics, .needs_key = true},
    {"/healthz", answer_health},
    {"/readyz", answer_readiness},
    {"/openapi.json", pages_openapi},
    {"/", pages_playground},
    {"/web/{name}", pages_asset},
};

static bool matches(const char *pattern, const char *path) {
    size_t fixed = strcspn(pattern, "{");
    if (strncmp(pattern, path, fixed) != 0)
        return false;
    return pattern[fixed] ? path[fixed] && !strchr(path + fixed, '/') : !path[fixed];
}

const struct route *route_find(const char *path) {
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        if (matches(routes[i].path, path))
            return &routes[i];
    return NULL;
}

const char *route_methods(const struct route *route) {
    return route->takes_job ? "POST, OPTIONS" : "GET, HEAD, OPTIONS";
}

static bool has_method(const struct exchange *exchange, const char *method) {
    return strcmp(exchange->method, method) == 0;
}

static bool refuse_path(const char *path, struct error *err) {
    struct nearest nearest = {.typed = path};
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        nearest_offer(&nearest, routes[i].path);
    return fail(err, ERR_NOT_FOUND, "nothing is served at %.200s; the nearest route is %s", path,
                nearest.name);
}

static bool admit_job(const struct exchange *exchange, struct error *err) {
    struct service *service = exchange->service;
    return body_check_encoding(exchange, err) && is_taking_jobs(service, err) &&
           pool_has_room(service->pool, err) && has_frame_memory(service, err);
}

bool route_admit(const struct exchange *exchange, struct error *err) {
    struct service *service = exchange->service;
    const struct route *route = exchange->route;
    if (!route)
        return refuse_path(exchange->path, err);
    /* A browser's preflight carries no key. */
    if (has_method(exchange, "OPTIONS"))
        return true;
    if (route->needs_key &&
        !access_check_key(&service->access, exchange_header(exchange, "Authorization"), err))
        return false;
    if (route->takes_job ? !has_method(exchange, "POST")
                         : !has_method(exchange, "GET") && !has_method(exchange, "HEAD"))
        return fail(err, ERR_BAD_METHOD, "%s does not take %.20s; use %s", route->path,
                    exchange->method, route->takes_job ? "POST, with a job as the body" : "GET");
    return !route->needs_workers || admit_job(exchange, err);
}

static enum MHD_Result answer_options(struct exchange *exchange) {
    struct MHD_Response *response = exchange_body(exchange, "text/plain");
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Allow", route_methods(exchange->route));
    if (access_allows_origin(&exchange->service->access, exchange_header(exchange, "Origin"))) {
        MHD_add_response_header(response, "Access-Control-Allow-Methods",
                                route_methods(exchange->route));
        MHD_add_response_header(response, "Access-Control-Allow-Headers",
                                "Authorization, Content-Encoding, Content-Type, X-Request-Id");
        MHD_add_response_header(response, "Access-Control-Max-Age", "7200");
    }
    return exchange_respond(exchange, MHD_HTTP_NO_CONTENT, response);
}

enum MHD_Result route_answer(struct exchange *exchange) {
    return has_method(exchange, "OPTIONS") ? answer_options(exchange)
                                           : exchange->route->answer(exchange);
}
