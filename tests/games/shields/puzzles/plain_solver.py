"""Solves an entry of puzzles.json by trying everything. It shares the printed geometry, but no rule."""

from functools import cache
from itertools import permutations

from generator.geometry.country import Board, country_of


@cache
def geometry(board):
    country = country_of(board)
    near = {cell.name: {other.name for other in country.neighbours(cell)} for cell in country.cells}
    drawings = {(region, face): [] for region in range(1, 7) for face in range(1, 7)}
    for face, shape in enumerate(country.shapes, 1):
        for cells in country.placements(shape):
            names, entered = {cell.name for cell in cells}, {cell.region for cell in cells}
            for region in entered:
                if entered <= {(region + step - 1) % 6 + 1 for step in (-1, 0, 1)}:
                    drawings[region, face].append((names, set().union(*(near[name] for name in names))))
    pillars = [set().union(*(near[cell.name] for cell in country.pillar(n))) for n in range(1, 7)]
    return {cell.name for cell in country.select("G")}, drawings, pillars


def winning_numbers(entry):
    """Every sequence of (region, shape, attack) that can be drawn into a win, however short."""
    plan = entry["board"]
    generator, drawings, pillars = geometry(
        Board(tuple(plan["regions"]), tuple(plan["shapes"]), plan["attack_boxes"])
    )

    def wins(hatched, filled, rolls):
        for jobs in set(permutations(rolls[0])) if rolls else ():
            region, shape, attack = jobs
            network = hatched | generator
            fitting = [
                names for names, rim in drawings[region, shape] if rim & network and not names & hatched
            ]
            for names in fitting or [set()]:
                after, boxes = hatched | names, list(filled)
                linked = [bool(beside & after) for beside in pillars]
                if all(linked):
                    yield (jobs,)
                    continue
                boxes[attack - 1] += not (linked[attack - 1] and linked[attack % 6])
                if boxes[attack - 1] <= plan["attack_boxes"]:
                    yield from ((jobs, *rest) for rest in wins(after, boxes, rolls[1:]))

    return set(wins(set(entry["hatched"]), entry["filled"], entry["rolls"]))
