/* assimp_give_material(): each is read when a surface first asks for it. */
#include "renderer/model/assimp/assimp_scene.h"
#include "renderer/model/images.h"
#include "renderer/model/phong.h"

/* The first of each map's that a material has serves. */
static const struct {
    enum aiTextureType type;
    enum phong_map map;
} map_types[] = {
    {aiTextureType_BASE_COLOR, PHONG_DIFFUSE},
    {aiTextureType_DIFFUSE, PHONG_DIFFUSE},
    {aiTextureType_OPACITY, PHONG_OPACITY},
    {aiTextureType_NORMAL_CAMERA, PHONG_NORMAL},
    {aiTextureType_NORMALS, PHONG_NORMAL},
    {aiTextureType_HEIGHT, PHONG_NORMAL},
    {aiTextureType_EMISSION_COLOR, PHONG_EMISSION},
    {aiTextureType_EMISSIVE, PHONG_EMISSION},
    {aiTextureType_DIFFUSE_ROUGHNESS, PHONG_ROUGHNESS},
    {aiTextureType_METALNESS, PHONG_METALLIC},
};

/* It goes by "*" and its number, or by its name. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    if (name[0] == '*') {
        unsigned long number = strtoul(name + 1, NULL, 10);
        return number < scene->mNumTextures ? scene->mTextures[number] : NULL;
    }
    for (unsigned i = 0; i < scene->mNumTextures; i++)
        if (strcmp(path_base_name(scene->mTextures[i]->mFilename.data), path_base_name(name)) == 0)
            return scene->mTextures[i];
    return NULL;
}

static bool read_map(const struct assimp_scene *in, const struct aiMaterial *material,
                     enum aiTextureType type, struct standard_map *map) {
    struct aiString name;
    if (map->texture || aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &name) ||
        !name.length)
        return true;
    float transform[5] = {0, 0, 1, 1}; /* offset, scale and rotation */
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), transform,
                            &(unsigned){COUNT_OF(transform)});
    phong_transform_map(map, transform + 2, transform);
    int uv_set = 0;
    aiGetMaterialIntegerArray(material, AI_MATKEY_UVWSRC(type, 0), &uv_set, NULL);
    map->on_uv2 = uv_set == 1;
    /* With a height of 0 it is a file, and its width is that file's size. */
    const struct aiTexture *embedded = find_embedded(in->scene, name.data);
    if (embedded && embedded->mHeight == 0 && embedded->mWidth)
        return images_decode(in->reader, name.data,
                             (struct bytes){(uint8_t *)embedded->pcData, embedded->mWidth},
                             &map->texture);
    return images_find(in->reader, in->reader->file->path, name.data, &map->texture);
}

static struct color color_of(const struct assimp_scene *in, struct aiColor4D color) {
    if (!in->has_linear_colors)
        return (struct color){color.r, color.g, color.b, 1};
    return (struct color){color_to_srgb(color.r), color_to_srgb(color.g), color_to_srgb(color.b),
                          1};
}

static void read_values(const struct assimp_scene *in, const struct aiMaterial *material,
                        struct phong *phong) {
    struct aiColor4D diffuse = {1, 1, 1, 1}, emission = {0};
    phong->has_diffuse = aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &diffuse) == 0;
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &emission);
    phong->diffuse = color_of(in, diffuse);
    phong->emission = color_of(in, emission);
    /* Exporters differ on whether 0 is clear or solid, and nobody means a part to be unseen. */
    float opacity = diffuse.a;
    aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &opacity, NULL);
    phong->diffuse.a = opacity > 0 ? opacity : 1;
    aiGetMaterialFloatArray(material, AI_MATKEY_SHININESS, &phong->shininess, NULL);
    aiGetMaterialFloatArray(material, AI_MATKEY_ROUGHNESS_FACTOR, &phong->roughness, NULL);
    aiGetMaterialFloatArray(material, AI_MATKEY_METALLIC_FACTOR, &phong->metallic, NULL);
}

static int add_material(const struct assimp_scene *in, const struct aiMaterial *material,
                        bool has_colors) {
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    struct phong phong = PHONG_DEFAULTS;
    read_values(in, material, &phong);
    for (size_t i = 0; in->reader->options->textures && i < COUNT_OF(map_types); i++)
        if (!read_map(in, material, map_types[i].type, &phong.maps[map_types[i].map]))
            return NO_INDEX;
    return phong_add(in->reader, name.data, &phong, has_colors);
}

/* Exporters write white for vertices that have no colour, and the material's then holds. */
static bool is_painted(const struct mesh *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *color = mesh->vertices[i].color;
        if (color[0] + color[1] + color[2] < 3)
            return true;
    }
    return false;
}

bool assimp_give_material(struct assimp_scene *in, unsigned index, struct surface *surface) {
    surface->has_colors = surface->has_colors && is_painted(&surface->mesh);
    if (index >= in->scene->mNumMaterials)
        return phong_give_plain(in->reader, surface);
    int *known = &in->materials[2 * index + surface->has_colors];
    if (!*known)
        *known = 1 + add_material(in, in->scene->mMaterials[index], surface->has_colors);
    surface->material = *known - 1;
    return *known;
}
