#include "server/cli/snapshot/draw.h"

#include "server/cli/progress_bar.h"
#include "server/cli/snapshot/baseline.h"
#include "server/cli/snapshot/entry_job.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct drawing {
    struct snapshot *snapshot;
    struct pool *pool;
    struct out_folder *out;
    pthread_mutex_t lock; /* of all that follows */
    size_t taken, done;
    struct progress_bar bar;
    struct error error; /* that ends the run */
};

static void *copy_of(const void *data, size_t size) {
    void *copy = malloc(size);
    return copy ? memcpy(copy, data, size) : NULL;
}

static bool draw_picture(const struct drawing *drawing, struct entry *entry, struct buffer *picture,
                         struct error *err) {
    struct warnings warnings;
    struct error cause;
    entry->is_drawn =
        entry_job_run(drawing->snapshot, entry, drawing->pool, picture, &warnings, &cause) &&
        out_folder_add(drawing->out, entry->path, SUFFIX_PICTURE, buffer_bytes(picture), &cause);
    if (!entry->is_drawn) {
        buffer_clear(picture);
        entry->error = copy_of(&cause, sizeof cause);
        return entry->error || fail_memory(err);
    }
    entry->warnings = warnings.count ? copy_of(&warnings, sizeof warnings) : NULL;
    return entry->warnings || !warnings.count || fail_memory(err);
}

static bool settle_entry(const struct drawing *drawing, struct entry *entry, struct error *err) {
    const struct options *options = drawing->snapshot->options;
    struct buffer picture = {0};
    bool ok = (!entry->key || draw_picture(drawing, entry, &picture, err)) &&
              (!options->against ||
               baseline_compare(options, entry, buffer_bytes(&picture), drawing->out, err));
    buffer_release(&picture);
    return ok;
}

static void *settle_entries(void *context) {
    struct drawing *drawing = context;
    size_t count = drawing->snapshot->count;
    struct error err;
    pthread_mutex_lock(&drawing->lock);
    while (drawing->taken < count && !drawing->error.code) {
        struct entry *entry = &drawing->snapshot->entries[drawing->taken++];
        pthread_mutex_unlock(&drawing->lock);
        bool ok = settle_entry(drawing, entry, &err);
        pthread_mutex_lock(&drawing->lock);
        if (!ok)
            drawing->error = err;
        drawing->done++;
        progress_bar_show(&drawing->bar, (double)drawing->done / (double)count, (int)count,
                          "files");
    }
    pthread_mutex_unlock(&drawing->lock);
    return NULL;
}

/* On the caller's thread, and on as many more as can be had, up to `most`. */
static void run_threads(struct drawing *drawing, size_t most) {
    pthread_t *threads = calloc(most, sizeof *threads);
    size_t count = 0;
    while (threads && count < most &&
           pthread_create(&threads[count], NULL, settle_entries, drawing) == 0)
        count++;
    settle_entries(drawing);
    while (count)
        pthread_join(threads[--count], NULL);
    free(threads);
}

bool draw_entries(struct snapshot *snapshot, struct out_folder *out, struct error *err) {
    if (!snapshot->count)
        return true;
    struct options fitted = *snapshot->options;
    fitted.workers = LESSER(fitted.workers, (int64_t)snapshot->count);
    fitted.queue_timeout = INFINITY;
    fitted.no_warm_up = fitted.draws_stills_once = true;
    struct drawing drawing = {snapshot, pool_create(&fitted, err), out, PTHREAD_MUTEX_INITIALIZER,
                              .bar = progress_bar_start()};
    if (!drawing.pool)
        return false;
    /* One job more than there are workers, so that none waits while a picture is compared. */
    run_threads(&drawing, (size_t)fitted.workers);
    progress_bar_erase(&drawing.bar);
    pool_destroy(drawing.pool);
    *err = drawing.error;
    return !err->code;
}
