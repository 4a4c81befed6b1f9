#!/usr/bin/env python3
"""Draws the ratios of a benchmark's JSON as a grid, in SVG.

usage: benchmark/plot.py RESULTS.json PATTERN > GRID.svg

PATTERN is a regular expression for the names of the rows to draw. Its group `column` names a row's column in the grid,
and its other groups its line, as in 'matrix/(.*)/(2.\\d+)/(?P<column>\\w+)'.
"""

import html
import json
import math
import re
import sys

Grid = dict[str, dict[str, float]]

LABEL_WIDTH = 210
CELL_WIDTH = 64
CELL_HEIGHT = 20


def read_grid(path: str, pattern: re.Pattern[str]) -> Grid:
    with open(path, "rb") as results:
        rows = json.load(results)["benchmarks"]
    grid: Grid = {}
    for row in rows:
        found = pattern.fullmatch(row["name"].split("/iterations:")[0])
        if found and "ratio" in row:
            line = [part for number, part in enumerate(found.groups(), 1) if number != pattern.groupindex["column"]]
            grid.setdefault(" ".join(line), {})[found["column"]] = row["ratio"]
    return grid


def colour(ratio: float) -> str:
    """White at 1, full blue at 4 and full orange at 1/2."""
    strength = min(abs(math.log2(ratio)) / (2 if ratio >= 1 else 1), 1)
    full = (66, 146, 216) if ratio >= 1 else (240, 130, 40)
    return "#" + "".join(f"{round(255 + (channel - 255) * strength):02x}" for channel in full)


def text(x: int, line: int, anchor: str, words: str) -> str:
    return f'<text x="{x}" y="{line * CELL_HEIGHT + 14}" text-anchor="{anchor}">{html.escape(words)}</text>'


def draw(grid: Grid) -> str:
    columns = list(dict.fromkeys(column for cells in grid.values() for column in cells))
    lefts = {column: LABEL_WIDTH + number * CELL_WIDTH for number, column in enumerate(columns)}
    size = f'width="{LABEL_WIDTH + len(columns) * CELL_WIDTH}" height="{(len(grid) + 1) * CELL_HEIGHT}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">',
        f'<rect {size} fill="white"/>',
        "".join(text(left + CELL_WIDTH // 2, 0, "middle", column) for column, left in lefts.items()),
    ]
    for line, (label, cells) in enumerate(grid.items(), 1):
        shapes = [text(LABEL_WIDTH - 8, line, "end", label)]
        for column, ratio in cells.items():
            place = f'x="{lefts[column]}" y="{line * CELL_HEIGHT}" width="{CELL_WIDTH - 1}" height="{CELL_HEIGHT - 1}"'
            shapes.append(f'<rect {place} fill="{colour(ratio)}"/>')
            shapes.append(text(lefts[column] + CELL_WIDTH // 2, line, "middle", f"{ratio:.2f}"))
        lines.append("".join(shapes))
    return "\n".join([*lines, "</svg>"])


def main() -> None:
    if len(sys.argv) != 3 or "(?P<column>" not in sys.argv[2]:
        sys.exit(__doc__)
    try:
        grid = read_grid(sys.argv[1], re.compile(sys.argv[2]))
    except (OSError, re.error) as error:
        sys.exit(f"plot.py: {error}")
    except (ValueError, KeyError, TypeError):
        sys.exit(f"plot.py: {sys.argv[1]} is not the JSON of a finished benchmark")
    if not grid:
        sys.exit("plot.py: no row matches the pattern")
    print(draw(grid))


if __name__ == "__main__":
    main()
