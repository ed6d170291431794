#include "renderer/files/file.h"

#include <nettle/sha2.h>

const uint8_t *file_digest(const struct file *file) {
    if (!file->has_digest) {
        struct file *kept = (struct file *)file;
        struct sha256_ctx hash;
        sha256_init(&hash);
        sha256_update(&hash, file->bytes.size, file->bytes.data);
        sha256_digest(&hash, DIGEST_SIZE, kept->digest);
        kept->has_digest = true;
    }
    return file->digest;
}
