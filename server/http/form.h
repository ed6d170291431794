/* Forms: multipart (RFC 7578) and URL-encoded. libmicrohttpd's own parser loses the parts of real
 * forms without a word: those with an unquoted name, or with a parameter after the boundary. */
#pragma once

#include "api/field/request.h"

/* `content_type` may be NULL. */
bool form_is_multipart(const char *content_type);

/* Adds copies of the parts of a whole body to `request`. */
bool form_parse(const char *content_type, struct bytes body, struct request *request,
                struct error *err);

/* curl's -d gives this type to JSON too, so the body must also start as a form does. */
bool form_is_urlencoded(const char *content_type, struct bytes body);
bool form_parse_urlencoded(struct bytes body, struct request *request, struct error *err);
