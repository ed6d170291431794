/* assets_program(): a Godot shader, compiled once. */
#include "renderer/assets/assets.h"
#include "renderer/gdshader/gdshader.h"

#include <stdlib.h>
#include <string.h>

/* The sources, and about as much again for the tables that are made from them. */
static size_t program_bytes(const void *value) {
    const struct program *program = value;
    return 2 * (strlen(program->vertex_source) + strlen(program->fragment_source)) +
           program->gpu.size;
}

static void destroy_program(void *value) {
    program_release(value);
    free(value);
}

static const struct cache_kind kind = {"shader", program_bytes, destroy_program};

static void *compile(struct assets *assets, const void *input, struct error *err) {
    struct program *program = malloc(sizeof *program);
    if (program ? !gdshader_compile(input, assets->limits, program, err) : !fail_memory(err)) {
        free(program);
        return NULL;
    }
    warnings_merge(assets->warnings, &program->warnings);
    return program;
}

struct program *assets_program(struct assets *assets, const char *path, struct bytes source,
                               struct error *err) {
    struct gdshader_input input = {.shader = {path, source},
                                   .includes = assets->includes,
                                   .include_count = assets->include_count,
                                   .driver_cuts_loops = assets->driver_cuts_loops,
                                   .files = assets->files};
    struct cache_key key;
    cache_key_start(&key, &kind);
    for (size_t i = 0; i <= input.include_count; i++) {
        const struct gdshader_file *file = i ? &input.includes[i - 1] : &input.shader;
        cache_key_add_text(&key, file->path);
        cache_key_add_bytes(&key, file->text.data, file->text.size);
    }
    return assets_get(assets, &key, compile, &input, err);
}
