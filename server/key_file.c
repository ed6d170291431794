#include "server/key_file.h"

#include "server/file.h"

#include <ctype.h>
#include <string.h>

enum { MAX_KEY_FILE = 4096 };

bool key_file_read(struct key_file *file, const char *path, const char *kind, struct error *err) {
    static const char blank[] = " \t\r\n";
    *file = (struct key_file){.content.limit = MAX_KEY_FILE};
    bool ok = file_read(path, &file->content, err);
    const char *key = buffer_text(&file->content);
    const char *end = key + file->content.size;
    key =
        (const char *)bytes_skip_bom((struct bytes){(const uint8_t *)key, file->content.size}).data;
    key += strspn(key, blank);
    size_t size = strcspn(key, "\r\n");
    while (size && isspace((unsigned char)key[size - 1]))
        size--;
    file->key = (struct bytes){(const uint8_t *)key, size};
    if (ok && (size == 0 || key + size + strspn(key + size, blank) != end))
        return fail(err, ERR_BAD_FILE, "%s must hold the %s alone, as one line of text", path,
                    kind);
    return ok;
}

void key_file_release(struct key_file *file) {
    if (file->content.data)
        explicit_bzero(file->content.data, file->content.size);
    buffer_release(&file->content);
}
