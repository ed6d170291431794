// A spatial shader's vertex(), and what surrounds it.
mat4 MODELVIEW_MATRIX;
mat3 MODELVIEW_NORMAL_MATRIX;
vec4 POSITION = vec4(0.0);
float POINT_SIZE = 1.0;
float Z_CLIP_SCALE = 1.0;

void transform(mat4 points, mat3 directions) {
    VERTEX = (points * vec4(VERTEX, 1.0)).xyz;
    NORMAL = directions * NORMAL;
    TANGENT = directions * TANGENT;
    BINORMAL = directions * BINORMAL;
}

void pass_on() {
#ifdef PASSES_VERTEX
    between_vertex = VERTEX;
#endif
#ifdef PASSES_NORMAL
    between_normal = normalize(NORMAL);
#endif
#ifdef PASSES_TANGENTS
    between_tangent = normalize(TANGENT);
    between_binormal = normalize(BINORMAL);
#endif
#ifdef USES_UV
    between_uv = UV;
#endif
#ifdef USES_UV2
    between_uv2 = UV2;
#endif
#ifdef USES_COLOR
    between_color = COLOR;
#endif
#ifdef CULLS_EDGES
    between_facing = -dot(scene_model_view_normal * mesh_normal, VERTEX);
#endif
#ifdef LIT
    pass_light();
#endif
}

void main() {
    VERTEX = mesh_position;
    NORMAL = mesh_normal;
    TANGENT = mesh_tangent.xyz;
    BINORMAL = normalize(cross(NORMAL, TANGENT) * mesh_tangent.w);
    UV = mesh_uv;
    UV2 = mesh_uv2;
    COLOR = mesh_color;
    MODELVIEW_MATRIX = scene_model_view;
    MODELVIEW_NORMAL_MATRIX = scene_model_view_normal;
    PROJECTION_MATRIX = scene_projection;

#if defined(MODE_skip_vertex_transform)
    run_vertex();
#elif defined(MODE_world_vertex_coords)
    transform(scene_model, scene_model_normal);
    run_vertex();
    transform(scene_view, mat3(scene_view));
#else
    run_vertex();
    transform(MODELVIEW_MATRIX, MODELVIEW_NORMAL_MATRIX);
#endif
    pass_on();

#ifndef SETS_POSITION
    POSITION = PROJECTION_MATRIX * vec4(VERTEX, 1.0);
#endif
#ifdef SETS_Z_CLIP_SCALE
    POSITION.z = mix(POSITION.w, POSITION.z, Z_CLIP_SCALE);
#endif
    gl_PointSize = POINT_SIZE;
    gl_Position = scene_position(POSITION);
}
