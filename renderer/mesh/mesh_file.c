#include "renderer/mesh/mesh_file.h"

#include "renderer/base/magic.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FBX_HEAD_SIZE = 4096 };

bool mesh_file_check_triangles(const struct mesh_file *file, int64_t count) {
    if (count == 0)
        return fail(file->err, ERR_NOTHING_TO_DRAW,
                    "the %s file has no triangles (points and lines are not drawn); export a mesh "
                    "with faces",
                    file->format);
    if (count > file->max_triangles)
        return fail(file->err, ERR_LIMIT,
                    "the mesh has at least %" PRId64 " triangles; this server allows %" PRId64
                    ", so decimate it",
                    count, file->max_triangles);
    return true;
}

double mesh_file_from_origin(struct mesh_file *file, int axis, double coordinate) {
    if (!file->has_origin[axis] && isfinite(coordinate)) {
        file->origin[axis] = coordinate;
        file->has_origin[axis] = true;
    }
    return coordinate - file->origin[axis];
}

void mesh_file_error(const struct mesh_file *file, const char *format, ...) {
    char reason[sizeof file->err->detail / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    error_set(file->err, ERR_BAD_FILE,
              "the %s file cannot be read (%s); export it again, and send all of it", file->format,
              reason);
}

static bool fbx_text_matches(struct bytes text) {
    static const char header[] = "FBXHeaderExtension:";
    return text.size && memmem(text.data, LESSER(text.size, FBX_HEAD_SIZE), header, strlen(header));
}

/* A binary STL may start with any words at all, so it is tried before the texts. */
static const struct mesh_format {
    const char *format, *name;
    bool (*prepare)(struct mesh_file *file);
    const char *start; /* or else: */
    bool (*matches)(struct bytes file);
    bool is_text; /* at least at its start, where a BOM and white space are passed over */
} formats[] = {
    {"GLB", "upload.glb", glb_prepare, .start = "glTF"},
    {"FBX", "upload.fbx", .start = "Kaydara FBX Binary"},
    {"PLY", "upload.ply", ply_prepare, .matches = ply_matches, .is_text = true},
    {"STL", "upload.stl", stl_binary_prepare, .matches = stl_binary_matches},
    {"STL", "upload.stl", stl_text_prepare, .matches = stl_text_matches, .is_text = true},
    {"glTF", "upload.glb", gltf_prepare, .start = "{", .is_text = true},
    {"FBX", "upload.fbx", .matches = fbx_text_matches, .is_text = true},
    {"OBJ", "upload.obj", obj_prepare, .matches = obj_matches, .is_text = true},
};

static bool prepare(const struct mesh_format *format, struct mesh_file *file) {
    file->format = format->format;
    file->name = format->name;
    if (format->prepare && !format->prepare(file))
        return false;
    if (file->rewritten.size)
        file->bytes = buffer_bytes(&file->rewritten);
    return !file->rewritten.failed || fail_memory(file->err);
}

bool mesh_file_prepare(struct mesh_file *file) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const struct mesh_format *format = &formats[i];
        struct bytes bytes = format->is_text ? magic_text(file->bytes) : file->bytes;
        if (format->start ? bytes_start_with(bytes, format->start) : format->matches(bytes)) {
            file->bytes = bytes;
            return prepare(format, file);
        }
    }
    return magic_refuse(file->bytes, "GLB, glTF, OBJ, STL, PLY or FBX", file->err);
}
