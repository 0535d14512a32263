"""The tables and the plot of docs/performance.md."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

OURS_RUST = "**nrooks** from Rust, checks"
OURS_PYTHON = "**nrooks** from Python, checks"
OURS_ONE_THREAD = "**nrooks** from Rust, one thread, checks"
OURS_INT64 = "**nrooks** from Python, int64, checks"
OURS_COUNT = "**nrooks** on a built board"
OURS_SORTING = "**nrooks** on a built board, by sorting"
OURS_CSV = "`nrooks solve`"
OURS_REPAIR = "`latin.repair`"
PLAN = "`Board::plan`"
VERIFY = "`Board::verify`"
CPP = "C++ `std::sort`"
FLOOR = "The floor: reading the input once"
POLARS = "Polars and the fastest peer that checks"
ARGSORT = "NumPy `argsort` by column"
NUMPY_REPAIR = "The whole repair in NumPy"

PLOTTED = [CPP, "NumPy `sort`", "Numba", "Numba, two threads", OURS_SORTING, OURS_RUST, OURS_COUNT]
BY_SHAPE = [
    *(OURS_PYTHON, OURS_COUNT, CPP),
    *("NumPy `sort`", "NumPy `bincount`", "Numba", "Numba, two threads"),
]

Times = dict[str, float]
"""Nanoseconds an item, by contender."""


@dataclass
class Results:
    sizes: tuple[int, int, int]
    uniform: dict[int, Times]
    shapes: dict[str, dict[int, Times]]
    moves: dict[int, Times]
    csv: Times
    peak_bytes: dict[str, float]
    repair: Times


def tables(results: Results) -> str:
    sizes = [f"n = {size:,}" for size in results.sizes]
    peers = [
        [name, *(figure(results.uniform[size][name]) for size in results.sizes)]
        for name in sorted(
            results.uniform[results.sizes[2]], key=lambda name: (not is_ours(name), name == FLOOR)
        )
    ]
    shapes = [
        [
            f"`{shape}`",
            *(
                " / ".join(
                    figure(times[name]) for name in (OURS_PYTHON, OURS_COUNT, fastest(times))
                )
                for times in by_size.values()
            ),
        ]
        for shape, by_size in results.shapes.items()
    ]
    moves = [
        [name, *(figure(times[name]) for times in results.moves.values())]
        for name in (PLAN, VERIFY)
    ]
    return "\n\n".join(
        [
            table(["Work", "Against", "Ours, ns", "Theirs, ns", "Ratio"], races(results)),
            table(["Uniform boards", *sizes], peers),
            table(["Shape", *sizes], shapes),
            table(["Moves", *(f"n = {size:,}" for size in results.moves)], moves),
            table(
                ["Peak memory", *(f"`{name}`" for name in results.peak_bytes)],
                [["Bytes a rook", *map(figure, results.peak_bytes.values())]],
            ),
        ]
    )


def races(results: Results) -> list[list[str]]:
    small, medium, large = results.sizes
    few, many, huge = (results.uniform[size] for size in (small, large, 10 * large))
    shapes, moves = results.shapes, results.moves[large // 10]

    def against_fastest(work: str, ours: str, times: Times) -> list[str]:
        return faster(work, f"{fastest(times)}, no checks", times[ours], times[fastest(times)])

    def count_on_worst_shape(rooks: int) -> list[str]:
        by_shape = {shape: by_size[rooks] for shape, by_size in shapes.items()}
        shape, times = min(
            by_shape.items(), key=lambda item: item[1][fastest(item[1])] / item[1][OURS_COUNT]
        )
        work = f"Count alone, n = {rooks:,}, at worst: `{shape}`"
        return against_fastest(work, OURS_COUNT, times)

    python, checked = f"Check and count from Python, n = {large:,}", fastest(many, checks=True)
    csv, repair = results.csv, results.repair
    repair_work = f"{OURS_REPAIR}, {large // 10:,} × 10"
    return [
        count_on_worst_shape(small),
        count_on_worst_shape(medium),
        against_fastest(f"Count alone, n = {large:,}", OURS_COUNT, many),
        faster(f"Check and count from Rust, n = {small}", CPP, few[OURS_RUST], few[CPP]),
        faster(python, checked, many[OURS_PYTHON], many[checked]),
        against_fastest("The same", OURS_PYTHON, many),
        *(
            against_fastest(f"The same, `{shape}`", OURS_PYTHON, shapes[shape][large])
            for shape in ("corner", "cluster")
        ),
        faster(f"{OURS_CSV} on its CSV, whole process", POLARS, csv[OURS_CSV], csv[POLARS]),
        faster(repair_work, ARGSORT, repair[OURS_REPAIR], repair[ARGSORT]),
        faster("The same", NUMPY_REPAIR, repair[OURS_REPAIR], repair[NUMPY_REPAIR]),
        near(f"int64, n = {large:,}", "Ours on int32", many[OURS_INT64], many[OURS_PYTHON]),
        near(f"From Python, n = {small}", "Ours from Rust", few[OURS_PYTHON], few[OURS_RUST]),
        near(f"{VERIFY}, n = {large // 10:,}", PLAN, moves[VERIFY], moves[PLAN]),
        near(f"n = {10 * large:,}", f"Ours at {large:,}", huge[OURS_RUST], many[OURS_RUST]),
    ]


def faster(work: str, against: str, ours: float, theirs: float) -> list[str]:
    return [work, against, figure(ours), figure(theirs), f"{theirs / ours:.2f}× the speed"]


def near(work: str, against: str, ours: float, theirs: float) -> list[str]:
    return [work, against, figure(ours), figure(theirs), f"{ours / theirs:.2f}× the time"]


def is_ours(name: str) -> bool:
    return "nrooks" in name


def fastest(times: Times, *, checks: bool = False) -> str:
    peers = [name for name in times if not is_ours(name) and name != FLOOR]
    return min((name for name in peers if ("checks" in name) == checks), key=times.__getitem__)


def figure(value: float) -> str:
    return f"{value:.1f}" if value < 100 else f"{value:,.0f}"


def figures(value: float, digits: int = 3) -> str:
    """So many significant digits, with no exponent."""
    decimals = digits - 1 - int(f"{value:.{digits - 1}e}".split("e")[1])
    return f"{round(value, decimals):,.{max(decimals, 0)}f}"


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def start_plot(*grid: int, **options: Any) -> tuple[Any, Any]:
    import matplotlib.pyplot as plt

    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "nrooks", "font.family": "sans-serif"}
    return plt.subplots(*grid, layout="constrained", facecolor="#faf8f3", **options)


def plot(results: Results, path: Path) -> None:
    picture, axes = start_plot(figsize=(8.6, 4.4))
    colors = ["#5d6672", "#d55e00", "#cc79a7", "#e69f00", "#56b4e9", "#20262e", "#0a66a8"]
    for name, color, marker in zip(PLOTTED, colors, "sv^DxoP", strict=True):
        sizes = [size for size, times in results.uniform.items() if name in times]
        times = [results.uniform[size][name] for size in sizes]
        label = name.replace("`", "").replace("*", "")
        axes.loglog(
            sizes,
            times,
            marker=marker,
            color=color,
            label=label,
            linestyle="-" if is_ours(name) else ":",
        )
    axes.set(xlabel="rooks on a uniform board", ylabel="nanoseconds a rook")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.grid(color="#e6e2d8")
    picture.legend(loc="outside right upper", frameon=False, fontsize="small")
    picture.savefig(path, metadata={"Date": None, "Creator": None})
