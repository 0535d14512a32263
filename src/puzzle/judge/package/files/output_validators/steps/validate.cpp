// Plays the contestant's steps, which come on standard input. Exits 42 to accept, and 43 to reject.
//
//     validate INPUT ANSWER FEEDBACK_DIR
//
// It works out the minimum by itself, and reads the jury's answer only to see that its first number
// agrees. The reason for the verdict goes into FEEDBACK_DIR/judgemessage.txt.

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <set>
#include <string>
#include <vector>

namespace {

using Cell = std::array<int, 2>;
using std::to_string;

enum Status { broken = 2, accepted = 42, rejected = 43 };

std::ofstream feedback;

[[noreturn]] void conclude(Status status, const std::string& reason) {
    feedback << reason << std::endl;
    std::exit(feedback ? status : broken);
}

// The next word, which is empty at the end. Endless output is rejected, and never stored.
std::string read_word() {
    constexpr std::size_t max_gap = 1 << 20, max_word = 24;
    const auto is_space = [](int c) {
        return c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == '\f';
    };
    int c = std::getchar();
    for (std::size_t gap = 0; is_space(c); c = std::getchar()) {
        if (++gap > max_gap) conclude(rejected, "over 1 MiB of white space");
    }
    std::string word;
    for (; c != EOF && !is_space(c) && word.size() <= max_word; c = std::getchar()) {
        word += c > ' ' && c <= '~' ? static_cast<char>(c) : '?';
    }
    std::ungetc(c, stdin);
    return word;
}

[[noreturn]] void unexpected(const std::string& what, const std::string& word) {
    const std::string found = word.empty() ? "the end of the output" : "`" + word + "`";
    conclude(rejected, "expected " + what + ", found " + found);
}

// The value of a word in plain digits, or else -1.
long long number(const std::string& word) {
    const long long value = std::strtoll(word.c_str(), nullptr, 10);
    return value >= 0 && to_string(value) == word ? value : -1;
}

// On each axis, the rooks take the lines in sorted order. It is 0 just when the board is peaceful.
long long fewest_moves(std::vector<Cell> rooks) {
    long long moves = 0;
    for (int axis : {0, 1}) {
        std::sort(rooks.begin(), rooks.end(), [axis](Cell a, Cell b) { return a[axis] < b[axis]; });
        int target = 0;
        for (Cell rook : rooks) moves += std::abs(rook[axis] - ++target);
    }
    return moves;
}

std::vector<Cell> read_board(const char* path) {
    std::ifstream input(path);
    std::size_t count = 0;
    input >> count;
    std::vector<Cell> rooks(count);
    for (Cell& rook : rooks) input >> rook[0] >> rook[1];
    if (!input) conclude(broken, "the input cannot be read");
    return rooks;
}

void play(std::vector<Cell>& rooks, long long moves) {
    const int side = static_cast<int>(rooks.size());
    std::set<Cell> taken(rooks.begin(), rooks.end());
    for (long long move = 1; move <= moves; move++) {
        const std::string name = read_word();
        const long long rook = number(name);
        if (rook < 1 || rook > side) unexpected("a rook's number for move " + to_string(move), name);
        const std::string direction = read_word();
        const std::size_t way = direction.size() == 1 ? std::string("UDLR").find(direction) : 4;
        if (way >= 4) unexpected("U, D, L or R in move " + to_string(move), direction);

        const auto illegal = [&](const char* fault) {
            conclude(rejected, "illegal move " + to_string(move) + ": rook " + name + fault);
        };
        Cell& cell = rooks[rook - 1];
        taken.erase(cell);
        const int line = cell[way / 2] += way % 2 ? 1 : -1;
        if (line < 1 || line > side) illegal(" goes off the board");
        if (!taken.insert(cell).second) illegal(" runs into another rook");
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 4) {
        std::fputs("usage: validate INPUT ANSWER FEEDBACK_DIR < OUTPUT\n", stderr);
        return broken;
    }
    feedback.open(std::string(argv[3]) + "/judgemessage.txt");
    std::vector<Cell> rooks = read_board(argv[1]);
    const long long minimum = fewest_moves(rooks);
    if (std::string jury; std::ifstream(argv[2]) >> jury && number(jury) != minimum) {
        conclude(broken, "the jury's answer is wrong: the minimum is " + to_string(minimum));
    }

    const std::string first = read_word();
    if (number(first) < 0) unexpected("the number of moves", first);
    if (number(first) != minimum) {
        conclude(rejected, first + " moves, but the minimum is " + to_string(minimum));
    }
    play(rooks, minimum);
    if (const std::string more = read_word(); !more.empty()) unexpected("the end", more);
    if (fewest_moves(rooks) != 0) conclude(rejected, "the board is not peaceful at the end");
    conclude(accepted, "minimal: " + first + (minimum == 1 ? " move" : " moves"));
}
