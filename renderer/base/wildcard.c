#include "renderer/base/wildcard.h"

#include <string.h>

/* fnmatch() would also take the brackets in "Arm[1]" for a pattern. */
bool wildcard_matches(const char *pattern, const char *name) {
    const char *after_star = NULL, *tried = name;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            tried = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++tried;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}
