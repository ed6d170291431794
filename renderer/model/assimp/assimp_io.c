#include "renderer/model/assimp/assimp_io.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <stdlib.h>
#include <string.h>

struct one_file {
    struct aiFileIO system; /* first, so that Assimp's pointer to it is one to the whole */
    struct bytes bytes;
    const char *name;
};

struct stream {
    struct aiFile file; /* first, likewise */
    struct bytes bytes;
    size_t position;
};

static size_t read_items(struct aiFile *file, char *out, size_t size, size_t count) {
    struct stream *stream = (struct stream *)file;
    count = size ? LESSER(count, (stream->bytes.size - stream->position) / size) : 0;
    memcpy(out, stream->bytes.data + stream->position, count * size);
    stream->position += count * size;
    return count;
}

static size_t tell_position(struct aiFile *file) {
    return ((struct stream *)file)->position;
}

static size_t tell_size(struct aiFile *file) {
    return ((struct stream *)file)->bytes.size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    size_t position = offset + (origin == aiOrigin_CUR   ? tell_position(file)
                                : origin == aiOrigin_END ? tell_size(file)
                                                         : 0);
    if (position > tell_size(file))
        return aiReturn_FAILURE;
    ((struct stream *)file)->position = position;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *system, const char *name, const char *mode) {
    const struct one_file *one = (struct one_file *)system;
    if (strcmp(name, one->name) != 0 || mode[0] != 'r')
        return NULL;
    struct stream *stream = malloc(sizeof *stream);
    if (stream)
        *stream = (struct stream){
            .file = {.ReadProc = read_items,
                     .TellProc = tell_position,
                     .FileSizeProc = tell_size,
                     .SeekProc = seek},
            .bytes = one->bytes,
        };
    return (struct aiFile *)stream;
}

static void close_file(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    free(file);
}

const struct aiScene *assimp_import(struct bytes bytes, const char *name) {
    struct one_file one = {{.OpenProc = open_file, .CloseProc = close_file}, bytes, name};
    return aiImportFileEx(name, 0, &one.system);
}
