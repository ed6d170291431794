/* A request's body, from its bytes to the parts of a job. */
#pragma once

#include "server/http/exchange.h"

/* Refuses a Content-Encoding that cannot be read. */
bool body_check_encoding(const struct exchange *exchange, struct error *err);

/* Appends to the body as it arrives, if the budget has room. */
bool body_append(struct exchange *exchange, struct bytes more, struct error *err);

/* Reads the whole body. The budget goes on counting the request, and the memory for checking it,
 * until body_release(). */
bool body_read(struct exchange *exchange, struct request *request, struct error *err);
void body_release(struct exchange *exchange);
