#include "renderer/godot/scene/node.h"

#include <search.h>
#include <string.h>

enum { LONGEST_NAME = 1024 };

static int compare_names(const void *one, const void *other) {
    return strcmp(((const struct scene_node *)one)->name, ((const struct scene_node *)other)->name);
}

static void keep(void *node) {
    (void)node;
}

void node_release(struct scene_node *root) {
    for (struct scene_node *node = root; node; node = node_next(node, root)) {
        tdestroy(node->children_by_name, keep);
        tdestroy(node->overrides_by_name, keep);
        tdestroy(node->channels, keep);
        node->children_by_name = node->overrides_by_name = node->channels = NULL;
    }
}

bool node_add_child(struct scene_node *parent, struct scene_node *child, int index) {
    struct scene_node **link = &parent->first_child;
    if (index < 0 && parent->last_child)
        link = &parent->last_child->next_sibling;
    for (; index > 0 && *link; index--)
        link = &(*link)->next_sibling;
    child->parent = parent;
    child->next_sibling = *link;
    *link = child;
    if (!child->next_sibling)
        parent->last_child = child;
    return tsearch(child, &parent->children_by_name, compare_names);
}

static struct scene_node *find_unique(struct scene_node *owner, const char *name) {
    for (struct scene_node *node = owner; node; node = node_next(node, owner))
        if (node->owner == owner && strcmp(node->name, name) == 0 &&
            resource_bool(node->resource, "unique_name_in_owner", false))
            return node;
    return NULL;
}

static struct scene_node *find_step(struct scene_node *from, const char *name) {
    if (!*name || strcmp(name, ".") == 0)
        return from;
    if (strcmp(name, "..") == 0)
        return from->parent;
    if (*name == '%') {
        struct scene_node *found = find_unique(from, name + 1);
        return found || !from->owner ? found : find_unique(from->owner, name + 1);
    }
    struct scene_node **found =
        tfind(&(struct scene_node){name}, &from->children_by_name, compare_names);
    return found ? *found : NULL;
}

struct scene_node *node_find(struct scene_node *from, const char *path) {
    while (from && *path) {
        char name[LONGEST_NAME];
        size_t length = strcspn(path, "/");
        if (length >= sizeof name)
            return NULL;
        memcpy(name, path, length);
        name[length] = 0;
        from = find_step(from, name);
        path += length + (path[length] == '/');
    }
    return from;
}

struct scene_node *node_next(const struct scene_node *node, const struct scene_node *root) {
    if (node->first_child)
        return node->first_child;
    while (node != root && !node->next_sibling)
        node = node->parent;
    return node == root ? NULL : node->next_sibling;
}

static int compare_overrides(const void *one, const void *other) {
    return strcmp(((const struct override *)one)->name, ((const struct override *)other)->name);
}

static struct override *find_override(const struct scene_node *node, const char *name) {
    struct override **found =
        tfind(&(struct override){name}, &node->overrides_by_name, compare_overrides);
    return found ? *found : NULL;
}

struct node_property node_property(const struct scene_node *node, const char *name) {
    struct override *override = find_override(node, name);
    if (override)
        override->is_read = true;
    return (struct node_property){override, resource_value(node->resource, name)};
}

const struct variant *node_value(const struct scene_node *node, const char *name) {
    return node_property_value(node_property(node, name));
}

struct override *node_override(struct scene_node *node, const char *name, struct arena *arena) {
    struct override *override = find_override(node, name);
    if (override)
        return override;
    override = arena_alloc(arena, 1, sizeof *override);
    const char *kept = arena_copy(arena, name, strlen(name));
    if (!override || !kept)
        return NULL;
    *override = (struct override){kept, .next = node->overrides};
    if (!tsearch(override, &node->overrides_by_name, compare_overrides))
        return NULL;
    return node->overrides = override;
}
