
// Finds out whether the driver has cut loops short; see loop_watch.h.
layout(std430, binding = 0) buffer loop_watch { uint loop_verdict; };

#if defined(FRAGMENT_STAGE) && defined(TESTS_DEPTH_EARLY)
// Writing to a buffer would otherwise make hidden fragments run.
layout(early_fragment_tests) in;
#endif

// A loop's tally holds its number, which is less than LOOP_ROUND, and above that its rounds.
uint loop_longest = LOOP_ROUND;

void loop_end(uint tally) {
    loop_longest = max(loop_longest, tally);
}

// For a loop that may be endless. A driver with no limit would run it until the deadline, and any
// driver may drop what follows it.
bool loop_may_go_on(uint tally) {
    return max(loop_longest, tally) < 65535u * LOOP_ROUND;
}

// The frame is lost then, and the rest of it need not take 65,535 rounds a pixel.
bool loop_was_cut() {
    return loop_verdict != 0u;
}

// Once the rounds are spent, every loop ends after its first.
void loop_check() {
    float rounds = UNSEEN_ZERO;
    do {
        rounds += 1.0;
    } while (rounds < 3.0);
    if (rounds != 3.0 || !loop_may_go_on(0u))
        loop_verdict = loop_longest;
}
