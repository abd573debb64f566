"""What a task works with, and the facts about a kit that every task begins by telling."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from generator import api
from generator.checks.designs import inspect_design
from generator.design.model import Design
from generator.design.options import Options
from generator.engine.contract import Playability, engine_for
from generator.games import GAMES
from generator.games.custom.lists.model import CardList, PictureFile
from generator.press.documents import parts_of
from generator.press.orders import USUAL_LANGUAGES, languages_for
from generator.preview.choices import Choices
from generator.preview.store import FileStore
from generator.text.locale import Locale


class Kit(NamedTuple):
    """The chosen design, with any painted board, and the part and language that are shown of it."""

    design: Design
    part: str
    lang: str


@dataclass(frozen=True)
class Task:
    choices: Choices
    store: FileStore
    #: An empty folder to build into.
    out: Path
    #: Sends an event, given its name and values. It raises if the task has been called off.
    tell: Callable[..., None]

    def load(self) -> Design:
        """The target as it is on disk now."""
        design = api.load_design(self.choices.target)
        if self.choices.target not in GAMES:
            self.tell("watch", paths=sorted(map(str, _named_files(design))))
        return design

    def kit(self, design: Design | None = None) -> Kit:
        choices = self.choices
        design = choices.painted(design or self.load())
        parts = list(parts_of(design))
        langs = [*languages_for(design, Options()), "+".join(USUAL_LANGUAGES)]
        kit = Kit(
            design,
            choices.part if choices.part in parts else parts[0],
            choices.lang if choices.lang in langs else choices.ui,
        )
        title = Locale(design, design.languages[choices.ui]).say("title").text
        self.tell(
            "kit",
            game=design.game,
            title=title if design.game in GAMES else design.name,
            parts=parts,
            part=kit.part,
            langs=langs,
            lang=kit.lang,
        )
        return kit

    def progress(self, share: float) -> None:
        self.tell("progress", share=round(share, 3))

    def judge(self, design: Design) -> Playability:
        """Tells the verdict, with no page drawn. Raises `BadBoard` if there is no board to judge."""
        has_rules = design.game in GAMES
        playability = engine_for(design).prove(design) if has_rules else inspect_design(design, "full")[1]
        self.verdict(design, playability)
        return playability

    def verdict(self, design: Design, playability: Playability) -> None:
        verdict = playability.verdict if design.game in GAMES else "no_rules"
        self.tell("verdict", verdict=verdict, reason=playability.reason.render(self.choices.ui))


def _named_files(design: Design) -> set[Path]:
    paths = {path for path in vars(design.fonts).values() if path}
    for card in design.cards if isinstance(design, CardList) else ():
        texts = (*card.title.values(), *card.text.values(), *card.back.label.values())
        icons = (run.icon for text in texts for paragraph in text for run in paragraph)
        paths |= {p.path for p in (card.picture, card.back.picture, *icons) if isinstance(p, PictureFile)}
    return paths
