/* How a worker gets the files of a folder: before its reply it asks for one by path, or for a list,
 * and the daemon answers with an open descriptor, or the list. */
#pragma once

#include "renderer/base/limits.h"
#include "server/folder.h"
#include "server/folder_digest.h"
#include "server/pool/channel.h"

/* The worker's side. Borrows the channel. */
struct folder_source folder_message_source(struct channel *channel);

bool folder_message_is_question(struct bytes message);

/* `question` has a NUL after it. A file that is lent is added to `digest`, which may be NULL.
 * False, with errno, if the answer cannot be sent. */
bool folder_message_answer(const struct channel *channel, struct bytes question,
                           struct folder folder, const struct limits *limits,
                           struct folder_digest *digest);
