"""Solves an entry of puzzles.json by trying everything. It shares the printed geometry, but no rule."""

from functools import cache
from itertools import permutations

from generator.geometry.country import Board, country_of


@cache
def geometry(board):
    """Each set of cells is a number, with a bit for each cell."""
    country = country_of(board)
    bits = {cell.name: 1 << place for place, cell in enumerate(country.cells)}

    def number(cells):
        return sum({bits[cell.name] for cell in cells})

    def around(cells):
        return number(other for cell in cells for other in country.neighbours(cell))

    drawings = {(region, face): [] for region in range(1, 7) for face in range(1, 7)}
    for face, shape in enumerate(country.shapes, 1):
        for cells in country.placements(shape):
            entered, drawing = {cell.region for cell in cells}, (number(cells), around(cells))
            for region in entered:
                if entered <= {(region + step - 1) % 6 + 1 for step in (-1, 0, 1)}:
                    drawings[region, face].append(drawing)
    return bits, number(country.select("G")), drawings, [around(country.pillar(n)) for n in range(1, 7)]


def winning_numbers(entry):
    """Every sequence of (region, shape, attack) that can be drawn into a win, however short."""
    plan = entry["board"]
    bits, generator, drawings, pillars = geometry(
        Board(tuple(plan["regions"]), tuple(plan["shapes"]), plan["attack_boxes"])
    )

    def wins(hatched, filled, rolls):
        for jobs in set(permutations(rolls[0])):
            region, shape, attack = jobs
            network = hatched | generator
            fitting = [
                cells for cells, rim in drawings[region, shape] if rim & network and not cells & hatched
            ]
            for cells in fitting or [0]:
                after = hatched | cells
                if all(map(after.__and__, pillars)):
                    yield (jobs,)
                elif rolls[1:]:
                    boxes = list(filled)
                    boxes[attack - 1] += not (pillars[attack - 1] & after and pillars[attack % 6] & after)
                    if boxes[attack - 1] <= plan["attack_boxes"]:
                        yield from ((jobs, *rest) for rest in wins(after, boxes, rolls[1:]))

    return set(wins(sum(bits[name] for name in entry["hatched"]), entry["filled"], entry["rolls"]))
