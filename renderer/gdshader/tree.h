/* A shader as the parser and the checker leave it: every name resolved, every expression typed. */
#pragma once

#include "renderer/gdshader/operators.h"
#include "renderer/gdshader/types.h"

/* For tables whose rows hold for some kinds of shader. */
enum { CANVAS = 1 << PROGRAM_CANVAS, SPATIAL = 1 << PROGRAM_SPATIAL, SKY = 1 << PROGRAM_SKY };

/* The processor functions, and then everything else. */
enum stage { STAGE_VERTEX, STAGE_FRAGMENT, STAGE_LIGHT, STAGE_NONE };
#define STAGE_BIT(stage) (1U << (stage))

static inline const char *stage_name(enum stage stage) {
    return stage == STAGE_VERTEX ? "vertex" : stage == STAGE_FRAGMENT ? "fragment" : "light";
}

/* What a shader of this kind calls the stage's function; empty if it has none. */
static inline const char *processor_name(enum program_kind kind, enum stage stage) {
    return kind != PROGRAM_SKY ? stage_name(stage) : stage == STAGE_FRAGMENT ? "sky" : "";
}

enum expr_kind {
    EXPR_LITERAL, /* also a constructor of literals, as in Godot */
    EXPR_VARIABLE,
    EXPR_PREFIX,
    EXPR_POSTFIX,
    EXPR_BINARY,
    EXPR_CHOICE,
    EXPR_CALL,
    EXPR_CONSTRUCT,
    EXPR_MEMBER,
    EXPR_SWIZZLE,
    EXPR_INDEX
};

enum change { CHANGES_NEVER, CHANGES_BY_FRAME, CHANGES_FREELY };

struct expr {
    enum expr_kind kind;
    struct type type;
    struct place place;
    struct expr *operands, *next;
    const char *text;                 /* a unary sign, or a swizzle's letters */
    const struct binary_operator *op; /* of EXPR_BINARY */
    struct symbol *symbol;            /* the variable, function or member */
    const double *values;             /* of a literal, and of a scalar that can be worked out */
    bool is_constant;                 /* fit to be the value of a `const` */
    enum change change;
    int height;
};

enum statement_kind {
    STATEMENT_BLOCK,
    STATEMENT_DECLARATION,
    STATEMENT_EXPRESSION,
    STATEMENT_IF,
    STATEMENT_LOOP, /* `for` and `while`; a block around it declares the variables of a `for` */
    STATEMENT_DO,
    STATEMENT_SWITCH,
    STATEMENT_CASE, /* with no `expr` for `default` */
    STATEMENT_JUMP
};

struct statement {
    enum statement_kind kind;
    struct statement *next;
    struct statement *body, *otherwise; /* lists */
    struct expr *expr, *step;
    struct symbol *variables; /* that it declares */
    const char *keyword;      /* of a jump */
    /* Of a loop; see loops.h: */
    struct place place;
    int number;
    bool is_tallied, may_be_endless;
};

enum symbol_kind {
    SYMBOL_TYPE,
    SYMBOL_MEMBER,
    SYMBOL_LOCAL,
    SYMBOL_PARAMETER,
    SYMBOL_CONSTANT,
    SYMBOL_UNIFORM,
    SYMBOL_VARYING,
    SYMBOL_FUNCTION,
    SYMBOL_BUILTIN_VARIABLE,
    SYMBOL_BUILTIN_FUNCTION
};

enum direction { DIRECTION_IN, DIRECTION_OUT, DIRECTION_INOUT };

/* A global symbol that a function or a constant names. */
struct use {
    struct symbol *symbol;
    struct use *next;
};

struct function {
    struct symbol *parameters;
    struct statement *body;
    struct symbol *overload; /* the next of the same name */
    /* The first thing in it, or in what it calls, that vertex() cannot do; or NULL. */
    const char *needs_fragments;
    int return_count;
    double rounds;     /* of all its loops in one call, at most */
    int glsl_version;  /* that a built-in one needs, or 0 */
    bool is_converted; /* a built-in one whose result has another type in GLSL */
};

struct symbol {
    enum symbol_kind kind;
    struct name *name;
    const char *glsl;
    struct type type; /* for a function, of its result */
    struct place place;
    struct symbol *next; /* among the globals, members, parameters, or variables declared with it */

    bool is_const;
    struct expr *initial; /* a varying has one only from hoist() */
    enum direction direction;
    bool is_flat;
    struct uniform *uniform; /* a uniform is one of these two */
    struct sampler *sampler;
    const struct symbol *first_sampler; /* that was passed to this parameter */
    const char *access;                 /* of a built-in variable: see builtin_variables.c */
    struct function function;

    int64_t inlined_size; /* in expressions, with every call replaced by the function */
    struct use *uses;
    unsigned used_in, written_in; /* STAGE_BITs */
    int write_count;              /* of the places that write it, its declaration aside */

    /* While it is in scope: */
    struct symbol *shadowed, *declared_before;
    int scope;
};

struct render_mode {
    const char *name;
    struct render_mode *next;
};

struct shader {
    enum program_kind kind;
    struct place place;
    struct symbol *globals;     /* the user's, in order; a symbol uses only those before it */
    struct symbol *last_global; /* `declared_before` leads back from it */
    struct symbol *builtins;    /* every variable, and the functions that were looked up */
    struct symbol *processors[STAGE_NONE];
    struct render_mode *modes;
    bool has_stencil_reference;
    int stencil_reference;
    int glsl_version;
    int deepest_block;
    bool has_discard;
    bool reads_levels;               /* of a texture, by their numbers */
    bool watches_loops[STAGE_LIGHT]; /* in each GL stage; see loops.h */
    bool has_long_loop;              /* more than a plain count to a bound that is not known */
};
