"""The facts about a kit that every task begins by telling."""

from typing import NamedTuple

from generator.checks.designs import NO_RULES
from generator.design.model import Design
from generator.design.options import Options
from generator.engine.contract import Playability
from generator.games import game_named
from generator.press.orders import USUAL_LANGUAGES, languages_for
from generator.preview.editing import hooks
from generator.preview.editing.draft import drafted
from generator.preview.task import Task
from generator.text.locale import Locale


class Kit(NamedTuple):
    """The chosen design, with any unsaved edits, and the part and language that are shown of it."""

    design: Design
    part: str
    lang: str


def chosen_design(task: Task) -> Design:
    """The target as it is on disk now, with the page's unsaved edits."""
    target = task.choices.target
    task.tell("stamp", stamp=target.stamp())
    design = drafted(target, task.choices.edits, task.choices.ui)
    if target.path:
        task.tell("watch", paths=sorted(map(str, design.files())))
    return design


def chosen_kit(task: Task) -> Kit:
    choices, design = task.choices, chosen_design(task)
    game = game_named(design.game)
    parts, langs = list(game.parts_of(design)), [*languages_for(design, Options()), "+".join(USUAL_LANGUAGES)]
    part = choices.part if choices.part in parts else parts[0]
    lang = choices.lang if choices.lang in langs else choices.ui
    title = Locale(design, design.languages[choices.ui]).say("title").text if game.read else design.name
    facts = {"game": design.game, "title": title, "parts": parts, "part": part, "langs": langs, "lang": lang}
    task.tell("kit", **facts, editing=hooks.kit_data(task, design) if choices.view == "edit" else None)
    return Kit(design, part, lang)


def tell_verdict(task: Task, playability: Playability, has_rules: bool) -> None:
    verdict = playability.verdict if has_rules else "no_rules"
    task.tell("verdict", verdict=verdict, reason=playability.reason.render(task.choices.ui))


def judge(task: Task, design: Design) -> Playability:
    """Tells the verdict, with no page drawn. Raises `BadBoard` if there is no board to judge."""
    engine = game_named(design.game).engine
    playability = engine.prove(design) if engine else NO_RULES
    tell_verdict(task, playability, bool(engine))
    return playability
