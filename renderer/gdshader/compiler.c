#include "renderer/gdshader/compiler.h"

#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_SIZE = 480 };

static void keep_name(void *name) {
    (void)name;
}

void compiler_release(struct compiler *compiler) {
    tdestroy(compiler->names, keep_name);
    buffer_release(&compiler->text);
    arena_release(&compiler->arena);
}

static void describe(struct error *err, enum error_code code, struct place at, const char *format,
                     va_list arguments) {
    char message[MESSAGE_SIZE] = "";
    vsnprintf(message, sizeof message, format, arguments);
    error_set(err, code, "%s", message);
    place_blame(at, err);
}

void reject(struct compiler *compiler, struct place at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(compiler->err, ERR_BAD_SHADER, at, format, arguments);
    va_end(arguments);
    longjmp(compiler->escape, 1);
}

void reject_over_limit(struct compiler *compiler, struct place at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(compiler->err, ERR_LIMIT, at, format, arguments);
    va_end(arguments);
    longjmp(compiler->escape, 1);
}

void reject_out_of_memory(struct compiler *compiler) {
    (void)fail_memory(compiler->err);
    longjmp(compiler->escape, 1);
}

void warn_at(struct compiler *compiler, struct place at, const char *format, ...) {
    void **given = compiler_entry(compiler, format);
    if (*given)
        return;
    *given = given;
    char message[WARNING_SIZE] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    warnings_add(compiler->warnings, "%.60s:%d: %s", place_file(at), place_line(at), message);
}

void *compiler_need(struct compiler *compiler, void *memory) {
    if (!memory)
        reject_out_of_memory(compiler);
    return memory;
}

const char *compiler_keep(struct compiler *compiler, const char *text) {
    return compiler_need(compiler, arena_copy(compiler->kept, text, strlen(text)));
}

static int compare_names(const void *left, const void *right) {
    const struct name *a = left, *b = right;
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    return memcmp(a->text, b->text, a->length);
}

/* A balanced tree, since names can be chosen to collide in a hash table. */
struct name *compiler_intern(struct compiler *compiler, const char *text, size_t length) {
    struct name wanted = {.text = text, .length = length};
    struct name **found = tfind(&wanted, &compiler->names, compare_names);
    if (found)
        return *found;
    struct name *name = NEW(compiler, struct name);
    name->text = compiler_need(compiler, arena_copy(&compiler->arena, text, length));
    name->length = length;
    name->number = compiler->name_count++;
    compiler_need(compiler, tsearch(name, &compiler->names, compare_names));
    return name;
}

struct name *compiler_name(struct compiler *compiler, const char *text) {
    return compiler_intern(compiler, text, strlen(text));
}

void **compiler_entry(struct compiler *compiler, const char *key) {
    return &compiler_name(compiler, key)->entry;
}

void compiler_enter(struct compiler *compiler, struct place at) {
    if (++compiler->depth > compiler->limits->shader_depth)
        reject_over_limit(compiler, at, "this is nested more than %d deep; split it into steps",
                          compiler->depth - 1);
}

void compiler_leave(struct compiler *compiler) {
    compiler->depth--;
}
