#include "renderer/godot/scene/node_3d.h"

#include <cglm/struct.h>
#include <fnmatch.h>

bool node_3d_is_one(const struct scene_node *node) {
    return fnmatch(
               "@(!(NavigationAgent)3D|GridMap|Decal|ReflectionProbe|VoxelGI|Lightmap*|FogVolume)",
               node->resource->type, FNM_EXTMATCH) == 0;
}

static mat4s from_euler(vec3s radians, int order) {
    static const char orders[][4] = {"xyz", "xzy", "yxz", "yzx", "zxy", "zyx"};
    mat4s turn = glms_mat4_identity();
    for (const char *name = orders[order >= 0 && order < 6 ? order : 2]; *name; name++) {
        vec3s axis = {0};
        axis.raw[*name - 'x'] = 1;
        turn = glms_rotate(turn, radians.raw[*name - 'x'], axis);
    }
    return turn;
}

vec4s node_3d_euler(mat4s transform) {
    vec3s x = glms_vec3_normalize(glms_vec3(transform.col[0]));
    vec3s y = glms_vec3_normalize(glms_vec3(transform.col[1]));
    vec3s z = glms_vec3_normalize(glms_vec3(transform.col[2]));
    if (fabsf(z.y) > 0.99999F)
        return (vec4s){{copysignf(GLM_PI_2f, -z.y), atan2f(-x.z, x.x), 0}};
    return (vec4s){{asinf(-z.y), atan2f(z.x, z.z), atan2f(x.y, y.y)}};
}

mat4s node_3d_local(const struct scene_node *node) {
    const struct variant *radians = node_value(node, "rotation");
    const struct variant *degrees = node_value(node, "rotation_degrees");
    const struct variant *quaternion = node_value(node, "quaternion");
    const struct variant *scale = node_value(node, "scale");
    mat4s local = variant_transform(node_value(node, "transform"));
    vec3s position = variant_vec3(node_value(node, "position"), glms_vec3(local.col[3]));
    if (radians || degrees || quaternion || scale) {
        vec3s own =
            glms_vec3_scale(glms_decompose_scalev(local), glms_mat4_det(local) < 0 ? -1 : 1);
        for (int i = 0; i < 3; i++)
            local.col[i] = own.raw[i] != 0 ? glms_vec4_divs(local.col[i], own.raw[i])
                                           : glms_mat4_identity().col[i];
        int order = variant_int(node_value(node, "rotation_order"), -1);
        vec4s turn = variant_vec4(quaternion, (vec4s){{0, 0, 0, 1}});
        if (quaternion)
            local =
                glms_quat_mat4(glms_quat_normalize((versors){{turn.x, turn.y, turn.z, turn.w}}));
        else if (degrees)
            local = from_euler(glms_vec3_scale(variant_vec3(degrees, own), GLM_PIf / 180), order);
        else if (radians)
            local = from_euler(variant_vec3(radians, own), order);
        local = glms_scale(local, variant_vec3(scale, own));
    }
    local.col[3] = glms_vec4(position, 1);
    return local;
}

struct placed_node node_3d_place(struct scene_node *node, const struct placed_node *parent) {
    if (!node_3d_is_one(node))
        return (struct placed_node){glms_mat4_identity(), node, true};
    struct placed_node placed = {node_3d_local(node), node,
                                 variant_bool(node_value(node, "visible"), true)};
    if (parent && !variant_bool(node_value(node, "top_level"), false))
        placed.transform = glms_mat4_mul(parent->transform, placed.transform);
    placed.is_visible &= !parent || parent->is_visible;
    return placed;
}
