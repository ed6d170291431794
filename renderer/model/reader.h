/* A model while a format's reader fills it. What adds to the model gives NULL on failure, and else
 * a pointer that holds until the next of its kind is added. */
#pragma once

#include "renderer/files/files.h"
#include "renderer/model/model.h"

enum { MAX_NODES = 200000, MAX_MATERIALS = 20000, MAX_JOINTS = 65536 };

struct reader {
    const struct file *file;
    struct files *files; /* or NULL */
    const struct model_options *options;
    struct warnings *warnings;
    struct error *err;
    const char *format; /* for messages */
    struct bytes bytes; /* of a text, from its first word on */

    struct model *model;
    bool wants_flat_normals; /* where the file has none */
    int64_t morph_offsets, texture_pixels;
    struct buffer images;   /* those that have been decoded */
    struct buffer renumber; /* zeros, but within faces_renumber() */
    double origin[3];
    bool has_origin[3];
};

/* Set the members down to `bytes` first; a model that is no file needs only `options`, `warnings`,
 * `err` and `format`. */
bool reader_start(struct reader *reader);

/* Completes and checks the model, and releases the rest. Gives NULL unless `ok`. */
struct model *reader_end(struct reader *reader, bool ok);

/* Says that the file cannot be read, and why. */
void reader_error(const struct reader *reader, const char *format, ...) PRINTF_LIKE(2);
#define reader_fail(...) (reader_error(__VA_ARGS__), error_result())

/* Refuses too many. A line or a point counts as a triangle. */
bool reader_check_triangles(const struct reader *reader, int64_t count);
bool reader_check_count(const struct reader *reader, size_t count, size_t most, const char *what);

/* These live as long as the model. */
void *reader_alloc(struct reader *reader, size_t count, size_t size);
const char *reader_copy_text(struct reader *reader, const void *text, size_t size);

/* Adds a zeroed item to one of the model's arrays, given by its address. */
void *reader_append(const struct reader *reader, void *array, int *count, size_t size);

/* At rest, and showing nothing. Copies `name`. */
struct node *reader_add_node(struct reader *reader, const char *name, int parent);
/* Makes the first node scale a unit of so many metres, and stand a Z-up model upright. */
void reader_set_root(const struct reader *reader, double metres, bool is_z_up);
/* Gives a node that many weights of zero. */
bool reader_add_weights(struct reader *reader, struct node *node, int count);
struct skin *reader_add_skin(struct reader *reader, size_t joint_count);
struct model_material *reader_add_material(struct reader *reader, const char *name);

/* With no material and no geometry. A normal of zero, or a tangent whose w is zero, is missing, and
 * is made at the end. */
struct surface *reader_add_surface(struct reader *reader, enum primitive primitive);
/* These give it plain vertices, or zeroed arrays; the last two need its vertices. */
bool reader_add_vertices(const struct reader *reader, struct surface *surface, size_t count);
bool reader_add_influences(const struct reader *reader, struct surface *surface, int count);
bool reader_add_morphs(struct reader *reader, struct surface *surface, int count);

/* A scan in map coordinates would lose its shape in floats. So where a file's first vertex is far
 * off, this gives a coordinate as measured from there, which is where reader_add_placed_node() puts
 * a node. */
float reader_from_origin(struct reader *reader, int axis, double coordinate);
/* At the top, and showing the surfaces from `first_surface` on. */
bool reader_add_placed_node(struct reader *reader, const char *name, int first_surface);
