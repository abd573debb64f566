"""The task that replays a verdict's proof through the referee, and tells it round by round."""

import json
from collections.abc import Iterator, Sequence

from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.referee import CitiesReplay
from generator.games.expeditions.engine import Piles
from generator.games.expeditions.suits import Suit
from generator.games.referee import referee
from generator.games.rivals.design import RivalsDesign
from generator.games.rivals.engine.referee import RivalsReplay
from generator.games.shields.design import ShieldsDesign
from generator.games.shields.engine import ShieldsReplay, Snapshot
from generator.games.shields.parts.pencil import Marks
from generator.messages import Message
from generator.preview.art import board_picture
from generator.preview.choices import replay_command, target_word
from generator.preview.kit import chosen_kit, judge
from generator.preview.task import Task
from generator.scene.palette import luminance

#: Above this luminance, a suit's colour takes dark figures.
_PALE = 0.2


def show_proof(task: Task) -> None:
    design, ui = chosen_kit(task).design.with_rules(task.choices.layout.get("rules")), task.choices.ui
    playability = judge(task, design)
    if playability.proof is None:
        return
    _, replay = referee(playability.proof, design)
    name = f"{design.name}-proof.json"
    task.tell(
        "record",
        name=name,
        url=task.store.put(json.dumps(playability.proof, indent=1).encode(), "json"),
        summary=replay.summary.render(ui),
        command=replay_command(name, target_word(task.choices, design)),
    )
    if isinstance(replay, ShieldsReplay) and isinstance(design, ShieldsDesign):
        _tell_sheets(task, design, replay.sheets[0])
    elif isinstance(replay, CitiesReplay) and isinstance(design, CitiesDesign):
        for index, state in enumerate(replay.rounds):
            title = Message("proofs.after_round", round=index + 1, rounds=len(replay.rounds))
            seats = _seats(design.deck.suits, state.expeditions, state.scores, ui)
            task.tell("step", index=index, count=len(replay.rounds), title=title.render(ui), seats=seats)
    elif isinstance(replay, RivalsReplay) and isinstance(design, RivalsDesign):
        seats = _seats(design.deck.suits, replay.expeditions, replay.scores, ui)
        task.tell("step", index=0, count=1, title=Message("proofs.at_the_end").render(ui), seats=seats)


def _tell_sheets(task: Task, design: ShieldsDesign, sheets: Sequence[Snapshot]) -> None:
    ui = task.choices.ui
    for index, sheet in enumerate(sheets):
        turn = sheet.turn
        title = Message("proofs.round" if turn else "proofs.setup", round=index, rounds=len(sheets) - 1)
        task.tell(
            "step",
            index=index,
            count=len(sheets),
            title=title.render(ui),
            url=task.store.put(board_picture(design, Marks.of(sheet)), "svg"),
            dice=turn and {"region": turn.region, "shape": turn.shape, "attack": turn.attack},
            lines=[line.render(ui) for line in _story(sheets[index - 1], sheet)],
            shields=sheet.shields,
        )


def _story(before: Snapshot, sheet: Snapshot) -> Iterator[Message]:
    """What happened in a round. A proof uses no powers, and no city falls in it."""
    turn = sheet.turn
    if turn is None:
        regions = [region for region, boxes in enumerate(sheet.filled, 1) if boxes]
        yield Message("proofs.story_setup", regions=regions)
        return
    yield Message("proofs.story_hatched", shape=turn.shape, region=turn.region)
    for pillar in sorted(set(sheet.pillars) - set(before.pillars)):
        yield Message("proofs.story_pillar", before=(pillar - 2) % 6 + 1, after=pillar)
    for shield in sorted(set(sheet.shields) - set(before.shields)):
        yield Message("proofs.story_shield", region=shield)
    if len(sheet.shields) == len(sheet.filled):
        yield Message("proofs.story_won")
    elif turn.hit:
        yield Message("proofs.story_hit", region=turn.hit)
    else:
        yield Message("proofs.story_stopped", region=turn.attack, reroll=turn.reroll)


def _seats(
    suits: Sequence[Suit], table: Sequence[Piles], scores: Sequence[int], ui: str
) -> list[dict[str, object]]:
    return [
        {
            "name": Message("engine.seat", seat=seat).render(ui),
            "score": score,
            "expeditions": [
                {
                    "name": suit.names.get(ui, suit.key),
                    "colour": suit.color,
                    "pale": luminance(suit.color) > _PALE,
                    "values": [card.value for card in piles.get(suit.key, ())],
                }
                for suit in suits
            ],
        }
        for seat, (piles, score) in enumerate(zip(table, scores, strict=True), 1)
    ]
