/* Connections and uploads, with a thread for each connection. */
#pragma once

#include "server/http/exchange.h"

/* Serves on the listening socket, which it takes over. Borrows the service.
 * Stop it with MHD_stop_daemon(). On failure: NULL, with `err` filled. */
struct MHD_Daemon *http_start(struct service *service, int listener, struct error *err);
