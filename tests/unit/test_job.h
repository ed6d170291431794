/* A job's assets for tests, with files that are given as text. */
#pragma once

#include "api/load/job_assets.h"
#include "tests/unit/test.h"

struct test_job {
    struct assets assets;
    struct warnings warnings;
    struct limits limits;
    struct request request;
    struct document document;
};

/* `files` is a path, then its text, for each; then NULL. */
void test_job_open(struct test_job *job, struct cache *cache, const char *const *files);
void test_job_close(struct test_job *job);

#define TEST_FILES(...) ((const char *const[]){__VA_ARGS__, NULL})
