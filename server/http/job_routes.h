/* The routes that take a job. Each blocks its connection's thread until there is a first byte. */
#pragma once

#include "server/http/exchange.h"

enum MHD_Result job_routes_render(struct exchange *exchange);
enum MHD_Result job_routes_inspect(struct exchange *exchange);
