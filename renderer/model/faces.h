/* From a file's faces and its pool of vertices to surfaces. */
#pragma once

#include "renderer/model/reader.h"

/* Stores a triangle that is counter-clockwise from the front. Its first corner gives its flat
 * varyings, and so comes last. */
static inline void faces_put_triangle(uint32_t *indices, uint32_t a, uint32_t b, uint32_t c) {
    indices[0] = b;
    indices[1] = c;
    indices[2] = a;
}

/* For an index that is out of range. */
bool faces_refuse_corner(const struct reader *reader);

/* Cuts a face into triangles, and appends their uint32_t indices. Refuses a corner that is not in
 * the pool. */
bool faces_cut(const struct reader *reader, const struct mesh *pool, const uint32_t *corners,
               size_t count, struct buffer *indices);

/* Makes the indices of `mesh` count only the vertices that they use, of `pool_size`. Appends to
 * `used` the uint32_t index that each of those had. Takes no time for those that are not used. */
bool faces_renumber(struct reader *reader, struct mesh *mesh, size_t pool_size,
                    struct buffer *used);

/* Adds a surface of the vertices that the uint32_t `indices` use, or of all as points if there is
 * no index. */
struct surface *faces_add_surface(struct reader *reader, const struct mesh *pool,
                                  enum primitive primitive, struct bytes indices);
