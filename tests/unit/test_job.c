#include "tests/unit/test_job.h"

#include <stdio.h>

void test_job_open(struct test_job *job, struct cache *cache, const char *const *files) {
    struct error err = {0};
    *job = (struct test_job){.limits = limits_defaults()};
    job->assets = (struct assets){cache, .limits = &job->limits, .warnings = &job->warnings};
    for (; *files; files += 2) {
        char name[256];
        snprintf(name, sizeof name, "files.%s", files[0]);
        struct request_part *part = request_add(&job->request, name, true, &err);
        expect_ok(part && buffer_append_text(&part->data, files[1]));
    }
    expect_ok(document_open(&job->document, &job->request, &job->limits, &err));
    expect_ok(assets_open_files(&job->assets, document_root(&job->document), &err));
}

void test_job_close(struct test_job *job) {
    struct error err = {0};
    expect_ok(assets_close_files(&job->assets, &err));
    assets_release(&job->assets);
    document_release(&job->document);
    request_release(&job->request);
}
