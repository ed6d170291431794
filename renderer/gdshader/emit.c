/* Whatever GLSL would leave undefined is set to zero: on a CPU driver it would be memory that
 * another job has used. */
#include "renderer/gdshader/emit.h"

#include "renderer/gdshader/usage.h"

#include <string.h>

EMBED_FILE(loop_watch_glsl, "renderer/program/loop_watch.glsl");

enum { INDENT_MAX = 16, SHORT_CHAIN_MAX = 16, RUN_MAX = 128 };
enum { SHORT_ARRAY_MAX = 64, ZEROED_A_ROUND = 8 };

struct writer {
    struct compiler *compiler;
    bool watches_loops;
    int indent;
};

static void emit_statements(struct writer *writer, const struct statement *statement);

static void start_line(struct writer *writer) {
    EMIT(writer->compiler, "\n%*s", 4 * LESSER(writer->indent, INDENT_MAX), "");
}

static void emit_declarator(struct compiler *compiler, const struct symbol *symbol) {
    if (symbol->type.element->kind == ELEMENT_SAMPLER)
        EMIT(compiler, "highp ");
    emit_type(compiler, symbol->type);
    EMIT(compiler, " %s", symbol->glsl);
}

/* Zero, if `value` is NULL. */
static void emit_assignment(struct compiler *compiler, const struct symbol *variable,
                            const struct expr *value) {
    EMIT(compiler, " = ");
    if (value)
        emit_expression(compiler, value);
    else
        emit_zero(compiler, variable->type);
    EMIT(compiler, ";");
}

static void emit_zeroing(struct writer *writer, const struct symbol *variable) {
    start_line(writer);
    EMIT(writer->compiler, "%s", variable->glsl);
    emit_assignment(writer->compiler, variable, NULL);
}

int emit_zeroing_rounds(const struct symbol *variable) {
    int length = variable->initial ? 0 : variable->type.length;
    return length > SHORT_ARRAY_MAX ? length / ZEROED_A_ROUND + 2 : 0;
}

/* A driver compiles a store for each element in quadratic time. Several are set in a round, as
 * llvmpipe has only so many rounds to give. */
static void emit_zeroing_loop(struct writer *writer, const struct symbol *array) {
    struct compiler *compiler = writer->compiler;
    int length = array->type.length;
    start_line(writer);
    EMIT(compiler, "for (int at = 0; at < %d + int(UNSEEN_ZERO); at += %d)", length,
         ZEROED_A_ROUND);
    for (int i = 0; i < ZEROED_A_ROUND; i++)
        EMIT(compiler, " %s[min(at + %d, %d)] =", array->glsl, i, length - 1);
    emit_zero(compiler, (struct type){array->type.element});
    EMIT(compiler, ";");
}

/* A local constant is a plain variable, since Godot lets it hold what GLSL would not. */
static void emit_variable(struct writer *writer, const struct symbol *variable) {
    start_line(writer);
    EMIT(writer->compiler, "%s", variable->kind == SYMBOL_CONSTANT ? "const " : "");
    emit_declarator(writer->compiler, variable);
    if (!emit_zeroing_rounds(variable)) {
        emit_assignment(writer->compiler, variable, variable->initial);
        return;
    }
    EMIT(writer->compiler, ";");
    emit_zeroing_loop(writer, variable);
}

static void open_block(struct writer *writer) {
    EMIT(writer->compiler, "{");
    writer->indent++;
}

static void close_block(struct writer *writer) {
    writer->indent--;
    start_line(writer);
    EMIT(writer->compiler, "}");
}

static void emit_block(struct writer *writer, const struct statement *statements) {
    open_block(writer);
    emit_statements(writer, statements);
    close_block(writer);
}

/* `expr` may be NULL. */
static void emit_between(struct writer *writer, const char *before, const struct expr *expr,
                         const char *after) {
    EMIT(writer->compiler, "%s", before);
    if (expr)
        emit_expression(writer->compiler, expr);
    EMIT(writer->compiler, "%s", after);
}

static bool is_lone_if(const struct statement *statement) {
    return statement && statement->kind == STATEMENT_IF && !statement->next;
}

/* A driver nests each `else if` in the last, and llvmpipe silently loses count at 80. So a long
 * chain becomes a row of `if`s, with a flag that says whether one of them has run. */
static void emit_long_chain(struct writer *writer, const struct statement *link) {
    open_block(writer);
    start_line(writer);
    EMIT(writer->compiler, "bool pending = true;");
    for (; is_lone_if(link); link = link->otherwise) {
        start_line(writer);
        emit_between(writer, "if (pending && !(pending = !(", link->expr, "))) ");
        emit_block(writer, link->body);
    }
    start_line(writer);
    EMIT(writer->compiler, "if (pending) ");
    emit_block(writer, link);
    close_block(writer);
}

static void emit_if(struct writer *writer, const struct statement *statement) {
    struct statement first = *statement;
    first.next = NULL;
    int links = 0;
    const struct statement *link = &first;
    for (; is_lone_if(link); link = link->otherwise)
        links++;
    if (links > SHORT_CHAIN_MAX) {
        emit_long_chain(writer, &first);
        return;
    }
    for (link = &first; is_lone_if(link); link = link->otherwise) {
        emit_between(writer, "if (", link->expr, ") ");
        emit_block(writer, link->body);
        EMIT(writer->compiler, "%s", link->otherwise ? " else " : "");
    }
    if (link)
        emit_block(writer, link);
}

static void emit_condition(struct writer *writer, const struct statement *loop) {
    if (!loop->may_be_endless)
        emit_between(writer, "", loop->expr, "");
    else if (loop->expr)
        emit_between(writer, "(", loop->expr, ") && loop_may_go_on(tally)");
    else
        EMIT(writer->compiler, "loop_may_go_on(tally)");
}

/* `tally` is what runs at the end of each round, or is empty. */
static void emit_rounds(struct writer *writer, const struct statement *loop, const char *tally) {
    if (loop->kind == STATEMENT_DO) {
        EMIT(writer->compiler, "do ");
        emit_block(writer, loop->body);
        EMIT(writer->compiler, " while (%s%s", tally, *tally ? ", " : "");
        emit_condition(writer, loop);
        EMIT(writer->compiler, ");");
        return;
    }
    EMIT(writer->compiler, "for (; ");
    emit_condition(writer, loop);
    EMIT(writer->compiler, "; %s", tally);
    emit_between(writer, *tally && loop->step ? ", " : "", loop->step, ") ");
    emit_block(writer, loop->body);
}

static void emit_loop(struct writer *writer, const struct statement *loop) {
    if (!writer->watches_loops || !loop->is_tallied) {
        emit_rounds(writer, loop, "");
        return;
    }
    open_block(writer);
    start_line(writer);
    EMIT(writer->compiler, "uint tally = %du;", loop->number);
    start_line(writer);
    emit_rounds(writer, loop, "tally += LOOP_ROUND");
    start_line(writer);
    EMIT(writer->compiler, "loop_end(tally);");
    close_block(writer);
}

static void emit_jump(struct writer *writer, const struct statement *jump) {
    if (writer->watches_loops && strcmp(jump->keyword, "discard") == 0)
        EMIT(writer->compiler, "loop_check(); ");
    EMIT(writer->compiler, "%s", jump->keyword);
    emit_between(writer, jump->expr ? " " : "", jump->expr, ";");
}

static void emit_statement(struct writer *writer, const struct statement *statement) {
    const struct expr *expr = statement->expr;
    if (statement->kind != STATEMENT_DECLARATION)
        start_line(writer);
    switch (statement->kind) {
    case STATEMENT_DECLARATION:
        for (const struct symbol *each = statement->variables; each; each = each->next)
            emit_variable(writer, each);
        return;
    case STATEMENT_EXPRESSION:
        emit_between(writer, "", expr, ";");
        return;
    case STATEMENT_JUMP:
        emit_jump(writer, statement);
        return;
    case STATEMENT_IF:
        emit_if(writer, statement);
        return;
    case STATEMENT_DO:
    case STATEMENT_LOOP:
        emit_loop(writer, statement);
        return;
    case STATEMENT_SWITCH:
        emit_between(writer, "switch (", expr, ") ");
        break;
    case STATEMENT_CASE:
        emit_between(writer, expr ? "case " : "default", expr, ": ");
        break;
    case STATEMENT_BLOCK:
        break;
    }
    emit_block(writer, statement->body);
}

/* Mesa joins a run of statements into one expression, in quadratic time and on its stack. A loop
 * that never runs ends the run, and is dropped later. */
static void emit_statements(struct writer *writer, const struct statement *statement) {
    for (int count = 1; statement; statement = statement->next, count++) {
        emit_statement(writer, statement);
        if (count % RUN_MAX == 0) {
            start_line(writer);
            EMIT(writer->compiler, "while (UNSEEN_ZERO > 0.0) {}");
        }
    }
}

static bool ends_with_result(const struct statement *statement) {
    while (statement && statement->next)
        statement = statement->next;
    return statement && statement->kind == STATEMENT_JUMP && statement->expr;
}

static void emit_zero_result(struct writer *writer, struct type type) {
    start_line(writer);
    EMIT(writer->compiler, "return ");
    emit_zero(writer->compiler, type);
    EMIT(writer->compiler, ";");
}

static void emit_function(struct writer *writer, const struct symbol *function) {
    static const char *const directions[] = {"", "out ", "inout "};
    struct compiler *compiler = writer->compiler;
    const struct symbol *parameters = function->function.parameters;
    EMIT(compiler, "\n\n");
    emit_declarator(compiler, function);
    EMIT(compiler, "(");
    for (const struct symbol *each = parameters; each; each = each->next) {
        EMIT(compiler, "%s%s", each == parameters ? "" : ", ", directions[each->direction]);
        emit_declarator(compiler, each);
    }
    EMIT(compiler, ") ");
    open_block(writer);
    for (const struct symbol *each = parameters; each; each = each->next)
        if (each->direction == DIRECTION_OUT)
            emit_zeroing(writer, each);
    emit_statements(writer, function->function.body);
    if (function->type.element->kind != ELEMENT_VOID && !ends_with_result(function->function.body))
        emit_zero_result(writer, function->type);
    close_block(writer);
}

static void emit_struct(struct writer *writer, const struct element *element) {
    struct compiler *compiler = writer->compiler;
    EMIT(compiler, "\nstruct %s ", element->glsl);
    open_block(writer);
    for (const struct symbol *member = element->members; member; member = member->next) {
        start_line(writer);
        emit_declarator(compiler, member);
        EMIT(compiler, ";");
    }
    close_block(writer);
    EMIT(compiler, ";");
}

static void emit_qualified(struct compiler *compiler, const char *qualifiers,
                           const struct symbol *symbol) {
    EMIT(compiler, "\n%s", qualifiers);
    emit_declarator(compiler, symbol);
    EMIT(compiler, ";");
}

/* llvmpipe runs both sides of a branch, unless it knows the condition when it compiles. */
static void emit_uniform(struct compiler *compiler, const struct symbol *symbol) {
    struct uniform *uniform = symbol->uniform;
    if (!uniform || !type_is_scalar(symbol->type) || uniform->scalar != SCALAR_BOOL ||
        !usage_in_stage(symbol, STAGE_FRAGMENT)) {
        emit_qualified(compiler, "uniform ", symbol);
        return;
    }
    uniform->is_folded = true;
    EMIT(compiler, "\nFOLDED_BOOL(%s, %s);", symbol->glsl,
         uniform_first_default(uniform) != 0 ? "true" : "false");
}

/* One that does not cross from vertex() to the fragments is a plain global in each stage. */
static const char *varying_qualifiers(const struct symbol *varying, enum stage stage) {
    if (!usage_crosses_stages(varying))
        return "";
    if (stage == STAGE_VERTEX)
        return varying->is_flat ? "flat out " : "out ";
    return varying->is_flat ? "flat in " : "in ";
}

static void emit_global(struct writer *writer, const struct symbol *symbol, enum stage stage) {
    if (symbol->kind == SYMBOL_TYPE)
        emit_struct(writer, symbol->type.element);
    else if (!usage_in_stage(symbol, stage))
        return;
    else if (symbol->kind == SYMBOL_CONSTANT)
        emit_variable(writer, symbol);
    else if (symbol->kind == SYMBOL_UNIFORM)
        emit_uniform(writer->compiler, symbol);
    else if (symbol->kind == SYMBOL_VARYING)
        emit_qualified(writer->compiler, varying_qualifiers(symbol, stage), symbol);
    else
        emit_function(writer, symbol);
}

static void emit_first_value(struct writer *writer, const struct symbol *varying) {
    const struct expr *value = varying->initial;
    if (!value) {
        emit_zeroing(writer, varying);
        return;
    }
    start_line(writer);
    EMIT(writer->compiler, "%s = ", varying->glsl);
    bool is_copy = value->kind == EXPR_VARIABLE || value->kind == EXPR_SWIZZLE;
    emit_between(writer, is_copy ? "RELAYED(" : "(", value, ");");
}

/* To ask whether the frame is lost already costs as much as a few rounds of a short loop. */
static void emit_processor_body(struct writer *writer, const struct statement *body,
                                bool stops_early) {
    if (!writer->watches_loops) {
        emit_statements(writer, body);
        return;
    }
    start_line(writer);
    EMIT(writer->compiler, "%s", stops_early ? "if (!loop_was_cut()) " : "");
    open_block(writer);
    emit_statements(writer, body);
    start_line(writer);
    EMIT(writer->compiler, "loop_check();");
    close_block(writer);
}

/* The templates call vertex() and fragment() whether or not the shader has them. */
static void emit_processor(struct writer *writer, const struct shader *shader, enum stage stage) {
    EMIT(writer->compiler, "\n\nvoid %s() ", stage_name(stage));
    open_block(writer);
    for (const struct symbol *each = shader->globals; each && stage != STAGE_LIGHT;
         each = each->next)
        if (each->kind == SYMBOL_VARYING && usage_in_stage(each, stage) &&
            (stage == STAGE_VERTEX || !usage_crosses_stages(each)))
            emit_first_value(writer, each);
    if (shader->processors[stage])
        emit_processor_body(writer, shader->processors[stage]->function.body,
                            shader->has_long_loop);
    close_block(writer);
}

void emit_stage(struct compiler *compiler, const struct shader *shader, enum stage stage) {
    struct writer writer = {compiler, shader->watches_loops[stage]};
    if (writer.watches_loops)
        EMIT(compiler, "\n#define LOOP_ROUND %du%s", PROGRAM_LOOPS_MAX, loop_watch_glsl);
    for (const struct symbol *symbol = shader->globals; symbol; symbol = symbol->next)
        emit_global(&writer, symbol, stage);
    emit_processor(&writer, shader, stage);
    if (stage == STAGE_FRAGMENT && usage_runs_light(shader))
        emit_processor(&writer, shader, STAGE_LIGHT);
    EMIT(compiler, "\n");
}
