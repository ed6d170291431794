#include "server/cli/snapshot/entry_job.h"

#include "api/job/job.h"
#include "api/replies.h"
#include "server/cli/local_job.h"
#include "server/pool/stream.h"

#include <string.h>

static bool is_value_of(const char *operand, const char *key) {
    return strncmp(operand, key, strlen(key)) == 0 && operand[strlen(key)] == '=';
}

static bool has_value(const struct snapshot *snapshot, const char *key) {
    char **value = snapshot->values;
    while (*value && !is_value_of(*value, key))
        value++;
    return *value;
}

/* Those that `render` would take. The file stands in place of a value for its own key, so that
 * mesh=torus is for the materials and leaves the models alone. */
static char **make_operands(const struct snapshot *snapshot, const struct entry *entry,
                            struct arena *arena) {
    size_t count = 0;
    while (snapshot->values[count])
        count++;
    char **operands = arena_alloc(arena, count + 4, sizeof *operands), **next = operands;
    if (!operands)
        return NULL;
    for (char **value = snapshot->values; *value; value++)
        if (!is_value_of(*value, entry->key))
            *next++ = *value;
    bool has_job = has_value(snapshot, "job");
    if (!has_job && !has_value(snapshot, "width") && !has_value(snapshot, "height"))
        *next++ = "width=384";
    if (!has_job && !has_value(snapshot, "antialias") && strcmp(entry->key, "material") == 0)
        *next++ = "antialias=true";
    *next = arena_printf(arena, "%s=@%s/%s", entry->key, snapshot->folder, entry->path);
    return *next ? operands : NULL;
}

static bool check_format(const struct request *request, const struct limits *limits,
                         struct error *err) {
    struct job job;
    bool ok = job_read(&job, request, limits, err) &&
              (job.plan.format == OUTPUT_PNG || job.plan.format == OUTPUT_SHEET ||
               fail(err, ERR_BAD_VALUE,
                    "format is %s, but a snapshot's pictures are PNGs; give png or sheet",
                    output_format_names[job.plan.format]));
    job_release(&job);
    return ok;
}

static bool read_job(const struct snapshot *snapshot, const struct entry *entry,
                     struct request *request, int *frames, struct error *err) {
    struct arena arena = {0};
    struct options options = *snapshot->options;
    options.operands = make_operands(snapshot, entry, &arena);
    bool ok = (options.operands || fail_memory(err)) &&
              local_job_read(&options, SUFFIX_PICTURE, request, err) &&
              check_format(request, &options.limits, err) &&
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

bool entry_job_run(const struct snapshot *snapshot, const struct entry *entry, struct pool *pool,
                   struct buffer *picture, struct warnings *warnings, struct error *err) {
    struct request request = {0};
    struct stream stream = {0};
    int frames = 0;
    bool ok = read_job(snapshot, entry, &request, &frames, err) &&
              stream_open(&stream, pool, &request, false, frames, err);
    while (ok && !stream_finished(&stream))
        ok = stream_advance(&stream, -1, picture, err);
    *warnings = stream.warnings;
    stream_close(&stream);
    request_release(&request);
    return ok;
}
