// Goes before a solution: what LeetCode has in scope and, unless OWN_MAIN is defined, a `main` that
// calls the solution on each board that comes.

// An index out of range is a crash on LeetCode too.
#define _GLIBCXX_ASSERTIONS
#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_FAST

#include <bits/stdc++.h>

using namespace std;

#ifndef OWN_MAIN
class Solution;

namespace nrooks {

// As a template, it is compiled at the end of the file, where the class is complete.
template <class Learners>
void serve() {
    constexpr auto mark = "\n@nrooks@";
    // What was printed before a crash must not stay in a buffer.
    setvbuf(stdout, nullptr, _IONBF, 0);
    cout << unitbuf;
    fprintf(stderr, "%s\n", mark);
    for (size_t count; scanf("%zu", &count) == 1;) {
        vector<vector<int>> rooks(count, vector<int>(2));
        for (auto& rook : rooks) {
            if (scanf("%d %d", &rook[0], &rook[1]) != 2) return;
        }
        const auto solution = make_unique<Learners>();
        const auto started = chrono::steady_clock::now();
        // Or the compiler could put the call off until the clock has stopped.
        const volatile auto answer = static_cast<long long>(solution->minMoves(rooks));
        const chrono::nanoseconds took = chrono::steady_clock::now() - started;
        fprintf(stderr, "%s %lld %lld\n", mark, static_cast<long long>(took.count()), answer);
    }
}

}  // namespace nrooks

int main() { nrooks::serve<Solution>(); }

// Only the real `main` may leave out its `return`, unless the type is deduced.
#define main(...) unused_name(); auto unused_main(__VA_ARGS__)
#endif
