#include "server/cli/snapshot/walk.h"

#include "server/log.h"

#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool walk_is_same_folder(const char *one, const char *other) {
    struct stat a, b;
    return one && other && stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static int compare_nodes(const FTSENT **a, const FTSENT **b) {
    int order = ((*a)->fts_info == FTS_D) - ((*b)->fts_info == FTS_D);
    return order ? order : strverscmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_passed_over(const struct walk *walk, const FTSENT *node) {
    if (node->fts_level == FTS_ROOTLEVEL)
        return false;
    if (node->fts_name[0] == '.')
        return true;
    char mark[PATH_MAX];
    snprintf(mark, sizeof mark, "%s/.gdignore", node->fts_path);
    return node->fts_info == FTS_D && (walk_is_same_folder(node->fts_path, walk->except) ||
                                       (walk->heeds_gdignore && access(mark, F_OK) == 0));
}

/* A link that leads nowhere counts, so that it is missed aloud. */
static bool is_file(const FTSENT *node) {
    return node->fts_info == FTS_F || node->fts_info == FTS_SLNONE || node->fts_info == FTS_NS;
}

bool walk_files(const struct walk *walk, walk_visitor *visit, void *context, struct error *err) {
    int flags = FTS_NOCHDIR | FTS_COMFOLLOW | (walk->follows_links ? FTS_LOGICAL : FTS_PHYSICAL);
    FTS *tree = fts_open((char *[]){(char *)walk->root, NULL}, flags, compare_nodes);
    if (!tree)
        return fail(err, ERR_BAD_FILE, "cannot read %s: %s", walk->root, strerror(errno));
    size_t root_length = strlen(walk->root);
    bool ok = true;
    for (FTSENT *node; ok && (node = fts_read(tree));) {
        const char *rest = node->fts_path + LESSER(root_length, node->fts_pathlen);
        if (is_passed_over(walk, node))
            fts_set(tree, node, FTS_SKIP);
        else if (is_file(node))
            ok = visit(context, node->fts_path, rest + strspn(rest, "/"), err);
        else if (node->fts_info == FTS_DNR || node->fts_info == FTS_ERR)
            log_message(LOG_WARNING, "cannot read %s: %s", node->fts_path,
                        strerror(node->fts_errno));
    }
    fts_close(tree);
    return ok;
}
