// Moves each axis in ascending order, or descending if more rooks go down or right. Those that go
// the other way can still run into each other.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<std::pair<int, int>> axes[2];
    for (int rook = 1; rook <= n; rook++) {
        for (auto& lines : axes) std::cin >> lines.emplace_back(0, rook).first;
    }
    std::vector<std::string> steps;
    for (int axis : {0, 1}) {
        auto& ways = axes[axis];
        std::sort(ways.begin(), ways.end());
        int target = 0, onward = 0;
        for (auto& [way, rook] : ways) {
            way = ++target - way;
            onward += (way > 0) - (way < 0);
        }
        if (onward > 0) std::reverse(ways.begin(), ways.end());
        for (auto [way, rook] : ways) {
            steps.insert(steps.end(), std::abs(way), std::to_string(rook) + ' ' + "UDLR"[2 * axis + (way > 0)]);
        }
    }
    std::cout << steps.size() << '\n';
    for (const std::string& step : steps) std::cout << step << '\n';
}
