/* The folder that a snapshot is written to. It keeps a record, .inkshade-snapshot, with a digest of
 * the name and content of each picture written, so that only those are ever removed. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"

#include <pthread.h>
#include <stdio.h>

/* Start from {0}; out_folder_release() is safe on that. */
struct out_folder {
    const char *path;
    pthread_mutex_t lock;
    FILE *record;                   /* added to at once, since a run may be cut short */
    struct buffer earlier, written; /* the record's lines */
};

/* Makes the folder if need be. Borrows `path`. */
bool out_folder_open(struct out_folder *folder, const char *path, struct error *err);

/* Writes the picture PATH + SUFFIX, whole or not at all. Any thread may call. */
bool out_folder_add(struct out_folder *folder, const char *path, const char *suffix,
                    struct bytes picture, struct error *err);

/* Writes index.html, and removes the pictures that only earlier runs wrote. */
bool out_folder_finish(struct out_folder *folder, struct bytes page, struct error *err);
void out_folder_release(struct out_folder *folder);
