#include "server/log_queue.h"

#include "renderer/base/buffer.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { QUEUE_BYTES = 1 << 20, FLUSH_SECONDS = 1 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static struct buffer waiting, writing;
static bool started;

static void write_all(struct bytes text) {
    while (text.size) {
        ssize_t size = write(STDERR_FILENO, text.data, text.size);
        if (size < 0 && errno != EAGAIN && errno != EINTR)
            return;
        if (size < 0)
            poll(&(struct pollfd){STDERR_FILENO, POLLOUT}, 1, -1);
        else
            bytes_split(&text, size, &(struct bytes){0});
    }
}

static void *write_lines(void *unused) {
    pthread_mutex_lock(&lock);
    while (started) {
        while (!waiting.size)
            pthread_cond_wait(&changed, &lock);
        struct buffer emptied = writing;
        writing = waiting;
        waiting = emptied;
        pthread_mutex_unlock(&lock);
        write_all(buffer_bytes(&writing));
        pthread_mutex_lock(&lock);
        buffer_clear(&writing);
        pthread_cond_broadcast(&changed);
    }
    pthread_mutex_unlock(&lock);
    return unused;
}

void log_queue_start(void) {
    pthread_t thread;
    pthread_mutex_lock(&lock);
    started = pthread_create(&thread, NULL, write_lines, NULL) == 0;
    if (started)
        pthread_detach(thread);
    pthread_mutex_unlock(&lock);
}

bool log_queue_add(const char *line) {
    if (!started)
        return fprintf(stderr, "%s\n", line) >= 0;
    pthread_mutex_lock(&lock);
    bool added = waiting.size + strlen(line) < QUEUE_BYTES && buffer_printf(&waiting, "%s\n", line);
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
    return added;
}

void log_queue_flush(void) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += FLUSH_SECONDS;
    pthread_mutex_lock(&lock);
    while ((waiting.size || writing.size) && pthread_cond_timedwait(&changed, &lock, &until) == 0)
        continue;
    pthread_mutex_unlock(&lock);
}
