// The right targets and the right count, but in plain sorted order a rook runs into the next one.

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
        std::sort(axes[axis].begin(), axes[axis].end());
        int target = 0;
        for (auto [line, rook] : axes[axis]) {
            const int way = ++target - line;
            const char direction = "UDLR"[2 * axis + (way > 0)];
            steps.insert(steps.end(), std::abs(way), std::to_string(rook) + ' ' + direction);
        }
    }
    std::cout << steps.size() << '\n';
    for (const std::string& step : steps) std::cout << step << '\n';
}
