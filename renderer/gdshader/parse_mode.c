#include "renderer/base/nearest.h"
#include "renderer/gdshader/godot3.h"
#include "renderer/gdshader/parser.h"

enum { STENCIL = SKY << 1 };

static const struct mode {
    const char *name;
    unsigned where;
    const char *group; /* of which a shader takes one; or NULL */
} modes[] = {
    {"blend_mix", CANVAS | SPATIAL, "blend"},
    {"blend_add", CANVAS | SPATIAL, "blend"},
    {"blend_sub", CANVAS | SPATIAL, "blend"},
    {"blend_mul", CANVAS | SPATIAL, "blend"},
    {"blend_premul_alpha", CANVAS | SPATIAL, "blend"},
    {"blend_disabled", CANVAS, "blend"},
    {"unshaded", CANVAS | SPATIAL},
    {"skip_vertex_transform", CANVAS | SPATIAL},
    {"world_vertex_coords", CANVAS | SPATIAL},
    {"light_only", CANVAS},
    {"depth_draw_opaque", SPATIAL, "depth_draw"},
    {"depth_draw_always", SPATIAL, "depth_draw"},
    {"depth_draw_never", SPATIAL, "depth_draw"},
    {"depth_prepass_alpha", SPATIAL},
    {"depth_test_default", SPATIAL, "depth_test"},
    {"depth_test_disabled", SPATIAL, "depth_test"},
    {"depth_test_inverted", SPATIAL, "depth_test"},
    {"cull_back", SPATIAL, "cull"},
    {"cull_front", SPATIAL, "cull"},
    {"cull_disabled", SPATIAL, "cull"},
    {"diffuse_lambert", SPATIAL, "diffuse"},
    {"diffuse_lambert_wrap", SPATIAL, "diffuse"},
    {"diffuse_burley", SPATIAL, "diffuse"},
    {"diffuse_toon", SPATIAL, "diffuse"},
    {"specular_schlick_ggx", SPATIAL, "specular"},
    {"specular_toon", SPATIAL, "specular"},
    {"specular_disabled", SPATIAL, "specular"},
    {"specular_occlusion_disabled", SPATIAL},
    {"sss_mode_skin", SPATIAL},
    {"wireframe", SPATIAL},
    {"ensure_correct_normals", SPATIAL},
    {"shadows_disabled", SPATIAL},
    {"ambient_light_disabled", SPATIAL},
    {"shadow_to_opacity", SPATIAL},
    {"vertex_lighting", SPATIAL},
    {"particle_trails", SPATIAL},
    {"alpha_to_coverage", SPATIAL},
    {"alpha_to_coverage_and_one", SPATIAL},
    {"debug_shadow_splits", SPATIAL},
    {"fog_disabled", SPATIAL},
    {"use_half_res_pass", SKY},
    {"use_quarter_res_pass", SKY},
    {"disable_fog", SKY},
    {"use_debanding", SKY},
    {"read", STENCIL},
    {"write", STENCIL},
    {"write_depth_fail", STENCIL},
    {"compare_always", STENCIL, "compare"},
    {"compare_less", STENCIL, "compare"},
    {"compare_equal", STENCIL, "compare"},
    {"compare_less_or_equal", STENCIL, "compare"},
    {"compare_greater", STENCIL, "compare"},
    {"compare_not_equal", STENCIL, "compare"},
    {"compare_greater_or_equal", STENCIL, "compare"},
};

static const struct mode *find_mode(struct parser *p, const struct token *name, unsigned where) {
    struct nearest nearest = {.typed = name->name->text};
    for (const struct mode *mode = modes; mode < modes + COUNT_OF(modes); mode++) {
        if ((mode->where & where) && token_is(name, mode->name))
            return mode;
    }
    godot3_check(p->compiler, name);
    for (const struct mode *mode = modes; mode < modes + COUNT_OF(modes); mode++)
        if (mode->where & where)
            nearest_offer(&nearest, mode->name);
    reject(p->compiler, name->place, "'%.60s' is not a mode of this shader type; the nearest is %s",
           nearest.typed, nearest.name);
}

static void parse_mode(struct parser *p, unsigned where) {
    const struct token *name = parser_expect_name(p, "a mode");
    const struct mode *mode = find_mode(p, name, where);
    struct render_mode *chosen = NEW(p->compiler, struct render_mode);
    *chosen = (struct render_mode){mode->name, p->scope->shader->modes};
    p->scope->shader->modes = chosen;

    void **entry = compiler_entry(
        p->compiler, FORMAT(p->compiler, "mode %s", mode->group ? mode->group : mode->name));
    const struct render_mode *rival = *entry;
    if (rival)
        reject(p->compiler, name->place, "the shader has %s already; keep one of the two",
               rival->name);
    *entry = chosen;
}

/* render_mode := "render_mode" NAME { "," NAME } ";" */
void parse_render_mode(struct parser *p) {
    parser_take(p);
    do
        parse_mode(p, 1U << p->scope->shader->kind);
    while (parser_accept(p, ","));
    parser_expect(p, ";");
}

/* stencil_mode := "stencil_mode" ( NAME | NUMBER ) { "," ( NAME | NUMBER ) } ";" */
void parse_stencil_mode(struct parser *p) {
    struct shader *shader = p->scope->shader;
    if (shader->kind != PROGRAM_SPATIAL)
        reject(p->compiler, p->token->place, "only a spatial shader has a stencil_mode");
    parser_take(p);
    do {
        if (p->token->kind != TOKEN_NUMBER) {
            parse_mode(p, STENCIL);
            continue;
        }
        struct number number = token_number(p->compiler, parser_take(p));
        if (number.is_float || number.value > UINT8_MAX || shader->has_stencil_reference)
            reject(p->compiler, p->previous->place, "a stencil takes one integer, from 0 to 255");
        shader->has_stencil_reference = true;
        shader->stencil_reference = (int)number.value;
    } while (parser_accept(p, ","));
    parser_expect(p, ";");
}
