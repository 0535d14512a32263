// Checks the test on standard input to the letter. Exits 42 if it is valid, and 43 if not.

#include <cstdio>
#include <cstdlib>
#include <set>

namespace {

constexpr int max_rooks = MOST_ROOKS;
int line = 1;

[[noreturn]] void reject(const char* reason) {
    std::fprintf(stderr, "line %d: %s\n", line, reason);
    std::exit(43);
}

// Reads a number from 1 to `most`, and the character `end` after it.
int read_number(int most, char end) {
    int c = std::getchar();
    if (c < '1' || c > '9') reject("expected a number that starts with a digit from 1 to 9");
    int number = 0;
    for (; c >= '0' && c <= '9'; c = std::getchar()) {
        number = number * 10 + (c - '0');
        if (number > most) reject("a number is too large");
    }
    if (c != end) reject(end == ' ' ? "expected one space" : "expected a line feed");
    return number;
}

}  // namespace

int main() {
    const int rooks = read_number(max_rooks, '\n');
    std::set<std::pair<int, int>> taken;
    for (line = 2; line <= rooks + 1; line++) {
        const int row = read_number(rooks, ' ');
        const int col = read_number(rooks, '\n');
        if (!taken.emplace(row, col).second) reject("another rook stands on this cell");
    }
    if (std::getchar() != EOF) reject("expected the end of the input");
    return 42;
}
