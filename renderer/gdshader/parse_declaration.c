#include "renderer/gdshader/builtins.h"
#include "renderer/gdshader/parser.h"

static void check_holds_data(struct parser *p, const struct symbol *symbol) {
    if (!type_is_data(symbol->type))
        reject(p->compiler, symbol->place, "'%.60s' cannot be of type %s here", symbol->name->text,
               symbol->type.element->name);
    parser_check_size(p, symbol->type, symbol->place);
}

/* declarator := NAME suffix */
struct symbol *parse_declarator(struct parser *p, enum symbol_kind kind, struct type type) {
    const struct token *name = parser_expect_name(p, "a name");
    return scope_new_symbol(p->scope, kind, name, parse_array_suffix(p, type));
}

static void parse_initial_value(struct parser *p, struct symbol *variable) {
    struct expr *value = variable->initial = parse_expression(p);
    if (variable->type.length == UNSIZED && value->type.length)
        variable->type.length = value->type.length;
    if (!type_equal(value->type, variable->type))
        check_type(p->scope, value, variable->type,
                   FORMAT(p->compiler, "the value of '%.60s'", variable->name->text));
    if (variable->is_const && !value->is_constant)
        reject(p->compiler, value->place, "the value of the constant '%.60s' must be constant too",
               variable->name->text);
}

/* variable := declarator [ "=" expression ] */
static struct symbol *parse_variable(struct parser *p, struct type type, bool is_const) {
    struct scope *scope = p->scope;
    struct symbol *owner = scope->owner;
    struct symbol *variable = parse_declarator(p, owner ? SYMBOL_LOCAL : SYMBOL_CONSTANT, type);
    variable->is_const = is_const;
    scope->owner = owner ? owner : variable;
    if (parser_accept(p, "="))
        parse_initial_value(p, variable);
    else if (is_const)
        parser_expected(p, "'=' and the constant's value");
    scope->owner = owner;
    check_holds_data(p, variable);
    if (owner && !variable->initial)
        owner->inlined_size += type_weight(variable->type);
    scope_declare(scope, variable);
    return variable;
}

/* variables := variable { "," variable } */
struct symbol *parse_variables(struct parser *p, struct type type, bool is_const) {
    struct symbol *first = parse_variable(p, type, is_const);
    for (struct symbol *last = first; parser_accept(p, ","); last = last->next)
        last->next = parse_variable(p, type, is_const);
    return first;
}

/* constants := "const" type variables ";" */
static void parse_constants(struct parser *p) {
    parser_take(p);
    parse_variables(p, parse_type(p), true);
    parser_expect(p, ";");
}

static void add_member(struct parser *p, struct element *element, struct symbol *member) {
    check_holds_data(p, member);
    scope_add_member(p->scope, element, member);
    element->size += type_size(member->type);
    element->depth = GREATER(element->depth, member->type.element->depth + 1);
    parser_check_size(p, (struct type){element}, member->place);
    if (element->depth > p->compiler->limits->shader_depth)
        reject_over_limit(p->compiler, member->place, "structs are nested more than %d deep",
                          element->depth - 1);
}

/* struct := "struct" NAME "{" { type declarator { "," declarator } ";" } "}" ";" */
static void parse_struct(struct parser *p) {
    parser_take(p);
    struct element *element = NEW(p->compiler, struct element);
    const struct token *name = parser_expect_name(p, "the struct's name");
    struct symbol *symbol = scope_new_symbol(p->scope, SYMBOL_TYPE, name, (struct type){element});
    *element = (struct element){name->name->text, ELEMENT_STRUCT, .glsl = symbol->glsl};
    struct symbol **next = &element->members;
    parser_expect(p, "{");
    do {
        struct type type = parse_type(p);
        do {
            *next = parse_declarator(p, SYMBOL_MEMBER, type);
            add_member(p, element, *next);
            next = &(*next)->next;
        } while (parser_accept(p, ","));
        parser_expect(p, ";");
    } while (!parser_accept(p, "}"));
    parser_expect(p, ";");
    scope_declare(p->scope, symbol);
}

/* varying := "varying" [ "flat" | "smooth" ] type declarator ";" */
static void parse_varying(struct parser *p) {
    parser_take(p);
    bool is_flat = !parser_accept(p, "smooth") && parser_accept(p, "flat");
    struct symbol *varying = parse_declarator(p, SYMBOL_VARYING, parse_type(p));
    varying->is_flat = is_flat;
    varying->inlined_size = type_weight(varying->type);
    if (varying->type.element->kind != ELEMENT_NUMBERS)
        reject(p->compiler, varying->place, "a varying holds numbers, not %.60s",
               varying->type.element->name);
    check_holds_data(p, varying);
    scope_declare(p->scope, varying);
    parser_expect(p, ";");
}

/* parameter := [ "const" ] [ "in" | "out" | "inout" ] type declarator */
static struct symbol *parse_parameter(struct parser *p) {
    bool is_const = parser_accept(p, "const");
    enum direction direction = parser_accept(p, "in")      ? DIRECTION_IN
                               : parser_accept(p, "out")   ? DIRECTION_OUT
                               : parser_accept(p, "inout") ? DIRECTION_INOUT
                                                           : DIRECTION_IN;
    if (parser_sees(p, "void"))
        reject(p->compiler, p->token->place, "for no parameters, write () without 'void'");
    struct symbol *parameter = parse_declarator(p, SYMBOL_PARAMETER, parse_type(p));
    parameter->is_const = is_const;
    parameter->direction = direction;
    parser_check_size(p, parameter->type, parameter->place);
    if (direction != DIRECTION_IN && is_const)
        reject(p->compiler, parameter->place, "a const parameter cannot be out or inout");
    if (direction != DIRECTION_IN || parameter->type.element->kind != ELEMENT_SAMPLER)
        check_holds_data(p, parameter);
    return parameter;
}

/* parameters := "(" [ parameter { "," parameter } [ "," ] ] ")" */
static struct symbol *parse_parameters(struct parser *p) {
    struct symbol *first = NULL, **next = &first;
    parser_expect(p, "(");
    while (!parser_accept(p, ")")) {
        *next = parse_parameter(p);
        next = &(*next)->next;
        if (!parser_sees(p, ")") && !parser_accept(p, ","))
            parser_expected(p, "',' or ')'");
    }
    return first;
}

static enum stage stage_named(enum program_kind kind, const struct name *name) {
    enum stage stage = 0;
    while (stage < STAGE_NONE && strcmp(name->text, processor_name(kind, stage)) != 0)
        stage++;
    return stage;
}

/* A processor function cannot be called, so its name stays free. */
static void declare_processor(struct parser *p, struct symbol *function, enum stage stage) {
    struct symbol **slot = &p->scope->shader->processors[stage];
    if (function->function.parameters || function->type.element->kind != ELEMENT_VOID)
        reject(p->compiler, function->place, "this must be 'void %s()'", function->name->text);
    if (*slot)
        reject(p->compiler, function->place, "the shader has a %s() already", function->name->text);
    *slot = function;
}

static void parse_function_body(struct parser *p, struct symbol *function, enum stage stage) {
    struct scope *scope = p->scope;
    scope->owner = function;
    scope->stage = stage;
    scope_open(scope);
    for (struct symbol *each = function->function.parameters; each; each = each->next) {
        scope_declare(scope, each);
        function->inlined_size += type_weight(each->type);
    }
    function->inlined_size += type_weight(function->type);
    function->function.body = parse_body(p);
    if (function->type.element->kind != ELEMENT_VOID && function->function.return_count == 0)
        reject(p->compiler, function->place, "%.60s() must return %s, but has no 'return'",
               function->name->text, type_name(p->compiler, function->type));
    scope_close(scope);
    scope->owner = NULL;
    scope->stage = STAGE_NONE;
}

/* function := type NAME parameters body */
static void parse_function(struct parser *p) {
    if (!parser_sees_type(p))
        parser_expected(p, "a function, uniform, varying, const, struct or render_mode");
    struct type type = parse_type(p);
    const struct token *name = parser_expect_name(p, "the function's name");
    if (!parser_sees(p, "("))
        reject(p->compiler, name->place,
               "outside functions, '%.60s' must be a const, a uniform or a varying",
               name->name->text);
    struct symbol *function = scope_new_symbol(p->scope, SYMBOL_FUNCTION, name, type);
    if (type.element->kind != ELEMENT_VOID || type.length)
        check_holds_data(p, function);
    function->function.parameters = parse_parameters(p);
    enum stage stage = stage_named(p->scope->shader->kind, name->name);
    if (stage == STAGE_NONE)
        scope_declare(p->scope, function);
    else
        declare_processor(p, function, stage);
    parse_function_body(p, function, stage);
}

static void parse_global(struct parser *p) {
    static const struct {
        const char *keyword;
        void (*parse)(struct parser *p);
    } globals[] = {
        {"uniform", parse_uniform},
        {"global", parse_uniform},
        {"instance", parse_uniform},
        {"group_uniforms", parse_group},
        {"varying", parse_varying},
        {"const", parse_constants},
        {"struct", parse_struct},
        {"render_mode", parse_render_mode},
        {"stencil_mode", parse_stencil_mode},
    };
    for (size_t i = 0; i < COUNT_OF(globals); i++) {
        if (parser_sees(p, globals[i].keyword)) {
            globals[i].parse(p);
            return;
        }
    }
    parse_function(p);
}

/* shader_type := "shader_type" NAME ";" */
static enum program_kind parse_shader_type(struct parser *p) {
    if (!parser_accept(p, "shader_type"))
        parser_expected(p, "'shader_type canvas_item;' or 'shader_type spatial;' first");
    if (parser_sees(p, "particles") || parser_sees(p, "fog"))
        reject(p->compiler, p->token->place,
               "%s shaders are not supported, only canvas_item, spatial and sky ones",
               p->token->name->text);
    enum program_kind kind = 0;
    while (program_kind_names[kind] && !parser_accept(p, program_kind_names[kind]))
        kind++;
    if (!program_kind_names[kind])
        parser_expected(p, "canvas_item, spatial or sky");
    parser_expect(p, ";");
    return kind;
}

/* shader := shader_type { global } */
struct shader *parse_shader(struct compiler *compiler, const struct token *tokens) {
    struct shader *shader = NEW(compiler, struct shader);
    struct scope scope = {.compiler = compiler, .shader = shader, .stage = STAGE_NONE};
    struct parser p = {.compiler = compiler, .scope = &scope, .token = tokens};
    parser_reserve_words(compiler);
    shader->place = tokens->place;
    shader->kind = parse_shader_type(&p);
    builtin_variables_declare(compiler, shader);
    while (p.token->kind != TOKEN_END)
        parse_global(&p);
    return shader;
}
