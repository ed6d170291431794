/* assimp_read_mesh(): faces, vertices, bones and morph targets. */
#include "renderer/base/memory.h"
#include "renderer/mesh/duplicates.h"
#include "renderer/mesh/shape.h"
#include "renderer/mesh/vector.h"
#include "renderer/model/assimp/assimp_scene.h"
#include "renderer/model/faces.h"
#include "renderer/model/phong.h"

enum { MAX_INFLUENCES = 8 };

/* Assimp gives most corners a vertex of their own. Those that are alike in all this become one. */
struct assimp_vertex {
    struct vertex vertex;
    struct influence influences[MAX_INFLUENCES];
    uint32_t morphed; /* 1 + its index in the mesh, if a morph target moves it */
};

static vec3s vector_of(struct aiVector3D vector) {
    return (vec3s){{vector.x, vector.y, vector.z}};
}

/* Assimp's v grows upward, and Godot's downward. */
static void read_uv(const struct aiVector3D *uvs, unsigned index, float uv[2]) {
    if (uvs) {
        uv[0] = uvs[index].x;
        uv[1] = 1 - uvs[index].y;
    }
}

static void read_vertex(const struct aiMesh *mesh, unsigned index, struct vertex *vertex) {
    *vertex = PLAIN_VERTEX;
    vector_store(vertex->position, vector_of(mesh->mVertices[index]));
    read_uv(mesh->mTextureCoords[0], index, vertex->uv);
    read_uv(mesh->mTextureCoords[1], index, vertex->uv2);
    if (mesh->mColors[0])
        memcpy(vertex->color, &mesh->mColors[0][index], sizeof vertex->color);
    if (mesh->mNormals)
        vector_store(vertex->normal, vector_of(mesh->mNormals[index]));
    if (mesh->mNormals && mesh->mTangents && mesh->mBitangents) {
        vec3s tangent = vector_of(mesh->mTangents[index]);
        vector_store(vertex->tangent, tangent);
        vertex->tangent[3] = glms_vec3_dot(glms_vec3_cross(vector_load(vertex->normal), tangent),
                                           vector_of(mesh->mBitangents[index]));
    }
}

static struct morph_offset read_offset(const struct aiMesh *mesh, unsigned target, unsigned index) {
    const struct aiAnimMesh *shape = mesh->mAnimMeshes[target];
    struct morph_offset offset = {0};
    if (shape->mVertices && index < shape->mNumVertices)
        vector_store(offset.position, glms_vec3_sub(vector_of(shape->mVertices[index]),
                                                    vector_of(mesh->mVertices[index])));
    if (shape->mNormals && mesh->mNormals && index < shape->mNumVertices)
        vector_store(offset.normal, glms_vec3_sub(vector_unit(vector_of(shape->mNormals[index])),
                                                  vector_unit(vector_of(mesh->mNormals[index]))));
    return offset;
}

static bool is_morphed(const struct aiMesh *mesh, unsigned index) {
    for (unsigned target = 0; target < mesh->mNumAnimMeshes; target++)
        if (!vector_is_zero(vector_load(read_offset(mesh, target, index).position)))
            return true;
    return false;
}

/* The strongest are kept. */
static void add_influence(struct influence *influences, struct influence added) {
    struct influence *weakest = influences;
    for (int i = 1; i < MAX_INFLUENCES; i++)
        weakest = influences[i].weight < weakest->weight ? &influences[i] : weakest;
    if (added.weight > weakest->weight)
        *weakest = added;
}

static bool read_bones(struct assimp_scene *in, const struct aiMesh *mesh,
                       struct assimp_vertex *vertices) {
    struct skin *skin = reader_add_skin(in->reader, mesh->mNumBones);
    for (uint32_t i = 0; skin && i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const struct assimp_node *node = assimp_find_node(in, bone->mName.data);
        skin->joints[i].node = node ? node->index : 0;
        assimp_read_matrix(&bone->mOffsetMatrix, skin->joints[i].inverse_bind);
        for (unsigned k = 0; node && bone->mWeights && k < bone->mNumWeights; k++)
            if (bone->mWeights[k].mVertexId < mesh->mNumVertices)
                add_influence(vertices[bone->mWeights[k].mVertexId].influences,
                              (struct influence){i, bone->mWeights[k].mWeight});
    }
    return skin;
}

/* Of faces, lines and points, a mesh's first kind is read. */
static bool read_faces(const struct reader *reader, const struct aiMesh *mesh,
                       const struct mesh *pool, struct mesh *out) {
    unsigned most = 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        most = GREATER(most, mesh->mFaces[i].mNumIndices);
    out->primitive = most > 2    ? PRIMITIVE_TRIANGLES
                     : most == 2 ? PRIMITIVE_LINES
                                 : PRIMITIVE_POINTS;
    struct buffer indices = {0};
    bool ok = true;
    for (const struct aiFace *face = mesh->mFaces; ok && face < mesh->mFaces + mesh->mNumFaces;
         face++)
        if (face->mNumIndices > 2)
            ok = faces_cut(reader, pool, face->mIndices, face->mNumIndices, &indices);
        else if (face->mNumIndices == most)
            ok = buffer_append(&indices, face->mIndices, most * sizeof(uint32_t)) ||
                 fail_memory(reader->err);
    out->indices = (void *)indices.data;
    out->index_count = indices.size / sizeof(uint32_t);
    return ok;
}

static bool fill_surface(struct reader *reader, const struct aiMesh *mesh,
                         const struct assimp_vertex *vertices, struct bytes used,
                         struct surface *surface) {
    const uint32_t *olds = (const void *)used.data;
    size_t count = used.size / sizeof *olds;
    if (!reader_add_vertices(reader, surface, count) ||
        (mesh->mNumBones && !reader_add_influences(reader, surface, MAX_INFLUENCES)) ||
        (mesh->mNumAnimMeshes && !reader_add_morphs(reader, surface, (int)mesh->mNumAnimMeshes)))
        return false;
    for (size_t i = 0; i < count; i++) {
        const struct assimp_vertex *from = &vertices[olds[i]];
        surface->mesh.vertices[i] = from->vertex;
        if (surface->influences)
            memcpy(&surface->influences[i * MAX_INFLUENCES], from->influences,
                   sizeof from->influences);
        for (unsigned k = 0; from->morphed && k < mesh->mNumAnimMeshes; k++)
            surface->morphs[k * count + i] = read_offset(mesh, k, from->morphed - 1);
    }
    phong_mend_colors(&surface->mesh);
    surface->has_own_normals = mesh->mNormals;
    surface->has_uvs = mesh->mTextureCoords[0];
    surface->has_colors = mesh->mColors[0];
    return true;
}

static bool weld(struct reader *reader, const struct aiMesh *mesh, struct assimp_vertex *vertices,
                 struct surface *surface) {
    uint32_t *firsts = duplicates_find(vertices, mesh->mNumVertices, sizeof *vertices, reader->err);
    uint32_t *indices = surface->mesh.indices;
    for (size_t i = 0; firsts && i < surface->mesh.index_count; i++)
        indices[i] = indices[i] < mesh->mNumVertices ? firsts[indices[i]] : UINT32_MAX;
    struct buffer used = {0};
    bool ok = firsts && faces_renumber(reader, &surface->mesh, mesh->mNumVertices, &used) &&
              fill_surface(reader, mesh, vertices, buffer_bytes(&used), surface);
    buffer_release(&used);
    free(firsts);
    return ok;
}

bool assimp_read_mesh(struct assimp_scene *in, const struct aiMesh *mesh, struct assimp_mesh *out) {
    struct reader *reader = in->reader;
    out->surface = out->skin = NO_INDEX;
    if (!mesh->mVertices || !mesh->mNumFaces)
        return true;
    out->surface = reader->model->surface_count;
    out->skin = mesh->mNumBones ? reader->model->skin_count : NO_INDEX;
    struct mesh pool = {memory_array(mesh->mNumVertices, sizeof *pool.vertices, reader->err),
                        mesh->mNumVertices};
    struct assimp_vertex *vertices =
        memory_array(mesh->mNumVertices, sizeof *vertices, reader->err);
    struct surface *surface =
        pool.vertices && vertices ? reader_add_surface(reader, PRIMITIVE_TRIANGLES) : NULL;
    for (unsigned i = 0; surface && i < mesh->mNumVertices; i++) {
        read_vertex(mesh, i, &pool.vertices[i]);
        vertices[i].vertex = pool.vertices[i];
        vertices[i].morphed = is_morphed(mesh, i) ? 1 + i : 0;
    }
    bool ok =
        surface && (!mesh->mNumBones || read_bones(in, mesh, vertices)) &&
        read_faces(reader, mesh, &pool, &surface->mesh) && weld(reader, mesh, vertices, surface) &&
        (!reader->options->materials || assimp_give_material(in, mesh->mMaterialIndex, surface));
    free(pool.vertices);
    free(vertices);
    return ok;
}
