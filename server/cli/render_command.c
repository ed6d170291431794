#include "server/cli/render_command.h"

#include "api/replies.h"
#include "server/cli/local_job.h"
#include "server/cli/out_file.h"
#include "server/cli/progress_bar.h"
#include "server/log.h"
#include "server/pool/stream.h"

static bool copy_stream(struct stream *stream, struct out_file *file, struct error *err) {
    struct progress_bar bar = progress_bar_start();
    struct buffer out = {0};
    bool ok = true;
    while (ok && !stream_finished(stream)) {
        buffer_clear(&out);
        ok = stream_advance(stream, -1, &out, err) && out_file_write(file, buffer_bytes(&out), err);
        if (ok && stream->steps > 1)
            progress_bar_show(&bar, (double)stream->steps_done / stream->steps,
                              stream->plan.last - stream->plan.first + 1, "frames");
    }
    buffer_release(&out);
    progress_bar_erase(&bar);
    for (int i = 0; i < stream->warnings.count; i++)
        log_message(LOG_WARNING, "%s", stream->warnings.text[i]);
    return ok;
}

static bool run(const struct options *options, bool inspects, struct error *err) {
    struct options fitted = *options;
    struct request request = {0};
    struct out_file file = {0};
    struct pool *pool = NULL;
    struct stream stream = {0};
    int frames = 0;
    bool ok = false;
    log_use_plain_text();
    if (!local_job_read(options, inspects ? NULL : options->output, &request, err) ||
        !reply_check_job(&request, &options->limits, &frames, err) ||
        !out_file_open(&file, options->output ? options->output : "-", inspects, err))
        goto done;
    if (frames || inspects)
        fitted.workers = inspects ? 1 : LESSER(fitted.workers, frames);
    fitted.no_warm_up = true;
    fitted.draws_stills_once = frames == 1;
    pool = pool_create(&fitted, err);
    ok = pool && stream_open(&stream, pool, &request, inspects, frames, err) &&
         copy_stream(&stream, &file, err) && out_file_commit(&file, err);
done:
    stream_close(&stream);
    pool_destroy(pool);
    out_file_release(&file);
    request_release(&request);
    return ok;
}

bool render_command_run(const struct options *options, struct error *err) {
    if (!options->output || !*options->output)
        return fail(err, ERR_BAD_VALUE, "name the file to write with -o, as in -o out.png");
    return run(options, false, err);
}

bool render_command_inspect(const struct options *options, struct error *err) {
    return run(options, true, err);
}
