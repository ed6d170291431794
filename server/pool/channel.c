#include "server/pool/channel.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>

static int flags_for(const struct channel *channel) {
    return MSG_NOSIGNAL | (channel->wait ? MSG_DONTWAIT : 0);
}

static bool may_retry(const struct channel *channel, short events) {
    if (errno != EAGAIN || !channel->wait)
        return errno == EINTR;
    bool ready = channel->wait(channel->context, events);
    errno = ETIMEDOUT;
    return ready;
}

/* Both in one call where they fit, so that the other side wakes once. */
static bool write_both(const struct channel *channel, struct bytes head, struct bytes tail) {
    while (head.size || tail.size) {
        struct iovec parts[] = {{(void *)head.data, head.size}, {(void *)tail.data, tail.size}};
        struct msghdr message = {.msg_iov = parts, .msg_iovlen = COUNT_OF(parts)};
        ssize_t sent = sendmsg(channel->fd, &message, flags_for(channel));
        if (sent < 0 && !may_retry(channel, POLLOUT))
            return false;
        size_t done = GREATER(sent, 0), of_head = LESSER(done, head.size);
        struct bytes gone;
        bytes_split(&head, of_head, &gone);
        bytes_split(&tail, done - of_head, &gone);
    }
    return true;
}

bool channel_write(const struct channel *channel, const void *data, size_t size) {
    return write_both(channel, (struct bytes){data, size}, (struct bytes){0});
}

bool channel_send(const struct channel *channel, struct bytes message) {
    uint64_t size = message.size;
    return write_both(channel, (struct bytes){(const uint8_t *)&size, sizeof size}, message);
}

bool channel_read(const struct channel *channel, void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t got = recv(channel->fd, (char *)data + done, size - done, flags_for(channel));
        if (got == 0)
            errno = ENODATA;
        if (got <= 0 && !may_retry(channel, POLLIN))
            return false;
        done += GREATER(got, 0);
    }
    return true;
}

bool channel_receive(const struct channel *channel, struct buffer *message) {
    uint64_t size = 0;
    if (!channel_read(channel, &size, sizeof size))
        return false;
    uint8_t *room = buffer_reserve(message, size);
    if (!room) {
        errno = EMSGSIZE;
        return false;
    }
    if (!channel_read(channel, room, size))
        return false;
    buffer_commit(message, size);
    return true;
}
