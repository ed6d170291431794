/* The table of what is served where. */
#pragma once

#include "server/http/exchange.h"

struct route {
    const char *path; /* one that ends in {name} takes any last segment */
    enum MHD_Result (*answer)(struct exchange *exchange);
    bool takes_job; /* POST with a body; all others are GET */
    bool needs_workers;
    bool needs_key;
};

/* NULL if there is none. */
const struct route *route_find(const char *path);

/* As for an Allow header. */
const char *route_methods(const struct route *route);

/* Whether the exchange's request may go on, as far as its headers tell. */
bool route_admit(const struct exchange *exchange, struct error *err);

/* Answers a request that was admitted, once its body is in. */
enum MHD_Result route_answer(struct exchange *exchange);
