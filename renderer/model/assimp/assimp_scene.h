/* Assimp's scene on its way into a model, and the steps of that. Assimp checks little, and its own
 * validation would refuse a whole file for a fault in a part that is not drawn. */
#pragma once

#include "renderer/model/reader.h"

#include <assimp/scene.h>

struct assimp_scene {
    struct reader *reader;
    const struct aiScene *scene;
    bool has_linear_colors;
    struct buffer names; /* of the nodes, in order once they are all read */
    struct assimp_mesh {
        bool is_read;
        int surface, skin;
    } * meshes;
    int *
        materials; /* for each, without and with vertex colours: 1 + its index in the model, or 0 */
};

/* A node of Assimp's that has several meshes is followed by a child for each. */
struct assimp_node {
    const char *name;
    int index, mesh_count;
};

/* Bones and clips name their nodes. NULL if there is none. */
const struct assimp_node *assimp_find_node(const struct assimp_scene *in, const char *name);

/* Adds its surface and its skin, if it has any. */
bool assimp_read_mesh(struct assimp_scene *in, const struct aiMesh *mesh, struct assimp_mesh *out);
bool assimp_give_material(struct assimp_scene *in, unsigned index, struct surface *surface);
bool assimp_read_clips(struct assimp_scene *in);

/* By columns. */
void assimp_read_matrix(const struct aiMatrix4x4 *matrix, float out[16]);
