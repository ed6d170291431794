/* A texture that is ready to draw, with what is known of its texels. */
#pragma once

#include "renderer/gl/gl.h"
#include "renderer/image/texture.h"

enum { PICTURE_CELL = 4 };

struct picture {
    struct texture texture;
    bool is_opaque, is_empty;
    int least_red, most_red; /* among the most opaque texels, in 8 bits */
    /* For each square of PICTURE_CELL texels a side, whether any of them has alpha. */
    uint8_t *inked;
    int cell_columns, cell_rows;
};

/* Takes the texture, after a failure too. */
struct picture *picture_create(struct texture *texture, struct error *err);
void picture_destroy(struct picture *picture);

/* Uploads on first use; 0 on failure. */
GLuint picture_upload(struct picture *picture, bool to_linear, bool mipmaps, struct error *err);

/* Its bytes, here and in the driver. */
size_t picture_size(const struct picture *picture);
