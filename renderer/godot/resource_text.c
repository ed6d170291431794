#include "renderer/godot/resource_text.h"

#include "renderer/base/magic.h"
#include "renderer/godot/variant_reader.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { OLDEST_FORMAT = 3, NEWEST_FORMAT = 4, OLDEST_CONFIG_VERSION = 5, MAX_SECTION = 200 };

static const char godot_3_cure[] = "this file is from Godot 3; open it in Godot 4, and save it";

/* heading := "[" WORD { WORD "=" value } "]" */
struct heading {
    struct bytes word;
    struct properties values;
    int line;
};

static bool push_property(struct variant_reader *reader, const char *name) {
    struct property property = {name, .line = reader->line};
    if (!name)
        return fail_memory(reader->err);
    return reader_expect(reader, '=') && reader_value(reader, &property.value) &&
           (buffer_append(&reader->scratch, &property, sizeof property) ||
            fail_memory(reader->err));
}

static bool keep_properties(struct variant_reader *reader, struct properties *out) {
    size_t count = reader->scratch.size / sizeof(struct property);
    const struct property *list = reader_keep(reader, 0);
    return list &&
           (properties_index(out, list, count, &reader->text->arena) || fail_memory(reader->err));
}

static bool read_heading(struct variant_reader *reader, struct heading *heading) {
    if (!reader_expect(reader, '['))
        return false;
    heading->line = reader->line;
    heading->word = reader_word(reader);
    for (struct bytes name; (name = reader_word(reader)).size;)
        if (!push_property(reader, arena_copy(&reader->text->arena, name.data, name.size)))
            return false;
    return reader_expect(reader, ']') && keep_properties(reader, &heading->values);
}

static const char *heading_text(const struct heading *heading, const char *name,
                                const char *fallback) {
    return variant_text(properties_find(&heading->values, name), fallback);
}

/* property := ( STRING | NAME ) "=" value, where a NAME may hold slashes and most other marks. */
static bool read_property(struct variant_reader *reader, const char *section) {
    const char *name = reader->at;
    size_t length = strcspn(name, "= \t\r\n");
    if (*name != '"')
        reader->at += length;
    else if (reader_string(reader, &name))
        length = strlen(name);
    else
        return false;
    if (strncmp(name, "<<<<<<<", strlen("<<<<<<<")) == 0)
        return reader_fail(reader, "a merge has left a conflict here; resolve it");
    size_t used = strlen(section);
    char *whole = arena_alloc(&reader->text->arena, used + length + 1, 1);
    if (whole)
        memcpy(mempcpy(whole, section, used), name, length);
    return push_property(reader, whole);
}

static bool read_properties(struct variant_reader *reader, const char *section) {
    while (reader_peek(reader) && *reader->at != '[')
        if (!read_property(reader, section))
            return false;
    return true;
}

static bool read_external(struct variant_reader *reader, const struct heading *heading) {
    const char *id = reader_id(reader, properties_find(&heading->values, "id"));
    struct reference reference = {
        .type = heading_text(heading, "type", ""),
        .uid = heading_text(heading, "uid", NULL),
        .name = heading_text(heading, "path", heading_text(heading, "uid", "")),
        .from = reader->text->main.path,
        .line = heading->line,
    };
    return id && reader_define(reader, id, reference);
}

static bool read_inner(struct variant_reader *reader, const struct heading *heading,
                       struct resource resource) {
    resource.id = reader_id(reader, properties_find(&heading->values, "id"));
    if (!resource.id)
        return false;
    struct reference reference = {arena_copy(&reader->text->arena, &resource, sizeof resource),
                                  resource.type, .from = resource.path, .line = resource.line};
    return reference.inner ? reader_define(reader, resource.id, reference)
                           : fail_memory(reader->err);
}

static bool read_node(struct variant_reader *reader, const struct heading *heading,
                      struct resource resource, struct buffer *nodes) {
    const struct variant *instance = properties_find(&heading->values, "instance");
    struct resource_node node = {
        .resource = resource,
        .name = heading_text(heading, "name", ""),
        .parent = heading_text(heading, "parent", NULL),
        .instance = variant_is(instance, VARIANT_REFERENCE) ? instance : NULL,
        .heading = heading->values,
    };
    if (!node.parent != !nodes->size) {
        reader->line = heading->line;
        return reader_fail(reader, "a scene's first node has no parent, and each other has one");
    }
    if (node.parent && strncmp(node.parent, "./", 2) == 0)
        node.parent += 2;
    node.resource.id = !node.parent ? "."
                       : strcmp(node.parent, ".") == 0
                           ? node.name
                           : arena_printf(&reader->text->arena, "%s/%s", node.parent, node.name);
    return (node.resource.id && buffer_append(nodes, &node, sizeof node)) ||
           fail_memory(reader->err);
}

/* section := heading { property }. Signals and editable instances draw nothing. */
static bool read_section(struct variant_reader *reader, struct buffer *nodes) {
    struct resource *main = &reader->text->main;
    struct heading heading;
    if (!read_heading(reader, &heading))
        return false;
    struct resource resource = {heading_text(&heading, "type", ""), main->path, "", heading.line,
                                .text = reader->text};
    if (!read_properties(reader, "") || !keep_properties(reader, &resource.properties))
        return false;
    if (bytes_are_word(heading.word, "ext_resource"))
        return read_external(reader, &heading);
    if (bytes_are_word(heading.word, "sub_resource"))
        return read_inner(reader, &heading, resource);
    if (bytes_are_word(heading.word, "node"))
        return read_node(reader, &heading, resource, nodes);
    if (bytes_are_word(heading.word, "resource")) {
        main->properties = resource.properties;
        main->line = resource.line;
    }
    return true;
}

static bool read_first_heading(struct variant_reader *reader) {
    struct heading heading;
    if (!read_heading(reader, &heading))
        return false;
    int format = variant_int(properties_find(&heading.values, "format"), OLDEST_FORMAT);
    if (format < OLDEST_FORMAT)
        return reader_fail(reader, "%s", godot_3_cure);
    if (format > NEWEST_FORMAT)
        return reader_fail(reader, "this file has format %d, and only %d and %d are known", format,
                           OLDEST_FORMAT, NEWEST_FORMAT);
    bool is_scene = bytes_are_word(heading.word, "gd_scene");
    reader->text->main.type = is_scene ? "PackedScene" : heading_text(&heading, "type", "");
    reader->text->main.line = is_scene ? heading.line : 0;
    return true;
}

static bool read_resources(struct variant_reader *reader) {
    struct resource_text *text = reader->text;
    struct buffer nodes = {0};
    bool ok = read_first_heading(reader);
    while (ok && reader_peek(reader))
        ok = read_section(reader, &nodes);
    text->nodes = arena_copy(&text->arena, nodes.data, nodes.size);
    text->node_count = nodes.size / sizeof *text->nodes;
    buffer_release(&nodes);
    if (ok &&
        !(resource_is(&text->main, "PackedScene") ? text->node_count : (size_t)text->main.line))
        return reader_fail(reader, "the file ends with no [resource] or [node]; send all of it");
    return ok && (text->nodes || fail_memory(reader->err));
}

static bool is_godot_3_project(const struct variant_reader *reader) {
    const struct property *first = (const void *)reader->scratch.data;
    return reader->scratch.size && strcmp(first->name, "config_version") == 0 &&
           variant_int(&first->value, 0) < OLDEST_CONFIG_VERSION;
}

/* settings := { property } { "[" SECTION "]" { property } } */
static bool read_settings(struct variant_reader *reader) {
    if (reader_peek(reader) && *reader->at != '[' && !read_property(reader, ""))
        return false;
    if (is_godot_3_project(reader))
        return reader_fail(reader, "%s", godot_3_cure);
    for (const char *section = ""; read_properties(reader, section);) {
        if (!reader_accept(reader, '['))
            return keep_properties(reader, &reader->text->main.properties);
        int length = (int)strcspn(reader->at, "]\n");
        section =
            arena_printf(&reader->text->arena, "%.*s/", LESSER(length, MAX_SECTION), reader->at);
        reader->at += length;
        if (section ? !reader_expect(reader, ']') : !fail_memory(reader->err))
            return false;
    }
    return false;
}

static struct resource_text *read_file(const struct file *file,
                                       bool (*read_all)(struct variant_reader *reader),
                                       struct error *err) {
    struct resource_text *text = calloc(1, sizeof *text);
    const char *path = text ? arena_copy(&text->arena, file->path, strlen(file->path)) : NULL;
    struct variant_reader reader = {(const char *)bytes_skip_bom(file->bytes).data, 1, .text = text,
                                    .err = err};
    bool ok = path || fail_memory(err);
    if (ok) {
        text->main = (struct resource){"", path, "", .text = text};
        memcpy(text->digest, file_digest(file), DIGEST_SIZE);
        ok = read_all(&reader);
    }
    if (ok && (const uint8_t *)reader.at != file->bytes.data + file->bytes.size)
        ok = reader_fail(&reader, "the file holds a zero byte, so it is damaged or not UTF-8");
    buffer_release(&reader.scratch);
    if (ok)
        return text;
    resource_text_destroy(text);
    return NULL;
}

static bool is_binary(struct bytes file) {
    return bytes_start_with(file, "RSRC") || bytes_start_with(file, "RSCC");
}

bool resource_text_detect(struct bytes file) {
    struct variant_reader reader = {(const char *)bytes_skip_bom(file).data};
    struct bytes word = reader_accept(&reader, '[') ? reader_word(&reader) : (struct bytes){0};
    return bytes_are_word(word, "gd_scene") || bytes_are_word(word, "gd_resource") ||
           is_binary(file);
}

struct resource_text *resource_text_read(const struct file *file, struct error *err) {
    if (is_binary(file->bytes)) {
        error_set(err, ERR_BAD_FILE,
                  "%s is one of Godot's binary resources; in Godot, save it as a .tres or .tscn",
                  file->path);
        return NULL;
    }
    if (resource_text_detect(file->bytes))
        return read_file(file, read_resources, err);
    magic_refuse(file->bytes, "Godot 4 .tres or .tscn", err);
    error_set(err, err->code, "%s: %s", file->path, err->detail);
    return NULL;
}

struct resource_text *resource_text_read_settings(const struct file *file, struct error *err) {
    return read_file(file, read_settings, err);
}

static void leave_in_arena(void *definition) {
    (void)definition;
}

void resource_text_destroy(struct resource_text *text) {
    if (!text)
        return;
    tdestroy(text->references, leave_in_arena);
    arena_release(&text->arena);
    free(text);
}

const struct resource *resource_text_find(const struct resource_text *text, const char *id) {
    const struct reference *reference = reader_find_reference(text, true, id);
    for (size_t i = 0; !reference && i < text->node_count; i++)
        if (strcmp(text->nodes[i].resource.id, id) == 0)
            return &text->nodes[i].resource;
    return reference ? reference->inner : NULL;
}
