"""Solving a game in which two players choose at once, and what one gains the other loses."""

from collections.abc import Sequence

_NEGLIGIBLE = 1e-9


def solve(gains: Sequence[Sequence[float]]) -> tuple[float, list[float]]:
    """What the row player can be sure to gain on average, and how often to choose each row for that.

    This is the simplex method on the column player's problem, whose dual is the row player's. A library would load
    NumPy for matrices of at most 13 by 13.
    """
    rows, columns = len(gains), len(gains[0])
    shift = 1 - min(map(min, gains))  # Only a game with a positive value is such a problem.
    tableau = [[gain + shift for gain in row] + [1.0] for row in gains] + [[-1.0] * columns + [0.0]]
    # A label below `rows` stands for that row's slack, whose price is the row's weight.
    basic, free = list(range(rows)), list(range(rows, rows + columns))
    while (cost := min(costs := tableau[rows][:columns])) < -_NEGLIGIBLE:
        column = costs.index(cost)
        _, row = min((line[-1] / line[column], at) for at, line in enumerate(tableau) if line[column] > _NEGLIGIBLE)
        _pivot(tableau, row, column)
        basic[row], free[column] = free[column], basic[row]
    total, mix = tableau[rows][-1], [0.0] * rows
    for label, price in zip(free, costs, strict=True):
        if label < rows:
            mix[label] = max(price, 0.0) / total
    return 1 / total - shift, mix


def _pivot(tableau: list[list[float]], row: int, column: int) -> None:
    pivot = tableau[row][column]
    scaled = [entry / pivot for entry in tableau[row]]
    scaled[column] = 1 / pivot
    for at, line in enumerate(tableau):
        if at != row and (factor := line[column]):
            line[column] = 0.0
            tableau[at] = [entry - factor * step for entry, step in zip(line, scaled, strict=True)]
    tableau[row] = scaled
