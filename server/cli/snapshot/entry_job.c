#include "server/cli/snapshot/entry_job.h"

#include "api/replies.h"
#include "server/cli/local_job.h"
#include "server/pool/stream.h"

#include <string.h>

static bool is_value_of(const char *operand, const char *key) {
    return strncmp(operand, key, strlen(key)) == 0 && operand[strlen(key)] == '=';
}

/* Those that `render` would take. The file stands in place of a value for its own key, so that
 * mesh=torus is for the materials and leaves the models alone. */
static char **make_operands(const struct snapshot *snapshot, const struct entry *entry,
                            struct arena *arena) {
    size_t count = 0;
    while (snapshot->values[count])
        count++;
    char **operands = arena_alloc(arena, count + 3, sizeof *operands), **next = operands;
    if (!operands)
        return NULL;
    bool has_size = false;
    for (char **value = snapshot->values; *value; value++) {
        has_size |= is_value_of(*value, "width") || is_value_of(*value, "height") ||
                    is_value_of(*value, "job");
        if (!is_value_of(*value, entry->key))
            *next++ = *value;
    }
    if (!has_size)
        *next++ = "width=384";
    *next = arena_printf(arena, "%s=@%s/%s", entry->key, snapshot->folder, entry->path);
    return *next ? operands : NULL;
}

static bool read_job(const struct snapshot *snapshot, const struct entry *entry,
                     struct request *request, int *frames, struct error *err) {
    struct arena arena = {0};
    struct options options = *snapshot->options;
    options.operands = make_operands(snapshot, entry, &arena);
    bool ok = (options.operands || fail_memory(err)) &&
              local_job_read(&options, SUFFIX_PICTURE, request, err) &&
              reply_check_job(request, &options.limits, frames, err);
    arena_release(&arena);
    return ok;
}

bool entry_job_check(const struct snapshot *snapshot, const struct entry *entry,
                     struct error *err) {
    struct request request = {0};
    int frames = 0;
    bool ok = read_job(snapshot, entry, &request, &frames, err);
    request_release(&request);
    return ok;
}

static bool check_format(const struct output_plan *plan, struct error *err) {
    return plan->format == OUTPUT_PNG || plan->format == OUTPUT_SHEET ||
           fail(err, ERR_BAD_VALUE,
                "format is %s, but a snapshot's pictures are PNGs; give png or sheet",
                output_format_names[plan->format]);
}

bool entry_job_run(const struct snapshot *snapshot, const struct entry *entry, struct pool *pool,
                   struct buffer *picture, struct warnings *warnings, struct error *err) {
    struct request request = {0};
    struct stream stream = {0};
    int frames = 0;
    bool ok = read_job(snapshot, entry, &request, &frames, err) &&
              stream_open(&stream, pool, &request, false, frames, err);
    while (ok && !stream_finished(&stream))
        ok = stream_advance(&stream, -1, picture, err) && check_format(&stream.plan, err);
    *warnings = stream.warnings;
    stream_close(&stream);
    request_release(&request);
    return ok;
}
