// On each axis, the rook of rank i goes to line i. Of the rooks that go the same way, the one in
// front leaves first, so none is ever in another's way.

#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    struct Rook {
        std::array<int, 2> line;
        int number;
    };
    std::vector<Rook> rooks(n);
    int read = 0;
    for (Rook& rook : rooks) {
        std::cin >> rook.line[0] >> rook.line[1];
        rook.number = ++read;
    }

    std::string steps;
    int moves = 0;
    const auto push = [&](const Rook& rook, int cells, char direction) {
        for (; cells > 0; cells--, moves++) {
            steps += std::to_string(rook.number) + ' ' + direction + '\n';
        }
    };
    for (int axis : {0, 1}) {
        std::sort(rooks.begin(), rooks.end(),
                  [axis](const Rook& a, const Rook& b) { return a.line[axis] < b.line[axis]; });
        for (int i = 1; i <= n; i++) push(rooks[i - 1], rooks[i - 1].line[axis] - i, "UL"[axis]);
        for (int i = n; i >= 1; i--) push(rooks[i - 1], i - rooks[i - 1].line[axis], "DR"[axis]);
    }
    std::cout << moves << '\n' << steps;
}
