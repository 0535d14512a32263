// Goes before a C or C++ program. With NROOKS_BATCH set, it runs the program on each file in
// `boards`, as `stress/batch.rs` describes.

#if __has_include(<sys/wait.h>)
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

// This runs before the program's own global variables are set up. Each child returns from it, and
// so goes on as a new process would.
__attribute__((constructor(101))) static void nrooks_batch(void) {
    if (!getenv("NROOKS_BATCH")) return;
    for (int number = 1;; number++) {
        char board[32];
        snprintf(board, sizeof board, "boards/%d", number);
        if (!freopen(board, "r", stdin)) _exit(0);

        const pid_t child = fork();
        if (child == 0) return;
        int status;
        if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) _exit(1);

        const char end[] = "@nrooks@\n";
        if (write(STDOUT_FILENO, end, sizeof end - 1) < 0) _exit(1);
    }
}
#endif
