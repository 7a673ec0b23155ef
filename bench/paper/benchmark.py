"""Repeats the experiments of Liang's paper, and prints tables in Markdown."""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

import plots
import protocol
from experiments import EXPERIMENTS, Rows, Split


def count(text: str) -> int:
    if int(text) < 0:
        raise ValueError
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/paper/run", description=__doc__)
    parser.add_argument("faces", type=Path, help="the folder that holds yaleB01, yaleB02, ...")
    parser.add_argument(
        "--seeds",
        type=count,
        nargs="+",
        default=[1],
        metavar="N",
        help="a random split for each; the figures are their means (default: 1)",
    )
    parser.add_argument(
        "--slow-probes",
        type=count,
        default=20,
        metavar="N",
        help="how many probes the slow solvers get; 0 for all (default: 20)",
    )
    parser.add_argument(
        "--only", nargs="+", choices=EXPERIMENTS, default=EXPERIMENTS, help="the tables to make"
    )
    parser.add_argument(
        "--cover",
        type=Path,
        metavar="PICTURE",
        help="what covers a block of each face (default: a made-up texture)",
    )
    parser.add_argument("--plots", type=Path, metavar="DIR", help="where to draw plots, as SVG")
    return parser.parse_args()


def mean_of(tables: list[Rows]) -> Rows:
    def mean(name: str, column: str) -> float | None:
        figures = [each for table in tables if (each := table[name][column]) is not None]
        return statistics.fmean(figures) if figures else None

    return {name: {column: mean(name, column) for column in row} for name, row in tables[0].items()}


def show(figure: float | None, column: str) -> str:
    if figure is None:
        return ""
    if column.endswith("%"):
        return f"{figure:.2f}"
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"


def print_table(title: str, rows: Rows) -> None:
    columns = list(next(iter(rows.values())))
    print(f"## {title.capitalize()}\n\n| | {' | '.join(columns)} |")
    print("|---" + "|--:" * len(columns) + "|")
    for name, row in rows.items():
        print(f"| {name} | {' | '.join(show(row[column], column) for column in columns)} |")
    print(flush=True)


def measure(options: argparse.Namespace, scratch: Path) -> None:
    photos = protocol.find_photos(options.faces.absolute())
    cover = protocol.read(options.cover) if options.cover else None
    splits = [
        Split(photos, seed, scratch / str(seed), options.slow_probes, cover)
        for seed in dict.fromkeys(options.seeds)
    ]
    if options.plots:
        options.plots.mkdir(parents=True, exist_ok=True)
        plots.plot_coefficients(splits[0], options.plots / "coefficients.svg")

    print(f"{len(photos)} pictures of {len(protocol.people_of(photos))} people.")
    print("Unlike the papers', our random projection takes each pixel's square root first,")
    print("and our PCA damps its strongest components.\n")
    for name in options.only:
        print(f"Measuring {name}", file=sys.stderr)
        rows = mean_of([EXPERIMENTS[name](split) for split in splits])
        print_table(name, rows)
        if options.plots and name == "dimensions":
            plots.plot_dimensions(rows, options.plots / "dimensions.svg")


def main() -> None:
    options = parse_arguments()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            measure(options, Path(scratch))
    except (protocol.BenchmarkError, OSError) as error:
        sys.exit(f"bench/paper/run: {error}")


if __name__ == "__main__":
    main()
