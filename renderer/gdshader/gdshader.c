#include "renderer/gdshader/gdshader.h"

#include "renderer/gdshader/assemble.h"
#include "renderer/gdshader/hoist.h"
#include "renderer/gdshader/loops.h"
#include "renderer/gdshader/parser.h"
#include "renderer/gdshader/preprocess.h"
#include "renderer/gdshader/usage.h"
#include "renderer/gdshader/warn.h"

static const char *const *kept_names(struct compiler *compiler, const struct token *tokens) {
    size_t count = 0;
    for (const struct token *token = tokens; token; token = token->next)
        count++;
    const char **names = KEEP_ARRAY(compiler, count + 1, const char *), **next = names;
    for (const struct token *token = tokens; token; token = token->next)
        *next++ = compiler_keep(compiler, token->name->text);
    return names;
}

static bool run_steps(struct compiler *compiler, const struct gdshader_input *input,
                      struct program *program) {
    if (setjmp(compiler->escape))
        return false;
    struct preprocessed source = preprocess(compiler, input);
    struct shader *shader = parse_shader(compiler, source.tokens);
    usage_mark(shader);
    usage_check(compiler, shader);
    if (input->driver_cuts_loops)
        loops_watch(compiler, shader, program);
    hoist(compiler, shader);
    assemble_program(compiler, shader, program);
    warn_of_shader(shader, &program->warnings);
    program->inactive_uniforms = kept_names(compiler, source.inactive_uniforms);
    return true;
}

bool gdshader_compile(const struct gdshader_input *input, const struct limits *limits,
                      struct program *program, struct error *err) {
    *program = (struct program){0};
    struct compiler compiler = {
        .limits = limits, .err = err, .warnings = &program->warnings, .kept = &program->arena};
    bool ok = run_steps(&compiler, input, program);
    compiler_release(&compiler);
    if (!ok) {
        program_release(program);
        *program = (struct program){0};
    }
    return ok;
}
