/* The formats that only Assimp reads, and their nodes. */
#include "renderer/model/assimp/assimp_scene.h"

#include "renderer/base/memory.h"
#include "renderer/model/assimp/assimp_io.h"
#include "renderer/model/formats.h"
#include "renderer/model/transform.h"

#include <assimp/cimport.h>
#include <assimp/version.h>
#include <ctype.h>

enum { HEAD_SIZE = 4096 };

/* Assimp takes about this many bytes for each of a file's. */
enum { SCENE_BYTES_PER_BYTE = 8 };

struct assimp_format {
    const char *name; /* whose extension picks the importer */
    void (*place_root)(const struct aiScene *scene, const struct reader *reader);
    bool has_linear_colors, has_short_binds;
};

static bool head_has(struct bytes text, const char *word) {
    return text.size && memmem(text.data, LESSER(text.size, HEAD_SIZE), word, strlen(word));
}

bool fbx_text_matches(struct bytes text) {
    return head_has(text, "FBXHeaderExtension:");
}

bool collada_matches(struct bytes text) {
    return bytes_start_with(text, "<") && head_has(text, "<COLLADA");
}

void assimp_read_matrix(const struct aiMatrix4x4 *matrix, float out[16]) {
    float rows[4][4];
    memcpy(rows, matrix, sizeof rows);
    for (int i = 0; i < 16; i++)
        out[i] = rows[i % 4][i / 4];
}

static int compare_nodes(const void *a, const void *b) {
    return strcmp(((const struct assimp_node *)a)->name, ((const struct assimp_node *)b)->name);
}

const struct assimp_node *assimp_find_node(const struct assimp_scene *in, const char *name) {
    return bsearch(&(struct assimp_node){name}, in->names.data,
                   in->names.size / sizeof(struct assimp_node), sizeof(struct assimp_node),
                   compare_nodes);
}

/* Until the meshes are read, a node's `first_surface` is 1 + the number of its mesh, or 0. */
static bool add_node(struct assimp_scene *in, const struct aiNode *from, int parent) {
    int index = in->reader->model->node_count;
    struct node *node = reader_add_node(in->reader, from->mName.data, parent);
    if (!node)
        return false;
    mat4 matrix;
    assimp_read_matrix(&from->mTransformation, (float *)matrix);
    node->rest = trs_from_matrix(matrix);
    struct assimp_node named = {node->name, index, (int)from->mNumMeshes};
    bool ok = buffer_append(&in->names, &named, sizeof named) || fail_memory(in->reader->err);
    for (unsigned i = 0; ok && i < from->mNumMeshes; i++) {
        node = from->mNumMeshes > 1 ? reader_add_node(in->reader, "", index) : node;
        ok = node;
        if (node && from->mMeshes[i] < in->scene->mNumMeshes)
            node->first_surface = 1 + (int)from->mMeshes[i];
    }
    for (unsigned i = 0; ok && i < from->mNumChildren; i++)
        ok = add_node(in, from->mChildren[i], index);
    return ok;
}

static bool check_size(const struct assimp_scene *in) {
    const struct model *model = in->reader->model;
    int64_t faces = 0;
    for (int i = 0; i < model->node_count; i++)
        if (model->nodes[i].first_surface)
            faces += in->scene->mMeshes[model->nodes[i].first_surface - 1]->mNumFaces;
    return reader_check_triangles(in->reader, faces);
}

/* The nodes that Assimp makes for an FBX node's pivots stand just above it, and have its name. */
static bool is_pivot_of(const struct node *pivot, const char *name) {
    static const char mark[] = "_$AssimpFbx$_";
    size_t length = strlen(name);
    return strncmp(pivot->name, name, length) == 0 &&
           strncmp(pivot->name + length, mark, strlen(mark)) == 0;
}

/* An FBX's bind matrices should start from where the mesh's node is in the file. Assimp 5.2 starts
 * from that node's place in its parent, and later ones of 5 from the parent's own. */
static void mend_binds(const struct model *model, const struct node *node) {
    const struct node *nodes = model->nodes, *named = node->name[0] ? node : &nodes[node->parent];
    const struct node *parent = named > nodes ? &nodes[named->parent] : nodes;
    while (parent > nodes && is_pivot_of(parent, named->name))
        parent = &nodes[parent->parent];
    struct transform place = TRANSFORM_IDENTITY, step, undo = TRANSFORM_IDENTITY;
    for (const struct node *at = node;; at = &nodes[at->parent]) {
        step = at > nodes ? transform_from_trs(&at->rest) : TRANSFORM_IDENTITY;
        if (at == parent)
            transform_invert(aiGetVersionMinor() > 2 ? &step : &place, &undo);
        if (at == nodes)
            break;
        place = transform_combine(&step, &place);
    }
    place = transform_combine(&undo, &place);
    const struct skin *skin = &model->skins[node->skin];
    for (struct joint *joint = skin->joints; joint < skin->joints + skin->joint_count; joint++) {
        mat4 matrix;
        step = transform_from_matrix(joint->inverse_bind);
        step = transform_combine(&step, &place);
        transform_to_matrix(&step, matrix);
        memcpy(joint->inverse_bind, matrix, sizeof matrix);
    }
}

static bool show_mesh(struct assimp_scene *in, const struct assimp_format *format,
                      struct node *node) {
    int number = node->first_surface - 1;
    struct assimp_mesh *mesh = &in->meshes[number];
    bool is_new = !mesh->is_read;
    if (is_new && !(mesh->is_read = assimp_read_mesh(in, in->scene->mMeshes[number], mesh)))
        return false;
    node->first_surface = GREATER(mesh->surface, 0);
    node->surface_count = mesh->surface != NO_INDEX;
    node->skin = mesh->skin;
    if (is_new && node->skin != NO_INDEX && format->has_short_binds)
        mend_binds(in->reader->model, node);
    return !node->surface_count ||
           reader_add_weights(in->reader, node,
                              in->reader->model->surfaces[mesh->surface].morph_count);
}

static bool has_textures(const struct aiScene *scene) {
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        for (enum aiTextureType type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; type++)
            if (aiGetMaterialTextureCount(scene->mMaterials[i], type))
                return true;
    return false;
}

static bool read_scene(struct assimp_scene *in, const struct assimp_format *format) {
    struct model *model = in->reader->model;
    if (!add_node(in, in->scene->mRootNode, NO_INDEX) || !check_size(in))
        return false;
    qsort(in->names.data, in->names.size / sizeof(struct assimp_node), sizeof(struct assimp_node),
          compare_nodes);
    format->place_root(in->scene, in->reader);
    model->has_root = true;
    model->has_textures = has_textures(in->scene);
    if (in->reader->options->for_scene && (in->scene->mNumLights || in->scene->mNumCameras))
        warnings_add(in->reader->warnings, "the lights and cameras of %.120s are left out",
                     in->reader->file->path);
    for (int i = 0; i < model->node_count; i++)
        if (model->nodes[i].first_surface && !show_mesh(in, format, &model->nodes[i]))
            return false;
    return assimp_read_clips(in);
}

static bool read_file(struct reader *reader, struct bytes bytes,
                      const struct assimp_format *format) {
    if (!memory_claim(bytes.size * SCENE_BYTES_PER_BYTE, reader->err))
        return false;
    const struct aiScene *scene = assimp_import(bytes, format->name);
    if (!scene)
        return reader_fail(reader, "%s", aiGetErrorString());
    struct assimp_scene in = {reader, scene, format->has_linear_colors};
    in.meshes = memory_array(scene->mNumMeshes, sizeof *in.meshes, reader->err);
    in.materials = memory_array(scene->mNumMaterials, 2 * sizeof *in.materials, reader->err);
    bool ok = in.meshes && in.materials && (!scene->mRootNode || read_scene(&in, format));
    buffer_release(&in.names);
    free(in.meshes);
    free(in.materials);
    aiReleaseImport(scene);
    return ok;
}

static const void *setting(const struct aiScene *scene, const char *key, enum aiMetadataType type) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++)
        if (strcmp(settings->mKeys[i].data, key) == 0 && settings->mValues[i].mType == type)
            return settings->mValues[i].mData;
    return NULL;
}

/* An FBX says how many centimetres its unit is, and which way is up. Assimp 5.4 puts these in the
 * root's transform and 5.2 does not, so that is set anew. */
static void place_fbx(const struct aiScene *scene, const struct reader *reader) {
    const float *centimetres = setting(scene, "UnitScaleFactor", AI_FLOAT);
    const int32_t *up_axis = setting(scene, "UpAxis", AI_INT32);
    reader_set_root(reader, centimetres && *centimetres > 0 ? *centimetres / 100.0 : 1,
                    up_axis && *up_axis == 2);
}

/* Assimp has turned and scaled the root. */
static void place_collada(const struct aiScene *scene, const struct reader *reader) {
    reader->model->was_z_up = scene->mRootNode->mTransformation.b3 > 0;
}

bool fbx_read(struct reader *reader) {
    bool has_short_binds = aiGetVersionMajor() == 5;
    return read_file(reader, reader->bytes,
                     &(struct assimp_format){"model.fbx", place_fbx, true, has_short_binds});
}

/* Assimp 5.2 cannot read a number that stands apart from its tag, as in "<color> 1 0 0 1", which is
 * how Godot's exporter for Blender writes them. */
static bool drop_spaces_after_tags(struct bytes xml, struct buffer *out) {
    uint8_t *kept = buffer_reserve(out, xml.size);
    if (!kept)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < xml.size; i++)
        if (count == 0 || kept[count - 1] != '>' || !isspace(xml.data[i]))
            kept[count++] = xml.data[i];
    buffer_commit(out, count);
    return true;
}

bool collada_read(struct reader *reader) {
    struct buffer xml = {0};
    bool ok =
        (drop_spaces_after_tags(reader->bytes, &xml) || fail_memory(reader->err)) &&
        read_file(reader, buffer_bytes(&xml), &(struct assimp_format){"model.dae", place_collada});
    buffer_release(&xml);
    return ok;
}
