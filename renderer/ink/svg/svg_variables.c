#include "renderer/ink/svg/svg_variables.h"

#include "renderer/ink/svg/svg_syntax.h"

#include <string.h>

/* Any deeper, and a variable must be made of itself. */
enum { DEEPEST = 16 };

static const char CALL[] = "var(";

struct expander {
    struct svg_tree *tree;
    const struct svg_node *node;
    struct buffer *out;
    struct error *err;
};

/* Adds the variables that it looks at to `work`. */
static const char *look_up(const struct svg_node *node, const char *name, size_t size,
                           size_t *work) {
    for (; node; node = node->parent, ++*work)
        for (const struct svg_variable *own = node->variables; own; own = own->next, *work += size)
            if (strncmp(own->name, name, size) == 0 && !own->name[size])
                return own->value;
    return NULL;
}

static const char *closing_bracket(const char *inside, const char *end) {
    for (int depth = 1; inside < end; inside++) {
        depth += (*inside == '(') - (*inside == ')');
        if (!depth)
            break;
    }
    return inside;
}

/* call := "var(" name [ "," fallback ] ")". One that has no value leaves its property inherited. */
static bool expand(const struct expander *expander, const char *text, const char *end, int depth) {
    for (const char *call; (call = memmem(text, (size_t)(end - text), CALL, strlen(CALL)));) {
        buffer_append(expander->out, text, (size_t)(call - text));
        const char *name = call + strlen(CALL), *close = closing_bracket(name, end);
        const char *comma = memchr(name, ',', (size_t)(close - name));
        name += strspn(name, SVG_SPACE);
        size_t work = (size_t)(close - text);
        const char *value = look_up(expander->node, name, strcspn(name, SVG_SPACE ",)"), &work);
        const char *value_end = value ? value + strlen(value) : close;
        if (!value && comma)
            value = comma + 1 + strspn(comma + 1, SVG_SPACE);
        work += value ? (size_t)(value_end - value) * sizeof(struct svg_variable) : 0;
        if (!svg_tree_spend(expander->tree, work, expander->err))
            return false;
        if (!value || value > value_end || depth == DEEPEST)
            buffer_append_text(expander->out, "inherit");
        else if (!expand(expander, value, value_end, depth + 1))
            return false;
        text = close + (close < end);
    }
    return buffer_append(expander->out, text, (size_t)(end - text)) || fail_memory(expander->err);
}

bool svg_variables_expand(struct svg_tree *tree, const struct svg_node *node, const char *text,
                          struct buffer *out, struct error *err) {
    return expand(&(struct expander){tree, node, out, err}, text, text + strlen(text), 0);
}

bool svg_variables_apply(struct svg_tree *tree, struct svg_node *node, struct error *err) {
    struct buffer value = {0};
    bool ok = true;
    for (int i = 0; ok && i < SVG_PROPERTY_COUNT; i++) {
        if (!node->style[i] || !strstr(node->style[i], CALL))
            continue;
        buffer_clear(&value);
        ok = svg_variables_expand(tree, node, node->style[i], &value, err);
        node->style[i] = arena_copy(&tree->arena, buffer_text(&value), value.size);
        node->from_variables |= 1U << i;
        ok = ok && (node->style[i] || fail_memory(err));
    }
    buffer_release(&value);
    return ok;
}
