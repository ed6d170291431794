#include "renderer/godot/importer/names.h"

#include <search.h>
#include <string.h>

struct taken_name {
    const char *name;
    int last_number; /* that was tried after it */
};

const char *names_valid(struct draft *draft, const char *name, const char *forbidden) {
    char *copy = arena_copy(draft->arena, name, strlen(name));
    for (char *at = copy; at && (at = strpbrk(at, forbidden));)
        *at = '_';
    return draft_text_or_empty(draft, copy);
}

static int compare(const void *one, const void *other) {
    return strcmp(((const struct taken_name *)one)->name, ((const struct taken_name *)other)->name);
}

const char *names_take(struct draft *draft, void **taken, const char *name, const char *joint) {
    struct taken_name *fresh = draft_alloc(draft, 1, sizeof *fresh), *first = NULL;
    while (!draft->failed) {
        *fresh = (struct taken_name){name, 1};
        struct taken_name **found = draft_check(draft, tsearch(fresh, taken, compare));
        if (!found || *found == fresh)
            break;
        first = first ? first : *found;
        name = draft_printf(draft, "%s%s%d", first->name, joint, ++first->last_number);
    }
    return name;
}

static void keep(void *name) {
    (void)name;
}

void names_release(void **taken) {
    tdestroy(*taken, keep);
    *taken = NULL;
}

static const char *find_suffix(const char *name, const char *word) {
    size_t length = strlen(word), end = strlen(name);
    for (const char *at = name; (at = strchr(at, '$')); at++)
        if (strncasecmp(at + 1, word, length) == 0)
            return at;
    while (end && strchr("0123456789_ ", name[end - 1]))
        end--;
    const char *at = end > length ? name + end - length - 1 : NULL;
    return at && strchr("-_", *at) && strncasecmp(at + 1, word, length) == 0 ? at : NULL;
}

bool names_cut_suffix(struct draft *draft, const char **name, const char *word) {
    const char *at = find_suffix(*name, word);
    if (at)
        *name = draft_printf(draft, "%.*s%s", (int)(at - *name), *name, at + 1 + strlen(word));
    return at;
}
