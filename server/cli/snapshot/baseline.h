/* Holds a picture against the one that the baseline has. Any thread may call. */
#pragma once

#include "server/cli/snapshot/out_folder.h"
#include "server/cli/snapshot/snapshot.h"

/* Settles the entry's change, and writes the pictures that show it. `picture` is the entry's new
 * one, if it is drawn. */
bool baseline_compare(const struct options *options, struct entry *entry, struct bytes picture,
                      struct out_folder *out, struct error *err);
