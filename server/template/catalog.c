#include "server/template/catalog.h"

#include "api/field/json.h"
#include "api/problem.h"
#include "server/folder.h"

#include <stdlib.h>
#include <string.h>

struct catalog {
    struct pool *pool;
    const struct options *options;
    int client;
    struct arena arena;
};

static bool inspect(struct catalog *catalog, const struct template *template, struct error *err) {
    struct request request = {0};
    struct stream stream = {0};
    struct buffer json = {0};
    bool ok = template_request(template, NULL, &request, err) &&
              stream_open(&stream, catalog->pool, &request, true, 0, err) &&
              stream_advance(&stream, catalog->client, &json, err);
    buffer_release(&json);
    stream_close(&stream);
    request_release(&request);
    return ok;
}

/* As it is saved, and then with each parameter set, which shows a path that leads nowhere. */
static bool try_template(struct catalog *catalog, struct template *template, struct error *err) {
    bool ok = inspect(catalog, template, err);
    for (int i = 0; ok && i < template->parameter_count; i++) {
        struct parameter *parameter = &template->parameters[i];
        parameter->value = parameter_sample(parameter, &catalog->arena);
        ok = inspect(catalog, template, err) ||
             (parameter->kind == PARAMETER_WORD && err->code == ERR_BAD_VALUE &&
              strcmp(err->field, parameter->path) == 0);
        parameter->value = NULL;
    }
    return ok;
}

static bool add_template(struct catalog *catalog, const char *name, cJSON *list,
                         struct error *err) {
    struct template template;
    bool ok = template_open(&template, catalog->options, name, err) &&
              try_template(catalog, &template, err);
    cJSON *entry = cJSON_CreateObject();
    json_add_text(entry, "name", name);
    cJSON_AddBoolToObject(entry, "public", template.is_public);
    cJSON_AddItemToObject(entry, "parameters",
                          cJSON_IsObject(template.declared)
                              ? cJSON_Duplicate(template.declared, true)
                              : cJSON_CreateObject());
    if (!ok)
        json_add_text(entry, "error", err->detail);
    cJSON_AddItemToArray(list, entry);
    template_release(&template);
    bool is_told = ok || (err->code && problem_status(err->code) != problem_status(ERR_BUSY));
    if (is_told)
        *err = (struct error){ERR_NONE};
    return is_told;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorted, and ended by NULL. NULL when out of memory. */
static const char **find_names(struct catalog *catalog) {
    static const char prefix[] = "./templates/", suffix[] = ".json";
    const struct options *options = catalog->options;
    struct buffer paths = {0};
    bool ok = !options->library || folder_list((struct folder){options->library, .is_sealed = true},
                                               options->limits.files, &paths);
    char *text = ok ? arena_copy(&catalog->arena, buffer_text(&paths), paths.size) : NULL;
    const char **names = text ? (const char **)arena_alloc(
                                    &catalog->arena, paths.size / sizeof prefix + 1, sizeof *names)
                              : NULL;
    size_t count = 0;
    for (size_t at = 0; names && at < paths.size; at += strlen(buffer_text(&paths) + at) + 1) {
        char *path = text + at, *dot = strrchr(path, '.');
        if (strncmp(path, prefix, strlen(prefix)) != 0 || strchr(path + strlen(prefix), '/') ||
            strcmp(dot, suffix) != 0)
            continue;
        *dot = '\0';
        names[count++] = path + strlen(prefix);
    }
    if (names)
        qsort((void *)names, count, sizeof *names, compare_names);
    buffer_release(&paths);
    return names;
}

cJSON *catalog_list(struct pool *pool, const struct options *options, int client,
                    struct error *err) {
    struct catalog catalog = {pool, options, client};
    const char **names = find_names(&catalog);
    cJSON *list = cJSON_CreateArray();
    bool ok = (names && list) || fail_memory(err);
    for (; ok && *names; names++)
        ok = add_template(&catalog, *names, list, err);
    arena_release(&catalog.arena);
    if (ok)
        return list;
    cJSON_Delete(list);
    return NULL;
}
