// Gives each rook a row of its own, with no collision, and forgets the columns.

#include <iostream>
#include <map>
#include <sstream>

int main() {
    int n, moves = 0;
    std::cin >> n;
    std::multimap<int, int> by_row;
    for (int rook = 1, row, col; rook <= n && std::cin >> row >> col; rook++) {
        by_row.emplace(row, rook);
    }
    std::ostringstream steps;
    int target = 1;
    for (auto rook = by_row.begin(); rook != by_row.end(); ++rook, ++target) {
        for (int row = rook->first; row > target; row--, moves++) steps << rook->second << " U\n";
    }
    target = n;
    for (auto rook = by_row.rbegin(); rook != by_row.rend(); ++rook, --target) {
        for (int row = rook->first; row < target; row++, moves++) steps << rook->second << " D\n";
    }
    std::cout << moves << '\n' << steps.str();
}
