/* A snapshot's contact sheet: one HTML file that needs nothing but the pictures beside it. */
#pragma once

#include "renderer/base/buffer.h"
#include "server/cli/snapshot/snapshot.h"

/* By which a page is known to be a snapshot's. */
#define PAGE_MARK "<meta name=\"generator\" content=\"inkshade snapshot\">"

bool page_write(const struct snapshot *snapshot, struct buffer *page, struct error *err);
