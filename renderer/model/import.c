/* model_import() and model_from_mesh(). */
#include "renderer/base/magic.h"
#include "renderer/model/formats.h"

/* A binary STL may start with any words at all, so it is tried before the texts. */
static const struct model_format {
    const char *name;
    bool (*read)(struct reader *reader);
    const char *start; /* or else: */
    bool (*matches)(struct bytes file);
    bool is_text; /* at least at its start, where a BOM and white space are passed over */
} formats[] = {
    {"GLB", glb_read, .start = "glTF"},
    {"FBX", fbx_read, .start = "Kaydara FBX Binary"},
    {"3MF", threemf_read, .matches = threemf_matches},
    {"PLY", ply_read, .matches = ply_matches, .is_text = true},
    {"STL", stl_binary_read, .matches = stl_binary_matches},
    {"STL", stl_text_read, .matches = stl_text_matches, .is_text = true},
    {"glTF", gltf_read, .start = "{", .is_text = true},
    {"DAE", collada_read, .matches = collada_matches, .is_text = true},
    {"FBX", fbx_read, .matches = fbx_text_matches, .is_text = true},
    {"OBJ", obj_read, .matches = obj_matches, .is_text = true},
};

static bool read_file(struct reader *reader) {
    struct bytes whole = reader->file->bytes;
    for (const struct model_format *format = formats; format < formats + COUNT_OF(formats);
         format++) {
        reader->format = format->name;
        reader->bytes = format->is_text ? magic_text(whole) : whole;
        if (format->start ? bytes_start_with(reader->bytes, format->start)
                          : format->matches(reader->bytes))
            return format->read(reader);
    }
    return magic_refuse(whole, "GLB, glTF, OBJ, STL, PLY, FBX, DAE or 3MF", reader->err);
}

struct model *model_import(const struct file *file, struct files *files,
                           const struct model_options *options, struct warnings *warnings,
                           struct error *err) {
    struct reader reader = {file, files, options, warnings, err};
    return reader_end(&reader, reader_start(&reader) && read_file(&reader));
}

/* Its vertices are complete, and stay as they are. */
struct model *model_from_mesh(struct mesh *mesh, struct error *err) {
    struct reader reader = {.err = err};
    struct surface *surface = reader_start(&reader) && reader_add_material(&reader, "")
                                  ? reader_add_surface(&reader, mesh->primitive)
                                  : NULL;
    if (surface) {
        *surface = (struct surface){*mesh, .has_own_normals = true, .has_uvs = true};
        *mesh = (struct mesh){0};
    }
    if (surface && reader_add_placed_node(&reader, "", 0))
        return reader.model;
    mesh_release(mesh);
    model_destroy(reader.model);
    return NULL;
}
