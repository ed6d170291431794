#include "api/field/document.h"

#include "api/field/json.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PATH_KEYS = 6, MAX_INDEX_DIGITS = 3 };

/* A short name such as font.999 makes many nulls. A form that means them has a part for each. */
enum { MAX_PADDING = 4096 };

struct bytes document_bytes(const cJSON *node) {
    size_t size = document_is_part(node) ? (size_t)node->valuedouble : strlen(node->valuestring);
    return (struct bytes){(const uint8_t *)node->valuestring, size};
}

void document_make_part(cJSON *node, struct bytes bytes, bool is_file) {
    if (!(node->type & cJSON_IsReference))
        cJSON_free(node->valuestring);
    node->type = cJSON_Raw | cJSON_IsReference;
    node->valuestring = bytes.data ? (char *)bytes.data : "";
    node->valuedouble = (double)bytes.size;
    node->valueint = is_file;
}

static cJSON *part_node(const struct request_part *part) {
    cJSON *node = cJSON_CreateNull();
    if (node)
        document_make_part(node, buffer_bytes(&part->data), part->is_file);
    return node;
}

/* The place in an array that a key, which may end at a dot, stands for; or -1. */
static int index_of(const char *key) {
    size_t digits = strspn(key, "0123456789");
    bool is_index = digits && digits <= MAX_INDEX_DIGITS && digits == strcspn(key, ".");
    return is_index ? (int)strtol(key, NULL, 10) : -1;
}

static struct field step(struct field at, const char *key) {
    if (!cJSON_IsArray(at.value))
        return field_member(at, key);
    return field_child(at, cJSON_GetArrayItem(at.value, index_of(key)), index_of(key));
}

/* Adds nulls to an array until it has a place at `key`. Leaves an object alone. */
static bool pad(struct field parent, const char *key, struct error *err) {
    if (!cJSON_IsArray(parent.value))
        return true;
    for (int size = cJSON_GetArraySize(parent.value); size <= index_of(key); size++) {
        if (++parent.document->padding > MAX_PADDING)
            return field_fail(parent, err, ERR_LIMIT,
                              "brings the places that parts add to arrays past %d; send the job "
                              "as JSON",
                              MAX_PADDING);
        if (!cJSON_AddItemToArray(parent.value, cJSON_CreateNull()))
            return fail_memory(err);
    }
    return true;
}

/* Takes `node`, which may be NULL for lack of memory. An array has been padded. */
static bool put(cJSON *parent, const char *key, cJSON *node, struct error *err) {
    bool is_array = cJSON_IsArray(parent);
    if (!is_array)
        cJSON_DeleteItemFromObjectCaseSensitive(parent, key);
    if (is_array ? cJSON_ReplaceItemInArray(parent, index_of(key), node)
                 : cJSON_AddItemToObject(parent, key, node))
        return true;
    cJSON_Delete(node);
    return fail_memory(err);
}

static bool holds_textures(struct field object) {
    return object.value->string && strcmp(object.value->string, "textures") == 0;
}

/* Moves `*at` to its member `key`, made something that can hold the key `next` if it is not. */
static bool descend(struct field *at, const char *key, const char *next, struct error *err) {
    struct field member = step(*at, key);
    if (!field_expand(member, err) || !pad(*at, key, err))
        return false;
    bool is_index = index_of(next) >= 0;
    if (!cJSON_IsObject(member.value) && !(is_index && cJSON_IsArray(member.value))) {
        bool is_bare_texture = holds_textures(*at) && field_is_text(member);
        if (!is_bare_texture && document_is_part(member.value))
            return field_fail(member, err, ERR_BAD_FORM,
                              "is given both whole and by its members; send one or the other");
        bool is_list =
            is_index && field_keys_have((const char *const[]){"layers", "font", "hide", NULL}, key);
        cJSON *holder = is_list ? cJSON_CreateArray() : cJSON_CreateObject();
        if (is_bare_texture && holder)
            cJSON_AddItemToObject(holder, "image",
                                  cJSON_DetachItemViaPointer(at->value, member.value));
        if (!put(at->value, key, holder, err))
            return false;
    }
    *at = step(*at, key);
    return true;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

const char *document_path_in_layer(const char *path) {
    const char *index = starts_with(path, "layers.") ? path + strlen("layers.") : "";
    const char *dot = index_of(index) >= 0 ? strchr(index, '.') : NULL;
    return dot ? dot + 1 : path;
}

/* Where the first key of `rest` ends. All after "includes.", "files." or "set." is one name, dots
 * and all. */
static const char *key_end(const char *name, const char *rest) {
    const char *own = document_path_in_layer(name);
    bool is_path = rest > own && (starts_with(own, "includes.") || starts_with(own, "files.") ||
                                  starts_with(own, "set."));
    return is_path ? rest + strlen(rest) : strchrnul(rest, '.');
}

static int count_keys(const char *name) {
    int count = 1;
    for (const char *end = key_end(name, name); *end; end = key_end(name, end + 1))
        count++;
    return count;
}

static bool lay_part(struct document *document, const struct request_part *part,
                     struct error *err) {
    struct field at = document_root(document);
    const char *rest = part->name;
    for (const char *end = key_end(rest, rest); *end; end = key_end(part->name, rest)) {
        const char *key = arena_copy(&document->arena, rest, (size_t)(end - rest));
        if (!key)
            return fail_memory(err);
        if (!descend(&at, key, end + 1, err))
            return false;
        rest = end + 1;
    }
    /* A file replaces a texture's image, and leaves the options that the job gave it. */
    cJSON *old = field_member(at, rest).value;
    if (part->is_file && holds_textures(at) && cJSON_IsObject(old))
        return put(old, "image", part_node(part), err);
    return pad(at, rest, err) && put(at.value, rest, part_node(part), err);
}

static bool check_part_name(const struct request *request, size_t index, struct error *err) {
    const char *name = request->parts[index].name;
    if (!name[0] || count_keys(name) > MAX_PATH_KEYS)
        return fail(err, ERR_BAD_FORM,
                    "a part is named \"%.80s\"; name it by a path into the job, as in "
                    "textures.main",
                    name);
    for (size_t i = 0; i < index; i++) {
        if (strcmp(request->parts[i].name, name) == 0) {
            error_set(err, ERR_BAD_VALUE, "duplicate part: %.80s is given twice; keep one", name);
            error_locate(err, name);
            return false;
        }
    }
    return true;
}

static bool is_job(const struct request_part *part) {
    return strcmp(part->name, "job") == 0;
}

bool document_open(struct document *document, const struct request *request,
                   const struct limits *limits, struct error *err) {
    *document =
        (struct document){.values_left = limits->json_values, .request = request, .limits = limits};
    const struct request_part *job = NULL;
    for (size_t i = 0; i < request->count; i++) {
        if (!check_part_name(request, i, err))
            return false;
        if (is_job(&request->parts[i]))
            job = &request->parts[i];
    }
    struct bytes text = job ? buffer_bytes(&job->data) : (struct bytes){(const uint8_t *)"{}", 2};
    document->root = json_parse(text, &document->values_left, err);
    if (!document->root)
        return false;
    if (!cJSON_IsObject(document->root))
        return fail(err, ERR_BAD_VALUE, "a job is a JSON object, such as {\"effect\": \"comic\"}");

    /* Short paths go first, so that the order of the parts does not matter. */
    for (int keys = 1; keys <= MAX_PATH_KEYS; keys++) {
        for (size_t i = 0; i < request->count; i++) {
            const struct request_part *part = &request->parts[i];
            if (part != job && count_keys(part->name) == keys && !lay_part(document, part, err))
                return false;
        }
    }
    return true;
}

void document_release(struct document *document) {
    cJSON_Delete(document->root);
    arena_release(&document->arena);
    *document = (struct document){0};
}
