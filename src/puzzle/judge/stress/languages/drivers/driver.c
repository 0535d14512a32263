// What LeetCode has in scope, the solution and, unless OWN_MAIN is defined, a `main` that calls it on
// each board that comes.

#ifdef OWN_MAIN
#define RENAMED(...) main(__VA_ARGS__)
#else
// Only the real `main` may leave out its `return`, unless it is never to return.
#define RENAMED(...) unused_name(void); __attribute__((noreturn)) int unused_main(__VA_ARGS__)
#endif

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#if __has_include("uthash.h")
#include "uthash.h"
#endif

#define main(...) RENAMED(__VA_ARGS__)
#include "pasted.c"
#undef main

#ifndef OWN_MAIN
static long long nrooks_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main(void) {
    const char* mark = "\n@nrooks@";
    // What was printed before a crash must not stay in a buffer.
    setvbuf(stdout, NULL, _IONBF, 0);
    fprintf(stderr, "%s\n", mark);
    for (int count; scanf("%d", &count) == 1;) {
        int** rooks = calloc(count, sizeof *rooks);
        // The solution may overwrite the pointers that it gets.
        int** given = calloc(count, sizeof *given);
        int* sizes = calloc(count, sizeof *sizes);
        for (int rook = 0; rook < count; rook++) {
            sizes[rook] = 2;
            rooks[rook] = given[rook] = calloc(2, sizeof **rooks);
            if (scanf("%d %d", &rooks[rook][0], &rooks[rook][1]) != 2) return 1;
        }
        const long long started = nrooks_now();
        // Or the compiler could put the call off until the clock has stopped.
        const volatile long long answer = minMoves(rooks, count, sizes);
        fprintf(stderr, "%s %lld %lld\n", mark, nrooks_now() - started, answer);
        for (int rook = 0; rook < count; rook++) free(given[rook]);
        free(given), free(rooks), free(sizes);
    }
}
#endif
