// Goes before a C or C++ program. With NROOKS_BATCH set, it runs the program on each file in
// `boards`, as `stress/batch.rs` describes.

#if __has_include(<sys/wait.h>)
#include <stdio.h>
#include <stdlib.h>

// The system's headers would bring in names such as `read` and `wait`, which programs often use for
// their own purposes. So the two functions that are needed get names of ours.
#define NROOKS_TEXT(words) #words
#define NROOKS_SYMBOL(prefix, name) __asm__(NROOKS_TEXT(prefix) name)
int nrooks_fork(void) NROOKS_SYMBOL(__USER_LABEL_PREFIX__, "fork");
int nrooks_waitpid(int child, int* status, int options) NROOKS_SYMBOL(__USER_LABEL_PREFIX__, "waitpid");

// This runs before the program's own global variables are set up. Each child returns from it, and
// so goes on as a new process would.
__attribute__((constructor(101))) static void nrooks_batch(void) {
    if (!getenv("NROOKS_BATCH")) return;
    for (int number = 1;; number++) {
        char board[32];
        snprintf(board, sizeof board, "boards/%d", number);
        if (!freopen(board, "r", stdin)) _Exit(0);

        const int child = nrooks_fork();
        if (child == 0) return;
        int status;
        if (child < 0 || nrooks_waitpid(child, &status, 0) < 0 || status != 0) _Exit(1);

        fputs("@nrooks@\n", stdout);
        fflush(stdout);
    }
}
#endif
