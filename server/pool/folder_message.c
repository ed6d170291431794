#include "server/pool/folder_message.h"

#include "server/pool/message.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

static bool ask(const struct channel *channel, enum question question, const char *path) {
    struct buffer message = {0};
    buffer_append(&message, &(struct reply_head){.question = question}, sizeof(struct reply_head));
    bool sent = buffer_append(&message, path, strnlen(path, PATH_MAX)) &&
                channel_send(channel, buffer_bytes(&message));
    buffer_release(&message);
    return sent;
}

static int ask_for_file(void *channel, const char *path, struct folder_file *file) {
    if (!ask(channel, QUESTION_FILE, path) || !channel_read(channel, file, sizeof *file))
        file->problem = EIO;
    int fd = file->problem ? -1 : channel_receive_descriptor(channel);
    if (fd < 0 && !file->problem)
        file->problem = EIO;
    return fd;
}

/* Its size comes first, so that a worker with no room for it can still keep in step. */
static bool ask_for_list(void *channel, struct buffer *paths) {
    uint64_t size = 0;
    if (!ask(channel, QUESTION_LIST, "") || !channel_read(channel, &size, sizeof size))
        return false;
    char block[1 << 16];
    for (size_t part; (part = LESSER(size, sizeof block)) && channel_read(channel, block, part);) {
        buffer_append(paths, block, part);
        size -= part;
    }
    return !size && !paths->failed;
}

struct folder_source folder_message_source(struct channel *channel) {
    return (struct folder_source){ask_for_file, ask_for_list, channel};
}

bool folder_message_is_question(struct bytes message) {
    struct reply_head head;
    return bytes_take(&message, &head, sizeof head) && head.question != QUESTION_NONE;
}

static bool send_file(const struct channel *channel, struct folder folder, const char *path,
                      struct folder_digest *digest) {
    struct folder_file file;
    int fd = folder_open(folder, path, &file);
    if (digest && fd >= 0)
        folder_digest_add(digest, path, fd, &file);
    bool sent = channel_write(channel, &file, sizeof file) &&
                (fd < 0 || channel_send_descriptor(channel, fd));
    int problem = errno;
    if (fd >= 0)
        close(fd);
    errno = problem;
    return sent;
}

static bool send_list(const struct channel *channel, struct folder folder, int64_t most) {
    struct buffer paths = {0};
    bool sent = folder_list(folder, most, &paths) && channel_send(channel, buffer_bytes(&paths));
    buffer_release(&paths);
    return sent;
}

bool folder_message_answer(const struct channel *channel, struct bytes question,
                           struct folder folder, const struct limits *limits,
                           struct folder_digest *digest) {
    struct reply_head head;
    errno = EBADMSG;
    if (!folder.path || !bytes_take(&question, &head, sizeof head))
        return false;
    return head.question == QUESTION_LIST
               ? send_list(channel, folder, limits->files)
               : send_file(channel, folder, (const char *)question.data, digest);
}
