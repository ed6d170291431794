#include "server/cli/snapshot/page.h"

#include "server/cli/error_text.h"
#include "server/log.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

EMBED_FILE(snapshot_css, "server/cli/snapshot/page.css");

/* Safe in an element, and in an attribute in double quotes. */
static void put_text(struct buffer *page, const char *text) {
    struct buffer plain = {0};
    log_escape(text, &plain);
    for (const char *at = buffer_text(&plain); *at; at++) {
        if (strchr("&<>\"", *at))
            buffer_printf(page, "&#%d;", *at);
        else
            buffer_append(page, at, 1);
    }
    page->failed |= plain.failed;
    buffer_release(&plain);
}

static void put_between(struct buffer *page, const char *open, const char *text,
                        const char *close) {
    buffer_append_text(page, open);
    put_text(page, text);
    buffer_append_text(page, close);
}

static void put_address(struct buffer *page, const char *path, const char *suffix) {
    for (const uint8_t *at = (const uint8_t *)path; *at; at++)
        buffer_printf(page, isalnum(*at) || strchr("/-._", *at) ? "%c" : "%%%02X", *at);
    buffer_append_text(page, suffix);
}

static void put_picture(struct buffer *page, const char *path, const char *suffix) {
    buffer_append_text(page, "<a class=\"picture\" href=\"");
    put_address(page, path, suffix);
    buffer_append_text(page, "\"><img loading=\"lazy\" src=\"");
    put_address(page, path, suffix);
    put_between(page, "\" alt=\"", path, "\"></a>");
}

static void put_cause(struct buffer *page, const struct error *error) {
    struct arena arena = {0};
    put_between(page, "<p class=\"cause\">", error_text(&arena, error), "</p>");
    arena_release(&arena);
}

static void put_warnings(struct buffer *page, const struct warnings *warnings) {
    buffer_printf(page, "<details><summary>%d warning%s</summary><ul>", warnings->count,
                  warnings->count == 1 ? "" : "s");
    for (int i = 0; i < warnings->count; i++)
        put_between(page, "<li>", warnings->text[i], "</li>");
    buffer_append_text(page, "</ul></details>");
}

static void put_tag(struct buffer *page, enum change change) {
    const char *name = snapshot_change_name(change);
    if (change)
        buffer_printf(page, " <span class=\"tag %s\">%s</span>", name, name);
}

static void put_count(struct buffer *page, const char *class, int count, const char *words) {
    if (count)
        buffer_printf(page, "<li class=\"tag %s\">%d %s</li>", class, count, words);
}

static void put_header(struct buffer *page, const struct snapshot *snapshot, struct totals totals) {
    char whole[PATH_MAX];
    const char *title = realpath(snapshot->folder, whole) ? basename(whole) : snapshot->folder;
    put_between(page,
                "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n" PAGE_MARK "\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>",
                title, "</title>\n");
    buffer_printf(page, "<style>\n%s</style>\n", snapshot_css);
    put_between(page, "<header><h1>", title, "</h1><ul>");
    buffer_printf(page, "<li class=\"tag\">%d drawn</li>", totals.drawn);
    for (int change = CHANGE_DIFFERS; change < CHANGE_COUNT; change++)
        put_count(page, snapshot_change_name(change), totals.changes[change],
                  snapshot_change_name(change));
    if (snapshot->options->against && totals.changes[CHANGE_NONE] == (int)snapshot->count)
        buffer_append_text(page, "<li class=\"tag new\">as in the baseline</li>");
    put_count(page, "failed", totals.failed, "failed");
    put_count(page, "warned", totals.warned, "with warnings");
    buffer_append_text(page, "</ul></header>\n");
}

static void put_pane(struct buffer *page, const char *label, bool exists, const char *path,
                     const char *suffix) {
    if (!exists)
        return;
    buffer_append_text(page, "<figure>");
    put_picture(page, path, suffix);
    buffer_printf(page, "<figcaption>%s</figcaption></figure>", label);
}

static void put_change(struct buffer *page, const struct entry *entry) {
    put_between(page, "<article><h3>", entry->path, "");
    put_tag(page, entry->change);
    buffer_append_text(page, "</h3>");
    if (entry->error)
        put_cause(page, entry->error);
    else
        put_between(page, "<p>", entry->key ? entry->how : "the file is no longer there", "</p>");
    buffer_append_text(page, "<div class=\"panes\">");
    put_pane(page, "Before", entry->has_before, entry->path, SUFFIX_BEFORE);
    put_pane(page, "After", entry->is_drawn, entry->path, SUFFIX_PICTURE);
    put_pane(page, "Difference", entry->has_difference, entry->path, SUFFIX_DIFFERENCE);
    buffer_append_text(page, "</div></article>\n");
}

static void put_changes(struct buffer *page, const struct snapshot *snapshot) {
    buffer_append_text(page, "<section><h2>Changes</h2><div class=\"changes\">\n");
    for (int change = CHANGE_DIFFERS; change <= CHANGE_GONE; change++)
        for (size_t i = 0; i < snapshot->count; i++)
            if (snapshot->entries[i].change == (enum change)change)
                put_change(page, &snapshot->entries[i]);
    buffer_append_text(page, "</div></section>\n");
}

/* In one place too, since they are hard to find in a large project. */
static void put_failures(struct buffer *page, const struct snapshot *snapshot) {
    buffer_append_text(page, "<details class=\"failures\"><summary>What failed</summary><ul>\n");
    for (size_t i = 0; i < snapshot->count; i++) {
        if (!snapshot->entries[i].error)
            continue;
        put_between(page, "<li><h3>", snapshot->entries[i].path, "</h3>");
        put_cause(page, snapshot->entries[i].error);
        buffer_append_text(page, "</li>\n");
    }
    buffer_append_text(page, "</ul></details>\n");
}

static void put_card(struct buffer *page, const struct entry *entry) {
    buffer_append_text(page, "<figure>");
    if (entry->error)
        put_cause(page, entry->error);
    else
        put_picture(page, entry->path, SUFFIX_PICTURE);
    put_between(page, "<figcaption>", basename(entry->path), "");
    put_tag(page, entry->change);
    if (entry->warnings)
        put_warnings(page, entry->warnings);
    buffer_append_text(page, "</figcaption></figure>\n");
}

static int folder_length(const char *path) {
    return (int)(basename(path) - path);
}

/* Puts the folder of the entry at `first`, and returns the first entry after it. */
static size_t put_folder(struct buffer *page, const struct snapshot *snapshot, size_t first) {
    const struct entry *entries = snapshot->entries;
    int length = folder_length(entries[first].path);
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", length, entries[first].path);
    put_between(page, "<section><h2>", length ? folder : "./", "</h2><div class=\"cards\">\n");
    size_t at = first;
    for (; at < snapshot->count && entries[at].key && folder_length(entries[at].path) == length &&
           strncmp(entries[at].path, folder, length) == 0;
         at++)
        put_card(page, &entries[at]);
    buffer_append_text(page, "</div></section>\n");
    return at;
}

bool page_write(const struct snapshot *snapshot, struct buffer *page, struct error *err) {
    struct totals totals = snapshot_totals(snapshot);
    put_header(page, snapshot, totals);
    if (totals.changes[CHANGE_DIFFERS] || totals.changes[CHANGE_GONE])
        put_changes(page, snapshot);
    if (totals.failed)
        put_failures(page, snapshot);
    buffer_append_text(page, "<main>\n");
    for (size_t at = 0; at < snapshot->count && snapshot->entries[at].key;)
        at = put_folder(page, snapshot, at);
    return buffer_append_text(page, "</main>\n</html>\n") || fail_memory(err);
}
