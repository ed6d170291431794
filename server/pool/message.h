/* What the daemon and a worker say to each other. Both are the same binary, so structs travel as
 * they are. A worker runs strangers' code: nothing that it sends is used before it is checked.
 *
 *     daemon: settings    worker: greeting
 *     daemon: task        worker: reply        and so on, until the daemon closes the socket
 *
 * Before its reply, a worker may send claims for memory, each answered by a bool, and the questions
 * of folder_message.h. */
#pragma once

#include "api/field/request.h"
#include "renderer/gl/device.h"
#include "renderer/output/output.h"
#include "server/pool/channel.h"
#include "server/pool/kept.h"

enum {
    WORKER_FD = 3,
    TASK_BYTES = 4 << 20, /* a worker adds no piece to a reply of this size */
};

/* The work that a draw task is sized for. A worker ends one early after twice that. */
#define TASK_SECONDS 0.02

struct settings {
    struct limits limits;
    enum device_choice device;
    int64_t memory;
};

struct greeting {
    struct error error; /* ERR_NONE when it is ready for tasks */
    char renderer[128];
    char unconfined[128]; /* the kinds of confinement that the kernel lacks, or empty */
};

enum task_kind {
    TASK_INSPECT, /* gives one piece, the JSON */
    TASK_PREPARE, /* gives the plan; a plan for one trip is also drawn, and then not kept */
    TASK_DRAW,    /* gives the pieces of the first steps asked for: at least one */
    TASK_ENCODE,  /* takes the plan and those steps' pieces; gives one piece, of the file */
    TASK_FORGET,  /* gives nothing */
    TASK_WARM_UP, /* draws that step of api/warm_up.h; gives nothing */
};

struct task {
    enum task_kind kind;
    int first, count;
    uint64_t job;
    struct kept_jobs keep; /* before it starts, the worker drops every other job */
    bool trim;             /* and its caches and its free memory */
    bool has_folder;       /* it may ask for files */
};

/* What follows a task, as far as its kind needs it. A receiver owns it; start from {0}. */
struct task_input {
    struct request request;
    struct output_plan plan;
    struct buffer pieces;
};

enum question { QUESTION_NONE, QUESTION_FILE, QUESTION_LIST };

/* A reply is this, then an error if it failed, or else: for TASK_PREPARE a plan; for that
 * and for a TASK_DRAW from step 0, warnings; and pieces to its end, each a uint64_t size and its
 * bytes. A claim is this alone. */
struct reply_head {
    uint32_t failed;
    uint32_t dropped_others; /* it was short of memory, and now keeps no other render */
    double draw_seconds;
    uint64_t claim;    /* bytes by which it asks to grow; 0 in a reply */
    uint64_t question; /* an enum question, which a path may follow */
};

struct reply {
    struct reply_head head;
    struct error error; /* ERR_NONE unless the task failed */
    struct output_plan plan;
    struct warnings warnings;
    int piece_count;
    struct bytes pieces; /* borrowed from the message */
};

/* Whether TASK_PREPARE also draws the plan: a still whose piece needs no more work, and is not so
 * large that it must wait for its share of memory. */
bool message_is_one_trip(const struct output_plan *plan);

/* Of the request, the plan and the pieces, it sends what the task's kind needs. */
bool message_send_task(const struct channel *channel, const struct task *task,
                       const struct request *request, const struct output_plan *plan,
                       struct bytes pieces);
bool message_receive_task(const struct channel *channel, struct task *task,
                          struct task_input *input);

/* The worker's side of a claim: whether it was granted. */
bool message_claim(const struct channel *channel, size_t bytes);

/* The bytes that a message claims, or 0 if it is no claim. */
size_t message_parse_claim(struct bytes message);

/* Makes a greeting safe to use, whatever its bytes. */
void message_clean_greeting(struct greeting *greeting);

/* The size that no honest reply exceeds. `plan` is read for TASK_DRAW only. */
size_t message_reply_limit(const struct task *task, const struct output_plan *plan,
                           const struct limits *limits);

/* False if no honest worker would answer `task` with these bytes. */
bool message_parse_reply(struct bytes message, const struct task *task, const struct limits *limits,
                         struct reply *reply);

/* Splits the next piece off `pieces`. */
bool message_take_piece(struct bytes *pieces, struct bytes *piece);
