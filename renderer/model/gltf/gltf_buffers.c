/* gltf_view(): a glTF's bytes, wherever and however it keeps them. */
#include "renderer/model/gltf/gltf.h"

#include <meshoptimizer.h>

bool gltf_decode_uri(struct gltf *gltf, const char *uri, struct bytes *bytes) {
    const char *digits = uri + strcspn(uri, ",");
    digits += *digits == ',';
    struct buffer decoded = {0};
    bool ok = buffer_append_base64(&decoded, digits) ||
              (decoded.failed ? fail_memory(gltf->reader->err)
                              : reader_fail(gltf->reader, "a data: URI is not base64"));
    *bytes = (struct bytes){arena_copy(&gltf->arena, decoded.data, decoded.size), decoded.size};
    buffer_release(&decoded);
    return ok && (bytes->data || fail_memory(gltf->reader->err));
}

static bool load_buffer(struct gltf *gltf, struct gltf_item *buffer) {
    const struct reader *reader = gltf->reader;
    const cJSON *uri = gltf_member(buffer->json, "uri");
    if (gltf_text_starts(uri, "data:"))
        return gltf_decode_uri(gltf, gltf_text(uri), &buffer->bytes);
    if (!gltf_text(uri)[0]) {
        buffer->bytes = buffer == gltf->buffers.items ? gltf->chunk : (struct bytes){0};
        return true;
    }
    const struct file *file =
        reader->files ? files_search(reader->files, reader->file->path, gltf_text(uri)) : NULL;
    if (!file)
        return fail(reader->err, ERR_BAD_FILE,
                    "%.200s keeps its geometry in a separate file, \"%.200s\", which is missing; "
                    "send that under files or in a ZIP with it, or export one .glb",
                    reader->file->path, gltf_text(uri));
    buffer->bytes = file->bytes;
    return true;
}

/* `place` names a buffer, an offset and a length. */
static bool locate(struct gltf *gltf, const cJSON *place, struct bytes *bytes) {
    struct gltf_item *buffer = gltf_find(&gltf->buffers, gltf_member(place, "buffer"));
    if (buffer && !buffer->is_read && !(buffer->is_read = load_buffer(gltf, buffer)))
        return false;
    size_t offset = gltf_whole(place, "byteOffset"), size = gltf_whole(place, "byteLength");
    if (!buffer || !buffer->bytes.data || offset + size > buffer->bytes.size)
        return reader_fail(gltf->reader, "a buffer is missing or cut off");
    *bytes = (struct bytes){buffer->bytes.data + offset, size};
    return true;
}

/* Here and below, meshoptimizer would abort on a count or stride that is not checked. */
static bool unfilter(const char *filter, uint8_t *values, size_t count, size_t stride) {
    if (strcmp(filter, "OCTAHEDRAL") == 0 && stride <= 8)
        meshopt_decodeFilterOct(values, count, stride);
    else if (strcmp(filter, "QUATERNION") == 0 && stride == 8)
        meshopt_decodeFilterQuat(values, count, stride);
    else if (strcmp(filter, "EXPONENTIAL") == 0)
        meshopt_decodeFilterExp(values, count, stride);
    else
        return !filter[0] || strcmp(filter, "NONE") == 0;
    return true;
}

static bool decode(const cJSON *method, struct bytes packed, uint8_t *out, size_t count,
                   size_t stride) {
    const char *mode = gltf_text(gltf_member(method, "mode"));
    if (strcmp(mode, "ATTRIBUTES") == 0)
        return stride > 0 && stride <= 256 && stride % 4 == 0 &&
               meshopt_decodeVertexBuffer(out, count, stride, packed.data, packed.size) == 0 &&
               unfilter(gltf_text(gltf_member(method, "filter")), out, count, stride);
    if (stride != 2 && stride != 4)
        return false;
    if (strcmp(mode, "TRIANGLES") == 0)
        return count % 3 == 0 &&
               meshopt_decodeIndexBuffer(out, count, stride, packed.data, packed.size) == 0;
    return meshopt_decodeIndexSequence(out, count, stride, packed.data, packed.size) == 0;
}

static bool decompress(struct gltf *gltf, const cJSON *method, struct bytes *bytes) {
    enum { BEST_RATIO = 64 }; /* two bits stand for 16 bytes at most */
    struct bytes packed;
    if (!locate(gltf, method, &packed))
        return false;
    size_t count = gltf_whole(method, "count"), stride = gltf_whole(method, "byteStride");
    if (count * stride > packed.size * BEST_RATIO)
        return reader_fail(gltf->reader, "its compressed data is cut off");
    uint8_t *room = gltf_alloc(gltf, count, stride);
    *bytes = (struct bytes){room, count * stride};
    return room && (decode(method, packed, room, count, stride) ||
                    reader_fail(gltf->reader, "its compressed data is damaged"));
}

bool gltf_view(struct gltf *gltf, const cJSON *number, struct bytes *bytes) {
    struct gltf_item *view = gltf_find(&gltf->views, number);
    if (!view)
        return reader_fail(gltf->reader, "a buffer view is missing");
    const cJSON *method = gltf_extension(view->json, "EXT_meshopt_compression");
    if (!view->is_read)
        view->is_read = method ? decompress(gltf, method, &view->bytes)
                               : locate(gltf, view->json, &view->bytes);
    *bytes = view->bytes;
    return view->is_read;
}
