// Legal and peaceful, but too long: once each rook has a row, it goes on to the diagonal.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>
#include <tuple>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<std::tuple<int, int, int>> rooks;
    for (int rook = 1, row, col; rook <= n && std::cin >> row >> col; rook++) {
        rooks.emplace_back(row, col, rook);
    }
    std::sort(rooks.begin(), rooks.end());
    std::string up, down, across;
    int target = 0, moves = 0;
    for (auto [row, col, rook] : rooks) {
        const auto slide = [&moves, name = std::to_string(rook)](int cells, const char* direction) {
            std::string steps;
            for (; cells > 0; cells--, moves++) steps += name + direction;
            return steps;
        };
        target++;
        up += slide(row - target, " U\n");
        down.insert(0, slide(target - row, " D\n"));
        across += slide(std::abs(col - target), col > target ? " L\n" : " R\n");
    }
    std::cout << moves << '\n' << up << down << across;
}
