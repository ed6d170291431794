/* The files in a ZIP, each unpacked when it is asked for. */
#pragma once

#include "renderer/base/limits.h"
#include "renderer/files/tree.h"

bool zip_tree_detect(struct bytes file);

/* Borrows both, and looks at nothing yet. NULL when out of memory. */
struct file_tree *zip_tree_create(const struct file *zip, const struct limits *limits);
