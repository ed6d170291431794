#include "server/cli/snapshot/snapshot_command.h"

#include "server/cli/error_text.h"
#include "server/cli/snapshot/draw.h"
#include "server/cli/snapshot/entry_job.h"
#include "server/cli/snapshot/page.h"
#include "server/cli/snapshot/walk.h"
#include "server/folder.h"
#include "server/log.h"

#include <string.h>

static bool check_arguments(const struct options *options, struct error *err) {
    const char *folder = options->operands[0], *out = options->output, *base = options->against;
    if (!folder || !out || !*out || strcmp(out, "-") == 0)
        return fail(
            err, ERR_BAD_VALUE,
            "name the folder to draw and the one to write, as in: snapshot game -o pictures");
    for (char **value = options->operands + 1; *value; value++)
        if (!strchr(*value, '='))
            return fail(err, ERR_BAD_VALUE,
                        "both %s and %s are given as the folder; give one, then any PATH=VALUE",
                        folder, *value);
    if (walk_is_same_folder(out, folder) || walk_is_same_folder(out, base))
        return fail(err, ERR_BAD_VALUE, "%s is also %s; give -o a folder of its own", out,
                    walk_is_same_folder(out, folder) ? "the folder to draw" : "the baseline");
    return folder_check((struct folder){folder}, err) &&
           (!base || folder_check((struct folder){base}, err));
}

/* Values that suit no file are refused once, and before OUT is touched. */
static bool check_values(const struct snapshot *snapshot, struct error *err) {
    bool ok = true;
    for (size_t i = 0; *snapshot->values && i < snapshot->count && snapshot->entries[i].key; i++) {
        ok = entry_job_check(snapshot, &snapshot->entries[i], err);
        if (ok)
            break;
    }
    return ok;
}

static void log_problems(struct snapshot *snapshot) {
    for (size_t i = 0; i < snapshot->count; i++) {
        const struct entry *entry = &snapshot->entries[i];
        for (int j = 0; entry->warnings && j < entry->warnings->count; j++)
            log_message(LOG_WARNING, "%s: %s", entry->path, entry->warnings->text[j]);
    }
    for (size_t i = 0; i < snapshot->count; i++) {
        const struct entry *entry = &snapshot->entries[i];
        if (entry->error)
            log_message(LOG_ERROR, "%s: %s", entry->path,
                        error_text(&snapshot->arena, entry->error));
    }
}

static void print_results(const struct snapshot *snapshot, struct totals totals) {
    struct buffer text = {0};
    for (size_t i = 0; i < snapshot->count; i++) {
        const struct entry *entry = &snapshot->entries[i];
        if (!entry->change)
            continue;
        buffer_printf(&text, "%-8s", snapshot_change_name(entry->change));
        log_escape(entry->path, &text);
        buffer_printf(&text, "%s%s\n", entry->how[0] ? ": " : "", entry->how);
    }
    buffer_printf(&text, "%d drawn, %d failed", totals.drawn, totals.failed);
    for (int change = CHANGE_DIFFERS; snapshot->options->against && change < CHANGE_COUNT; change++)
        buffer_printf(&text, ", %d %s", totals.changes[change], snapshot_change_name(change));
    puts(buffer_text(&text));
    fflush(stdout);
    buffer_release(&text);
}

/* Against a baseline, a file that has no picture there may fail: most projects have such files. */
static bool judge(const struct snapshot *snapshot, struct totals totals, struct error *err) {
    const char *out = snapshot->options->output;
    if (!snapshot->count)
        return fail(err, ERR_NOTHING_TO_DRAW, "there is no model, material or scene below %s",
                    snapshot->folder);
    if (snapshot->options->against)
        return !(totals.changes[CHANGE_DIFFERS] + totals.changes[CHANGE_GONE]) ||
               fail(err, ERR_BAD_FILE, "the pictures are not the baseline's; see index.html in %s",
                    out);
    return !totals.failed ||
           fail(err, ERR_BAD_FILE, "not every file was drawn; see index.html in %s", out);
}

bool snapshot_command_run(const struct options *options, struct error *err) {
    log_use_plain_text();
    if (!check_arguments(options, err))
        return false;
    struct snapshot snapshot = {options, options->operands[0], options->operands + 1};
    struct out_folder out = {0};
    struct buffer page = {0};
    bool ok = snapshot_list(&snapshot, err) && check_values(&snapshot, err) &&
              out_folder_open(&out, options->output, err) && draw_entries(&snapshot, &out, err) &&
              page_write(&snapshot, &page, err) &&
              out_folder_finish(&out, buffer_bytes(&page), err);
    if (ok) {
        struct totals totals = snapshot_totals(&snapshot);
        log_problems(&snapshot);
        print_results(&snapshot, totals);
        ok = judge(&snapshot, totals, err);
    }
    buffer_release(&page);
    out_folder_release(&out);
    snapshot_release(&snapshot);
    return ok;
}
