/* assets_pipeline(): `effect`, or `shader` with its `includes`. */
#include "api/load/assets.h"
#include "api/load/effect_rules.h"
#include "renderer/gdshader/gdshader.h"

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

static bool read_source(struct field field, struct bytes *text, struct error *err) {
    if (!field_present(field))
        return field_refuse(field, "the file's text", err);
    if (!field_source(field, text, err))
        return false;
    const char *source = (const char *)text->data;
    if (strstr(source, ".gdshader") && !strpbrk(source, "\n;#\"") && !strstr(source, "// "))
        return field_fail(field, err, ERR_BAD_VALUE,
                          "is \"%.80s\", a file name, and the service opens none; send the "
                          "file's text, as with curl -F %s=@FILE",
                          source, field.path);
    return true;
}

static bool compile_shader(struct job *job, struct program *program, struct error *err) {
    struct field shader = field_member(job->root, "shader");
    struct field includes = field_member(job->root, "includes");
    size_t count = (size_t)cJSON_GetArraySize(includes.value), index = 0;
    struct gdshader_file *files = arena_alloc(&job->document.arena, count, sizeof *files);
    if (!files)
        return fail_memory(err);
    for (cJSON *member = count ? includes.value->child : NULL; member; member = member->next) {
        files[index].path = member->string;
        if (!read_source(field_child(includes, member, 0), &files[index++].text, err))
            return false;
    }
    struct gdshader_input input = {{.path = ""}, files, count, loop_watch_is_needed()};
    return read_source(shader, &input.shader.text, err) &&
           field_text(field_member(job->root, "shader_path"), &input.shader.path, err) &&
           (gdshader_compile(&input, job->limits, program, err) || field_blame(shader, err));
}

static struct pipeline *make_pipeline(struct job *job, struct warnings *warnings,
                                      struct error *err) {
    struct program program = {0};
    if (job->effect ? !effect_program(job->effect, effect_rules_variants(job), &program, err)
                    : !compile_shader(job, &program, err))
        return NULL;
    *warnings = program.warnings;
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
    struct cache_entry *entry = assets_hold(assets, &kind, &key, err);
    if (entry && !entry->value)
        entry->value = make_pipeline(job, &entry->warnings, err);
    return entry ? assets_value(assets, entry) : NULL;
}
