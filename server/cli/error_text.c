#include "server/cli/error_text.h"

#include <string.h>

const char *error_text(struct arena *arena, const struct error *err) {
    const char *text = NULL;
    if (err->file[0] && strncmp(err->detail, err->file, strlen(err->file)) == 0)
        return err->detail;
    if (err->line)
        text = arena_printf(arena, "%s:%d:%d: %s", err->file[0] ? err->file : err->field, err->line,
                            err->column, err->detail);
    else if (err->field[0] && !strstr(err->detail, err->field))
        text = arena_printf(arena, "%s: %s", err->field, err->detail);
    return text ? text : err->detail;
}
