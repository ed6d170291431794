/* Cuts the tree's CSS into strings where it lies. */
#include "renderer/ink/svg/svg_style.h"

#include "renderer/ink/svg/svg_syntax.h"
#include "renderer/ink/svg/svg_variables.h"

#include <stdlib.h>
#include <string.h>

const char *const svg_property_names[SVG_PROPERTY_COUNT] = {
    [SVG_FILL] = "fill",
    [SVG_STROKE] = "stroke",
    [SVG_COLOR] = "color",
    [SVG_FILL_OPACITY] = "fill-opacity",
    [SVG_STROKE_OPACITY] = "stroke-opacity",
    [SVG_STROKE_WIDTH] = "stroke-width",
    [SVG_FILL_RULE] = "fill-rule",
    [SVG_CLIP_RULE] = "clip-rule",
    [SVG_VISIBILITY] = "visibility",
    [SVG_DISPLAY] = "display",
    [SVG_STOP_COLOR] = "stop-color",
    [SVG_OPACITY] = "opacity",
    [SVG_TRANSFORM] = "transform",
    [SVG_TRANSFORM_ORIGIN] = "transform-origin",
    [SVG_TRANSFORM_BOX] = "transform-box",
    [SVG_DASH_ARRAY] = "stroke-dasharray",
    [SVG_DASH_OFFSET] = "stroke-dashoffset",
    [SVG_PAINT_ORDER] = "paint-order",
    [SVG_CLIP_PATH] = "clip-path",
    [SVG_MASK] = "mask",
    [SVG_VECTOR_EFFECT] = "vector-effect",
    [SVG_ANIMATION] = "animation",
    [SVG_ANIMATION_NAME] = "animation-name",
};

enum { MOST_RULES = 100000 };

#define COMBINATORS SVG_SPACE ">"

struct block {
    const char *style[SVG_PROPERTY_COUNT];
    const struct svg_variable *variables;
};

struct rule {
    const char *selector;
    size_t selector_size;
    const struct block *block;
    int64_t weight; /* its specificity, and then its place in the sheet */
};

static char *trim(char *text) {
    text += strspn(text, SVG_SPACE);
    for (char *end = text + strlen(text); end > text && strchr(SVG_SPACE, end[-1]); end--)
        end[-1] = 0;
    return text;
}

static void blank_comments(char *css) {
    for (char *start = css; (start = strstr(start, "/*"));) {
        char *end = strstr(start + 2, "*/");
        memset(start, ' ', end ? (size_t)(end + 2 - start) : strlen(start));
    }
}

static void declare(const char **style, const char *name, char *value) {
    for (int i = 0; i < SVG_PROPERTY_COUNT; i++)
        if (strcasecmp(name, svg_property_names[i]) == 0) {
            value[strcspn(value, "!")] = 0;
            style[i] = trim(value);
        }
}

static bool add_variable(struct arena *arena, const struct svg_variable **list, const char *name,
                         const char *value) {
    *list = arena_copy(arena, &(struct svg_variable){name, value, *list}, sizeof **list);
    return *list;
}

/* declarations := { name ":" value ";" }. NULL when out of memory. */
static const struct block *parse_block(struct arena *arena, char *text) {
    struct block *block = arena_alloc(arena, 1, sizeof *block);
    for (char *value; block && (value = strsep(&text, ";"));) {
        char *name = trim(strsep(&value, ":"));
        if (value && name[0] != '-')
            declare(block->style, name, value);
        else if (value && !add_variable(arena, &block->variables, name, trim(value)))
            return NULL;
    }
    return block;
}

static bool add_variables(struct svg_tree *tree, struct svg_node *node, const struct block *block,
                          struct error *err) {
    for (const struct svg_variable *own = block->variables; own; own = own->next)
        if (!svg_tree_spend(tree, 2 * sizeof *own, err) ||
            !(add_variable(&tree->arena, &node->variables, own->name, own->value) ||
              fail_memory(err)))
            return false;
    return true;
}

static bool apply_block(struct svg_tree *tree, struct svg_node *node, const struct block *block,
                        struct error *err) {
    for (int i = 0; i < SVG_PROPERTY_COUNT; i++)
        if (block->style[i])
            node->style[i] = block->style[i];
    return add_variables(tree, node, block, err);
}

static int64_t specificity(const char *selector) {
    int64_t sum = 0;
    for (const char *at = selector; *at; at++) {
        bool starts = at == selector || strchr(COMBINATORS, at[-1]);
        sum += *at == '#' ? 1 << 16 : *at == '.' ? 1 << 8 : starts && !strchr(COMBINATORS "*", *at);
    }
    return sum;
}

/* Ends the block that `body` is the inside of, and gives what follows it. */
static char *cut_block(char *body) {
    for (int depth = 1; *body; body++) {
        depth += (*body == '{') - (*body == '}');
        if (!depth) {
            *body = 0;
            return body + 1;
        }
    }
    return body;
}

/* Whether a group of rules holds on a wide screen with a light page. */
static bool holds_on_screen(const char *group) {
    static const char *const others[] = {"print", "dark", "max-", "reduce", "not ", "forced"};
    if (strncmp(group, "@media", strlen("@media")) != 0)
        return strncmp(group, "@layer", strlen("@layer")) == 0 ||
               strncmp(group, "@supports (", strlen("@supports (")) == 0;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (strstr(group, others[i]))
            return false;
    return true;
}

/* sheet := { "@" ... ";" | "@" ... block | selector { "," selector } "{" declarations "}" }
 * The rules of a group that holds are read on as if it were not there. */
static bool parse_sheet(struct svg_tree *tree, struct buffer *rules) {
    char *css = (char *)tree->css.data;
    blank_comments(css);
    for (char *body; !rules->failed && (body = strchr(css, '{'));) {
        *body++ = 0;
        char *selectors = body - 1;
        while (selectors > css && !strchr(";}", selectors[-1]))
            selectors--;
        selectors = trim(selectors);
        css = holds_on_screen(selectors) ? body : cut_block(body);
        if (selectors[0] == '@')
            continue;
        buffer_printf(&tree->rules, "%s{%s}", selectors, body);
        const struct block *block = parse_block(&tree->arena, body);
        if (!block || tree->rules.failed)
            return false;
        for (char *selector; (selector = strsep(&selectors, ","));) {
            selector = trim(selector);
            int64_t place = (int64_t)(rules->size / sizeof(struct rule));
            struct rule rule = {selector, strlen(selector), block,
                                specificity(selector) * MOST_RULES + place};
            buffer_append(rules, &rule, sizeof rule);
        }
    }
    return !rules->failed;
}

static bool has_word(const char *list, const char *word, size_t size) {
    while (list && *list) {
        size_t length = strcspn(list, SVG_SPACE);
        if (length == size && memcmp(list, word, size) == 0)
            return true;
        list += length + strspn(list + length, SVG_SPACE);
    }
    return false;
}

/* compound := [ name | "*" | ":root" ] { "." class | "#" id }. Anything else matches nothing. */
static bool matches_compound(const struct svg_node *node, const char *at, const char *end) {
    while (at < end) {
        const char *word = at + (*at == '.' || *at == '#');
        size_t size = strcspn(word, ".#" COMBINATORS);
        const char *own = *at == '.' ? node->classes : *at == '#' ? node->id : node->name;
        bool is_root = !node->parent && has_word(":root", word, size);
        if (*at != '*' && !is_root && !has_word(own, word, size))
            return false;
        at = word + size;
    }
    return true;
}

/* Adds the nodes that it looks at to `work`. A child combinator is taken as a descendant one. */
static bool matches(const struct svg_node *node, const struct rule *rule, size_t *work) {
    const char *selector = rule->selector, *end = selector + rule->selector_size;
    for (bool is_subject = true; node; node = node->parent, is_subject = false) {
        const char *start = end;
        while (start > selector && !strchr(COMBINATORS, start[-1]))
            start--;
        *work += 1 + rule->selector_size + (node->classes ? strlen(node->classes) : 0);
        if (start < end && matches_compound(node, start, end)) {
            for (end = start; end > selector && strchr(COMBINATORS, end[-1]);)
                end--;
            if (end == selector)
                return true;
        } else if (is_subject) {
            return false;
        }
    }
    return false;
}

/* The attribute stays whole, for the rasteriser. */
static bool apply_own_style(struct svg_tree *tree, struct svg_node *node, const char *attribute,
                            struct error *err) {
    char *text = arena_copy(&tree->arena, attribute, strlen(attribute));
    if (text)
        blank_comments(text);
    const struct block *block = text ? parse_block(&tree->arena, text) : NULL;
    return block ? apply_block(tree, node, block, err) : fail_memory(err);
}

static bool style_node(struct svg_tree *tree, struct svg_node *node, const struct rule *rules,
                       size_t count, struct error *err) {
    for (char **pair = node->attributes; *pair; pair += 2)
        declare(node->style, pair[0], pair[1]);
    for (size_t r = 0; r < count; r++) {
        size_t work = 0;
        bool applies = matches(node, &rules[r], &work);
        if (!svg_tree_spend(tree, work, err) ||
            (applies && !apply_block(tree, node, rules[r].block, err)))
            return false;
    }
    const char *attribute = svg_attribute(node, "style");
    return (!attribute || apply_own_style(tree, node, attribute, err)) &&
           svg_variables_apply(tree, node, err);
}

static int by_weight(const void *left, const void *right) {
    const struct rule *a = left, *b = right;
    return (a->weight > b->weight) - (a->weight < b->weight);
}

bool svg_style_apply(struct svg_tree *tree, struct error *err) {
    struct buffer rules = {.limit = MOST_RULES * sizeof(struct rule)};
    bool ok = (!tree->css.failed && (!tree->css.size || parse_sheet(tree, &rules))) ||
              fail(err, ERR_LIMIT, "the SVG has more than %d style rules; save it with fewer",
                   MOST_RULES);
    size_t count = rules.size / sizeof(struct rule);
    if (count)
        qsort(rules.data, count, sizeof(struct rule), by_weight);
    for (struct svg_node *node = tree->root; ok && node; node = node->next)
        ok = style_node(tree, node, (const struct rule *)rules.data, count, err);
    buffer_release(&rules);
    return ok;
}
