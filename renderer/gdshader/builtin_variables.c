#include "renderer/gdshader/builtins.h"

struct variable {
    const char *name, *type;
    const char *access; /* an `enum access` for vertex(), fragment(), light() and other functions */
    const char *glsl;   /* NULL where a template declares a variable of this name */
};

static const struct variable common[] = {
    {"TIME", "float", "ssss", "scene_time"},
    {"PI", "float", "cccc", "3.14159265359"},
    {"TAU", "float", "cccc", "6.28318530718"},
    {"E", "float", "cccc", "2.71828182846"},
};

/* What canvas_item and spatial shaders share. */
static const struct variable of_meshes[] = {
    {"VERTEX_ID", "int", "r---", "gl_VertexID"},
    {"INSTANCE_ID", "int", "r---", "0"},
    {"INSTANCE_CUSTOM", "vec4", "r---", "vec4(0.0)"},
    {"CUSTOM0", "vec4", "r---", "vec4(0.0)"},
    {"CUSTOM1", "vec4", "r---", "vec4(0.0)"},
    {"POINT_SIZE", "float", "w---"},
    {"UV", "vec2", "wrr-"},
    {"FRAGCOORD", "vec4", "-rr-", "gl_FragCoord"},
    {"SCREEN_UV", "vec2", "-rr-", "(gl_FragCoord.xy * between_pixel_size)"},
    {"NORMAL_MAP", "vec3", "-w--"},
    {"NORMAL_MAP_DEPTH", "float", "-w--"},
};

static const struct variable canvas[] = {
    {"VERTEX", "vec2", "ww--"},
    {"COLOR", "vec4", "wwr-"},
    {"MODEL_MATRIX", "mat4", "s---", "scene_model"},
    {"CANVAS_MATRIX", "mat4", "r---", "scene_view"},
    {"SCREEN_MATRIX", "mat4", "s---", "scene_projection"},
    {"AT_LIGHT_PASS", "bool", "rr--", "false"},
    {"TEXTURE", "sampler2D", "-rr-"},
    {"TEXTURE_PIXEL_SIZE", "vec2", "sss-", "scene_texel_size"},
    {"SCREEN_PIXEL_SIZE", "vec2", "-s--", "(1.0 / scene_size)"},
    {"REGION_RECT", "vec4", "-r--", "scene_region"},
    {"POINT_COORD", "vec2", "-rr-", "vec2(0.0)"},
    {"NORMAL", "vec3", "-wr-"},
    {"NORMAL_TEXTURE", "sampler2D", "-r--"},
    {"SPECULAR_SHININESS", "vec4", "-rr-", "vec4(1.0)"},
    {"SPECULAR_SHININESS_TEXTURE", "sampler2D", "-r--"},
    {"LIGHT_VERTEX", "vec3", "-wr-"},
    {"SHADOW_VERTEX", "vec2", "-w--"},
    /* light() is only checked, so no template declares these. */
    {"LIGHT", "vec4", "--w-"},
    {"LIGHT_COLOR", "vec4", "--r-"},
    {"LIGHT_DIRECTION", "vec3", "--r-"},
    {"LIGHT_ENERGY", "float", "--r-"},
    {"LIGHT_IS_DIRECTIONAL", "bool", "--r-"},
    {"LIGHT_POSITION", "vec3", "--r-"},
    {"SHADOW_MODULATE", "vec4", "--w-"},
};

static const struct variable spatial[] = {
    {"CLIP_SPACE_FAR", "float", "cccc", "0.0"},
    {"EXPOSURE", "float", "rrrr", "1.0"},
    {"IN_SHADOW_PASS", "bool", "rrrr", "(SCENE_PASS == PASS_SHADOW)"},
    {"IS_MULTIVIEW", "bool", "cccc", "false"},
    {"OUTPUT_IS_SRGB", "bool", "cccc", "false"},
    {"VIEWPORT_SIZE", "vec2", "sss-", "scene_size"},
    {"VIEW_INDEX", "int", "rr--", "0"},
    {"VIEW_MONO_LEFT", "int", "rr--", "0"},
    {"VIEW_RIGHT", "int", "rr--", "1"},
    {"EYE_OFFSET", "vec3", "rr--", "vec3(0.0)"},

    {"MODEL_MATRIX", "mat4", "sss-", "scene_model"},
    {"MODEL_NORMAL_MATRIX", "mat3", "ss--", "scene_model_normal"},
    {"MODELVIEW_MATRIX", "mat4", "w---"},
    {"MODELVIEW_NORMAL_MATRIX", "mat3", "w---"},
    {"VIEW_MATRIX", "mat4", "sss-", "scene_view"},
    {"INV_VIEW_MATRIX", "mat4", "sss-", "scene_inverse_view"},
    {"MAIN_CAM_INV_VIEW_MATRIX", "mat4", "s---", "scene_main_inverse_view"},
    {"PROJECTION_MATRIX", "mat4", "wrr-"},
    {"INV_PROJECTION_MATRIX", "mat4", "sss-", "scene_inverse_projection"},
    {"CAMERA_POSITION_WORLD", "vec3", "ss--", "scene_inverse_view[3].xyz"},
    {"CAMERA_DIRECTION_WORLD", "vec3", "ss--", "scene_inverse_view[2].xyz"},
    {"CAMERA_VISIBLE_LAYERS", "uint", "rr--", "0xFFFFFu"},
    {"NODE_POSITION_WORLD", "vec3", "ss--", "scene_model[3].xyz"},
    {"NODE_POSITION_VIEW", "vec3", "ss--", "scene_model_view[3].xyz"},

    {"VERTEX", "vec3", "wr--"},
    {"NORMAL", "vec3", "wwr-"},
    {"TANGENT", "vec3", "ww--"},
    {"BINORMAL", "vec3", "ww--"},
    {"UV2", "vec2", "wrr-"},
    {"COLOR", "vec4", "wr--"},
    {"POSITION", "vec4", "w---"},
    {"Z_CLIP_SCALE", "float", "w---"},
    {"CUSTOM2", "vec4", "r---", "vec4(0.0)"},
    {"CUSTOM3", "vec4", "r---", "vec4(0.0)"},
    {"BONE_INDICES", "uvec4", "r---", "uvec4(0u)"},
    {"BONE_WEIGHTS", "vec4", "r---", "vec4(0.0)"},

    {"VIEW", "vec3", "-rr-"},
    {"FRONT_FACING", "bool", "-r--", "gl_FrontFacing"},
    {"POINT_COORD", "vec2", "-r--"},
    {"DEPTH", "float", "-w--"},
    {"LIGHT_VERTEX", "vec3", "-w--"},
    {"ALBEDO", "vec3", "-wr-"},
    {"ALPHA", "float", "-ww-"},
    {"ALPHA_SCISSOR_THRESHOLD", "float", "-w--"},
    {"ALPHA_HASH_SCALE", "float", "-w--"},
    {"ALPHA_ANTIALIASING_EDGE", "float", "-w--"},
    {"ALPHA_TEXTURE_COORDINATE", "vec2", "-w--"},
    {"PREMUL_ALPHA_FACTOR", "float", "-w--"},
    {"METALLIC", "float", "-wr-"},
    {"SPECULAR", "float", "-w--"},
    {"ROUGHNESS", "float", "wwr-"},
    {"RIM", "float", "-w--"},
    {"RIM_TINT", "float", "-w--"},
    {"CLEARCOAT", "float", "-w--"},
    {"CLEARCOAT_ROUGHNESS", "float", "-w--"},
    {"ANISOTROPY", "float", "-w--"},
    {"ANISOTROPY_FLOW", "vec2", "-w--"},
    {"BENT_NORMAL_MAP", "vec3", "-w--"},
    {"SSS_STRENGTH", "float", "-w--"},
    {"SSS_TRANSMITTANCE_COLOR", "vec4", "-w--"},
    {"SSS_TRANSMITTANCE_DEPTH", "float", "-w--"},
    {"SSS_TRANSMITTANCE_BOOST", "float", "-w--"},
    {"BACKLIGHT", "vec3", "-wr-"},
    {"AO", "float", "-w--"},
    {"AO_LIGHT_AFFECT", "float", "-w--"},
    {"EMISSION", "vec3", "-w--"},
    {"FOG", "vec4", "-w--"},
    {"RADIANCE", "vec4", "-w--"},
    {"IRRADIANCE", "vec4", "-w--"},

    {"LIGHT", "vec3", "--r-"},
    {"LIGHT_COLOR", "vec3", "--r-", "(light_color * 3.14159265359)"},
    {"LIGHT_IS_DIRECTIONAL", "bool", "--r-"},
    {"ATTENUATION", "float", "--r-"},
    {"SPECULAR_AMOUNT", "float", "--r-"},
    {"DIFFUSE_LIGHT", "vec3", "--w-"},
    {"SPECULAR_LIGHT", "vec3", "--w-"},
};

#define SKY_LIGHT(n)                                                                               \
    {"LIGHT" #n "_ENABLED", "bool", "rrrr", "(SCENE_SUNS > " #n ")"},                              \
        {"LIGHT" #n "_DIRECTION", "vec3", "ssss", "scene_sun_direction[" #n "].xyz"},              \
        {"LIGHT" #n "_ENERGY", "float", "ssss", "scene_sun_direction[" #n "].w"},                  \
        {"LIGHT" #n "_COLOR", "vec3", "ssss", "scene_sun_color[" #n "].rgb"}, {                    \
        "LIGHT" #n "_SIZE", "float", "ssss", "scene_sun_color[" #n "].w"                           \
    }

/* sky() has the place of fragment(). */
static const struct variable sky[] = {
    {"POSITION", "vec3", "ssss", "scene_inverse_view[3].xyz"},
    {"RADIANCE", "samplerCube", "rrrr"},
    {"AT_CUBEMAP_PASS", "bool", "rrrr", "(SCENE_PASS == PASS_RADIANCE)"},
    {"AT_HALF_RES_PASS", "bool", "rrrr"},
    {"AT_QUARTER_RES_PASS", "bool", "rrrr"},
    SKY_LIGHT(0),
    SKY_LIGHT(1),
    SKY_LIGHT(2),
    SKY_LIGHT(3),
    {"EYEDIR", "vec3", "-r--"},
    {"SKY_COORDS", "vec2", "-r--"},
    {"FRAGCOORD", "vec4", "-r--", "gl_FragCoord"},
    {"SCREEN_UV", "vec2", "-r--", "(gl_FragCoord.xy * between_pixel_size)"},
    {"HALF_RES_COLOR", "vec4", "-r--"},
    {"QUARTER_RES_COLOR", "vec4", "-r--"},
    {"COLOR", "vec3", "-w--"},
    {"ALPHA", "float", "-w--"},
    {"FOG", "vec4", "-w--"},
};

static void declare_all(struct compiler *compiler, struct shader *shader,
                        const struct variable *variables, size_t count) {
    for (const struct variable *variable = variables; variable < variables + count; variable++) {
        struct symbol *symbol = NEW(compiler, struct symbol);
        *symbol = (struct symbol){
            .kind = SYMBOL_BUILTIN_VARIABLE,
            .name = compiler_name(compiler, variable->name),
            .glsl = variable->glsl ? variable->glsl : variable->name,
            .type = {element_named(variable->type)},
            .access = variable->access,
            .next = shader->builtins,
        };
        shader->builtins = symbol;
        symbol->name->symbol = symbol;
    }
}

void builtin_variables_declare(struct compiler *compiler, struct shader *shader) {
    declare_all(compiler, shader, common, COUNT_OF(common));
    if (shader->kind == PROGRAM_SKY) {
        declare_all(compiler, shader, sky, COUNT_OF(sky));
        return;
    }
    declare_all(compiler, shader, of_meshes, COUNT_OF(of_meshes));
    if (shader->kind == PROGRAM_CANVAS)
        declare_all(compiler, shader, canvas, COUNT_OF(canvas));
    else
        declare_all(compiler, shader, spatial, COUNT_OF(spatial));
}
