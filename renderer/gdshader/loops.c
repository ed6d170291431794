#include "renderer/gdshader/loops.h"

#include "renderer/gdshader/emit.h"
#include "renderer/gdshader/usage.h"

#include <math.h>
#include <string.h>

enum {
    SAFE_ROUNDS = 60000, /* the rest of llvmpipe's are for the templates' loops */
    FEW_ROUNDS = 256,
    LIGHT_CALLS = 64,
    BUFFER_GLSL_VERSION = 310
};

struct survey {
    struct compiler *compiler;
    struct listed_loop {
        struct statement *loop;
        struct listed_loop *before;
    } * last;
    int count;
    bool has_long_loop;
};

static bool has_sign(const struct expr *expr, const char *sign) {
    if (expr->kind == EXPR_BINARY)
        return strcmp(expr->op->sign, sign) == 0;
    return (expr->kind == EXPR_PREFIX || expr->kind == EXPR_POSTFIX) &&
           strcmp(expr->text, sign) == 0;
}

/* NAN if it is not known. `expr` may be NULL. */
static double value_of(const struct expr *expr) {
    if (expr && expr->kind == EXPR_VARIABLE && expr->symbol->kind == SYMBOL_LOCAL &&
        !expr->symbol->write_count)
        expr = expr->symbol->initial;
    return expr && expr->values ? *expr->values : NAN;
}

/* What `step` adds to the counter: 0 if nothing, and NAN if that is not known. */
static double stride_of(const struct expr *step, const struct symbol *counter) {
    const struct expr *first = step ? step->operands : NULL;
    if (first && has_sign(step, ","))
        return stride_of(first, counter) + stride_of(first->next, counter);
    if (!first || first->kind != EXPR_VARIABLE || first->symbol != counter)
        return 0;
    return has_sign(step, "++")   ? 1
           : has_sign(step, "--") ? -1
           : has_sign(step, "+=") ? value_of(first->next)
           : has_sign(step, "-=") ? -value_of(first->next)
                                  : NAN;
}

/* The rounds that a condition such as `i < 8` allows. NAN if it counts towards a bound that is not
 * known, and INFINITY if it may never be false. */
static double rounds_allowed(const struct expr *condition, const struct expr *step) {
    if (!condition || condition->kind != EXPR_BINARY)
        return INFINITY;
    const struct expr *left = condition->operands, *right = left->next;
    if (has_sign(condition, "&&")) {
        double a = rounds_allowed(left, step), b = rounds_allowed(right, step);
        return isinf(a) ? b : isinf(b) ? a : fmin(a, b);
    }
    if (condition->op->precedence != BINDS_ORDER || left->kind != EXPR_VARIABLE ||
        left->symbol->kind != SYMBOL_LOCAL || left->symbol->write_count != 1)
        return INFINITY;
    double stride = stride_of(step, left->symbol) * (condition->op->sign[0] == '<' ? 1 : -1);
    double from = value_of(left->symbol->initial), to = value_of(right);
    /* A uint wraps below 0, and a small stride is lost on a large float. */
    bool may_wrap = left->type.element->scalar == SCALAR_UINT && condition->op->sign[0] == '>';
    if (!(stride > 0) || may_wrap || fmax(fabs(from), fabs(to)) > fmin(stride * SAFE_ROUNDS, 1e9))
        return INFINITY;
    return fabs(to - from) / stride + 1;
}

static double expression_rounds(const struct expr *expr) {
    if (!expr)
        return 0;
    double rounds = expr->kind == EXPR_CALL ? expr->symbol->function.rounds : 0;
    for (const struct expr *operand = expr->operands; operand; operand = operand->next)
        rounds += expression_rounds(operand);
    return rounds;
}

/* llvmpipe runs the body once more to find the loop over. */
static double loop_rounds(struct survey *survey, struct statement *loop, double each_round) {
    double allowed = rounds_allowed(loop->expr, loop->step);
    double rounds = isnan(allowed) ? INFINITY : (allowed + 1) * (each_round + 1);
    survey->has_long_loop |= (isnan(allowed) ? each_round : rounds) > FEW_ROUNDS;
    if (survey->count == PROGRAM_LOOPS_MAX)
        return rounds;
    struct listed_loop *listed = NEW(survey->compiler, struct listed_loop);
    *listed = (struct listed_loop){loop, survey->last};
    survey->last = listed;
    loop->number = survey->count++;
    loop->may_be_endless = isinf(allowed);
    loop->is_tallied = !(allowed <= FEW_ROUNDS) || (isfinite(rounds) && rounds > FEW_ROUNDS);
    return rounds;
}

/* Both sides of a branch count, since pixels are drawn several at a time. */
static double statement_rounds(struct survey *survey, struct statement *statement) {
    double total = 0;
    for (; statement; statement = statement->next) {
        double rounds = expression_rounds(statement->expr) + expression_rounds(statement->step) +
                        statement_rounds(survey, statement->body) +
                        statement_rounds(survey, statement->otherwise);
        for (const struct symbol *each = statement->variables; each; each = each->next)
            rounds += expression_rounds(each->initial) + emit_zeroing_rounds(each);
        bool is_loop = statement->kind == STATEMENT_LOOP || statement->kind == STATEMENT_DO;
        total += is_loop ? loop_rounds(survey, statement, rounds) : rounds;
    }
    return total;
}

static double function_rounds(struct survey *survey, const struct symbol *function) {
    return function && function->used_in ? statement_rounds(survey, function->function.body) : 0;
}

/* The program outlives the sources that it was compiled from. */
static struct place kept_place(struct compiler *compiler, struct place at) {
    void **entry = compiler_entry(compiler, FORMAT(compiler, "kept %p", (const void *)at.source));
    if (!*entry) {
        struct source_file *copy = *entry = KEEP_ARRAY(compiler, 1, struct source_file);
        *copy = *at.source;
        copy->path = compiler_keep(compiler, copy->path);
        copy->text = compiler_need(compiler, arena_copy(compiler->kept, copy->text, copy->size));
    }
    return (struct place){*entry, at.offset};
}

static void list_loops(const struct survey *survey, struct program *program) {
    struct place *places = KEEP_ARRAY(survey->compiler, (size_t)survey->count, struct place);
    for (const struct listed_loop *each = survey->last; each; each = each->before)
        places[each->loop->number] = kept_place(survey->compiler, each->loop->place);
    program->loops = places;
    program->loop_count = survey->count;
}

void loops_watch(struct compiler *compiler, struct shader *shader, struct program *program) {
    struct survey survey = {compiler};
    for (struct symbol *each = shader->globals; each; each = each->next)
        each->function.rounds = function_rounds(&survey, each);
    double vertex = function_rounds(&survey, shader->processors[STAGE_VERTEX]);
    double fragment = function_rounds(&survey, shader->processors[STAGE_FRAGMENT]);
    fragment += function_rounds(&survey, shader->processors[STAGE_LIGHT]) * LIGHT_CALLS;
    if (fmax(vertex, fragment) <= SAFE_ROUNDS)
        return;
    shader->watches_loops[STAGE_VERTEX] = vertex > SAFE_ROUNDS;
    shader->watches_loops[STAGE_FRAGMENT] = fragment > SAFE_ROUNDS;
    shader->has_long_loop = survey.has_long_loop;
    shader->glsl_version = GREATER(shader->glsl_version, BUFFER_GLSL_VERSION);
    list_loops(&survey, program);
}
