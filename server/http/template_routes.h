/* The routes that draw and list the library's templates. */
#pragma once

#include "server/http/exchange.h"

/* Before serving a library: learns the build's digest, and logs each template's mistake. */
void template_routes_start(struct service *service);

enum MHD_Result template_routes_render(struct exchange *exchange);
enum MHD_Result template_routes_list(struct exchange *exchange);
