/* One end of the socket between the daemon and a worker. On failure, errno says why. */
#pragma once

#include "renderer/base/buffer.h"

struct channel {
    int fd;
    /* Waits for the poll `events` on `fd`; false gives up. NULL waits for ever. */
    bool (*wait)(void *context, short events);
    void *context;
};

bool channel_write(const struct channel *channel, const void *data, size_t size);

/* Reads exactly `size` bytes. At the end of the stream, errno is ENODATA. */
bool channel_read(const struct channel *channel, void *data, size_t size);

/* A message is its size, then its bytes. */
bool channel_send(const struct channel *channel, struct bytes message);

/* Appends the next message. One that is over the buffer's limit is refused unread: EMSGSIZE. */
bool channel_receive(const struct channel *channel, struct buffer *message);

/* Lends the other side an open file. The receiver must have no `wait`, and gets -1 on failure. */
bool channel_send_descriptor(const struct channel *channel, int fd);
int channel_receive_descriptor(const struct channel *channel);
