/* assets_pipeline(): `effect`, or `shader` with its `includes`. */
#include "api/load/effect_rules.h"
#include "api/load/job_assets.h"

#include <string.h>

/* The driver does not tell; llvmpipe keeps about this much for a small program. */
enum { COMPILED_BYTES = 1 << 20, BYTES_PER_SOURCE_BYTE = 32 };

static size_t pipeline_bytes(const void *value) {
    const struct program *program = &((const struct pipeline *)value)->program;
    return COMPILED_BYTES + BYTES_PER_SOURCE_BYTE *
                                (strlen(program->vertex_source) + strlen(program->fragment_source));
}

static void destroy_pipeline(void *value) {
    pipeline_destroy(value);
}

static const struct cache_kind kind = {"pipeline", pipeline_bytes, destroy_pipeline};

static void *make_pipeline(struct assets *assets, const void *input, struct error *err) {
    const struct job *job = input;
    struct program program = {0};
    if (job->effect) {
        if (!effect_program(job->effect, effect_rules_variants(job), &program, err))
            return NULL;
    } else {
        const struct program *compiled = assets_shader(assets, job->root, err);
        if (!compiled)
            return NULL;
        program = *compiled;
        program.arena = (struct arena){0}; /* what it points to stays the cache's */
    }
    struct pipeline *pipeline = pipeline_create(&program, err);
    if (!pipeline)
        error_locate(err, job->effect ? "effect" : "shader");
    return pipeline;
}

struct pipeline *assets_pipeline(struct assets *assets, struct job *job, struct error *err) {
    static const char *const made_from[] = {"effect", "shader", "includes", "shader_path"};
    struct cache_key key;
    cache_key_start(&key, &kind);
    for (size_t i = 0; i < COUNT_OF(made_from); i++)
        cache_key_add_json(&key, field_member(job->root, made_from[i]).value);
    cache_key_add_number(&key, effect_rules_variants(job));
    return assets_get(assets, &key, make_pipeline, job, err);
}
