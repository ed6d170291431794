/* The files that are compiled in: the playground in server/web, and the OpenAPI document. */
#pragma once

#include "server/http/exchange.h"

enum MHD_Result pages_playground(struct exchange *exchange);
enum MHD_Result pages_asset(struct exchange *exchange);
enum MHD_Result pages_openapi(struct exchange *exchange);
