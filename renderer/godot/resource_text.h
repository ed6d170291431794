/* The reader of Godot 4's text files: .tres, .tscn, .import and project.godot. It looks up no other
 * file; resources.h does that. */
#pragma once

#include "renderer/godot/resource.h"

/* A [node]. Its resource's id is its path from the root, which is ".". */
struct resource_node {
    struct resource resource;
    const char *name;
    const char *parent;             /* that node's path; NULL for the root */
    const struct variant *instance; /* a reference to the scene or model that it is, or NULL */
    struct properties heading;      /* all within its brackets: "index", "groups"... */
};

/* What a SubResource(), ExtResource() or Resource() stands for. */
struct reference {
    const struct resource *inner;  /* a sub-resource; else NULL, and... */
    const char *type, *uid, *name; /* ...the file as it is named; `uid` may be NULL */
    const char *from;              /* the path of the file that holds the reference */
    int line;
    const struct reference *earlier; /* the one that the file defines before it, or NULL */
    /* If set, the resource is costly, and is made from `source` each time it is followed. */
    const struct resource *(*make)(struct arena *arena, const struct reference *reference,
                                   struct error *err);
    const void *source;
};

struct resource_text {
    struct resource main; /* the [resource]; a "PackedScene" with no properties; or the settings */
    const struct resource_node *nodes; /* in the file's order, so parents come first */
    size_t node_count;
    void *references; /* a tsearch() tree */
    const struct reference *last_reference;
    uint8_t digest[DIGEST_SIZE];
    struct arena arena;
};

/* Whether it starts as a .tres or .tscn does, or as their binary forms, which are refused. */
bool resource_text_detect(struct bytes file);

/* Each borrows nothing. On failure: NULL, with the file and line in `err`. */
struct resource_text *resource_text_read(const struct file *file, struct error *err);
struct resource_text *resource_text_read_settings(const struct file *file, struct error *err);
void resource_text_destroy(struct resource_text *text);

/* The sub-resource with this id, else the node with this path, else NULL. */
const struct resource *resource_text_find(const struct resource_text *text, const char *id);
