#include "server/template/template.h"

#include "renderer/base/nearest.h"
#include "server/folder.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

enum { MOST_BYTES = 1 << 20 };

static bool read_content(int fd, size_t size, struct buffer *out, struct error *err) {
    if (size > MOST_BYTES)
        return fail(err, ERR_LIMIT, "it is over %d bytes; keep its files beside it, by name",
                    MOST_BYTES);
    uint8_t *data = buffer_reserve(out, size + 1);
    if (!data)
        return fail_memory(err);
    ssize_t got = read(fd, data, size);
    buffer_commit(out, GREATER(got, 0));
    return got >= 0 || fail(err, ERR_BAD_FILE, "it cannot be read: %s", strerror(errno));
}

static bool read_file(struct template *template, const char *library, const char *name,
                      struct error *err) {
    if (!library)
        return fail(err, ERR_NOT_FOUND, "this server has no templates, as it has no --library");
    char path[PATH_MAX];
    struct folder_file file;
    snprintf(path, sizeof path, "templates/%s.json", name);
    int fd = folder_open((struct folder){library, .is_sealed = true}, path, &file);
    if (fd < 0 && file.problem == ENOENT)
        return fail(err, ERR_NOT_FOUND, "there is no template \"%.80s\"; /v1/templates lists them",
                    name);
    if (fd < 0)
        return fail(err, ERR_BAD_FILE, "it cannot be read: %s", strerror(file.problem));
    struct request_part *part = request_add(&template->file, "job", false, err);
    bool ok = part && read_content(fd, file.size, &part->data, err);
    close(fd);
    return ok;
}

static bool read_parameters(struct template *template, struct field all, struct error *err) {
    if (!field_object(all, NULL, err))
        return false;
    if (cJSON_GetArraySize(all.value) > TEMPLATE_MOST_PARAMETERS)
        return field_fail(all, err, ERR_LIMIT, "has %d members; a template may have %d",
                          cJSON_GetArraySize(all.value), TEMPLATE_MOST_PARAMETERS);
    cJSON *member;
    cJSON_ArrayForEach (member, all.value) {
        struct parameter *parameter = &template->parameters[template->parameter_count++];
        struct field field = field_child(all, member, 0);
        if (!parameter_read(parameter, field, err))
            return false;
        for (const struct parameter *other = template->parameters; other < parameter; other++)
            if (strcmp(other->path, parameter->path) == 0)
                return field_fail(field, err, ERR_BAD_VALUE, "has the same path as %s; keep one",
                                  other->name);
    }
    return true;
}

bool template_open(struct template *template, const struct options *options, const char *name,
                   struct error *err) {
    *template = (struct template){0};
    if (!read_file(template, options->library, name, err) ||
        !document_open(&template->document, &template->file, &options->limits, err))
        return false;
    struct field root = document_root(&template->document);
    if (!field_bool(field_member(root, "public"), &template->is_public, err) ||
        !read_parameters(template, field_member(root, "parameters"), err))
        return false;
    cJSON_DeleteItemFromObjectCaseSensitive(root.value, "public");
    template->declared = cJSON_DetachItemFromObjectCaseSensitive(root.value, "parameters");
    return true;
}

void template_release(struct template *template) {
    cJSON_Delete(template->declared);
    document_release(&template->document);
    request_release(&template->file);
}

bool template_set(struct template *template, const char *key, struct bytes value,
                  struct error *err) {
    struct nearest nearest = {.typed = key};
    for (int i = 0; i < template->parameter_count; i++) {
        if (strcmp(template->parameters[i].name, key) == 0)
            return parameter_set(&template->parameters[i], value, err);
        nearest_offer(&nearest, template->parameters[i].name);
    }
    return field_fail(field_member((struct field){0}, key), err, ERR_UNKNOWN_KEY,
                      "is not a parameter of this template; %s%s",
                      nearest.name ? "the nearest is " : "it has none",
                      nearest.name ? nearest.name : "");
}

static bool add_part(struct request *request, const char *name, const char *text,
                     struct error *err) {
    struct request_part *part = request_add(request, name, false, err);
    return part && ((text && buffer_append_text(&part->data, text)) || fail_memory(err));
}

static bool add_format(struct request *request, const char *format, struct error *err) {
    bool is_still = !strcmp(format, "png") || !strcmp(format, "jpeg");
    return add_part(request, "format", format, err) &&
           (!is_still || add_part(request, "range", "[-1, -1]", err));
}

bool template_request(const struct template *template, const char *format, struct request *request,
                      struct error *err) {
    char *job = cJSON_PrintUnformatted(template->document.root);
    bool ok = add_part(request, "job", job, err) && (!format || add_format(request, format, err));
    cJSON_free(job);
    for (int i = 0; ok && i < template->parameter_count; i++) {
        const struct parameter *parameter = &template->parameters[i];
        ok = !parameter->value || add_part(request, parameter->path, parameter->value, err);
    }
    return ok;
}
