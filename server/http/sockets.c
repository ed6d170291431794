#include "server/http/sockets.h"

#include "server/clock.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { UNSENT_BYTES = 1 << 19, LINGER_SECONDS = 30, LINGER_SILENCE_MILLISECONDS = 2000 };

typedef int name_getter(int fd, __SOCKADDR_ARG address, socklen_t *size);

static void describe(name_getter *get, int fd, char text[ADDRESS_SIZE]) {
    struct sockaddr_storage address = {0};
    socklen_t size = sizeof address;
    char host[ADDRESS_SIZE - 16], port[8];
    text[0] = 0;
    if (get(fd, (struct sockaddr *)&address, &size) == 0 &&
        getnameinfo((struct sockaddr *)&address, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) == 0)
        snprintf(text, ADDRESS_SIZE, address.ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host,
                 port);
}

void socket_peer(int fd, char address[ADDRESS_SIZE]) {
    describe(getpeername, fd, address);
}

static struct addrinfo *resolve(const char *address, struct error *err) {
    const char *colon = strrchr(address, ':');
    char *end = NULL;
    long port = colon ? strtol(colon + 1, &end, 10) : -1;
    if (port < 0 || port > 65535 || end == colon + 1 || *end) {
        error_set(err, ERR_BAD_VALUE, "--listen is \"%s\"; give HOST:PORT, as in 0.0.0.0:8080",
                  address);
        return NULL;
    }
    char host[NI_MAXHOST];
    int brackets = address[0] == '[' && colon[-1] == ']';
    snprintf(host, sizeof host, "%.*s", (int)(colon - address) - 2 * brackets, address + brackets);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM}, *found = NULL;
    int problem = getaddrinfo(host[0] ? host : "0.0.0.0", colon + 1, &hints, &found);
    if (problem)
        error_set(err, ERR_BAD_VALUE, "cannot listen on %s: %s", address, gai_strerror(problem));
    return found;
}

static bool set_option(int fd, int level, int name, int value) {
    return setsockopt(fd, level, name, &value, sizeof value) == 0;
}

bool socket_listen(const char *address, struct listener *listener, struct error *err) {
    struct addrinfo *found = resolve(address, err);
    if (!found)
        return false;
    int fd = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    bool ok = fd >= 0 && set_option(fd, SOL_SOCKET, SO_REUSEADDR, 1) &&
              bind(fd, found->ai_addr, found->ai_addrlen) == 0 && listen(fd, SOMAXCONN) == 0;
    if (!ok)
        error_set(err, ERR_INTERNAL, "cannot listen on %s: %s; choose another with --listen",
                  address, strerror(errno));
    freeaddrinfo(found);
    if (!ok) {
        if (fd >= 0)
            close(fd);
        return false;
    }
    /* Connections inherit both. With little unsent, a slow reader is soon seen to be moving. */
    set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, UNSENT_BYTES);
    listener->fd = fd;
    describe(getsockname, fd, listener->address);
    listener->is_loopback =
        strncmp(listener->address, "127.", 4) == 0 || strncmp(listener->address, "[::1]", 5) == 0;
    return true;
}

void socket_reset_on_close(int fd, bool reset) {
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){reset, 0}, sizeof(struct linger));
}

void socket_reset(int fd) {
    /* SO_LINGER will not do: libmicrohttpd calls shutdown() first, which ends the stream well. */
    struct sockaddr nowhere = {.sa_family = AF_UNSPEC};
    (void)connect(fd, &nowhere, sizeof nowhere);
}

void socket_linger(int fd) {
    char discarded[1 << 16];
    double until = clock_now() + LINGER_SECONDS;
    shutdown(fd, SHUT_WR);
    while (clock_now() < until &&
           poll(&(struct pollfd){fd, POLLIN}, 1, LINGER_SILENCE_MILLISECONDS) > 0 &&
           recv(fd, discarded, sizeof discarded, MSG_DONTWAIT) > 0)
        continue;
}
