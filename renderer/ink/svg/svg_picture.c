#include "renderer/ink/svg/svg_picture.h"

#include "renderer/ink/svg/svg_tree.h"

#include <string.h>

/* The digits of an <image>'s data: URI, or NULL. */
static const char *embedded_digits(const struct svg_node *node) {
    static const char MARKER[] = ";base64,";
    const char *link = svg_is(node, "image") ? svg_attribute(node, "href") : NULL;
    const char *marker = link ? strstr(link, MARKER) : NULL;
    return marker ? marker + strlen(MARKER) : NULL;
}

static bool decode(const struct svg_node *node, struct buffer *picture, struct error *err) {
    if (buffer_append_base64(picture, embedded_digits(node)))
        return true;
    if (picture->failed)
        return fail_memory(err);
    return fail(err, ERR_BAD_FILE,
                "the SVG's <image> on line %d is not base64; send the picture itself as `scan`",
                node->line);
}

bool svg_picture_find(struct bytes file, struct buffer *picture, struct error *err) {
    struct svg_tree tree = {0};
    bool ok = svg_tree_parse(&tree, file, err);
    const struct svg_node *node = ok ? tree.root : NULL;
    while (node && !embedded_digits(node))
        node = node->next;
    if (node)
        ok = decode(node, picture, err);
    svg_tree_release(&tree);
    return ok;
}
