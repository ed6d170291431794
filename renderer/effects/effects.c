#include "renderer/effects/effects.h"

const char *const effect_names[] = {"signature", "comic", "texture", "halftone", NULL};
const struct effect *const effects[] = {&effect_signature, &effect_comic, &effect_texture,
                                        &effect_halftone, NULL};

static size_t program_bytes(const void *value) {
    return ((const struct program *)value)->gpu.size;
}

static void destroy_program(void *value) {
    if (value)
        program_release(value);
    free(value);
}

static const struct cache_kind kind = {"effect", program_bytes, destroy_program};

static void *make_program(struct assets *assets, const void *input, struct error *err) {
    (void)assets;
    struct program *program = malloc(sizeof *program);
    if (program) {
        *program = *(const struct program *)input;
        struct arena *arena = &program->arena;
        program->vertex_source = program_source(arena, "VERTEX_STAGE", program->vertex_source);
        program->fragment_source =
            program_source(arena, "FRAGMENT_STAGE", program->fragment_source);
        if (program->vertex_source && program->fragment_source)
            return program;
    }
    destroy_program(program);
    (void)fail_memory(err);
    return NULL;
}

struct program *effect_program(const struct effect *effect, struct assets *assets,
                               struct error *err) {
    struct cache_key key;
    cache_key_start(&key, &kind);
    cache_key_add_text(&key, effect->description);
    return assets_get(assets, &key, make_program, &effect->program, err);
}

static double progress_of(const struct material *material, double u) {
    const struct animated *progress = material_value(material, "progress");
    return progress ? animated_number(progress, u) : u;
}

written_share *effect_written(const struct effect *effect) {
    return effect && effect->written ? effect->written : progress_of;
}

bool effect_wants_colors(const struct effect *effect, const struct material *material) {
    return effect && (material->switches & effect->colors_switch);
}
