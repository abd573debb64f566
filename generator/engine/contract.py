"""What every game's engine offers, and the JSON record of a game that it referees."""

import json
import re
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from generator.design.model import Design
from generator.design.options import choose, option_name
from generator.errors import PrintplayError
from generator.messages import Message
from generator.read.fields import LONGEST_SHOWN, DataFile, Field
from generator.read.text import read_text, unfenced

D = TypeVar("D", bound=Design)
BOTS = ("skilled", "random")
#: The ending of a game that one player wins against the dice.
WON = "won"
#: A game as plain JSON values.
Record = dict[str, Any]
Verdict = Literal["playable", "unplayable", "undecided"]

RECORD_FORMAT = 1
LARGEST_RECORD_MB = 20
DEEPEST_NESTING = 20
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]+|\\.?)*+"?|[\[\]{}]', re.DOTALL)


class IllegalMove(Exception):
    """Readable input that the rules forbid. Not a `PrintplayError`: it means exit status 1, not 2."""

    def __init__(self, message: Message | str, /, **values: object) -> None:
        self.message = Message(message, **values) if isinstance(message, str) else message
        super().__init__(self.message)


@dataclass(frozen=True)
class Settings:
    """How simulated games are played. Each field is named after its command-line option."""

    #: `None` is the game's usual number.
    players: int | None = None
    bot: str = "skilled"
    #: The switches of single games.
    flags: Mapping[str, bool] = field(default_factory=dict)

    def checked(self, game: str, players: range, usual: int, flags: Sequence[str] = ()) -> "Settings":
        """These settings with `players` filled in, if `game` allows them. It has only the given `flags`."""
        for flag, is_set in self.flags.items():
            if is_set and flag not in flags:
                raise PrintplayError("engine.not_for_game", option=option_name(flag), game=game)
        count = usual if self.players is None else self.players
        if count not in players:
            key = "engine.players_exactly" if len(players) == 1 else "engine.players_between"
            raise PrintplayError(key, count=count, game=game, low=players[0], high=players[-1])
        return replace(self, players=count, bot=choose("--bot", self.bot, BOTS))


@dataclass(frozen=True)
class Playability:
    verdict: Verdict
    reason: Message
    #: A finished game that `replay` accepts.
    proof: Record | None = None
    #: If it is the worst of several sheets' verdicts: each of those, with its `Variant.label`.
    faces: Sequence[tuple[Mapping[str, Any], "Playability"]] = ()

    def as_json(self, lang: str = "en") -> dict[str, Any]:
        own = {"verdict": self.verdict, "reason": self.reason.render(lang), "proof": self.proof}
        faces = [{**label, **verdict.as_json(lang)} for label, verdict in self.faces]
        return own | ({"faces": faces} if faces else {})


class Variant(NamedTuple):
    """One of the different sheets that a design prints, as a design that its engine can play."""

    #: Its `seed`, and its `piece` and `row` if the seed alone does not tell it from the others.
    label: Mapping[str, Any]
    design: Design

    @property
    def name(self) -> Message:
        # A seed is typed into a design, so it keeps Latin digits.
        values = {**self.label, "seed": str(self.label["seed"])}
        return Message("engine.seed_of_piece" if "piece" in values else "engine.seed", **values)


@dataclass(frozen=True, kw_only=True)
class Replay:
    """A refereed record. A game's own subclass adds the state reached, for those who draw it."""

    finished: bool
    #: One a seat.
    scores: tuple[float, ...]
    #: One line that says how the game stands.
    summary: Message
    #: The first illegal move and the rule that it breaks, as "round 3: ...".
    reason: Message | None = None

    @property
    def legal(self) -> bool:
        return self.reason is None

    def as_json(self, lang: str = "en") -> dict[str, Any]:
        if self.reason is not None:
            return {"legal": self.legal, "reason": self.reason.render(lang)}
        return {
            "legal": self.legal,
            "finished": self.finished,
            "scores": list(self.scores),
            "summary": self.summary.render(lang),
        }


@dataclass(frozen=True)
class Score:
    total: int
    #: The arithmetic, a line a step.
    working: tuple[Message, ...]


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """One game that bots played, in measures that every game has."""

    ending: str
    #: One length for each deal of the game, in the unit that `Terms.length` names.
    lengths: tuple[int, ...]
    #: Seats from 0, where seat 0 began the game. Several share a win; none means that nobody won.
    winners: tuple[int, ...]
    #: For each deal, each seat's score.
    scores: tuple[tuple[float, ...], ...]
    #: Counts by `Tally.key`, then by a key of that tally's labels.
    uses: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    #: How many players used each cell of the board, by the cell's name.
    heat: Mapping[str, int] = field(default_factory=dict)
    record: Record | None = None
    #: How the bot chose its moves, if it has more than one way: `exact` or `search`.
    method: str | None = None


@dataclass(frozen=True)
class Tally:
    """One kind of thing whose use is counted, such as powers. The report gives each one's mean a game."""

    key: str
    title: Message
    #: Without any, it has the keys that the games give.
    labels: Mapping[str, Message]


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What a game calls the measures of its `Outcome`."""

    #: What a length counts. The JSON report has `mean_` and this word.
    length: str
    length_title: Message
    score_title: Message
    #: Those that are reported even if no game ends so. Any other is reported by its key.
    endings: Mapping[str, Message]
    tallies: tuple[Tally, ...] = ()


@dataclass(frozen=True)
class Engine(Generic[D]):
    """Each function takes a design of the engine's own game."""

    #: The settings with the number of players filled in. Raises `PrintplayError` if they do not apply.
    settle: Callable[[D, Settings], Settings]
    terms: Callable[[D, Settings], Terms]
    #: One whole game under settled settings, recorded if asked. All chance comes from the `Random`.
    play: Callable[[D, Settings, Random, bool], Outcome]
    prove: Callable[[D], Playability]
    #: Referees a record. An illegal move is a result; a malformed field raises `PrintplayError`.
    replay: Callable[[Field, D], Replay]
    #: Scores cards as they were typed. Raises `IllegalMove` if they could not have been played.
    score: Callable[[D, Sequence[str]], Score] | None = None
    #: If a design prints different sheets, `play` is given each of these in turn.
    variants: Callable[[D], Sequence[Variant]] | None = None
    #: Takes what `play` is given, and then stands in for `workers.parallel_map`.
    run: Callable[[Any, Sequence[Any], int], Generator[Any, None, None]] | None = None


def read_record(path: Path, encoding: str | None = None) -> Field:
    """The JSON in a record file."""
    text, file = unfenced(read_text(path, LARGEST_RECORD_MB, encoding)), str(path)
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth > DEEPEST_NESTING:
            raise PrintplayError("design.too_deep", file=file, limit=DEEPEST_NESTING)
    try:
        return Field(
            json.loads(text, parse_int=_integer, object_pairs_hook=_keeping_repeats),
            DataFile(file, is_json=True),
        )
    except json.JSONDecodeError as error:
        raise PrintplayError(
            "design.toml", file=file, line=error.lineno, column=error.colno, cause=_cause(error)
        ) from error


def _integer(digits: str) -> int | str:
    # An endless number stays text, so that its field refuses it by name.
    return int(digits) if len(digits) <= LONGEST_SHOWN else digits


def _keeping_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # JSON lets a repeated key replace the first. Padded, both survive, and `Field` refuses them by name.
    members: dict[str, Any] = {}
    for key, value in pairs:
        members[key + " " if key in members else key] = value
    return members


def _cause(error: json.JSONDecodeError) -> Message:
    here = error.doc[error.pos : error.pos + 1]
    if not error.doc.strip():
        return Message("record.empty")
    if not here:
        return Message("record.cut_short")
    if here in "“”‘’«»'":
        return Message("record.quotes")
    if here == "،":
        return Message("record.persian_comma")
    if here.isdigit() and not here.isascii():
        return Message("record.persian_number")
    if "trailing comma" in error.msg or (here in "]}" and error.doc[: error.pos].rstrip().endswith(",")):
        return Message("record.last_comma")
    return Message("record.not_json", detail=error.msg.removesuffix(" at"))
