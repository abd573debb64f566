"""Many games by bots, on one core or several, and their balance report.

The report has the games' sums with 95% intervals, as JSON and as sections for people.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from math import ceil, sqrt
from random import Random
from typing import Any, NamedTuple

from generator.design.model import Design
from generator.engine.contract import WON, Engine, Outcome, Settings, Terms, Variant
from generator.errors import PrintplayError
from generator.messages import Fixed, Message
from generator.workers import parallel_map

_DECIMALS = 6
#: A tally with more keys of its own than this says nothing that a reader could take in.
_MOST_KEYS = 40
#: The normal distribution's 97.5th percentile.
Z = 1.959964

MOST_GAMES = 10_000_000
#: A run is cut into batches of games, for the cores to share and the progress bar to count.
_BATCHES = 100
_LARGEST_BATCH = 500
#: This many sheets make batches enough, and a worker that has a whole sheet studies it only once.
_MANY_SHEETS = 10


class Estimate(NamedTuple):
    value: float
    #: `None` when one game gives no measure of spread.
    interval: tuple[float, float] | None


def share(count: int, games: int) -> Estimate:
    """`count / games` with Wilson's interval, which stays honest near 0 and 1."""
    centre = (count + Z * Z / 2) / (games + Z * Z)
    reach = Z * sqrt(count * (games - count) / games + Z * Z / 4) / (games + Z * Z)
    low, high = centre - reach if count else 0.0, centre + reach if count < games else 1.0
    return Estimate(count / games, (low, high))


@dataclass
class Mean:
    """A mean of values that come in games.

    The scores of one game depend on each other, so the interval counts games, not values: it is
    that of a ratio estimator.
    """

    games: int = 0
    total: float = 0
    count: int = 0
    total_squares: float = 0
    count_squares: int = 0
    products: float = 0

    def add(self, total: float, count: int = 1) -> None:
        """One game, whose `count` values sum to `total`."""
        self.games += 1
        self.total += total
        self.count += count
        self.total_squares += total * total
        self.count_squares += count * count
        self.products += total * count

    def merge(self, other: "Mean") -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)

    def padded(self, games: int) -> "Mean":
        """This mean of one value a game, where the rest of `games` had 0."""
        return replace(self, games=games, count=games, count_squares=games)

    def estimate(self) -> Estimate:
        mean = self.total / self.count
        if self.games < 2:
            return Estimate(mean, None)
        spread = (
            self.total_squares * self.count**2
            - 2 * self.products * self.total * self.count
            + self.count_squares * self.total**2
        )
        variance = max(0, spread) * self.games / (self.games - 1) / self.count**4
        reach = _student(self.games - 1) * sqrt(variance)
        return Estimate(mean, (mean - reach, mean + reach))


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t. From 5 degrees of freedom on, a series gives it within 0.01."""
    if freedom < 5:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3


class Totals:
    """The sums of any number of games."""

    def __init__(self) -> None:
        self.games = 0
        self.endings: Counter[str] = Counter()
        #: Games by their only winner's seat, or by `shared` or `nobody`.
        self.wins: Counter[int | str] = Counter()
        self.lengths: Counter[int] = Counter()
        self.scores: Counter[float] = Counter()
        self.heat: Counter[str] = Counter()
        self.methods: set[str] = set()
        self.means: defaultdict[tuple[str | int, ...], Mean] = defaultdict(Mean)

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.endings[outcome.ending] += 1
        winners = outcome.winners
        self.wins[winners[0] if len(winners) == 1 else "shared" if winners else "nobody"] += 1
        self.lengths.update(outcome.lengths)
        self.heat.update(outcome.heat)
        self.methods.update(filter(None, [outcome.method]))
        self.means["length",].add(sum(outcome.lengths), len(outcome.lengths))
        scores = [score for deal in outcome.scores for score in deal]
        self.scores.update(scores)
        self.means["score",].add(sum(scores), len(scores))
        for seat, own in enumerate(zip(*outcome.scores, strict=True)):
            self.means["score", seat].add(sum(own), len(own))
        for tally, counts in outcome.uses.items():
            for key, count in counts.items():
                self.means["use", tally, key].add(count)

    def merge(self, other: "Totals") -> None:
        self.games += other.games
        self.endings.update(other.endings)
        self.wins.update(other.wins)
        self.lengths.update(other.lengths)
        self.scores.update(other.scores)
        self.heat.update(other.heat)
        self.methods |= other.methods
        for key, mean in other.means.items():
            self.means[key].merge(mean)


class Measure(NamedTuple):
    key: str
    label: Message
    value: float
    #: The 95% interval, or `None` for the mean of one game.
    interval: tuple[float, float] | None
    #: Whether `value` is a part of 1, to be shown as a percentage.
    is_share: bool

    def figures(self) -> tuple[Message, Message]:
        """The value and its interval, as people read them."""
        kind, scale, places = ("share", 100, 1) if self.is_share else ("mean", 1, 2)
        value, *ends = (Fixed(number * scale, places) for number in (self.value, *(self.interval or ())))
        if not ends:
            return Message(f"engine.{kind}", value=value), Message("engine.no_interval")
        return Message(f"engine.{kind}", value=value), Message("engine.interval", low=ends[0], high=ends[1])


class Section(NamedTuple):
    #: `endings`, `means`, `seats`, `seat_scores`, `by_seed`, `even`, or the key of a tally.
    key: str
    title: Message
    rows: tuple[Measure, ...]


class Histogram(NamedTuple):
    #: `length` or `score`.
    key: str
    title: Message
    #: How often each value came up, in rising order of value.
    counts: Mapping[Any, int]


@dataclass(frozen=True)
class BalanceReport:
    game: str
    name: str
    settings: Settings
    seed: int
    terms: Terms
    totals: Totals
    #: The games on each of a design's different sheets.
    by_seed: Sequence[tuple[Variant, Totals]] = ()
    #: The sheets that are most alike, with fresh games that played no part in choosing them.
    even: Sequence[tuple[Variant, Totals]] = ()

    @property
    def is_winnable(self) -> bool:
        return WON in self.terms.endings

    @property
    def even_seeds(self) -> list[int]:
        return list(dict.fromkeys(variant.label["seed"] for variant, _ in self.even))

    @property
    def is_even(self) -> bool:
        """Whether one value lies within the intervals of all the `even` sheets."""
        intervals = [one for _, totals in self.even if (one := difficulty(totals, self.is_winnable).interval)]
        return all(low <= high for low, _ in intervals for _, high in intervals)

    @property
    def method(self) -> str | None:
        """How the bot chose: `exact`, `search`, or `mixed` if that differed from sheet to sheet."""
        return "mixed" if len(self.totals.methods) > 1 else min(self.totals.methods, default=None)

    @property
    def games(self) -> int:
        return self.totals.games

    @property
    def players(self) -> int:
        return self.settings.players or 1

    @property
    def title(self) -> Message:
        return Message(
            "engine.report",
            name=self.name,
            games=self.games,
            players=self.players,
            bot=Message(f"engine.bot_{self.method or self.settings.bot}"),
            seed=self.seed,
        )

    @property
    def sections(self) -> tuple[Section, ...]:
        """The report's tables in reading order. A solo game has no seats to compare."""
        seats = (self._seats(), self._seat_scores()) if self.players > 1 else ()
        seeds = (self._seeds("by_seed", self.by_seed),) if len(self.by_seed) > 1 else ()
        even = (self._seeds("even", self.even),) if self.even else ()
        return (self._endings(), self._means(), *seats, *self._uses(), *seeds, *even)

    @property
    def histograms(self) -> tuple[Histogram, ...]:
        return (
            Histogram("length", self.terms.length_title, dict(sorted(self.totals.lengths.items()))),
            Histogram("score", self.terms.score_title, dict(sorted(self.totals.scores.items()))),
        )

    @property
    def heat(self) -> dict[str, float]:
        """For each cell that was ever used, the share of all players' boards that used it."""
        boards = self.games * self.players
        return {cell: count / boards for cell, count in sorted(self.totals.heat.items())}

    def as_json(self) -> dict[str, Any]:
        report: dict[str, Any] = {
            "game": self.game,
            "name": self.name,
            "games": self.games,
            "seed": self.seed,
            "players": self.settings.players,
            "bot": self.settings.bot,
            **self.settings.flags,
            **self._table("value"),
            "intervals": self._table("interval"),
            "histograms": {
                histogram.key: {str(value): count for value, count in histogram.counts.items()}
                for histogram in self.histograms
            },
            "heat": {cell: _rounded(part) for cell, part in self.heat.items()},
        }
        if self.by_seed:
            report |= {"method": self.method, "by_seed": self._seeds_json(self.by_seed)}
        if self.even:
            report |= {"even": self.even_seeds, "even_confirmed": self.is_even}
            report["even_by_seed"] = self._seeds_json(self.even)
        return report

    def _seeds_json(self, sheets: Sequence[tuple[Variant, Totals]]) -> list[dict[str, Any]]:
        return [
            {
                **variant.label,
                "games": totals.games,
                "mean_score": _rounded(totals.means["score",].estimate().value),
                "endings": {
                    key: _rounded(totals.endings[key] / totals.games) for key in self._ending_labels()
                },
            }
            for variant, totals in sheets
        ]

    def _seeds(self, key: str, sheets: Sequence[tuple[Variant, Totals]]) -> Section:
        rows = (
            Measure(str(variant.name), variant.name, *difficulty(totals, self.is_winnable), self.is_winnable)
            for variant, totals in sheets
        )
        return Section(key, Message(f"engine.{key}_{'wins' if self.is_winnable else 'scores'}"), tuple(rows))

    def _table(self, column: str) -> dict[str, Any]:
        def cells(section: Section) -> dict[str, Any]:
            return {row.key: _rounded(getattr(row, column)) for row in section.rows}

        return {
            **cells(self._means()),
            **{part.key: cells(part) for part in (self._endings(), self._seats(), self._seat_scores())},
            "uses": {section.key: cells(section) for section in self._uses()},
        }

    def _share_row(self, key: str, label: Message, count: int) -> Measure:
        return Measure(key, label, *share(count, self.games), is_share=True)

    def _mean_row(self, key: str, label: Message, *measure: str | int) -> Measure:
        mean = self.totals.means.get(measure, Mean())
        estimate = (mean.padded(self.games) if measure[0] == "use" else mean).estimate()
        if measure[0] != "score" and estimate.interval:
            # Lengths and uses are counts, which cannot be negative.
            estimate = Estimate(estimate.value, (max(0.0, estimate.interval[0]), estimate.interval[1]))
        return Measure(key, label, *estimate, is_share=False)

    def _ending_labels(self) -> dict[str, Message]:
        others = sorted(self.totals.endings.keys() - self.terms.endings.keys())
        return {**self.terms.endings, **{key: Message("engine.word", word=key) for key in others}}

    def _endings(self) -> Section:
        labels = self._ending_labels().items()
        rows = (self._share_row(key, label, self.totals.endings[key]) for key, label in labels)
        return Section("endings", Message("engine.endings"), tuple(rows))

    def _means(self) -> Section:
        length = self._mean_row(f"mean_{self.terms.length}", self.terms.length_title, "length")
        score = self._mean_row("mean_score", self.terms.score_title, "score")
        return Section("means", Message("engine.means"), (length, score))

    def _seats(self) -> Section:
        wins = self.totals.wins
        rows = [self._share_row(str(seat + 1), _seat(seat), wins[seat]) for seat in range(self.players)]
        rows += [self._share_row(key, Message(f"engine.{key}"), wins[key]) for key in ("shared", "nobody")]
        return Section("seats", Message("engine.seats"), tuple(rows))

    def _seat_scores(self) -> Section:
        rows = (self._mean_row(str(seat + 1), _seat(seat), "score", seat) for seat in range(self.players))
        return Section("seat_scores", Message("engine.seat_scores"), tuple(rows))

    def _uses(self) -> tuple[Section, ...]:
        sections = []
        for tally in self.terms.tallies:
            seen = sorted(str(key[2]) for key in self.totals.means if key[:2] == ("use", tally.key))
            labels = tally.labels or {key: Message("engine.word", word=key) for key in seen}
            rows = tuple(self._mean_row(key, label, "use", tally.key, key) for key, label in labels.items())
            if tally.labels or 1 < len(rows) <= _MOST_KEYS:
                sections.append(Section(tally.key, tally.title, rows))
        return tuple(sections)


def difficulty(totals: Totals, is_winnable: bool) -> Estimate:
    """The share of games won, or the mean score of a game that is only scored."""
    return share(totals.endings[WON], totals.games) if is_winnable else totals.means["score",].estimate()


def _seat(seat: int) -> Message:
    return Message("engine.seat" if seat else "engine.first_seat", seat=seat + 1)


def _rounded(value: float | tuple[float, float] | None) -> object:
    if isinstance(value, tuple):
        return [round(end, _DECIMALS) for end in value]
    return None if value is None else round(value, _DECIMALS)


def simulate(
    engine: Engine[Any],
    design: Design,
    settings: Settings | None = None,
    games: int = 1000,
    seed: int = 0,
    jobs: int = 1,
    progress: Callable[[float], None] | None = None,
    even: int | None = None,
) -> BalanceReport:
    """The balance of `design`, and its `even` seeds that are most alike. `progress` is told the share done.

    Each game has its own seed and batches are summed in order, so the report does not depend on `jobs`.
    """
    if not 1 <= games <= MOST_GAMES:
        raise PrintplayError("options.range", option="--games", value=games, low=1, high=MOST_GAMES)
    if jobs < 1:
        raise PrintplayError("engine.jobs", jobs=jobs)
    variants = engine.variants(design) if engine.variants else [Variant({}, design)]
    seeds = {variant.label.get("seed") for variant in variants}
    if even is not None and not 2 <= even <= len(seeds):
        key = "engine.even_needs_seeds" if len(seeds) < 2 else "options.range"
        raise PrintplayError(key, option="--even", value=even, low=2, high=len(seeds))
    if games < len(variants):
        raise PrintplayError("engine.too_few_games", games=games, count=len(variants))
    settings = engine.settle(design, settings or Settings())
    shortlists = _shortlists(len(seeds), even) if even else []
    run = _Run(engine, settings, games, seed, jobs, progress, games * (1 + len(shortlists)))
    by_seed = run.play(variants)
    report = BalanceReport(
        design.game, design.name, settings, seed, engine.terms(design, settings), _sum(by_seed)
    )
    if engine.variants:
        report = replace(report, by_seed=by_seed)
    # Luck makes some seeds look alike. So those that do are played again, and the list is shortened again.
    played = by_seed
    for length in shortlists:
        kept = _most_alike(played, even or 0, report.is_winnable)[:length]
        fresh = run.play([variant for variant in variants if variant.label["seed"] in kept])
        played = [*fresh, *(one for one in played if one[0].label["seed"] in kept)]
        report = replace(report, even=fresh)
    return report


def game_rng(seed: int, number: int) -> Random:
    """The chance of one game of a run, numbered from 0."""
    return Random(f"{seed}/{number}")


_Played = Sequence[tuple[Variant, Totals]]


@dataclass
class _Run:
    engine: Engine[Any]
    settings: Settings
    games: int
    seed: int
    jobs: int
    progress: Callable[[float], None] | None
    games_in_all: int
    games_played: int = 0

    def play(self, variants: Sequence[Variant]) -> _Played:
        """The next `games` games, on each variant in turn."""
        count, first = len(variants), self.games_played
        size = min(ceil(self.games / (count if count >= _MANY_SHEETS else _BATCHES)), _LARGEST_BATCH)
        played, tasks, owners = [(variant, Totals()) for variant in variants], [], []
        for at, (variant, totals) in enumerate(played):
            numbers = range(first + at, first + self.games, count)
            for start in range(0, len(numbers), size):
                batch = numbers[start : start + size]
                tasks.append(
                    partial(_play, self.engine.play, variant.design, self.settings, self.seed, batch)
                )
                owners.append(totals)
        run = partial(self.engine.run, variants[0].design) if self.engine.run else parallel_map
        with closing(run(tasks, self.jobs)) as parts:
            for totals, part in zip(owners, parts, strict=True):
                totals.merge(part)
                self.games_played += part.games
                if self.progress:
                    self.progress(self.games_played / self.games_in_all)
        return played


def _play(play: Any, design: Design, settings: Settings, seed: int, batch: range, _: object) -> Totals:
    totals = Totals()
    for number in batch:
        totals.add(play(design, settings, game_rng(seed, number), False))
    return totals


def _sum(played: _Played) -> Totals:
    whole = Totals()
    for _, totals in played:
        whole.merge(totals)
    return whole


def _shortlists(seeds: int, wanted: int) -> list[int]:
    """The length of each: half of the one before, down to the `wanted`."""
    half = ceil(seeds / 2)
    return [wanted] if half <= wanted else [half, *_shortlists(half, wanted)]


def _most_alike(played: _Played, size: int, is_winnable: bool) -> list[int]:
    """The `size` seeds that lie closest together, then the rest of the next closest set, and so on."""
    of_seed = defaultdict[int, list[tuple[Variant, Totals]]](list)
    for one in played:
        of_seed[one[0].label["seed"]].append(one)
    # Between equal shares of wins, the mean score decides.
    measures: Mapping[int, list[float]] = {
        seed: [difficulty(_sum(own), by_wins).value for by_wins in (is_winnable, False)]
        for seed, own in of_seed.items()
    }
    order = sorted(measures, key=measures.__getitem__)

    def spread(seeds: Sequence[int]) -> list[float]:
        # Sheets that nobody wins are alike, and of no use to a tournament.
        is_hopeless = is_winnable and not measures[seeds[0]][0]
        columns = zip(*(measures[seed] for seed in seeds), strict=True)
        return [is_hopeless, *(max(column) - min(column) for column in columns)]

    sets = sorted((order[at : at + size] for at in range(len(order) - size + 1)), key=spread)
    return list(dict.fromkeys(chain(*sets)))
