#include "renderer/gdshader/scope.h"

#include "renderer/base/nearest.h"
#include "renderer/gdshader/builtins.h"
#include "renderer/gdshader/godot3.h"

enum { OVERLOADS_MAX = 128, PLAIN_NAME_MAX = 200 };

void scope_open(struct scope *scope) {
    scope->level++;
    scope->shader->deepest_block = GREATER(scope->shader->deepest_block, scope->level);
}

void scope_close(struct scope *scope) {
    for (struct symbol *local; (local = scope->last_local) && local->scope == scope->level;) {
        local->name->symbol = local->shadowed;
        scope->last_local = local->declared_before;
    }
    scope->level--;
}

/* The prefix keeps users' names apart from ours and from the words that GLSL reserves. GLSL also
 * reserves double underscores and limits length, so such a name becomes a number. */
static const char *glsl_name(struct compiler *compiler, enum symbol_kind kind, struct name *name) {
    int prefix = kind == SYMBOL_TYPE ? 's' : kind == SYMBOL_FUNCTION ? 'f' : 'u';
    if (name->text[0] != '_' && !strstr(name->text, "__") && name->length <= PLAIN_NAME_MAX)
        return FORMAT(compiler, "%c_%s", prefix, name->text);
    return FORMAT(compiler, "%c%d", prefix, name->number);
}

struct symbol *scope_new_symbol(struct scope *scope, enum symbol_kind kind,
                                const struct token *name, struct type type) {
    struct symbol *symbol = NEW(scope->compiler, struct symbol);
    *symbol = (struct symbol){.kind = kind, .name = name->name, .type = type, .place = name->place};
    symbol->glsl = glsl_name(scope->compiler, kind, name->name);
    return symbol;
}

static bool is_visible(const struct scope *scope, const struct symbol *symbol) {
    return symbol->kind != SYMBOL_BUILTIN_VARIABLE ||
           builtin_access(symbol, scope->stage) != ACCESS_NONE;
}

static bool may_hide(const struct scope *scope, const struct symbol *symbol,
                     const struct symbol *old) {
    switch (old->kind) {
    case SYMBOL_LOCAL:
    case SYMBOL_PARAMETER:
        return old->scope < scope->level;
    case SYMBOL_FUNCTION:
    case SYMBOL_TYPE:
        return scope->level > 0;
    case SYMBOL_BUILTIN_VARIABLE:
        return symbol->kind == SYMBOL_LOCAL && !is_visible(scope, old);
    default:
        return false;
    }
}

static noreturn void reject_redefinition(struct scope *scope, const struct symbol *symbol,
                                         const struct symbol *old) {
    bool built_in = old->kind == SYMBOL_BUILTIN_VARIABLE || old->kind == SYMBOL_BUILTIN_FUNCTION;
    reject(scope->compiler, symbol->place, "'%.60s' is %s; choose another name", symbol->name->text,
           built_in ? "built into Godot 4" : "declared already");
}

/* samplerExternalOES is a sampler2D in GLSL. */
static bool same_glsl_type(struct type a, struct type b) {
    return a.length == b.length && strcmp(element_glsl(a.element), element_glsl(b.element)) == 0;
}

static bool same_parameters(const struct symbol *function, const struct symbol *other) {
    const struct symbol *a = function->function.parameters, *b = other->function.parameters;
    for (; a && b && same_glsl_type(a->type, b->type); a = a->next)
        b = b->next;
    return !a && !b;
}

static void add_overload(struct scope *scope, struct symbol *function, struct symbol *old) {
    for (int count = 1;; count++, old = old->function.overload) {
        if (same_parameters(function, old))
            reject_redefinition(scope, function, old);
        if (count == OVERLOADS_MAX)
            reject_over_limit(scope->compiler, function->place,
                              "at most %d functions may share a name", OVERLOADS_MAX);
        if (!old->function.overload)
            break;
    }
    old->function.overload = function;
}

void scope_declare(struct scope *scope, struct symbol *symbol) {
    struct symbol *old = symbol->name->symbol;
    if (symbol->kind == SYMBOL_FUNCTION && !old)
        old = builtin_function(scope->compiler, scope->shader, symbol->name);
    if (old && symbol->kind == SYMBOL_FUNCTION && old->kind == SYMBOL_FUNCTION)
        add_overload(scope, symbol, old);
    else if (old && !may_hide(scope, symbol, old))
        reject_redefinition(scope, symbol, old);
    else
        symbol->name->symbol = symbol;

    symbol->scope = scope->level;
    symbol->shadowed = old;
    struct symbol **last = scope->level > 0 ? &scope->last_local : &scope->shader->last_global;
    if (scope->level == 0)
        *(*last ? &(*last)->next : &scope->shader->globals) = symbol;
    symbol->declared_before = *last;
    *last = symbol;
}

static void **member_entry(struct scope *scope, const struct element *owner,
                           const struct name *name) {
    return compiler_entry(scope->compiler,
                          FORMAT(scope->compiler, "member %s.%d", owner->glsl, name->number));
}

void scope_add_member(struct scope *scope, const struct element *owner, struct symbol *member) {
    void **entry = member_entry(scope, owner, member->name);
    if (*entry)
        reject_redefinition(scope, member, *entry);
    *entry = member;
}

struct symbol *scope_find_member(struct scope *scope, const struct element *owner,
                                 const struct token *name) {
    struct symbol *found = *member_entry(scope, owner, name->name);
    if (found)
        return found;
    struct nearest nearest = {.typed = name->name->text};
    for (const struct symbol *member = owner->members; member; member = member->next)
        nearest_offer(&nearest, member->name->text);
    reject(scope->compiler, name->place, "%.60s has no member '%.60s'; the nearest is '%.60s'",
           owner->name, nearest.typed, nearest.name);
}

static noreturn void reject_unknown(struct scope *scope, const struct token *name) {
    godot3_check(scope->compiler, name);
    struct nearest nearest = {.typed = name->name->text};
    for (const struct symbol *local = scope->last_local; local; local = local->declared_before)
        nearest_offer(&nearest, local->name->text);
    for (const struct symbol *global = scope->shader->globals; global; global = global->next)
        nearest_offer(&nearest, global->name->text);
    for (const struct symbol *builtin = scope->shader->builtins; builtin; builtin = builtin->next)
        if (is_visible(scope, builtin))
            nearest_offer(&nearest, builtin->name->text);
    if (nearest.distance > 0 && nearest.distance <= LESSER(name->name->length / 3, 2))
        reject(scope->compiler, name->place, "'%.60s' is not declared; did you mean '%.60s'?",
               nearest.typed, nearest.name);
    reject(scope->compiler, name->place, "'%.60s' is not declared; declare it before its first use",
           nearest.typed);
}

static noreturn void reject_out_of_stage(struct scope *scope, const struct token *name) {
    const char *stages = "";
    for (enum stage stage = 0; stage < STAGE_NONE; stage++)
        if (builtin_access(name->name->symbol, stage) != ACCESS_NONE)
            stages = FORMAT(scope->compiler, "%s%s%s()", stages, *stages ? " and " : "",
                            processor_name(scope->shader->kind, stage));
    reject(scope->compiler, name->place, "%s exists only in %s; pass it on %s", name->name->text,
           stages, scope->stage == STAGE_NONE ? "as an argument" : "in a varying");
}

struct symbol *scope_find_variable(struct scope *scope, const struct token *name) {
    struct symbol *symbol = name->name->symbol;
    if (!symbol)
        reject_unknown(scope, name);
    if (!is_visible(scope, symbol))
        reject_out_of_stage(scope, name);
    if (symbol->kind == SYMBOL_FUNCTION)
        reject(scope->compiler, name->place, "'%.60s' is a function; call it with brackets",
               name->name->text);
    return symbol;
}

struct symbol *scope_find_function(struct scope *scope, const struct token *name) {
    struct symbol *symbol = name->name->symbol;
    if (symbol && symbol->kind == SYMBOL_FUNCTION)
        return symbol;
    /* In Godot, only a local variable hides a built-in function. */
    struct symbol *builtin = builtin_function(scope->compiler, scope->shader, name->name);
    if (symbol && (!builtin || symbol->kind == SYMBOL_LOCAL))
        reject(scope->compiler, name->place, "'%.60s' is a variable here, so it cannot be called",
               name->name->text);
    if (!builtin)
        reject_unknown(scope, name);
    return builtin;
}

void scope_use(struct scope *scope, struct symbol *symbol) {
    if (!scope->owner || symbol->scope > 0)
        return;
    struct use *use = NEW(scope->compiler, struct use);
    *use = (struct use){symbol, scope->owner->uses};
    scope->owner->uses = use;
}
