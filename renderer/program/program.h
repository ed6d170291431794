/* What a built-in effect and a compiled Godot shader both are: GLSL ES, a table of uniforms, and
 * render state. Nothing past this point asks which it was.
 *
 * A program's sources start with the text of program_prelude (prelude.glsl), which declares the
 * attributes and `scene_` uniforms that the scene supplies, and says what a program must write. */
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/place.h"
#include "renderer/image/texture.h"

#include <stdbool.h>

enum uniform_scalar { SCALAR_FLOAT, SCALAR_INT, SCALAR_UINT, SCALAR_BOOL };

/* Numbers. GLSL sees a scalar, vector or matrix of `scalar`, or an array of those. */
struct uniform {
    const char *name;      /* as jobs say it */
    const char *glsl_name; /* which the sources need not use */
    const char *type;      /* as a Godot shader says it: "vec3" */
    enum uniform_scalar scalar;
    int rows, columns;      /* a vector has 1 column */
    int array_length;       /* 0 when not an array */
    const double *defaults; /* uniform_size() of them, by columns; NULL for zeros */
    bool is_color;          /* source_color: values, defaults too, are sRGB */
    bool to_linear;         /* the scene converts its rgb to linear light on the way in */
    bool colors_to_linear;  /* so is a value written as a colour, though the uniform is none */
    bool wants_value;       /* a global one that is used and has no default */
    bool is_folded;         /* its default is compiled in, where SCENE_AT_DEFAULTS says so */
    bool has_range;
    double range[3];               /* least, most, and step or 0 */
    const char *const *enum_names; /* then NULL; or NULL */
    const double *enum_values;     /* NULL for 0, 1, 2... */
    const char *scope;             /* "global", "instance" or NULL */
    const char *group;             /* or NULL */
    const char *description;       /* or NULL */
};

static inline int uniform_size(const struct uniform *uniform) {
    return uniform->rows * uniform->columns * GREATER(uniform->array_length, 1);
}

static inline double uniform_first_default(const struct uniform *uniform) {
    return uniform->defaults ? *uniform->defaults : 0;
}

enum sampler_source {
    SOURCE_JOB,  /* the job's texture of the same name, else all `unset` */
    SOURCE_ITEM, /* the texture of the item that is drawn: a canvas program's TEXTURE */
    SOURCE_SCREEN,
    SOURCE_DEPTH,
    SOURCE_NORMAL_ROUGHNESS
};

/* A canvas program's TEXTURE is the sampler named "main". */
struct sampler {
    const char *name, *glsl_name, *type;
    enum sampler_shape shape;
    enum uniform_scalar scalar;
    int array_length;
    enum sampler_source source;
    enum texture_filter filter, default_filter; /* the hint; and when the texture is silent too */
    enum texture_repeat repeat, default_repeat;
    bool to_linear;    /* texels are sRGB, decoded before filtering */
    bool reads_levels; /* by number, so it needs mipmaps whatever its filter */
    bool required;
    bool is_unused, is_global; /* of a shader's own */
    uint8_t unset[4];
    const char *description;
};

/* As Godot's hints spell them, from FILTER_NEAREST on; then NULL. */
extern const char *const texture_filter_names[];

/* `given` is what comes with the texture, and may be unset. */
enum texture_filter sampler_filter(const struct sampler *sampler, enum texture_filter given);
enum texture_repeat sampler_repeat(const struct sampler *sampler, enum texture_repeat given);
bool sampler_needs_mipmaps(const struct sampler *sampler, enum texture_filter given);

/* Whether its program does the anisotropic filtering, and the driver must not: see library.glsl. */
static inline bool sampler_filters_itself(const struct sampler *sampler) {
    return sampler->filter >= FILTER_NEAREST_MIPMAP_ANISOTROPIC && sampler->shape == SAMPLER_2D &&
           sampler->scalar == SCALAR_FLOAT;
}

enum program_kind { PROGRAM_CANVAS, PROGRAM_SPATIAL, PROGRAM_SKY };

/* As shader_type says them, then NULL. */
extern const char *const program_kind_names[];

enum blend_mode { BLEND_MIX, BLEND_ADD, BLEND_SUB, BLEND_MUL, BLEND_PREMULTIPLIED, BLEND_DISABLED };
enum cull_mode { CULL_BACK, CULL_FRONT, CULL_DISABLED };
enum depth_test { DEPTH_TEST_NEARER, DEPTH_TEST_FARTHER, DEPTH_TEST_DISABLED };

enum topology { TOPOLOGY_TRIANGLES, TOPOLOGY_EDGES, TOPOLOGY_POINTS };

enum comparison {
    COMPARE_ALWAYS,
    COMPARE_LESS,
    COMPARE_EQUAL,
    COMPARE_LESS_OR_EQUAL,
    COMPARE_GREATER,
    COMPARE_NOT_EQUAL,
    COMPARE_GREATER_OR_EQUAL
};

struct stencil {
    bool reads, writes, writes_depth_fail;
    enum comparison compare; /* of the reference with what is there */
    int reference;
};

static inline bool stencil_is_used(const struct stencil *stencil) {
    return stencil->reads || stencil->writes || stencil->writes_depth_fail;
}

struct render_state {
    enum topology topology;
    enum blend_mode blend; /* BLEND_DISABLED for an opaque spatial program */
    enum cull_mode cull;
    enum depth_test depth_test;
    bool depth_write;
    bool depth_prepass; /* it blends, but its solid parts are first drawn to the depth alone */
    struct stencil stencil;
    bool is_lit, takes_shadows, takes_fog;
    bool shapes_depth; /* its depth is not simply the mesh's */
    bool reads_screen, reads_screen_mipmaps, reads_depth, reads_normals;
    bool reads_time, reads_camera; /* the second is of a sky; what reads neither is kept longer */
    bool has_flat_varyings;        /* that may differ from vertex to vertex */
    /* MSAA averages sRGB values and not light, so that edges composite as flat art does. */
    bool smooths_in_srgb;
    /* The scene skips work on the strength of these two alone. */
    bool moves_vertices;
    bool skips_clear_texels; /* it reads the main texture at UV alone; alpha 0 draws nothing */
};

enum { PROGRAM_LOOPS_MAX = 4096 };

struct program {
    enum program_kind kind;
    const char *vertex_source, *fragment_source;
    const struct uniform *uniforms;
    int uniform_count;
    const struct sampler *samplers;
    int sampler_count;
    const char *const *inactive_uniforms; /* declared in #if branches that are off; then NULL */
    const struct place *loops; /* by their numbers, where they are watched: see loop_watch.h */
    int loop_count;
    const char *const *switches; /* macros that a material may turn on, then NULL; or NULL */
    struct render_state state;
    struct warnings warnings;
    struct arena arena; /* owns whatever above is not static */
    struct gpu_copy gpu;
};

/* Goes after the #version line and a `#define VERTEX_STAGE` or `#define FRAGMENT_STAGE`. */
const char *program_prelude(void);

/* A whole GLSL ES 3.00 source for a stage, "VERTEX_STAGE" or "FRAGMENT_STAGE"; or NULL. */
const char *program_source(struct arena *arena, const char *stage, const char *body);

/* The index of the uniform or sampler that jobs call `name`, or -1. */
int program_find_uniform(const struct program *program, const char *name);
int program_find_sampler(const struct program *program, const char *name);

static inline void program_release(struct program *program) {
    gpu_copy_release(&program->gpu);
    arena_release(&program->arena);
}
