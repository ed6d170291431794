// What both stages of a spatial shader share.
#ifndef MODE_unshaded
#define LIT
#endif
#if defined(LIT) || SCENE_FOG || defined(USES_VERTEX) || defined(USES_VIEW) || defined(USES_LIGHT_VERTEX) || defined(USES_ALPHA_HASH_SCALE)
#define PASSES_VERTEX
BETWEEN vec3 between_vertex;
#endif
#if defined(LIT) || SCENE_PASS == PASS_NORMALS || defined(USES_NORMAL)
#define PASSES_NORMAL
BETWEEN vec3 between_normal;
#endif
#if defined(USES_TANGENT) || defined(USES_BINORMAL) || (defined(LIT) && (defined(USES_NORMAL_MAP) || defined(USES_ANISOTROPY)))
#define PASSES_TANGENTS
BETWEEN vec3 between_tangent;
BETWEEN vec3 between_binormal;
#endif
#ifdef USES_UV
BETWEEN vec2 between_uv;
#endif
#ifdef USES_UV2
BETWEEN vec2 between_uv2;
#endif
#ifdef USES_COLOR
BETWEEN vec4 between_color;
#endif
#if defined(DRAWS_EDGES) && !defined(MODE_cull_disabled)
// GLES culls no lines, so the mesh's normal says which way an edge faces.
#define CULLS_EDGES
BETWEEN float between_facing;
#endif

vec3 VERTEX;
vec3 NORMAL;
vec3 TANGENT;
vec3 BINORMAL;
vec2 UV;
vec2 UV2;
vec4 COLOR;
mat4 PROJECTION_MATRIX;
float ROUGHNESS = 1.0;

#ifdef FRAGMENT_STAGE
vec3 VIEW;
vec2 POINT_COORD;
float DEPTH = 0.0;
vec3 LIGHT_VERTEX;
vec3 ALBEDO = vec3(1.0);
float ALPHA = 1.0;
float ALPHA_SCISSOR_THRESHOLD = 1.0;
float ALPHA_HASH_SCALE = 1.0;
float ALPHA_ANTIALIASING_EDGE = 0.0;
vec2 ALPHA_TEXTURE_COORDINATE = vec2(0.0);
float PREMUL_ALPHA_FACTOR = 1.0;
float METALLIC = 0.0;
float SPECULAR = 0.5;
vec3 NORMAL_MAP = vec3(0.5);
float NORMAL_MAP_DEPTH = 1.0;
vec3 BENT_NORMAL_MAP = vec3(0.5);
float RIM = 0.0;
float RIM_TINT = 0.0;
float CLEARCOAT = 0.0;
float CLEARCOAT_ROUGHNESS = 0.0;
float ANISOTROPY = 0.0;
vec2 ANISOTROPY_FLOW = vec2(1.0, 0.0);
float SSS_STRENGTH = 0.0;
vec4 SSS_TRANSMITTANCE_COLOR = vec4(0.0, 0.0, 0.0, 1.0);
float SSS_TRANSMITTANCE_DEPTH = 0.0;
float SSS_TRANSMITTANCE_BOOST = 0.0;
vec3 BACKLIGHT = vec3(0.0);
float AO = 1.0;
float AO_LIGHT_AFFECT = 0.0;
vec3 EMISSION = vec3(0.0);
vec4 FOG = vec4(0.0);
vec4 RADIANCE = vec4(0.0);
vec4 IRRADIANCE = vec4(0.0);
vec3 DIFFUSE_LIGHT = vec3(0.0);
vec3 SPECULAR_LIGHT = vec3(0.0);
#endif
