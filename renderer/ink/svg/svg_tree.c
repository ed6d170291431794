#include "renderer/ink/svg/svg_tree.h"

#include "renderer/base/magic.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define XML_DTD /* for expat's guard against entities that multiply */
#include <expat.h>

/* Newer versions of Expat deprecate these for wider ones. */
#ifdef XML_ATTR_DEPRECATED
#define XML_GetCurrentColumnNumber (XML_Size) XML_GetCurrentColumnNumber64
#define XML_GetCurrentLineNumber (XML_Size) XML_GetCurrentLineNumber64
#endif

enum { MOST_WORK = 200000000, MOST_AMPLIFICATION = 4 };

struct parser {
    XML_Parser expat;
    struct svg_tree *tree;
    struct svg_node *open, *last, *last_closed;
    int count, depth;
    bool failed;
    struct error *err;
};

bool svg_tree_spend(struct svg_tree *tree, size_t bytes, struct error *err) {
    tree->work += (int64_t)bytes;
    return tree->work <= MOST_WORK ||
           fail(err, ERR_LIMIT,
                "the SVG is too complex once its styles and <use> elements are applied; save the "
                "handwriting alone, as plain paths");
}

char *svg_attribute(const struct svg_node *node, const char *name) {
    for (char **pair = node->attributes; *pair; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    return NULL;
}

bool svg_is(const struct svg_node *node, const char *name) {
    return strcmp(node->name, name) == 0;
}

bool svg_is_animated(const struct svg_node *node) {
    const struct svg_node *child = node->first_child;
    return node->style[SVG_ANIMATION] || node->style[SVG_ANIMATION_NAME] ||
           (child && (svg_is(child, "animate") || svg_is(child, "set")));
}

bool svg_fail_at(const struct svg_node *node, const char *attribute, const char *rest,
                 struct error *err) {
    error_set(err, ERR_BAD_FILE,
              "the SVG's <%s> on line %d has a bad \"%s\" at \"%.24s\"; correct it, or save the "
              "file again from its editor",
              node->name, node->line, attribute, *rest ? rest : "its end");
    return false;
}

/* Some writers give SVG's own names a prefix, and XLink's one of their choice. */
static const char *local_name(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

static bool copy_attributes(struct parser *parser, struct svg_node *node, const char **attributes) {
    struct arena *arena = &parser->tree->arena;
    size_t count = 0;
    while (attributes[count])
        node->size += strlen(attributes[count++]) + sizeof(max_align_t);
    if (!svg_tree_spend(parser->tree, node->size, parser->err))
        return false;
    node->attributes = arena_alloc(arena, count + 1, sizeof *node->attributes);
    for (size_t i = 0; node->attributes && i < count; i++) {
        bool is_link = i % 2 == 0 && strcmp(local_name(attributes[i]), "href") == 0;
        const char *text = is_link ? "href" : attributes[i];
        node->attributes[i] = arena_copy(arena, text, strlen(text));
        if (!node->attributes[i])
            return fail_memory(parser->err);
    }
    return node->attributes || fail_memory(parser->err);
}

static void link_node(struct parser *parser, struct svg_node *node) {
    node->parent = parser->open;
    if (!parser->last)
        parser->tree->root = node;
    else if (parser->last == parser->open)
        parser->open->first_child = parser->last->next = node;
    else
        parser->last_closed->next_sibling = parser->last->next = node;
    parser->open = parser->last = node;
}

static bool add_node(struct parser *parser, const char *name, const char **attributes) {
    struct svg_tree *tree = parser->tree;
    if (++parser->count > SVG_MAX_ELEMENTS || ++parser->depth > SVG_MAX_DEPTH)
        return fail(parser->err, ERR_LIMIT,
                    "the SVG has more than %d elements, or nests them more than %d deep; save the "
                    "handwriting alone",
                    SVG_MAX_ELEMENTS, SVG_MAX_DEPTH);
    struct svg_node *node = arena_alloc(&tree->arena, 1, sizeof *node);
    const char *copy = arena_copy(&tree->arena, name, strlen(name));
    if (!node || !copy)
        return fail_memory(parser->err);
    node->name = local_name(copy);
    node->line = (int)XML_GetCurrentLineNumber(parser->expat);
    if (!copy_attributes(parser, node, attributes))
        return false;
    node->id = svg_attribute(node, "id");
    node->classes = svg_attribute(node, "class");
    link_node(parser, node);
    return !node->id || buffer_append(&tree->named, &node, sizeof(void *)) ||
           fail_memory(parser->err);
}

static void on_start(void *data, const char *name, const char **attributes) {
    struct parser *parser = data;
    parser->failed = parser->failed || !add_node(parser, name, attributes);
    if (parser->failed)
        XML_StopParser(parser->expat, XML_FALSE);
}

static void on_end(void *data, const char *name) {
    (void)name;
    struct parser *parser = data;
    if (parser->failed)
        return;
    parser->depth--;
    parser->last_closed = parser->open;
    parser->open = parser->open->parent;
}

static void on_text(void *data, const char *text, int size) {
    struct parser *parser = data;
    if (!parser->failed && svg_is(parser->open, "style"))
        buffer_append(&parser->tree->css, text, (size_t)size);
}

/* All that is drawn is spelled in ASCII, so in any code page the other bytes need only be told
 * apart. They are read as letters, which may stand in names too. */
static int on_code_page(void *data, const char *name, XML_Encoding *encoding) {
    (void)data, (void)name;
    enum { FIRST_IDEOGRAPH = 0x4E00 };
    for (int byte = 0; byte < 256; byte++)
        encoding->map[byte] = byte < 128 ? byte : FIRST_IDEOGRAPH + byte;
    return XML_STATUS_OK;
}

static int by_id(const void *left, const void *right) {
    return strcmp((*(struct svg_node *const *)left)->id, (*(struct svg_node *const *)right)->id);
}

static bool explain(const struct parser *parser, struct bytes file, struct error *err) {
    if (parser->failed)
        return false;
    if (!parser->count && !bytes_start_with(file, "<"))
        return magic_is_known(file)
                   ? magic_refuse(file, "SVG, or send a picture as `scan`", err)
                   : fail(err, ERR_BAD_FILE,
                          "this is not SVG, which starts with \"<\"; send the file's content, not "
                          "its name (with curl, -F svg=@FILE)");
    return fail(err, ERR_BAD_FILE,
                "the SVG is not well-formed XML at line %lu, column %lu: %s; send the whole file, "
                "as its editor saved it",
                XML_GetCurrentLineNumber(parser->expat),
                XML_GetCurrentColumnNumber(parser->expat) + 1,
                XML_ErrorString(XML_GetErrorCode(parser->expat)));
}

bool svg_tree_parse(struct svg_tree *tree, struct bytes file, struct error *err) {
    file = magic_text(file);
    if (!file.size)
        return fail(err, ERR_NOTHING_TO_DRAW, "there is nothing to draw: the SVG is empty");
    struct parser parser = {XML_ParserCreate(NULL), tree, .err = err};
    if (!parser.expat)
        return fail_memory(err);
    XML_SetUserData(parser.expat, &parser);
    XML_SetElementHandler(parser.expat, on_start, on_end);
    XML_SetCharacterDataHandler(parser.expat, on_text);
    XML_SetUnknownEncodingHandler(parser.expat, on_code_page, NULL);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser.expat, MOST_AMPLIFICATION);
    bool ok = XML_Parse(parser.expat, (const char *)file.data, (int)LESSER(file.size, INT_MAX),
                        XML_TRUE) == XML_STATUS_OK ||
              explain(&parser, file, err);
    XML_ParserFree(parser.expat);
    if (!ok)
        return false;
    if (tree->named.size)
        qsort(tree->named.data, tree->named.size / sizeof(void *), sizeof(void *), by_id);
    return svg_is(tree->root, "svg") ||
           fail(err, ERR_BAD_FILE, "the file holds <%.40s>, not <svg>; send an SVG drawing",
                tree->root->name);
}

static int against_id(const void *key, const void *item) {
    const struct bytes *id = key;
    const char *other = (*(struct svg_node *const *)item)->id;
    int order = strncmp((const char *)id->data, other, id->size);
    return order ? order : -(other[id->size] != 0);
}

struct svg_node *svg_tree_find(const struct svg_tree *tree, const char *reference) {
    const char *hash = reference ? strchr(reference, '#') : NULL;
    if (!hash || !tree->named.size)
        return NULL;
    struct bytes id = {(const uint8_t *)hash + 1, strcspn(hash + 1, ")'\" ")};
    struct svg_node **found = bsearch(&id, tree->named.data, tree->named.size / sizeof(void *),
                                      sizeof(void *), against_id);
    return found ? *found : NULL;
}

void svg_tree_release(struct svg_tree *tree) {
    arena_release(&tree->arena);
    buffer_release(&tree->css);
    buffer_release(&tree->rules);
    buffer_release(&tree->named);
}
