#include "server/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool file_read(const char *path, struct buffer *out, struct error *err) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    if (!file)
        return fail(err, ERR_BAD_FILE, "cannot read %s: %s", path, strerror(errno));
    char block[1 << 16];
    size_t size;
    do
        size = fread(block, 1, sizeof block, file);
    while (buffer_append(out, block, size) && size == sizeof block);
    bool ok = !ferror(file) || fail(err, ERR_BAD_FILE, "cannot read %s: %s", path, strerror(errno));
    if (file != stdin)
        fclose(file);
    if (out->failed)
        return fail(err, ERR_BODY_TOO_LARGE, "%s is over the limit of %zu bytes", path, out->limit);
    return ok;
}

double file_number(const char *path, int index) {
    struct buffer text = {.limit = BUFSIZ};
    struct error ignored;
    double number = 0;
    if (file_read(path, &text, &ignored)) {
        char *at = (char *)buffer_text(&text);
        for (int i = 0; i <= index; i++)
            number = strtod(at, &at);
    }
    buffer_release(&text);
    return number;
}
