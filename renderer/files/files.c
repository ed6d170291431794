#include "renderer/files/files.h"

#include "renderer/files/uid.h"
#include "renderer/files/zip_tree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct files {
    const struct limits *limits;
    struct file_tree *trees;
    int zip_count;
    struct file_log *log;
    struct error failure; /* the first */
};

enum manner { MANNER_EXACT, MANNER_FORGIVING, MANNER_SEARCHING };

struct look_up {
    enum manner manner;
    const char *from, *name, *uid; /* "" for none */
};

struct files *files_create(const struct limits *limits) {
    struct files *files = calloc(1, sizeof *files);
    if (files)
        files->limits = limits;
    return files;
}

void files_destroy(struct files *files) {
    while (files && files->trees) {
        struct file_tree *tree = files->trees;
        files->trees = tree->next;
        tree_destroy(tree);
    }
    free(files);
}

bool files_add(struct files *files, struct file_tree *tree, struct error *err) {
    if (!tree)
        return fail_memory(err);
    struct file_tree **link = &files->trees;
    while (*link)
        link = &(*link)->next;
    *link = tree;
    snprintf(tree->scheme, sizeof tree->scheme, "res://");
    return true;
}

static bool is_uid(const char *name) {
    return strncmp(name, "uid://", strlen("uid://")) == 0;
}

/* A path with no scheme, as a job's own file has, counts as one in res://. */
static bool is_in(const struct file_tree *tree, const char *path) {
    const char *scheme = path_after_scheme(path) == path ? "res://" : path;
    return strncmp(scheme, tree->scheme, strlen(tree->scheme)) == 0;
}

/* The path in its tree that a name stands for. One from another machine is left in the folder of
 * `from`, where nothing has it but a search. */
static const char *path_of(struct arena *arena, const char *from, const char *name) {
    const char *folder = path_after_scheme(name) == name ? path_after_scheme(from) : "";
    int length = (int)(path_base_name(folder) - folder);
    const char *joined = arena_printf(arena, "%.*s%s", length, folder, path_after_scheme(name));
    return joined ? path_normalised(arena, joined) : NULL;
}

typedef bool tree_finder(struct file_tree *tree, const char *path, const struct file **out,
                         struct error *err);

static bool find_in_trees(struct files *files, const char *from, const char *name,
                          tree_finder *find, const struct file **out, struct error *err) {
    struct arena arena = {0};
    const char *plain = path_unescaped(&arena, name), *path = path_of(&arena, from, name);
    const char *plain_path = plain ? path_of(&arena, from, plain) : NULL;
    bool ok = (path && plain_path) || fail_memory(err);
    bool is_escaped = ok && find != tree_find_exact && strcmp(path, plain_path) != 0;
    const char *place = path_after_scheme(name) == name ? from : name;
    for (struct file_tree *tree = files->trees; ok && tree && !*out; tree = tree->next)
        if (is_in(tree, place))
            ok = find(tree, path, out, err) &&
                 (*out || !is_escaped || find(tree, plain_path, out, err));
    arena_release(&arena);
    return ok;
}

/* The path is nearly always right still, which spares reading the head of every file. */
static bool prefer_uid(struct files *files, const char *uid, const struct file **out,
                       struct error *err) {
    const struct file *found = NULL;
    for (struct file_tree *tree = files->trees; tree && !found; tree = tree->next) {
        bool is_there = false;
        if (!is_in(tree, "res://"))
            continue;
        if (*out && !uid_is_at(tree, path_after_scheme((*out)->path), uid, &is_there, err))
            return false;
        if (is_there)
            return true;
        if (!uid_find(tree, uid, &found, err))
            return false;
    }
    *out = found ? found : *out;
    return true;
}

static bool resolve(struct files *files, struct look_up asked, const struct file **out,
                    struct error *err) {
    if (is_uid(asked.name))
        return prefer_uid(files, asked.name, out, err);
    tree_finder *find = asked.manner == MANNER_EXACT ? tree_find_exact : tree_find;
    if (!find_in_trees(files, asked.from, asked.name, find, out, err))
        return false;
    if (*asked.uid)
        return prefer_uid(files, asked.uid, out, err);
    return *out || asked.manner != MANNER_SEARCHING ||
           find_in_trees(files, asked.from, path_after_scheme(asked.name), tree_find_namesake, out,
                         err);
}

static const struct file *answer(struct files *files, struct look_up asked) {
    const struct file *file = NULL;
    return !files->failure.code && resolve(files, asked, &file, &files->failure) ? file : NULL;
}

/* A record is the manner; `from`, `name`, `uid` and the file's path, each with a NUL; and, if there
 * was a file, its digest. */
static const struct file *look_up(struct files *files, struct look_up asked) {
    const struct file *file = answer(files, asked);
    if (!files->log)
        return file;
    struct buffer *records = &files->log->records;
    const char *texts[] = {asked.from, asked.name, asked.uid, file ? file->path : ""};
    buffer_append(records, &asked.manner, sizeof asked.manner);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        buffer_append(records, texts[i], strlen(texts[i]) + 1);
    if (file)
        buffer_append(records, file_digest(file), DIGEST_SIZE);
    return file;
}

static const char *take_text(struct bytes *records) {
    struct bytes text = {0};
    bytes_split(records, strlen((const char *)records->data) + 1, &text);
    return (const char *)text.data;
}

bool files_match_log(struct files *files, const struct file_log *log) {
    struct bytes records = buffer_bytes(&log->records), digest;
    struct look_up asked;
    while (!log->records.failed && bytes_take(&records, &asked.manner, sizeof asked.manner)) {
        asked.from = take_text(&records);
        asked.name = take_text(&records);
        asked.uid = take_text(&records);
        const struct file *file = answer(files, asked);
        if (strcmp(take_text(&records), file ? file->path : "") != 0)
            return false;
        if (file && bytes_split(&records, DIGEST_SIZE, &digest) &&
            memcmp(digest.data, file_digest(file), DIGEST_SIZE) != 0)
            return false;
    }
    return !log->records.failed;
}

struct file_log *files_log_to(struct files *files, struct file_log *log) {
    struct file_log *replaced = files->log;
    files->log = log;
    return replaced;
}

bool files_check(const struct files *files, struct error *err) {
    if (files->failure.code)
        *err = files->failure;
    return !files->failure.code;
}

/* In the job's own files, where a root that lies deeper than was thought shifts every path. */
static const char *path_of_namesake(const struct files *files, const char *name) {
    for (const struct file_tree *tree = files->trees; tree; tree = tree->next) {
        bool is_own = !tree->kind->is_folder && is_in(tree, "res://");
        for (const struct tree_entry *entry = is_own ? tree->listed : NULL; entry;
             entry = entry->next)
            if (strcmp(path_base_name(entry->path), path_base_name(name)) == 0)
                return entry->path;
    }
    return NULL;
}

const struct file *files_find_by_uid(struct files *files, const char *from, const char *uid,
                                     const char *name, struct error *err) {
    const struct file *file =
        look_up(files, (struct look_up){MANNER_FORGIVING, from, name, uid ? uid : ""});
    if (file || !files_check(files, err))
        return file;
    const char *cure = files->trees ? "is not among the files"
                                    : "is missing; send a ZIP with it, as with curl -F files=@FILE";
    const char *namesake = *from ? NULL : path_of_namesake(files, name);
    if (*from)
        error_set(err, ERR_BAD_FILE, "%.300s, which %.300s asks for, %s", name, from, cure);
    else if (namesake)
        error_set(err, ERR_BAD_FILE, "%.300s %s; there is res://%.300s", name, cure, namesake);
    else
        error_set(err, ERR_BAD_FILE, "%.300s %s", name, cure);
    return NULL;
}

const struct file *files_find(struct files *files, const char *from, const char *name,
                              struct error *err) {
    return files_find_by_uid(files, from, NULL, name, err);
}

const struct file *files_peek(struct files *files, const char *from, const char *name) {
    return look_up(files, (struct look_up){MANNER_EXACT, from, name, ""});
}

const struct file *files_search(struct files *files, const char *from, const char *name) {
    return look_up(files, (struct look_up){MANNER_SEARCHING, from, name, ""});
}

static const struct tree_entry *next_with(const struct tree_entry *entry, const char *extension) {
    while (entry && (!path_has_extension(entry->path, extension) || path_is_hidden(entry->path)))
        entry = entry->next;
    return entry;
}

static bool find_only(struct file_tree *tree, const struct file *zip, const char *const *extensions,
                      const struct file **out, struct error *err) {
    for (const char *const *extension = extensions; *extension; extension++) {
        const struct tree_entry *first = next_with(tree->listed, *extension);
        const struct tree_entry *second = first ? next_with(first->next, *extension) : NULL;
        if (second)
            return fail(err, ERR_BAD_FILE,
                        "%s is a ZIP with both %.200s and %.200s; send it as files, and name one, "
                        "as in res://%.200s",
                        zip->path, first->path, second->path, first->path);
        if (first)
            return tree_find_exact(tree, first->path, out, err);
    }
    struct buffer list = {0};
    for (size_t i = 0; extensions[i]; i++)
        buffer_printf(&list, "%s%s", !i ? "" : extensions[i + 1] ? ", " : " or ", extensions[i]);
    error_set(err, ERR_BAD_FILE, "%s is a ZIP with no %s file in it", zip->path,
              buffer_text(&list));
    buffer_release(&list);
    return false;
}

const struct file *files_open_zip(struct files *files, const struct file *zip,
                                  const char *const *extensions, struct error *err) {
    struct file_tree *tree = zip_tree_create(zip, files->limits);
    if (!files_add(files, tree, err))
        return NULL;
    snprintf(tree->scheme, sizeof tree->scheme, "zip%.0d://", files->zip_count++);
    const struct file *file = NULL;
    return tree_list(tree, err) && find_only(tree, zip, extensions, &file, err) ? file : NULL;
}
