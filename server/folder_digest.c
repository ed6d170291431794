#include "server/folder_digest.h"

#include <nettle/sha2.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { KNOWN_FILES = 4096, MOST_FILES = 1 << 17 };

static struct known_file {
    uint8_t stamp[DIGEST_SIZE], content[DIGEST_SIZE];
} known_files[KNOWN_FILES];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool hash_content(int fd, uint8_t out[DIGEST_SIZE]) {
    struct sha256_ctx hash;
    uint8_t block[1 << 16];
    ssize_t size;
    sha256_init(&hash);
    for (off_t at = 0; (size = pread(fd, block, sizeof block, at)) > 0; at += size)
        sha256_update(&hash, (size_t)size, block);
    sha256_digest(&hash, DIGEST_SIZE, out);
    return size == 0;
}

static bool learn(int fd, const struct folder_file *file, struct known_file *known) {
    struct known_file *slot = &known_files[(file->stamp[0] << 8 | file->stamp[1]) % KNOWN_FILES];
    pthread_mutex_lock(&lock);
    *known = *slot;
    pthread_mutex_unlock(&lock);
    if (!file->has_stamp)
        return hash_content(fd, known->content);
    if (memcmp(known->stamp, file->stamp, DIGEST_SIZE) == 0)
        return true;
    if (!hash_content(fd, known->content))
        return false;
    memcpy(known->stamp, file->stamp, DIGEST_SIZE);
    pthread_mutex_lock(&lock);
    *slot = *known;
    pthread_mutex_unlock(&lock);
    return true;
}

void folder_digest_add(struct folder_digest *digest, const char *path, int fd,
                       const struct folder_file *file) {
    struct known_file known;
    struct sha256_ctx hash;
    uint8_t named[DIGEST_SIZE];
    digest->files.limit = (size_t)MOST_FILES * DIGEST_SIZE;
    digest->files.failed |= !learn(fd, file, &known);
    sha256_init(&hash);
    sha256_update(&hash, DIGEST_SIZE, known.content);
    sha256_update(&hash, strlen(path), (const uint8_t *)path);
    sha256_digest(&hash, DIGEST_SIZE, named);
    buffer_append(&digest->files, named, DIGEST_SIZE);
}

static int compare_digests(const void *a, const void *b) {
    return memcmp(a, b, DIGEST_SIZE);
}

/* What a worker has in its cache may change the order in which it asks for files, and how often. */
void folder_digest_finish(struct folder_digest *digest, uint8_t out[DIGEST_SIZE]) {
    struct buffer *files = &digest->files;
    struct sha256_ctx hash;
    if (files->size)
        qsort(files->data, files->size / DIGEST_SIZE, DIGEST_SIZE, compare_digests);
    sha256_init(&hash);
    for (size_t at = 0; at < files->size; at += DIGEST_SIZE)
        if (at == 0 || compare_digests(files->data + at - DIGEST_SIZE, files->data + at) != 0)
            sha256_update(&hash, DIGEST_SIZE, files->data + at);
    sha256_digest(&hash, DIGEST_SIZE, out);
    if (files->failed)
        arc4random_buf(out, DIGEST_SIZE);
}

void folder_digest_release(struct folder_digest *digest) {
    buffer_release(&digest->files);
}
