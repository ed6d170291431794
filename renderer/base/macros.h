/* Small macros that every folder uses. */
#pragma once

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, (format_at), (format_at) + 1)))

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
#define CLAMPED(value, low, high) LESSER(GREATER(value, low), high)

/* Builds a loop that the compiler can vectorise twice, and lets the loader pick by processor. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define VECTORISED __attribute__((target_clones("avx2", "default"), optimize("O3")))
#else
#define VECTORISED
#endif

/* Compiles a file into the program as the bytes from `name` up to `name_end`, with a NUL after
 * them. The path is from the project's root. Start the line with it: the Makefile looks there. */
#define EMBED_FILE(name, path)                                                                     \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n" #name                        \
            "_end: .byte 0\n.popsection");                                                         \
    extern const char(name)[] __attribute__((visibility("hidden"))),                               \
        name##_end[] __attribute__((visibility("hidden")))
