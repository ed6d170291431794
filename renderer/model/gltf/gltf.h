/* A glTF while it is read, and the steps of reading it. Only what its scene shows is read. */
#pragma once

#include "renderer/model/reader.h"

#include <cjson/cJSON.h>
#include <string.h>

enum gltf_component {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT
};

enum gltf_mode {
    GLTF_POINTS,
    GLTF_LINES,
    GLTF_LINE_LOOP,
    GLTF_LINE_STRIP,
    GLTF_TRIANGLES,
    GLTF_TRIANGLE_STRIP,
    GLTF_TRIANGLE_FAN
};

/* One of the file's arrays, whose items others refer to by number. */
struct gltf_table {
    int count;
    struct gltf_item {
        const cJSON *json;
        bool is_read;
        int index;                /* in the model: of a node, a skin, or a mesh's first surface */
        struct gltf_item *parent; /* of a node */
        bool is_used;             /* by the scene: a node or a material */
        int surface_count, morph_count; /* of a mesh */
        const char **morph_names;
        double triangles;
        struct bytes bytes;  /* of a buffer, a view, an image, or a sparse accessor as floats */
        const float *floats; /* of an accessor that the model keeps */
        bool ascends;
    } * items;
};

struct gltf {
    struct reader *reader;
    cJSON *root;
    struct bytes chunk; /* a GLB's own buffer */
    struct gltf_table accessors, buffers, images, materials, meshes, nodes, samplers, scenes, skins,
        textures, views;
    struct gltf_item **order; /* of the nodes: each before its children */
    struct arena arena;
};

/* The steps, in order. */

/* Checks that the nodes form trees, and that the scene is within the limits. */
bool gltf_check_scene(struct gltf *gltf);
bool gltf_read_nodes(struct gltf *gltf);
bool gltf_read_materials(struct gltf *gltf);
bool gltf_read_clips(struct gltf *gltf);

bool gltf_read_fixture(const struct gltf *gltf, const cJSON *json, struct node *node);

/* Adds its surfaces, unless it has been read. */
bool gltf_read_mesh(struct gltf *gltf, struct gltf_item *mesh);

/* For KHR_materials_pbrSpecularGlossiness with a `map` of specular colour and glossiness. The
 * material has its diffuse texture as its albedo. */
bool gltf_convert_gloss(struct gltf *gltf, const cJSON *gloss, const struct standard_map *map,
                        struct standard_material *material);

/* The bytes of a buffer view, decompressed if meshopt has packed them. */
bool gltf_view(struct gltf *gltf, const cJSON *number, struct bytes *bytes);
/* Those of a `data:` URI. */
bool gltf_decode_uri(struct gltf *gltf, const char *uri, struct bytes *bytes);

bool gltf_fill_table(struct gltf *gltf, const cJSON *owner, const char *key,
                     struct gltf_table *table);

/* Zeroed, and as long-lived as `gltf`. */
void *gltf_alloc(struct gltf *gltf, size_t count, size_t size);

/* Each of these takes NULL, and a value of the wrong type, for one that is missing. */

static inline cJSON *gltf_member(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

static inline cJSON *gltf_extension(const cJSON *object, const char *name) {
    return gltf_member(gltf_member(object, "extensions"), name);
}

static inline const char *gltf_text(const cJSON *value) {
    return cJSON_IsString(value) ? value->valuestring : "";
}

static inline bool gltf_text_starts(const cJSON *value, const char *start) {
    return strncmp(gltf_text(value), start, strlen(start)) == 0;
}

static inline double gltf_number(const cJSON *object, const char *key, double fallback) {
    const cJSON *number = gltf_member(object, key);
    return cJSON_IsNumber(number) ? number->valuedouble : fallback;
}

/* Overwrites `out` with as many as there are, up to `count`. */
static inline void gltf_numbers(const cJSON *object, const char *key, int count, double *out) {
    const cJSON *number;
    cJSON_ArrayForEach (number, gltf_member(object, key))
        if (count-- > 0)
            *out++ = number->valuedouble;
}

static inline const char *gltf_name(const cJSON *object) {
    return gltf_text(gltf_member(object, "name"));
}

/* A count, offset or code. Products of two of them fit a size_t. */
static inline size_t gltf_whole(const cJSON *object, const char *key) {
    const cJSON *number = gltf_member(object, key);
    return number ? (size_t)GREATER(number->valueint, 0) : 0;
}

static inline struct gltf_item *gltf_find(const struct gltf_table *table, const cJSON *number) {
    bool found = cJSON_IsNumber(number) && number->valueint >= 0 && number->valueint < table->count;
    return found ? &table->items[number->valueint] : NULL;
}

static inline const cJSON *gltf_json(const struct gltf_table *table, const cJSON *number) {
    const struct gltf_item *item = gltf_find(table, number);
    return item ? item->json : NULL;
}

/* What item `number` of a table says under `key`. */
static inline size_t gltf_whole_of(const struct gltf_table *table, const cJSON *number,
                                   const char *key) {
    return gltf_whole(gltf_json(table, number), key);
}

/* The accessors that place a node's copies, by name. */
static inline cJSON *gltf_instance_attributes(const cJSON *node) {
    return gltf_member(gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
}
