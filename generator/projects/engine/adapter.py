"""Makes an `Engine` of a rules file, so that a project has the same verdicts and reports as our games."""

import json
from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from random import Random
from typing import Any, NamedTuple, TypeVar
from uuid import uuid4

from generator.design.model import Design
from generator.engine.contract import (
    WON,
    Engine,
    Outcome,
    Playability,
    Record,
    Replay,
    Settings,
    Tally,
    Terms,
    Variant,
    Verdict,
)
from generator.engine.record import RECORD_FORMAT
from generator.messages import Message, first_few
from generator.projects.engine import search
from generator.projects.engine.rules import (
    MOST_ROUNDS,
    Dice,
    Marks,
    Rules,
    RulesFile,
    State,
    as_json,
    run_apart,
)
from generator.projects.engine.search import Round, SearchBot, best_move
from generator.projects.model import Project
from generator.projects.sheets import PrintedSheet, sheets_of
from generator.read.fields import Field
from generator.workers import OnProgress

T = TypeVar("T")
#: From the best to the worst.
_VERDICTS: Sequence[Verdict] = ("playable", "undecided", "unplayable")


@dataclass(frozen=True, kw_only=True, eq=False)
class OneSheet(Design):
    """All that a worker needs to play one face."""

    rules: RulesFile
    sheet: PrintedSheet
    #: What tells it from the design's other faces, as records and reports give it.
    label: Mapping[str, Any]

    #: The same for each copy of it that comes to a worker, and for no other.
    identity: object = field(default_factory=uuid4)

    def __hash__(self) -> int:
        return hash(self.identity)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OneSheet) and self.identity == other.identity


@dataclass(frozen=True)
class _Settings(Settings):
    is_winnable: bool = False
    #: Whether the first face could be solved. If not, no time is spent on trying the others.
    is_small: bool = False


class PlayedRound(NamedTuple):
    dice: Dice
    #: As JSON.
    move: str
    score: float
    marks: Marks


@dataclass(frozen=True, kw_only=True)
class SheetReplay(Replay):
    sheet: PrintedSheet
    #: The start, and then each legal round.
    steps: Sequence[PlayedRound]
    ending: str | None

    def as_json(self, lang: str = "en") -> dict[str, Any]:
        own = {"rounds": len(self.steps) - 1, "ending": self.ending} if self.legal else {}
        return super().as_json(lang) | own


def _faces(design: Design) -> list[OneSheet]:
    assert isinstance(design, Project) and design.rules_file, "only such a design has this engine"
    rules, sheets = RulesFile.read(design.rules_file), sheets_of(design)
    is_seed_enough = len({sheet.seed for sheet in sheets}) == len(sheets)
    face = partial(OneSheet, game=design.game, templates=design.templates, name=design.name, languages={})
    return [
        face(rules=rules, sheet=sheet, label={"seed": sheet.seed} if is_seed_enough else _names(sheet))
        for sheet in sheets
    ]


def _names(sheet: PrintedSheet) -> dict[str, Any]:
    return {"seed": sheet.seed, "piece": sheet.piece, "row": sheet.row_number}


def _variants(design: Design) -> list[Variant]:
    return [Variant(face.label, face) for face in _faces(design)]


def _run(face: OneSheet, tasks: Sequence[Callable[[OnProgress], T]], jobs: int) -> Generator[T, None, None]:
    return run_apart(face.rules, tasks, jobs)


def _settle(design: Design, settings: Settings) -> Settings:
    settings, first = settings.checked(design.name, range(1, 2), 1), _faces(design)[0]
    (settled,) = run_apart(first.rules, [partial(_settled, first, settings)])
    return settled


def _settled(face: OneSheet, settings: Settings, _: OnProgress) -> Settings:
    rules = Rules(face.rules, face.sheet)
    _random_game(rules, Random(0))  # Its checks explain a mistake better than a search can.
    is_small = settings.bot == "skilled" and search.solve(rules) is not None
    return _Settings(1, settings.bot, settings.flags, rules.is_winnable, is_small)


def _terms(_: Design, settings: Settings) -> Terms:
    assert isinstance(settings, _Settings)
    return Terms(
        length="rounds",
        length_title=Message("own_rules.rounds"),
        score_title=Message("own_rules.score"),
        endings={WON: Message("own_rules.won")} if settings.is_winnable else {},
        tallies=(Tally("moves", Message("own_rules.moves"), {}),),
    )


class _Game(NamedTuple):
    rounds: list[Round]
    state: State
    ending: str
    #: Of each kind of move that was ever legal, how many were made.
    uses: Counter[str]


def _game(rules: Rules, rng: Random, choose: Callable[[State, Dice, int, Sequence[Any]], Any]) -> _Game:
    state, rounds, uses = rules.checked_start(), list[Round](), Counter[str]()
    cells = {cell for chart in rules.sheet.maps.values() for cell in chart.cells}
    while not (ending := rules.ending(state, len(rounds))):
        dice, played = rules.roll(rng), len(rounds)
        moves = rules.checked_moves(state, dice, played)
        move = choose(state, dice, played, moves) if len(moves) > 1 else moves[0]
        state = rules.checked_play(state, dice, move, played)
        rounds.append((dice, move))
        uses.update({kind: 0 for kind in map(_kind_of, moves) if kind and kind not in cells})
        uses.update({_kind_of(move)} & uses.keys())
    return _Game(rounds, state, ending, uses)


def _kind_of(move: object) -> str:
    """`red` of `"red"` and of `["red", 7]`."""
    first = move[0] if isinstance(move, list | tuple) and move else move
    return "none" if first is None else str(first) if isinstance(first, str | int) else ""


def _random_game(rules: Rules, rng: Random, luck: Random | None = None) -> _Game:
    return _game(rules, rng, lambda state, dice, played, moves: (luck or rng).choice(moves))


def _play(face: OneSheet, settings: Settings, rng: Random, is_recorded: bool) -> Outcome:
    assert isinstance(settings, _Settings)
    rules, values = _prepared_for(face, settings.is_small)
    # The bot has chance of its own, so that a seed rolls the same dice for both bots.
    luck = Random(rng.random())
    if settings.bot == "random":
        method, game = None, _random_game(rules, rng, luck)
    else:
        method = "search" if values is None else "exact"
        move = SearchBot(rules, luck).move if values is None else partial(best_move, rules, values, luck)
        game = _game(rules, rng, lambda state, dice, played, _: move(state, dice, played))
    played = len(game.rounds)
    return Outcome(
        ending=game.ending,
        lengths=(played,),
        winners=(0,) * (game.ending == WON),
        scores=((rules.score(game.state, played),),),
        uses={"moves": game.uses},
        heat={f"{name}.{cell}": 1 for name, cell in rules.marks(game.state, played)},
        record=_record(face, game.rounds) if is_recorded else None,
        method=method,
    )


@lru_cache(maxsize=1)
def _prepared_for(face: OneSheet, is_small: bool) -> tuple[Rules, dict[State, float] | None]:
    """A worker plays one batch of a face's games after another."""
    rules = Rules(face.rules, face.sheet)
    return rules, search.solve(rules) if is_small else None


def _record(face: OneSheet, rounds: Sequence[Round]) -> Record:
    listed = [{"dice": list(dice), "move": json.loads(as_json(move))} for dice, move in rounds]
    return {"format": RECORD_FORMAT, "game": face.game, **face.label, "rounds": listed}


def _prove(design: Design) -> Playability:
    faces = _faces(design)
    verdicts = list(run_apart(faces[0].rules, [partial(_verdict, face) for face in faces]))
    worst = max(verdicts, key=lambda one: _VERDICTS.index(one.verdict))
    alike = [face for face, one in zip(faces, verdicts, strict=True) if one.verdict == worst.verdict]
    names = [Variant(face.label, face).name for face in alike]
    reason = Message("own_rules.on_sheets", verdict=worst.reason, sheets=first_few(names, 30))
    if worst.verdict == "playable":
        reason = Message("own_rules.on_all", verdict=worst.reason, count=len(faces))
    labelled = tuple((face.label, one) for face, one in zip(faces, verdicts, strict=True))
    return Playability(worst.verdict, reason, worst.proof, labelled)


def _verdict(face: OneSheet, _: OnProgress) -> Playability:
    rules, rng = Rules(face.rules, face.sheet), Random(0)
    rounds: list[Round] | None = (game := _random_game(rules, rng)).rounds
    if rules.is_winnable and game.ending != WON:
        rounds, is_whole = search.find_win(rules, rng)
        if rounds is None and is_whole:
            return Playability("unplayable", Message("own_rules.unplayable"))
    if rounds is None:
        return Playability("undecided", Message("own_rules.undecided"))
    proof = _record(face, rounds)
    replay = _replayed(face, Field(proof), _)
    if not replay.legal or not replay.finished or (rules.is_winnable and replay.ending != WON):
        raise face.rules.error(Message("own_rules.proof_refused", why=replay.reason or replay.summary))
    reason = Message("own_rules.can_be_won" if rules.is_winnable else "own_rules.can_be_finished")
    return Playability("playable", reason, proof)


def _replay(record: Field, design: Design) -> SheetReplay:
    record.allow(("format", "game", "seed", "piece", "row", "rounds"))
    faces = _faces(design)
    for key in ("seed", "piece", "row"):
        known = list(dict.fromkeys(_names(face.sheet)[key] for face in faces))
        if key in record or len(known) > 1:
            given = record[key].choice(known) if key == "piece" else record[key].whole()
            faces = [face for face in faces if _names(face.sheet)[key] == given]
            if not faces:
                raise record[key].error(Message("own_rules.no_such_sheet", choices=first_few(known, 30)))
    (replay,) = run_apart(faces[0].rules, [partial(_replayed, faces[0], record)])
    return replay


def _replayed(face: OneSheet, record: Field, _: OnProgress) -> SheetReplay:
    rules = Rules(face.rules, face.sheet)
    rounds, state, broken = _read_rounds(record, rules.sides), rules.checked_start(), None
    steps = [PlayedRound((), "", rules.score(state, 0), rules.marks(state, 0))]
    for played, (dice, move) in enumerate(rounds):
        if rules.ending(state, played):
            broken = Message("own_rules.is_over")
            break
        legal = {as_json(one): one for one in rules.checked_moves(state, dice, played)}
        if move not in legal:
            broken = Message("own_rules.illegal", move=move, choices=first_few(list(legal), 12))
            break
        state = rules.checked_play(state, dice, legal[move], played)
        steps.append(PlayedRound(dice, move, rules.score(state, played + 1), rules.marks(state, played + 1)))
    played, score = len(steps) - 1, steps[-1].score
    ending = rules.ending(state, played)
    key = "unfinished" if not ending else "was_won" if ending == WON else "ended"
    return SheetReplay(
        legal=not broken,
        finished=bool(ending),
        scores=(score,),
        summary=Message(f"own_rules.{key}", count=played, score=score, ending=ending),
        reason=broken and Message("own_rules.at_round", round=played + 1, problem=broken),
        sheet=face.sheet,
        steps=steps,
        ending=ending,
    )


def _read_rounds(record: Field, sides: Sequence[int]) -> list[tuple[Dice, str]]:
    rounds = []
    with record.gathering() as fields:
        for round in fields["rounds"].items(0, MOST_ROUNDS):
            round.allow(("dice", "move"))
            rolled = (round["dice"] if sides else round.get("dice", [])).items(len(sides), len(sides))
            dice = tuple(die.number(1, most) for die, most in zip(rolled, sides, strict=False))
            try:
                rounds.append((dice, as_json(round["move"].value if "move" in round else None)))
            except (TypeError, ValueError):
                round["move"].mistake(Message("own_rules.not_json"))
    return rounds


ENGINE = Engine[Any](_settle, _terms, _play, _prove, _replay, variants=_variants, run=_run)
