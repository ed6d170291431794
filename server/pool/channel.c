#include "server/pool/channel.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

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

/* A descriptor travels with one byte. */
struct envelope {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    char byte;
    struct iovec part;
};

static struct msghdr message_in(struct envelope *envelope) {
    *envelope = (struct envelope){.part = {&envelope->byte, 1}};
    return (struct msghdr){.msg_iov = &envelope->part,
                           .msg_iovlen = 1,
                           .msg_control = envelope->control,
                           .msg_controllen = sizeof envelope->control};
}

bool channel_send_descriptor(const struct channel *channel, int fd) {
    struct envelope envelope;
    struct msghdr message = message_in(&envelope);
    struct cmsghdr head = {CMSG_LEN(sizeof fd), SOL_SOCKET, SCM_RIGHTS};
    memcpy(envelope.control, &head, sizeof head);
    memcpy(envelope.control + CMSG_LEN(0), &fd, sizeof fd);
    while (sendmsg(channel->fd, &message, flags_for(channel)) < 0)
        if (!may_retry(channel, POLLOUT))
            return false;
    return true;
}

int channel_receive_descriptor(const struct channel *channel) {
    struct envelope envelope;
    struct msghdr message = message_in(&envelope);
    int fd = -1;
    if (TEMP_FAILURE_RETRY(recvmsg(channel->fd, &message, 0)) == 1 && CMSG_FIRSTHDR(&message))
        memcpy(&fd, envelope.control + CMSG_LEN(0), sizeof fd);
    return fd;
}
