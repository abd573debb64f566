"""Plays and proves any game of one player against the dice, knowing nothing but its rules.

Every budget counts steps, which are calls of `moves` and `play`, so no result depends on the machine.
"""

from collections import Counter, deque
from collections.abc import Iterator, Mapping
from itertools import product, tee
from math import ceil, inf, log2
from random import Random
from typing import Any, NamedTuple

from generator.engine.contract import WON
from generator.projects.engine.rules import Dice, Rules, State

#: To solve a whole game, to choose one move in a game that is larger, and to find a win.
STEPS_TO_SOLVE = 3_000_000
STEPS_TO_CHOOSE = 1_600
STEPS_TO_PROVE = 3_000_000
#: Of more moves than this, only those that score most at once are searched.
_MOST_CANDIDATES = 48
#: How many games compare the two ways of playing on from a candidate.
_TRIAL_GAMES = 12
#: A greedy imagined game tries this many moves of a round at most, and is greedy for this many rounds.
_MOST_TRIED, _GREEDY_ROUNDS = 6, 200
#: Expected scores that differ by less are equal.
_TOLERANCE = 1e-9
#: A value that moves by a smaller share of itself has settled.
_SETTLED = 1e-13
#: A search for a win starts with a share of its steps, and takes more whenever it fails.
_SHARES_TO_PROVE = (0.015, 0.1, 1)
#: A climb that has not raised its score in this many games starts afresh.
_PATIENCE = 200
#: A climb tries up to this many rolls in a round, and two moves with each.
_MOST_ROLLS = 3

Round = tuple[Dice, Any]
_Future = Iterator[tuple[Dice, float]]


def solve(rules: Rules) -> dict[State, float] | None:
    """The highest expected score from every state, or `None` if the game is too large."""
    start = rules.start()
    #: For each state: every set of states that the dice may offer, and how many rolls offer it.
    offers: dict[State, Counter[frozenset[State]]] = {}
    values: dict[State, float] = {}
    queue, seen, first_step = [(start, 0)], {start}, rules.steps
    if rules.ending(start, 0):
        return {start: rules.score(start, 0)}
    for state, played in queue:
        # Each state that waits is taken to cost half as much as those before it, which had more moves.
        spent, waiting = rules.steps - first_step, len(queue) - len(offers)
        if spent + waiting * max(2 * rules.roll_count, spent / (1 + len(offers)) / 2) > STEPS_TO_SOLVE:
            return None
        offers[state] = Counter()
        for dice in _all_rolls(rules):
            choices = _choices(rules, state, dice, played)
            offers[state][frozenset(choices)] += 1
            for after in (after for after in choices if after not in seen):
                seen.add(after)
                if rules.ending(after, played + 1):
                    values[after] = rules.score(after, played + 1)
                else:
                    queue.append((after, played + 1))
    # A state may come again, so values rise from the worst ending until they settle. Most need one sweep.
    values |= dict.fromkeys(offers, min(values.values(), default=0))
    while rules.steps - first_step < 2 * STEPS_TO_SOLVE:
        is_settled = True
        for state, offered in reversed(offers.items()):
            total = sum(rolls * max(map(values.__getitem__, choices)) for choices, rolls in offered.items())
            value = total / rules.roll_count
            is_settled &= value - values[state] <= _SETTLED * max(1, abs(value))
            values[state] = value
            rules.count_step()
        if is_settled:
            return values
    return None


def best_move(
    rules: Rules, values: Mapping[State, float], rng: Random, state: State, dice: Dice, played: int
) -> Any:
    """Any of the best by `solve`, since always taking the first of them might never end the game."""
    choices = _choices(rules, state, dice, played)
    if unknown := [after for after in choices if after not in values]:
        raise rules.unsteady(unknown[0], played + 1)
    best = max(values[after] for after in choices)
    return rng.choice([move for after, move in choices.items() if values[after] >= best - _TOLERANCE])


def _future(rules: Rules, rng: Random) -> _Future:
    """The rolls to come and the luck of choosing among moves. Candidates are compared under the same."""
    while True:
        yield rules.roll(rng), rng.random()


class SearchBot:
    """Chooses the moves of one game by playing on from each, and dropping the worse half again and again."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        self._rules, self._rng = rules, rng
        start, futures = rules.start(), [tee(_future(rules, rng)) for _ in range(_TRIAL_GAMES)]
        greedy, aimless = (
            sum(self._played_out(start, 0, twins[is_greedy], is_greedy) for twins in futures)
            for is_greedy in (True, False)
        )
        #: Whether imagined games take the most points at once, which some games reward and others punish.
        self._is_greedy = greedy > aimless

    def move(self, state: State, dice: Dice, played: int) -> Any:
        rules = self._rules
        choices = _choices(rules, state, dice, played)
        candidates = self._rng.sample(list(choices), len(choices))
        candidates.sort(key=lambda after: -rules.score(after, played + 1))
        del candidates[_MOST_CANDIDATES:]
        totals, halvings = dict.fromkeys(candidates, 0.0), ceil(log2(len(candidates)))
        while len(candidates) > 1:
            last_step = rules.steps + STEPS_TO_CHOOSE // halvings
            while rules.steps < last_step:
                futures, before = tee(_future(rules, self._rng), len(candidates)), rules.steps
                for after, future in zip(candidates, futures, strict=True):
                    totals[after] += self._played_out(after, played + 1, future, self._is_greedy)
                if rules.steps == before:  # Every candidate ends the game.
                    break
            candidates.sort(key=lambda after: -totals[after])
            del candidates[ceil(len(candidates) / 2) :]
        return choices[candidates[0]]

    def _played_out(self, state: State, played: int, future: _Future, is_greedy: bool) -> float:
        rules = self._rules
        for dice, luck in future:
            if rules.ending(state, played):
                break
            moves = rules.moves(state, dice, played)
            at = int(luck * len(moves))
            # A greedy player who has not ended by now may be putting the end off.
            if is_greedy and len(moves) > 1 and played < _GREEDY_ROUNDS:
                tried = (moves[at:] + moves[:at])[:: ceil(len(moves) / _MOST_TRIED)]
                states = (rules.play(state, dice, move, played) for move in tried)
                state = max(states, key=lambda after: rules.score(after, played + 1))
            else:
                state = rules.play(state, dice, moves[at], played)
            played += 1
        return rules.score(state, played)


class Found(NamedTuple):
    #: The rounds of a game that is won, if one was found.
    rounds: list[Round] | None
    #: Whether every state that the game can reach was seen.
    is_whole: bool


def find_win(rules: Rules, rng: Random) -> Found:
    """Looks for a game that is won, with whatever dice that takes."""
    for share in _SHARES_TO_PROVE:
        if rounds := _climb(rules, rng, rules.steps + min(share, 0.25) * STEPS_TO_PROVE):
            return Found(rounds, False)
        found = _search_whole(rules, rules.steps + share * STEPS_TO_PROVE)
        if found.rounds is not None or found.is_whole:
            break
    return found


def _climb(rules: Rules, rng: Random, last_step: float) -> list[Round] | None:
    """Plays the best game so far again from one of its rounds, and keeps the new one if it is no worse."""
    states, rounds, best, failures = [rules.start()], list[Round](), -inf, 0
    while rules.steps < last_step:
        kept = rng.randrange(len(rounds)) if rounds else 0
        new_states, new_rounds = states[: kept + 1], rounds[:kept]
        # Each round takes the best of a few rolls and moves. The first takes any, to leave the old way.
        tries = 1
        while not (ending := rules.ending(state := new_states[-1], played := len(new_rounds))):
            rolls = (rules.roll(rng) for _ in range(tries if played < _GREEDY_ROUNDS else 1))
            legal = ((dice, rules.moves(state, dice, played)) for dice in rolls)
            options = [(dice, move) for dice, moves in legal for move in rng.choices(moves, k=min(tries, 2))]
            after = {rules.play(state, dice, move, played): (dice, move) for dice, move in options}
            new_states.append(max(after, key=lambda one: rules.score(one, played + 1)))
            new_rounds.append(after[new_states[-1]])
            tries = rng.randint(1, _MOST_ROLLS)
        if ending == WON:
            return new_rounds
        score = rules.score(state, played)
        failures = 0 if score > best else failures + 1
        if score >= best:
            states, rounds, best = new_states, new_rounds, score
        if failures > _PATIENCE:
            states, rounds, best = states[:1], [], -inf
    return None


def _search_whole(rules: Rules, last_step: float) -> Found:
    """Tries every roll and move, and gives up as soon as the states that wait would take too many steps."""
    start = rules.start()
    if ending := rules.ending(start, 0):
        return Found([] if ending == WON else None, True)
    #: How each state was first reached.
    ways: dict[State, tuple[State, Round] | None] = {start: None}
    waiting = deque([(start, 0)])
    while waiting:
        state, played = waiting[0]
        for dice in _all_rolls(rules):
            if rules.steps + 2 * rules.roll_count * len(waiting) > last_step:
                return Found(None, False)
            for after, move in _choices(rules, state, dice, played).items():
                if after not in ways:
                    ways[after] = state, (dice, move)
                    if (ending := rules.ending(after, played + 1)) == WON:
                        return Found(_rounds_to(after, ways), False)
                    if not ending:
                        waiting.append((after, played + 1))
        waiting.popleft()
    return Found(None, True)


def _rounds_to(state: State, ways: Mapping[State, tuple[State, Round] | None]) -> list[Round]:
    rounds = []
    while way := ways[state]:
        state, round = way
        rounds.append(round)
    return rounds[::-1]


def _choices(rules: Rules, state: State, dice: Dice, played: int) -> dict[State, Any]:
    """Each state that the round can lead to, with a move that leads there."""
    return {rules.play(state, dice, move, played): move for move in rules.moves(state, dice, played)}


def _all_rolls(rules: Rules) -> Iterator[Dice]:
    return product(*(range(1, sides + 1) for sides in rules.sides))
