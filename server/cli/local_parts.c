#include "server/cli/local_parts.h"

#include "server/file.h"

#include <string.h>

static bool count_part(struct local_parts *parts, const struct request_part *part,
                       struct error *err) {
    parts->bytes += part->data.size;
    return parts->bytes <= parts->max_bytes ||
           fail(err, ERR_BODY_TOO_LARGE,
                "the job and its files are over the limit of %zu bytes; raise --max-body",
                parts->max_bytes);
}

bool local_parts_add_text(struct local_parts *parts, const char *name, const char *text,
                          struct error *err) {
    struct request_part *part = request_add(parts->request, name, false, err);
    return part && (buffer_append_text(&part->data, text) || fail_memory(err)) &&
           count_part(parts, part, err);
}

bool local_parts_add_file(struct local_parts *parts, const char *name, const char *path,
                          struct error *err) {
    struct request_part *part = request_add(parts->request, name, true, err);
    if (!part)
        return false;
    part->data.limit = parts->max_bytes;
    if (file_read(path, &part->data, err))
        return count_part(parts, part, err);
    if (err->code == ERR_BODY_TOO_LARGE)
        error_set(err, err->code, "%s; raise --max-body", err->detail);
    return false;
}

const struct request_part *local_parts_find(const struct local_parts *parts, const char *name) {
    for (size_t i = 0; i < parts->request->count; i++)
        if (strcmp(parts->request->parts[i].name, name) == 0)
            return &parts->request->parts[i];
    return NULL;
}

const char *local_path_beside(struct arena *arena, const char *file, const char *path) {
    int folder_size = file && path[0] != '/' ? (int)(basename(file) - file) : 0;
    return arena_printf(arena, "%.*s%s", folder_size, folder_size ? file : "", path);
}
