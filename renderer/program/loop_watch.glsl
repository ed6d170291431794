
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
    if (rounds != 3.0)
        loop_verdict = loop_longest;
}
