/* The routes that take a job. Each blocks its connection's thread until there is a first byte. */
#pragma once

#include "server/http/exchange.h"

enum MHD_Result job_routes_render(struct exchange *exchange);
enum MHD_Result job_routes_inspect(struct exchange *exchange);

/* For any route that has opened the exchange's stream: */

/* Replaces `out` with the next bytes of the reply. */
bool job_routes_refill(struct exchange *exchange);

/* The picture with its headers, once it has its first bytes. NULL if memory ran out. */
struct MHD_Response *job_routes_response(struct exchange *exchange);

/* Cancels the job and refuses. With no error, the client has gone. */
enum MHD_Result job_routes_give_up(struct exchange *exchange);
