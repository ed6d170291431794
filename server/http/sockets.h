/* What the daemon does to TCP sockets that libmicrohttpd does not. */
#pragma once

#include "renderer/base/error.h"

enum { ADDRESS_SIZE = 96 };

struct listener {
    int fd;
    char address[ADDRESS_SIZE]; /* as bound, so with the port that 0 became */
    bool is_loopback;
};

/* `address` is HOST:PORT, [IPV6]:PORT, or :PORT for every IPv4 interface. */
bool socket_listen(const char *address, struct listener *listener, struct error *err);

/* The other end as HOST:PORT, or empty. */
void socket_peer(int fd, char address[ADDRESS_SIZE]);

/* Whether closing the socket, as the process's death does, resets the connection. */
void socket_reset_on_close(int fd, bool reset);

/* Resets the connection now. Unlike a close, no client takes that for the end of a reply. */
void socket_reset(int fd);

/* Says that we have no more to send, and discards what still comes, for a while. Without this, a
 * client that is refused while it uploads gets a reset instead of the reason. */
void socket_linger(int fd);
