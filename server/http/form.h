/* multipart/form-data (RFC 7578). libmicrohttpd's own parser loses the parts of real forms without
 * a word: those with an unquoted name, or with a parameter after the boundary. */
#pragma once

#include "api/field/request.h"

/* `content_type` may be NULL. */
bool form_is_multipart(const char *content_type);

/* Adds copies of the parts of a whole body to `request`. */
bool form_parse(const char *content_type, struct bytes body, struct request *request,
                struct error *err);
