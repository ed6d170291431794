// What surrounds a canvas_item shader's vertex() and fragment().
uniform sampler2D TEXTURE;
uniform vec4 scene_region, scene_tint, scene_uv_limits; // as struct canvas_item has them

vec2 VERTEX;
vec2 UV;
vec4 COLOR;

BETWEEN vec2 between_uv;
#if defined(SETS_COLOR) || SCENE_OF_NODE == 1
BETWEEN vec4 between_color;
#else
flat BETWEEN vec4 between_color;
#endif
#if defined(USES_VERTEX) || defined(USES_LIGHT_VERTEX) || defined(USES_SHADOW_VERTEX)
#define PASSES_VERTEX
BETWEEN vec2 between_vertex;
#endif

#ifdef VERTEX_STAGE
float POINT_SIZE = 1.0;

vec2 placed(vec2 point) {
#ifdef MODE_skip_vertex_transform
    return point;
#else
    return (scene_model * vec4(point, 0.0, 1.0)).xy;
#endif
}

void main() {
    UV = mesh_uv;
    COLOR = RELAYED(scene_modulate);
#if SCENE_OF_NODE == 1
    COLOR *= mesh_color;
#endif
#ifdef MODE_world_vertex_coords
    VERTEX = placed(mesh_position.xy);
    run_vertex();
#else
    VERTEX = mesh_position.xy;
    run_vertex();
    VERTEX = placed(VERTEX);
#endif
#if SCENE_OF_NODE == 1
    VERTEX = (scene_view * vec4(VERTEX, 0.0, 1.0)).xy;
#endif

    between_uv = UV;
    between_color = COLOR;
#ifdef PASSES_VERTEX
    between_vertex = VERTEX;
#endif
    // Not by scene_projection: llvmpipe compiles a branch for each number of a uniform.
    gl_Position = scene_position(vec4(VERTEX * (2.0 / scene_size) - 1.0, 0.0, 1.0));
}
#else
uniform sampler2D NORMAL_TEXTURE;
uniform sampler2D SPECULAR_SHININESS_TEXTURE;

vec2 SHADOW_VERTEX;
vec3 LIGHT_VERTEX;
vec3 NORMAL = vec3(1.0 / 255.0, -1.0 / 255.0, 0.9999846); // from a flat normal map in 8 bits
vec3 NORMAL_MAP = vec3(0.0, 0.0, 1.0);
float NORMAL_MAP_DEPTH = 1.0;

void main() {
    UV = RELAYED(between_uv);
#if SCENE_OF_NODE == 1
    UV = min(max(UV, scene_uv_limits.xy), scene_uv_limits.zw);
#endif
    COLOR = between_color * texture(TEXTURE, UV);
#ifdef PASSES_VERTEX
    VERTEX = SHADOW_VERTEX = between_vertex;
    LIGHT_VERTEX = vec3(between_vertex, 0.0);
#endif
    run_fragment();
#if SCENE_OF_NODE == 1 && !defined(MODE_unshaded)
    COLOR *= scene_tint;
#endif
    scene_output = COLOR;
}
#endif
