/* A request as one tree: the JSON job, with the form's other parts laid over it. */
#pragma once

#include "api/field/field.h"
#include "api/field/request.h"
#include "renderer/base/arena.h"
#include "renderer/base/limits.h"

struct document {
    cJSON *root;
    struct arena arena; /* for what readers make of the values */
    int64_t values_left;
    int padding; /* the nulls that parts have added to arrays */
    const struct request *request;
    const struct limits *limits;
    struct files *files; /* where res:// leads; NULL while the job is only checked */
};

/* Borrows the request, whose bytes its fields point into. Release it after a failure too. */
bool document_open(struct document *document, const struct request *request,
                   const struct limits *limits, struct error *err);
void document_release(struct document *document);

static inline struct field document_root(struct document *document) {
    return (struct field){.value = document->root, .document = document};
}

/* What follows "layers.N." in a path into the job; all of any other path. */
const char *document_path_in_layer(const char *path);

/* A part stands in the tree as a raw node that borrows its bytes, which a NUL follows. */
static inline bool document_is_part(const cJSON *node) {
    return cJSON_IsRaw(node);
}

static inline bool document_is_upload(const cJSON *node) {
    return document_is_part(node) && node->valueint;
}

/* Makes a string, a part or null into a part of these bytes. */
void document_make_part(cJSON *node, struct bytes bytes, bool is_file);

/* The bytes of a part or a string. */
struct bytes document_bytes(const cJSON *node);
