#include "server/pool/message.h"
#include "tests/unit/test.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

static const struct output_plan still = {
    .format = OUTPUT_PNG, .width = 4, .height = 4, .frame_count = 1, .fps = 30};

/* Whether a reply with a plan (or NULL), so many warnings and so many pieces is taken. */
static bool is_taken(struct task task, const struct output_plan *plan, int warnings, int pieces,
                     size_t cut) {
    struct buffer message = {0};
    struct limits limits = limits_defaults();
    struct reply reply;
    buffer_append(&message, &(struct reply_head){0}, sizeof(struct reply_head));
    if (plan)
        buffer_append(&message, plan, sizeof *plan);
    if (warnings)
        buffer_append(&message, &(struct warnings){.count = warnings}, sizeof(struct warnings));
    for (int i = 0; i < pieces; i++) {
        buffer_append(&message, &(uint64_t){3}, sizeof(uint64_t));
        buffer_append_text(&message, "abc");
    }
    bool taken = message_parse_reply((struct bytes){message.data, message.size - cut}, &task,
                                     &limits, &reply);
    buffer_release(&message);
    return taken;
}

TEST(a_reply_must_answer_its_task) {
    struct task draw = {TASK_DRAW, .first = 1, .count = 2}, prepare = {TASK_PREPARE};
    struct output_plan huge = still;
    huge.width = 1 << 20;
    ck_assert(is_taken(draw, NULL, 0, 1, 0));
    ck_assert(is_taken(draw, NULL, 0, 2, 0));
    ck_assert(!is_taken(draw, NULL, 0, 0, 0));
    ck_assert(!is_taken(draw, NULL, 0, 3, 0));
    ck_assert(!is_taken(draw, NULL, 0, 2, 1));
    ck_assert(is_taken((struct task){TASK_DRAW, .count = 1}, NULL, 1, 1, 0));
    ck_assert(!is_taken((struct task){TASK_DRAW, .count = 1}, NULL, 0, 1, 0));
    ck_assert(is_taken((struct task){TASK_ENCODE, .count = 2}, NULL, 0, 1, 0));
    ck_assert(!is_taken((struct task){TASK_ENCODE, .count = 2}, NULL, 0, 2, 0));
    ck_assert(is_taken(prepare, &still, 1, 1, 0));
    ck_assert(!is_taken(prepare, &still, 1, 0, 0));
    ck_assert(!is_taken(prepare, &still, WARNINGS_MAX + 1, 1, 0));
    ck_assert(!is_taken(prepare, &huge, 0, 1, 0));
    ck_assert(!is_taken((struct task){TASK_FORGET}, NULL, 0, 1, 0));
}

TEST(a_workers_error_is_ended_and_cannot_speak_for_the_daemon) {
    struct buffer message = {0};
    struct limits limits = limits_defaults();
    struct reply reply;
    struct error claim;
    memset(&claim, 'x', sizeof claim);
    claim.code = ERR_UNAUTHORIZED;
    buffer_append(&message, &(struct reply_head){.failed = true}, sizeof(struct reply_head));
    buffer_append(&message, &claim, sizeof claim);
    ck_assert(
        message_parse_reply(buffer_bytes(&message), &(struct task){TASK_PREPARE}, &limits, &reply));
    ck_assert_int_eq(reply.error.code, ERR_INTERNAL);
    ck_assert_uint_eq(strlen(reply.error.detail), sizeof claim.detail - 1);
    buffer_release(&message);
}

TEST(a_message_over_its_limit_takes_no_memory) {
    int ends[2];
    struct buffer message = {.limit = 100};
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    ck_assert(channel_write(&(struct channel){ends[0]}, &(uint64_t){101}, sizeof(uint64_t)));
    bool received = channel_receive(&(struct channel){ends[1]}, &message);
    int problem = errno;
    ck_assert(!received && problem == EMSGSIZE && message.capacity == 0);
    close(ends[0]);
    close(ends[1]);
}
