#include "api/field/request.h"

#include <stdlib.h>
#include <string.h>

/* Each name is compared with the others, so a bound on them all is a bound on time. */
enum { MAX_PARTS = 4096, MAX_NAME_BYTES = 512 << 10 };

struct request_part *request_add(struct request *request, const char *name, bool is_file,
                                 struct error *err) {
    if (request->count == MAX_PARTS) {
        error_set(err, ERR_LIMIT, "a form may have %d parts; send the job as JSON", MAX_PARTS);
        return NULL;
    }
    request->name_bytes += strlen(name);
    if (request->name_bytes > MAX_NAME_BYTES) {
        error_set(err, ERR_LIMIT,
                  "the names of a form's parts may have %d bytes in all; shorten them",
                  MAX_NAME_BYTES);
        return NULL;
    }
    struct request_part *parts = reallocarray(request->parts, request->count + 1, sizeof *parts);
    if (parts)
        request->parts = parts;
    char *copy = parts ? strdup(name) : NULL;
    if (!copy) {
        (void)fail_memory(err);
        return NULL;
    }
    parts[request->count] = (struct request_part){.name = copy, .is_file = is_file};
    return &parts[request->count++];
}

void request_release(struct request *request) {
    for (size_t i = 0; i < request->count; i++) {
        free(request->parts[i].name);
        buffer_release(&request->parts[i].data);
    }
    free(request->parts);
    free(request->folder);
    *request = (struct request){0};
}
