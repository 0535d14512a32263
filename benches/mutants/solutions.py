"""Right solutions, written in the ways that learners write them. Each function stands alone."""

Rooks = list[list[int]]


def by_sorting(rooks: Rooks) -> int:
    rows = sorted(rook[0] for rook in rooks)
    cols = sorted(rook[1] for rook in rooks)
    moves = 0
    for target in range(len(rooks)):
        moves += abs(rows[target] - target) + abs(cols[target] - target)
    return moves


def by_counting(rooks: Rooks) -> int:
    n = len(rooks)
    in_row = [0] * n
    in_col = [0] * n
    for rook in rooks:
        in_row[rook[0]] += 1
        in_col[rook[1]] += 1
    moves = extra_in_rows = extra_in_cols = 0
    for line in range(n - 1):
        extra_in_rows += in_row[line] - 1
        extra_in_cols += in_col[line] - 1
        moves += abs(extra_in_rows) + abs(extra_in_cols)
    return moves


def by_prefix_sums_in_a_fixed_array(rooks: Rooks) -> int:
    moves = 0
    for axis in range(2):
        before = [0] * 501
        for rook in rooks:
            before[rook[axis] + 1] += 1
        for line in range(1, len(rooks)):
            before[line] += before[line - 1]
            moves += max(before[line] - line, line - before[line])
    return moves


def by_two_pointers(rooks: Rooks) -> int:
    n = len(rooks)
    moves = 0
    for axis in (0, 1):
        held = [0] * n
        for rook in rooks:
            held[rook[axis]] += 1
        full = empty = 0
        while full < n and empty < n:
            if held[full] <= 1:
                full += 1
            elif held[empty] > 0:
                empty += 1
            else:
                held[full] -= 1
                held[empty] += 1
                moves += abs(full - empty)
    return moves


def in_two_directions(rooks: Rooks) -> int:
    n = len(rooks)
    moves = 0
    for axis in (0, 1):
        lines = sorted(rook[axis] for rook in rooks)
        for rook in range(n):
            if lines[rook] > rook:
                moves += lines[rook] - rook
        for rook in range(n - 1, -1, -1):
            if lines[rook] < rook:
                moves += rook - lines[rook]
    return moves


def skipping_a_peaceful_axis(rooks: Rooks) -> int:
    n = len(rooks)
    if n <= 1:
        return 0
    moves = 0
    for axis in (0, 1):
        lines = sorted(rook[axis] for rook in rooks)
        if lines[0] == 0 and lines[n - 1] == n - 1 and len(set(lines)) >= n:
            continue
        moves += sum(abs(lines[rook] - rook) for rook in range(n))
    return moves


def with_formulas_for_easy_axes(rooks: Rooks) -> int:
    n = len(rooks)
    moves = 0
    for axis in (0, 1):
        lines = sorted(rook[axis] for rook in rooks)
        if lines[0] == lines[-1]:
            above = lines[0]
            below = n - 1 - above
            moves += above * (above + 1) // 2 + below * (below + 1) // 2
        elif all(lines[rook] <= rook for rook in range(n)):
            moves += n * (n - 1) // 2 - sum(lines)
        else:
            moves += sum(abs(line - rook) for rook, line in enumerate(lines))
    return moves


def trimming_the_rooks_in_place(rooks: Rooks) -> int:
    moves = 0
    for axis in (0, 1):
        lines = sorted(rook[axis] for rook in rooks)
        first = 0
        last = len(lines) - 1
        while first < last and lines[first] == first:
            first += 1
        while last > first and lines[last] == last:
            last -= 1
        for rook in range(first, last + 1):
            moves += abs(lines[rook] - rook)
    return moves


def with_its_own_sort(rooks: Rooks) -> int:
    def ordered(lines: list[int]) -> list[int]:
        if len(lines) <= 16:
            for end in range(1, len(lines)):
                at = end
                while at > 0 and lines[at - 1] > lines[at]:
                    lines[at - 1], lines[at] = lines[at], lines[at - 1]
                    at -= 1
            return lines
        middle = len(lines) // 2
        left = ordered(lines[:middle])
        right = ordered(lines[middle:])
        merged = []
        i = j = 0
        while i < len(left) and j < len(right):
            if left[i] <= right[j]:
                merged.append(left[i])
                i += 1
            else:
                merged.append(right[j])
                j += 1
        return merged + left[i:] + right[j:]

    axes = [ordered([rook[axis] for rook in rooks]) for axis in (0, 1)]
    return sum(abs(line - rook) for lines in axes for rook, line in enumerate(lines))


def with_packed_cells(rooks: Rooks) -> int:
    by_row = sorted(rook[0] * 500 + rook[1] for rook in rooks)
    by_col = sorted(rook[1] << 9 | rook[0] for rook in rooks)
    moves = 0
    for target in range(len(rooks)):
        moves += abs(by_row[target] // 500 - target) + abs((by_col[target] >> 9) - target)
    return moves


ALL = [
    by_sorting,
    by_counting,
    by_prefix_sums_in_a_fixed_array,
    by_two_pointers,
    in_two_directions,
    skipping_a_peaceful_axis,
    with_formulas_for_easy_axes,
    trimming_the_rooks_in_place,
    with_its_own_sort,
    with_packed_cells,
]
