// Another plan than the jury's: columns first, and a cell at a time. In each round, every rook that
// has not reached its line takes one step, if the cell ahead is free.

#include <algorithm>
#include <array>
#include <cstdio>
#include <numeric>
#include <utility>
#include <vector>

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    std::vector<std::array<int, 2>> at(n);
    std::vector<std::vector<bool>> taken(n + 1, std::vector<bool>(n + 1));
    for (auto& [row, col] : at) {
        if (std::scanf("%d %d", &row, &col) != 2) return 1;
        taken[row][col] = true;
    }

    std::vector<std::pair<int, char>> steps;
    std::vector<int> order(n);
    std::iota(order.begin(), order.end(), 0);
    for (int axis : {1, 0}) {
        std::sort(order.begin(), order.end(), [&](int a, int b) { return at[a][axis] < at[b][axis]; });
        for (bool moved = true; std::exchange(moved, false);) {
            for (int target = 1; target <= n; target++) {
                const int rook = order[target - 1];
                std::array<int, 2> next = at[rook];
                const bool onward = target > next[axis];
                next[axis] += onward - (target < next[axis]);
                if (taken[next[0]][next[1]]) continue;
                taken[at[rook][0]][at[rook][1]] = false;
                taken[next[0]][next[1]] = moved = true;
                at[rook] = next;
                steps.emplace_back(rook + 1, "UDLR"[2 * axis + onward]);
            }
        }
    }
    std::printf("%zu\n", steps.size());
    for (auto [rook, direction] : steps) std::printf("%d %c\n", rook, direction);
}
