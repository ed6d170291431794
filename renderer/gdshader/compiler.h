/* What every step of one compilation shares: its memory, its names, and the way out.
 *
 * The first error ends a compilation. reject() jumps back to gdshader_compile(), which frees all
 * that `struct compiler` holds, so no step returns a failure or owns memory. */
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/buffer.h"
#include "renderer/base/limits.h"
#include "renderer/base/place.h"

#include <setjmp.h>
#include <stdnoreturn.h>

/* There is one for each spelling, so pointers compare. It leads to what the spelling now means. */
struct name {
    const char *text;
    size_t length;
    int number; /* which no other has */
    struct macro *macro;
    struct symbol *symbol;
    struct symbol *builtin_function; /* whose name a variable may take too */
    bool is_keyword;
    bool was_read_as_local;
    void *entry; /* see compiler_entry() */
};

struct compiler {
    const struct limits *limits;
    struct error *err;
    struct warnings *warnings;
    struct arena arena; /* lasts as long as the compilation */
    struct arena *kept; /* the program's */
    struct buffer text; /* the GLSL being written */
    void *names;        /* a tsearch() tree */
    int name_count, depth;
    jmp_buf escape;
};

void compiler_release(struct compiler *compiler);

/* The error's detail is the message, then the source line with a caret under `at`. */
noreturn void reject(struct compiler *compiler, struct place at, const char *format, ...)
    PRINTF_LIKE(3);
noreturn void reject_over_limit(struct compiler *compiler, struct place at, const char *format, ...)
    PRINTF_LIKE(3);
noreturn void reject_out_of_memory(struct compiler *compiler);

/* Each format is warned of once, with the file and line. The second is for what is drawn here
 * though Godot will not compile it, the third for what a bug of Godot's makes it draw wrongly. */
void warn_at(struct compiler *compiler, struct place at, const char *format, ...) PRINTF_LIKE(3);
#define warn_godot_refuses(compiler, at, ...)                                                      \
    warn_at(compiler, at, "Godot will refuse this: " __VA_ARGS__)
#define warn_godot_differs(compiler, at, ...)                                                      \
    warn_at(compiler, at, "Godot will differ: " __VA_ARGS__)

/* Passes on what an arena gave, unless that is NULL. */
void *compiler_need(struct compiler *compiler, void *memory) __attribute__((returns_nonnull));

#define NEW_ARRAY(compiler, count, type)                                                           \
    ((type *)compiler_need(compiler, arena_alloc(&(compiler)->arena, count, sizeof(type))))
#define NEW(compiler, type) NEW_ARRAY(compiler, 1, type)
#define FORMAT(compiler, ...)                                                                      \
    ((char *)compiler_need(compiler, arena_printf(&(compiler)->arena, __VA_ARGS__)))

/* Likewise, for what the program keeps. */
#define KEEP_ARRAY(compiler, count, type)                                                          \
    ((type *)compiler_need(compiler, arena_alloc((compiler)->kept, count, sizeof(type))))
const char *compiler_keep(struct compiler *compiler, const char *text);

struct name *compiler_intern(struct compiler *compiler, const char *text, size_t length);
struct name *compiler_name(struct compiler *compiler, const char *text);

/* A slot, NULL at first, for each key: a dictionary for any step. A key starts with a word of the
 * step's own and a space, as in "member Light.color". */
void **compiler_entry(struct compiler *compiler, const char *key);

/* Around each recursive step, to hold the nesting limit. */
void compiler_enter(struct compiler *compiler, struct place at);
void compiler_leave(struct compiler *compiler);

/* `a + b + c` and `else if` do not look nested, but a driver recurses on them. */
static inline int64_t compiler_chain_limit(const struct compiler *compiler) {
    return 4 * compiler->limits->shader_depth;
}
