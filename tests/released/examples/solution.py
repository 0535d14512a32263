"""A solution as LeetCode's editor has it, to try `nrooks stress` on. It has a common slip."""


class Solution:
    def minMoves(self, rooks: list[list[int]]) -> int:
        rows = [row for row, _ in rooks]
        cols = sorted(col for _, col in rooks)
        return sum(abs(rows[i] - i) + abs(cols[i] - i) for i in range(len(rooks)))
