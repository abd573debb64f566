"""Makes an `Engine` of a rules file, so that a project gets our games' verdicts, reports and drawings."""

import json
import math
from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from random import Random
from typing import Any, NamedTuple, TypeVar
from uuid import uuid4

from generator.checks.survey import Survey
from generator.components.edition import Edition
from generator.design.model import Design
from generator.design.options import Options
from generator.engine.contract import (
    RECORD_FORMAT,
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
from generator.games.game import Game, ToldProof
from generator.geometry.lattice import inner_square
from generator.geometry.plane import MM_PER_POINT, Point, Rect, at
from generator.messages import Message, first_few
from generator.projects.engine import search
from generator.projects.engine.rules import (
    MOST_ROUNDS,
    Dice,
    Marks,
    PrintedSheet,
    Rules,
    RulesFile,
    State,
    as_json,
    entry_of,
    run_apart,
    sheets_of,
)
from generator.projects.engine.search import Round, SearchBot, best_move
from generator.projects.layouts.faces import Faces
from generator.projects.model import Project
from generator.read.fields import Field
from generator.scene.nodes import Group, Node, Shape
from generator.scene.pages import Face, Page
from generator.scene.palette import mark
from generator.scene.paths import polygon
from generator.scene.typeset import Style
from generator.text.locale import Phrase
from generator.workers import OnProgress

T = TypeVar("T")
#: From the best to the worst.
_VERDICTS: Sequence[Verdict] = ("playable", "undecided", "unplayable")
_PENCIL, _HEAT = mark("#3d3d46"), mark("#c2341d")
#: In mm: the line under a drawn game.
_CAPTION = 9.0
_Cells = Mapping[tuple[str, str], Sequence[Point]]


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


def with_own_rules(game: Game[Project]) -> Game[Project]:
    return replace(game, engine=ENGINE, draw_replay=draw_replay, draw_heat=draw_heat, tell_proof=tell_proof)


def draw_replay(edition: Edition[Project], replay: SheetReplay) -> list[Face]:
    face, cells = _blank(edition, replay.sheet)
    (width, height), language = face.size, edition.locales[0].language
    said = Phrase((replay.reason or replay.summary).render(language.code), language)
    caption = edition.write([said], Rect(0, height, width, _CAPTION), Style(11, "bold"), "centre")
    marks = _pencilled(edition, face, cells, replay.steps[-1].marks)
    return [Face((width, height + _CAPTION), [*face.nodes, *marks, caption])]


def draw_heat(edition: Edition[Project], heat: Mapping[str, float], box: Rect) -> list[Node]:
    """On the first sheet. A cell's spot has the share of its area that the cell has of the games."""
    face, cells = _blank(edition, sheets_of(edition.design)[0])
    nodes = list(face.nodes)
    for (name, cell), corners in cells.items():
        if used := heat.get(f"{name}.{cell}"):
            (x, y), scale = inner_square(corners).centre, 0.9 * math.sqrt(used)
            spot = polygon((x + (a - x) * scale, y + (b - y) * scale) for a, b in corners)
            nodes.append(Shape(spot, _HEAT))
    scale = min(box.width / face.size[0], box.height / face.size[1])
    return [Group(nodes, at(box.centre[0] - face.size[0] * scale / 2, box.y, scale))]


def tell_proof(project: Project, record: Any, ui: str) -> ToldProof:
    replay = ENGINE.replay(Field(record), project)
    assert isinstance(replay, SheetReplay)
    edition, steps, rounds = Edition(project, Options(), ui), [], len(replay.steps) - 1
    face, cells = _blank(edition, replay.sheet)
    for index, step in enumerate(replay.steps):
        title = Message("proofs.round" if index else "proofs.setup", round=index, rounds=rounds)
        line = Message("own_rules.step", dice=step.dice, move=step.move, score=step.score)
        picture = Page(face.size, [*face.nodes, *_pencilled(edition, face, cells, step.marks)])
        lines = [line.render(ui)] if index else []
        steps.append({"title": title.render(ui), "picture": picture, "lines": lines})
    return ToldProof(steps)


def _blank(edition: Edition[Project], sheet: PrintedSheet) -> tuple[Face, _Cells]:
    piece, entry = entry_of(edition.design, sheet)
    assert entry.front, "a sheet has a layout"
    return Faces(edition, piece).face_with_cells(entry.front)


def _pencilled(edition: Edition[Project], face: Face, cells: _Cells, marks: Marks) -> list[Node]:
    """Each mark goes in its cell's writing box, or else in its middle."""
    nodes: list[Node] = []
    language, blanks = edition.locales[0].language, [rect for _, _, rect in Survey(face.nodes).blanks]
    for place, text in marks.items():
        if corners := cells.get(place):
            square = inner_square(corners)
            middle, side = square.centre, 0.85 * square.width
            own = (box for box in blanks if math.dist(box.centre, middle) < side / 2 and box.height < side)
            box = next(own, Rect.around(*middle, side, side))
            words = edition.number(int(text)) if text.isdecimal() else [Phrase(text, language)]
            style = Style(min(0.55 * side, box.height) / MM_PER_POINT, "bold", _PENCIL)
            nodes.append(edition.write(words, box, style, "centre", smallest=2))
    return nodes
