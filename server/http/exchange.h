/* One HTTP request and its reply. Only its connection's thread touches it. */
#pragma once

#include "server/http/access.h"
#include "server/http/sockets.h"
#include "server/pool/stream.h"

#include <microhttpd.h>
#include <semaphore.h>
#include <stdatomic.h>

enum { EXCHANGE_URL_BYTES = 4096 };

/* What all exchanges share. */
struct service {
    const struct options *options;
    struct access access;
    struct pool *pool;
    uint8_t build_digest[DIGEST_SIZE]; /* of this program; known only if it has a library */
    sem_t readers; /* parsed JSON is far larger than its text, so few jobs are read at once */
    atomic_bool draining;
    atomic_size_t upload_bytes; /* of all open exchanges */
    atomic_int open_exchanges;
    atomic_uint ended_exchanges;
};

struct exchange {
    struct service *service;
    struct MHD_Connection *connection;
    int socket;
    char id[65], peer[ADDRESS_SIZE];
    const char *method, *path; /* the connection's, until the exchange has ended */
    const char *url; /* path and query as sent, cut if too long; it may hold a signature */
    const struct route *route; /* NULL if none matches */
    double started_at;

    struct buffer body;
    size_t bytes_in;     /* counted in the service's upload_bytes */
    size_t claimed;      /* for the body, in the pool's budget */
    double refused_at;   /* when its upload was refused part-way, else 0 */
    bool is_body_unread; /* it was answered before its upload */

    int status;         /* 0 until there is a reply */
    struct error error; /* why it was refused, or cut */
    struct stream stream;
    bool is_streamed;
    struct buffer out; /* the reply's body, or while streaming its latest stretch */
    size_t out_sent, bytes_out;
};

/* The value of a request's header, or NULL. */
const char *exchange_header(const struct exchange *exchange, const char *name);

/* A response whose body is `out`; NULL if memory ran out. */
struct MHD_Response *exchange_body(struct exchange *exchange, const char *content_type);

/* Adds the headers that every reply has, queues the response and frees it. It may be NULL. */
enum MHD_Result exchange_respond(struct exchange *exchange, int status,
                                 struct MHD_Response *response);

/* Responds with `error` as a problem document. */
enum MHD_Result exchange_refuse(struct exchange *exchange);

/* Writes the ended exchange into the log and the metrics. */
void exchange_record(const struct exchange *exchange, bool delivered);
