/* threemf_read_part(): the elements of the core, and of the materials and production extensions. */
#include "renderer/model/images.h"
#include "renderer/model/phong.h"
#include "renderer/model/threemf/threemf.h"
#include "renderer/model/transform.h"
#include "renderer/model/words.h"

#include <expat.h>
#include <search.h>
#include <string.h>

/* Newer versions of Expat deprecate these for wider ones. */
#ifdef XML_ATTR_DEPRECATED
#define XML_GetCurrentLineNumber (XML_Size) XML_GetCurrentLineNumber64
#endif

enum { NO_ID = -1, PIECE_SIZE = 1 << 16 };

struct part_reader {
    struct threemf *threemf;
    const struct file *part;
    XML_Parser expat;
    bool failed;
    const char **attributes;           /* of the element at hand: names and values */
    struct threemf_resource *resource; /* the last that began */
    long group, index;                 /* the properties of an object as a whole */
    struct threemf_mesh mesh;
    const char *start;
};

static int compare_resources(const void *first, const void *second) {
    const struct threemf_resource *a = first, *b = second;
    return a->part == b->part ? (a->id > b->id) - (a->id < b->id)
                              : strcmp(a->part->path, b->part->path);
}

struct threemf_resource *threemf_find(const struct threemf *threemf, const struct file *part,
                                      long id) {
    struct threemf_resource **found =
        tfind(&(struct threemf_resource){part, id}, &threemf->resources, compare_resources);
    return found ? *found : NULL;
}

static const char *without_prefix(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

/* "" where it is absent. */
static const char *text_of(const struct part_reader *in, const char *name) {
    for (const char **attribute = in->attributes; *attribute; attribute += 2)
        if (strcmp(without_prefix(attribute[0]), name) == 0)
            return attribute[1];
    return "";
}

static long whole_of(const struct part_reader *in, const char *name, long fallback) {
    const char *text = text_of(in, name);
    return *text ? strtol(text, NULL, 10) : fallback;
}

static bool read_numbers(const struct part_reader *in, const char *name, int count, float *out) {
    const char *text = text_of(in, name);
    struct bytes words = {(const uint8_t *)text, strlen(text)};
    for (int i = 0; i < count; i++) {
        double number = 0;
        if (!words_number(words_next(&words), &number))
            return reader_fail(in->threemf->reader, "\"%s\" on line %lu lacks a number", name,
                               XML_GetCurrentLineNumber(in->expat));
        out[i] = (float)number;
    }
    return true;
}

/* Leaves `*copy` alone for an attribute that is absent. */
static bool keep_text(const struct part_reader *in, const char *name, const char **copy) {
    const char *text = text_of(in, name);
    return !*text || (*copy = arena_copy(&in->threemf->arena, text, strlen(text))) ||
           fail_memory(in->threemf->reader->err);
}

static bool append(const struct part_reader *in, struct buffer *list, const void *item,
                   size_t size) {
    return buffer_append(list, item, size) || fail_memory(in->threemf->reader->err);
}

static bool add_resource(struct part_reader *in, long id) {
    struct threemf *threemf = in->threemf;
    if (threemf_find(threemf, in->part, id))
        return reader_fail(threemf->reader, "the resource on line %lu has no number of its own",
                           XML_GetCurrentLineNumber(in->expat));
    in->resource = arena_alloc(&threemf->arena, 1, sizeof *in->resource);
    if (in->resource)
        *in->resource = (struct threemf_resource){in->part, id, .material = NO_INDEX};
    return (in->resource && tsearch(in->resource, &threemf->resources, compare_resources)) ||
           fail_memory(threemf->reader->err);
}

static bool read_group(struct part_reader *in) {
    return add_resource(in, whole_of(in, "id", NO_ID));
}

static bool read_object(struct part_reader *in) {
    in->group = whole_of(in, "pid", NO_ID);
    in->index = whole_of(in, "pindex", 0);
    return read_group(in) && keep_text(in, "name", &in->resource->name);
}

static bool read_model(struct part_reader *in) {
    static const struct {
        const char *name;
        double metres;
    } units[] = {
        {"micron", 1e-6}, {"centimeter", 0.01}, {"inch", 0.0254}, {"foot", 0.3048}, {"meter", 1}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcmp(text_of(in, "unit"), units[i].name) == 0)
            in->threemf->metres = units[i].metres;
    return true;
}

static bool read_color(struct part_reader *in) {
    const char *text = *text_of(in, "color") ? text_of(in, "color") : text_of(in, "displaycolor");
    struct color color = {1, 1, 1, 1};
    color_parse((struct bytes){(const uint8_t *)text, strlen(text)}, &color);
    struct threemf_property property = {
        in->threemf->color_material,
        .color = {color_to_byte(color.r), color_to_byte(color.g), color_to_byte(color.b)}};
    return append(in, &in->resource->properties, &property, sizeof property);
}

/* Its alpha is for layers, and leaves no holes in a solid. */
static bool read_texture(struct part_reader *in) {
    struct reader *reader = in->threemf->reader;
    const char *path = text_of(in, "path");
    const struct file *file = NULL;
    struct texture *texture = NULL;
    reader->model->has_textures = true;
    if (!read_group(in) || (in->resource->material = phong_add(reader, path_base_name(path),
                                                               &PHONG_DEFAULTS, true)) == NO_INDEX)
        return false;
    if (reader->options->textures && !((file = threemf_find_part(in->threemf, path)) &&
                                       images_decode(reader, path, file->bytes, &texture)))
        return false;
    reader->model->materials[in->resource->material].standard.maps[STANDARD_ALBEDO].texture =
        texture;
    return true;
}

static bool read_uv_group(struct part_reader *in) {
    const struct threemf_resource *texture =
        threemf_find(in->threemf, in->part, whole_of(in, "texid", NO_ID));
    if (!read_group(in))
        return false;
    in->resource->material = texture ? texture->material : NO_INDEX;
    return true;
}

static bool read_uv(struct part_reader *in) {
    struct threemf_property property = {in->resource->material};
    if (!read_numbers(in, "u", 1, &property.uv[0]) || !read_numbers(in, "v", 1, &property.uv[1]))
        return false;
    property.uv[1] = 1 - property.uv[1];
    return append(in, &in->resource->properties, &property, sizeof property);
}

static struct threemf_property property_at(const struct threemf_resource *group, long index) {
    struct threemf_property property = {NO_INDEX};
    if (group && (size_t)index < group->properties.size / sizeof property)
        memcpy(&property, group->properties.data + (size_t)index * sizeof property,
               sizeof property);
    return property;
}

static bool read_layers(struct part_reader *in) {
    warnings_add(in->threemf->reader->warnings,
                 "of the 3MF file's layered materials, only the lowest layer is drawn");
    struct threemf_resource *lowest =
        threemf_find(in->threemf, in->part, whole_of(in, "pids", NO_ID));
    if (!read_group(in))
        return false;
    in->resource->source = lowest;
    return true;
}

static bool read_layer(struct part_reader *in) {
    struct threemf_property property =
        property_at(in->resource->source, whole_of(in, "pindices", 0));
    return append(in, &in->resource->properties, &property, sizeof property);
}

static bool read_vertex(struct part_reader *in) {
    float point[3];
    return read_numbers(in, "x", 1, &point[0]) && read_numbers(in, "y", 1, &point[1]) &&
           read_numbers(in, "z", 1, &point[2]) && append(in, &in->mesh.points, point, sizeof point);
}

static bool read_triangle(struct part_reader *in) {
    static const char *const points[] = {"v1", "v2", "v3"}, *const indices[] = {"p1", "p2", "p3"};
    const struct threemf_resource *group =
        threemf_find(in->threemf, in->part, whole_of(in, "pid", in->group));
    long first = whole_of(in, "p1", in->index);
    struct threemf_corner corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i].point = (uint32_t)LESSER((size_t)whole_of(in, points[i], -1), UINT32_MAX);
        corners[i].property = property_at(group, whole_of(in, indices[i], first));
    }
    return reader_check_triangles(in->threemf->reader, ++in->threemf->triangles) &&
           append(in, &in->mesh.triangles, corners, sizeof corners);
}

/* Its transform is the four columns of a matrix. */
static bool read_use(struct part_reader *in, struct buffer *uses) {
    struct threemf_use use = {.id = whole_of(in, "objectid", NO_ID)};
    float numbers[12] = {1, [4] = 1, [8] = 1};
    if (!keep_text(in, "path", &use.path) ||
        (*text_of(in, "transform") && !read_numbers(in, "transform", COUNT_OF(numbers), numbers)))
        return false;
    struct transform place;
    for (int i = 0; i < 12; i++)
        place.rows[i % 3][i / 3] = numbers[i];
    use.place = transform_to_trs(&place);
    return append(in, uses, &use, sizeof use);
}

static bool read_component(struct part_reader *in) {
    return read_use(in, &in->resource->uses);
}

static bool read_item(struct part_reader *in) {
    return read_use(in, &in->threemf->build);
}

static bool read_relationship(struct part_reader *in) {
    return !path_has_extension(text_of(in, "Type"), "/3dmodel") ||
           keep_text(in, "Target", &in->start);
}

/* One with no function is not drawn. */
static const struct {
    const char *name;
    bool (*read)(struct part_reader *in);
} elements[] = {
    {"triangle", read_triangle},
    {"vertex", read_vertex},
    {"tex2coord", read_uv},
    {"color", read_color},
    {"base", read_color},
    {"multi", read_layer},
    {"colorgroup", read_group},
    {"basematerials", read_group},
    {"multiproperties", read_layers},
    {"texture2d", read_texture},
    {"texture2dgroup", read_uv_group},
    {"object", read_object},
    {"component", read_component},
    {"item", read_item},
    {"model", read_model},
    {"Relationship", read_relationship},
    {"compositematerials"},
    {"beamlattice"},
    {"slicestack"},
    {"displacementmesh"},
    {"booleanshape"},
};

static void stop_unless(struct part_reader *in, bool ok) {
    in->failed = !ok;
    if (!ok)
        XML_StopParser(in->expat, XML_FALSE);
}

static void on_start(void *data, const char *name, const char **attributes) {
    struct part_reader *in = data;
    in->attributes = attributes;
    name = without_prefix(name);
    size_t i = 0;
    while (i < COUNT_OF(elements) && strcmp(name, elements[i].name) != 0)
        i++;
    if (i < COUNT_OF(elements) && elements[i].read)
        stop_unless(in, elements[i].read(in));
    else if (i < COUNT_OF(elements))
        warnings_add(in->threemf->reader->warnings, "the 3MF file's %s is not drawn", name);
}

static void on_end(void *data, const char *name) {
    struct part_reader *in = data;
    if (in->failed || strcmp(without_prefix(name), "mesh") != 0)
        return;
    const struct model *model = in->threemf->reader->model;
    in->resource->first_surface = model->surface_count;
    stop_unless(in, threemf_add_surfaces(in->threemf, &in->mesh));
    in->resource->surface_count = model->surface_count - in->resource->first_surface;
}

/* The format forbids a DTD, in which entities could multiply. */
static void on_doctype(void *data, const char *name, const char *system, const char *public,
                       int has_subset) {
    (void)name, (void)system, (void)public, (void)has_subset;
    struct part_reader *in = data;
    stop_unless(in, reader_fail(in->threemf->reader, "it has a DOCTYPE"));
}

/* In pieces, since expat copies what it is given. */
static bool feed(struct part_reader *in) {
    struct bytes rest = in->part->bytes, piece;
    do {
        bytes_split(&rest, LESSER(rest.size, PIECE_SIZE), &piece);
        if (XML_Parse(in->expat, (const char *)piece.data, (int)piece.size, !rest.size) !=
            XML_STATUS_OK)
            return !in->failed && reader_fail(in->threemf->reader, "%.100s, line %lu: %s",
                                              in->part->path, XML_GetCurrentLineNumber(in->expat),
                                              XML_ErrorString(XML_GetErrorCode(in->expat)));
    } while (rest.size);
    return true;
}

static bool parse(struct part_reader *in) {
    in->expat = XML_ParserCreate(NULL);
    if (!in->expat)
        return fail_memory(in->threemf->reader->err);
    XML_SetUserData(in->expat, in);
    XML_SetElementHandler(in->expat, on_start, on_end);
    XML_SetStartDoctypeDeclHandler(in->expat, on_doctype);
    bool ok = add_resource(in, NO_ID) && feed(in);
    XML_ParserFree(in->expat);
    buffer_release(&in->mesh.points);
    buffer_release(&in->mesh.triangles);
    return ok;
}

bool threemf_read_part(struct threemf *threemf, const struct file *part) {
    return threemf_find(threemf, part, NO_ID) || parse(&(struct part_reader){threemf, part});
}

bool threemf_read_start(struct threemf *threemf, const struct file *relationships,
                        const char **path) {
    struct part_reader in = {threemf, relationships, .start = *path};
    bool ok = parse(&in);
    *path = in.start;
    return ok;
}
