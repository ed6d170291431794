#include "renderer/gdshader/parser.h"

#include <stdlib.h>

/* A uniform takes at most one hint from each group. */
enum hint_group { GROUP_USE, GROUP_COLOR, GROUP_RAW, GROUP_FILTER, GROUP_REPEAT, GROUP_INDEX };

struct hint {
    const char *name;
    void (*apply)(struct parser *p, struct symbol *symbol, const struct hint *hint);
    enum hint_group group;
    int value; /* for `apply`: an enum's, or an opaque colour as 0xRRGGBB */
};

static struct sampler *sampler_for(struct parser *p, struct symbol *symbol,
                                   const struct hint *hint) {
    if (!symbol->sampler)
        reject(p->compiler, p->previous->place, "%s is only for samplers", hint->name);
    return symbol->sampler;
}

static void apply_filter(struct parser *p, struct symbol *symbol, const struct hint *hint) {
    sampler_for(p, symbol, hint)->filter = (enum texture_filter)hint->value;
}

static void apply_repeat(struct parser *p, struct symbol *symbol, const struct hint *hint) {
    sampler_for(p, symbol, hint)->repeat = (enum texture_repeat)hint->value;
}

static void apply_unset(struct parser *p, struct symbol *symbol, const struct hint *hint) {
    struct sampler *sampler = sampler_for(p, symbol, hint);
    /* Beyond 2D, Godot has only a white and a black default, and its black array is transparent. */
    if (sampler->shape != SAMPLER_2D && hint->value != 0)
        return;
    for (int i = 0; i < 3; i++)
        sampler->unset[i] = (uint8_t)(hint->value >> (16 - 8 * i));
    if (sampler->shape == SAMPLER_2D_ARRAY)
        sampler->unset[3] = 0;
}

static void apply_transparent(struct parser *p, struct symbol *symbol, const struct hint *hint) {
    memset(sampler_for(p, symbol, hint)->unset, 0, sizeof symbol->sampler->unset);
}

static void apply_source(struct parser *p, struct symbol *symbol, const struct hint *hint) {
    struct sampler *sampler = sampler_for(p, symbol, hint);
    sampler->source = (enum sampler_source)hint->value;
    if (symbol->type.length || sampler->shape != SAMPLER_2D || sampler->scalar != SCALAR_FLOAT)
        reject(p->compiler, p->previous->place, "%s is only for one sampler2D", hint->name);
    if (sampler->source != SOURCE_SCREEN && p->scope->shader->kind != PROGRAM_SPATIAL)
        reject(p->compiler, p->previous->place, "%s is only for spatial shaders", hint->name);
}

static bool has_scope(const struct uniform *uniform, const char *scope) {
    return uniform->scope && strcmp(uniform->scope, scope) == 0;
}

/* 2D works on sRGB values as they are, and 3D in linear light. Godot keeps an instance's colours
 * in linear light for both. */
static void apply_color(struct parser *p, struct symbol *symbol, const struct hint *hint) {
    const struct element *element = symbol->type.element;
    bool to_linear = p->scope->shader->kind != PROGRAM_CANVAS;
    if (symbol->sampler) {
        symbol->sampler->to_linear = to_linear;
        return;
    }
    if (element->scalar != SCALAR_FLOAT || element->rows < 3 || element->columns > 1)
        reject(p->compiler, p->previous->place, "%s is only for vec3, vec4 and samplers",
               hint->name);
    symbol->uniform->is_color = true;
    symbol->uniform->colors_to_linear = false;
    symbol->uniform->to_linear = to_linear || has_scope(symbol->uniform, "instance");
}

static void apply_raw(struct parser *p, struct symbol *symbol, const struct hint *hint) {
    if (!symbol->uniform || !symbol->uniform->is_color)
        reject(p->compiler, p->previous->place, "%s must follow a vector's source_color",
               hint->name);
    symbol->uniform->to_linear = false;
}

static double parse_number(struct parser *p) {
    const struct expr *expr = parse_expression(p);
    if (!expr->values || !type_is_scalar(expr->type) || !type_is_numeric(expr->type))
        reject(p->compiler, expr->place, "a hint takes a number here, or a const that is one");
    return *expr->values;
}

/* range := "(" number "," number [ "," number ] ")" */
static void apply_range(struct parser *p, struct symbol *symbol, const struct hint *hint) {
    if (!type_equal(symbol->type, type_scalar(SCALAR_FLOAT)) &&
        !type_equal(symbol->type, type_scalar(SCALAR_INT)))
        reject(p->compiler, p->previous->place, "%s is only for a float or an int", hint->name);
    struct uniform *uniform = symbol->uniform;
    uniform->has_range = true;
    parser_expect(p, "(");
    uniform->range[0] = parse_number(p);
    parser_expect(p, ",");
    uniform->range[1] = parse_number(p);
    if (parser_accept(p, ","))
        uniform->range[2] = parse_number(p);
    parser_expect(p, ")");
}

/* enum := "(" STRING { "," STRING } ")", where a string is "Name" or "Name:value" */
static void apply_enum(struct parser *p, struct symbol *symbol, const struct hint *hint) {
    if (!type_equal(symbol->type, type_scalar(SCALAR_INT)))
        reject(p->compiler, p->previous->place, "%s is only for an int", hint->name);
    parser_expect(p, "(");
    const struct token *token = p->token;
    size_t count = 0;
    do {
        if (p->token->kind != TOKEN_STRING)
            parser_expected(p, "a name in double quotes");
        parser_take(p);
        count++;
    } while (parser_accept(p, ","));
    parser_expect(p, ")");

    const char **names = KEEP_ARRAY(p->compiler, count + 1, const char *);
    double *values = KEEP_ARRAY(p->compiler, count, double), value = 0;
    for (size_t i = 0; i < count; i++, token = token->next->next) {
        const char *text = token_string(p->compiler, token), *colon = strchrnul(text, ':');
        value = *colon ? (int)strtol(colon + 1, NULL, 10) : value + (i > 0);
        values[i] = value;
        names[i] =
            compiler_keep(p->compiler, FORMAT(p->compiler, "%.*s", (int)(colon - text), text));
    }
    symbol->uniform->enum_names = names;
    symbol->uniform->enum_values = values;
}

/* With one instance in the scene, its place in the instances' buffer does not matter. */
static void apply_index(struct parser *p, struct symbol *symbol, const struct hint *hint) {
    parser_expect(p, "(");
    double index = parse_number(p);
    if (index < 0 || index > 15)
        warn_godot_refuses(p->compiler, symbol->place, "%s goes from 0 to 15", hint->name);
    parser_expect(p, ")");
}

static const struct hint hints[] = {
    {"source_color", apply_color, GROUP_COLOR},
    {"color_conversion_disabled", apply_raw, GROUP_RAW},
    {"instance_index", apply_index, GROUP_INDEX},
    {"hint_range", apply_range, GROUP_USE},
    {"hint_enum", apply_enum, GROUP_USE},
    {"hint_default_white", apply_unset, GROUP_USE, 0xFFFFFF},
    {"hint_default_black", apply_unset, GROUP_USE, 0x000000},
    {"hint_default_transparent", apply_transparent, GROUP_USE},
    {"hint_normal", apply_unset, GROUP_USE, 0x8080FF},
    {"hint_anisotropy", apply_unset, GROUP_USE, 0xFF80FF},
    {"hint_roughness_normal", apply_unset, GROUP_USE, 0x8080FF},
    {"hint_roughness_r", apply_unset, GROUP_USE, 0xFFFFFF},
    {"hint_roughness_g", apply_unset, GROUP_USE, 0xFFFFFF},
    {"hint_roughness_b", apply_unset, GROUP_USE, 0xFFFFFF},
    {"hint_roughness_a", apply_unset, GROUP_USE, 0xFFFFFF},
    {"hint_roughness_gray", apply_unset, GROUP_USE, 0xFFFFFF},
    {"hint_screen_texture", apply_source, GROUP_USE, SOURCE_SCREEN},
    {"hint_depth_texture", apply_source, GROUP_USE, SOURCE_DEPTH},
    {"hint_normal_roughness_texture", apply_source, GROUP_USE, SOURCE_NORMAL_ROUGHNESS},
    {"filter_nearest", apply_filter, GROUP_FILTER, FILTER_NEAREST},
    {"filter_linear", apply_filter, GROUP_FILTER, FILTER_LINEAR},
    {"filter_nearest_mipmap", apply_filter, GROUP_FILTER, FILTER_NEAREST_MIPMAP},
    {"filter_linear_mipmap", apply_filter, GROUP_FILTER, FILTER_LINEAR_MIPMAP},
    {"filter_nearest_mipmap_anisotropic", apply_filter, GROUP_FILTER,
     FILTER_NEAREST_MIPMAP_ANISOTROPIC},
    {"filter_linear_mipmap_anisotropic", apply_filter, GROUP_FILTER,
     FILTER_LINEAR_MIPMAP_ANISOTROPIC},
    {"repeat_enable", apply_repeat, GROUP_REPEAT, REPEAT_ENABLED},
    {"repeat_disable", apply_repeat, GROUP_REPEAT, REPEAT_DISABLED},
};

static const struct hint *find_hint(const char *word) {
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if (strcmp(word, hints[i].name) == 0)
            return &hints[i];
    return NULL;
}

bool parser_is_hint(const char *word) {
    return find_hint(word) != NULL;
}

/* hints := HINT { "," HINT } */
static void parse_hints(struct parser *p, struct symbol *symbol) {
    const struct hint *taken[GROUP_INDEX + 1] = {0};
    do {
        const struct hint *hint = find_hint(p->token->name->text);
        if (!hint)
            parser_expected(p, "a hint such as source_color, hint_range or filter_nearest");
        if (taken[hint->group])
            reject(p->compiler, p->token->place, "this uniform has %s already; keep one of the two",
                   taken[hint->group]->name);
        taken[hint->group] = hint;
        parser_take(p);
        hint->apply(p, symbol, hint);
        if (symbol->type.length && hint->group == GROUP_USE)
            warn_godot_refuses(p->compiler, symbol->place, "an array cannot have %s", hint->name);
    } while (parser_accept(p, ","));
}

static void describe_sampler(struct parser *p, struct symbol *symbol, const char *manual) {
    const struct element *element = symbol->type.element;
    bool is_spatial = p->scope->shader->kind != PROGRAM_CANVAS;
    symbol->sampler = NEW(p->compiler, struct sampler);
    *symbol->sampler = (struct sampler){
        .name = compiler_keep(p->compiler, symbol->name->text),
        .glsl_name = compiler_keep(p->compiler, symbol->glsl),
        .type = element->name,
        .shape = element->shape,
        .scalar = element->scalar,
        .array_length = symbol->type.length,
        .default_filter = is_spatial ? FILTER_LINEAR_MIPMAP : FILTER_LINEAR,
        .default_repeat = is_spatial ? REPEAT_ENABLED : REPEAT_DISABLED,
        .unset = {255, 255, 255, 255},
        .description = manual,
    };
    if (element->shape == SAMPLER_CUBE_ARRAY) {
        memset(symbol->sampler->unset, 0, 3);
        p->scope->shader->glsl_version = 320;
    }
}

static void describe_numbers(struct parser *p, struct symbol *symbol, const char *manual) {
    const struct element *element = symbol->type.element;
    symbol->uniform = NEW(p->compiler, struct uniform);
    *symbol->uniform = (struct uniform){
        .name = compiler_keep(p->compiler, symbol->name->text),
        .glsl_name = compiler_keep(p->compiler, symbol->glsl),
        .type = element->name,
        .scalar = element->scalar,
        .rows = element->rows,
        .columns = element->columns,
        .array_length = symbol->type.length,
        .colors_to_linear = p->scope->shader->kind != PROGRAM_CANVAS,
        .group = p->group,
        .description = manual,
    };
}

static void parse_default(struct parser *p, struct symbol *symbol) {
    if (symbol->sampler || symbol->type.length)
        reject(p->compiler, p->previous->place, "a sampler or an array cannot have a default");
    const struct expr *value = parse_expression(p);
    if (value->kind != EXPR_LITERAL)
        reject(p->compiler, value->place,
               "Godot wants a uniform's default in plain numbers, such as 0.5 or vec2(1.0, 2.0)");
    if (!check_converts(value, symbol->type))
        check_type(p->scope, value, symbol->type, "this uniform's default");
    size_t size = (size_t)uniform_size(symbol->uniform);
    symbol->uniform->defaults =
        memcpy(KEEP_ARRAY(p->compiler, size, double), value->values, size * sizeof(double));
}

/* With no default, a matrix is the identity and a colour is opaque black. */
static void assume_default(struct parser *p, struct uniform *uniform) {
    int each = uniform->rows * uniform->columns, size = uniform_size(uniform);
    bool is_matrix = uniform->columns > 1;
    uniform->wants_value = has_scope(uniform, "global");
    if (!is_matrix && !(uniform->is_color && each == 4 && !uniform->array_length))
        return;
    double *values = KEEP_ARRAY(p->compiler, (size_t)size, double);
    for (int i = 0; i < size; i++)
        values[i] = is_matrix ? i % each % (uniform->rows + 1) == 0 : i == 3;
    uniform->defaults = values;
}

static void check_uniform_type(struct parser *p, const struct symbol *symbol, const char *scope) {
    struct type type = symbol->type;
    parser_check_size(p, type, symbol->place);
    if (type.element->kind != ELEMENT_NUMBERS && type.element->kind != ELEMENT_SAMPLER)
        reject(p->compiler, symbol->place, "a uniform cannot be of type %.60s", type.element->name);
    if (scope && strcmp(scope, "instance") == 0 && !type_is_scalar(type) && !type_is_vector(type))
        reject(p->compiler, symbol->place, "an instance uniform must be a scalar or a vector");
    /* A job's values are kept for every uniform, whether or not the shader uses it. */
    p->uniform_size += type_size(type);
    if (p->uniform_size > p->compiler->limits->shader_bytes)
        reject_over_limit(p->compiler, symbol->place,
                          "the uniforms hold more than %lld numbers in all; use a texture",
                          (long long)p->compiler->limits->shader_bytes);
}

/* uniform := [ "global" | "instance" ] "uniform" type declarator [ ":" hints ] [ "=" value ] ";" */
void parse_uniform(struct parser *p) {
    const char *manual = p->token->manual ? compiler_keep(p->compiler, p->token->manual) : NULL;
    const char *scope = parser_accept(p, "global")     ? "global"
                        : parser_accept(p, "instance") ? "instance"
                                                       : NULL;
    parser_expect(p, "uniform");
    struct symbol *symbol = parse_declarator(p, SYMBOL_UNIFORM, parse_type(p));
    check_uniform_type(p, symbol, scope);
    if (symbol->type.element->kind == ELEMENT_SAMPLER) {
        describe_sampler(p, symbol, manual);
        symbol->sampler->is_global = scope != NULL;
    } else {
        describe_numbers(p, symbol, manual);
        symbol->uniform->scope = scope;
    }
    if (parser_accept(p, ":"))
        parse_hints(p, symbol);
    if (parser_accept(p, "="))
        parse_default(p, symbol);
    else if (symbol->uniform)
        assume_default(p, symbol->uniform);
    if (symbol->uniform && symbol->name->was_read_as_local)
        warn_godot_differs(p->compiler, symbol->place,
                           "it reads the uniform '%.60s' in the place of an earlier parameter or "
                           "variable of that name; rename one",
                           symbol->name->text);
    scope_declare(p->scope, symbol);
    parser_expect(p, ";");
}

/* group := "group_uniforms" [ NAME [ "." NAME ] ] ";" */
void parse_group(struct parser *p) {
    struct place at = parser_take(p)->place;
    if (parser_sees(p, ";") && !p->group)
        reject(p->compiler, at, "no group is open; give this one a name");
    p->group = NULL;
    if (!parser_sees(p, ";")) {
        const char *name = parser_expect_name(p, "the group's name")->name->text;
        if (parser_accept(p, "."))
            name = FORMAT(p->compiler, "%s.%s", name,
                          parser_expect_name(p, "the subgroup's name")->name->text);
        p->group = compiler_keep(p->compiler, name);
    }
    parser_expect(p, ";");
}
