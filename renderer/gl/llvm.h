/* The compiler behind llvmpipe, which takes most of the time to a new shader's first picture. */
#pragma once

/* Leaves out passes that cost much and make no shader faster. Once llvmpipe has been loaded. */
void llvm_skip_slow_passes(void);
