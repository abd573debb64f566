"""The tasks that begin a new design: a copy of a game, an example, a list's first layout, or a new board."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from generator.design.starter import design_text
from generator.games import GAMES
from generator.messages import Message
from generator.preview.downloads import whole_number
from generator.preview.editing.edits import Edit
from generator.preview.task import Task, malformed
from generator.preview.workspace import DESIGN_SUFFIX, create_file, create_folder, write_in
from generator.projects.starter import EXAMPLES, example_files, example_project
from generator.targets import game_named, game_with_boards, load_design


@dataclass
class Opened:
    """What a task has made or changed, and what the page is to do about it."""

    heading: Message
    #: The project to show, if it is not the one that is open.
    path: Path | None = None
    said: list[Message] = field(default_factory=list)
    #: Each has a `label`, and any of `path`, `edits`, `state`, `column` and `again`.
    offers: list[dict[str, Any]] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    state: dict[str, str] = field(default_factory=dict)
    is_dropped: bool = False

    def tell(self, task: Task, **more: object) -> None:
        task.tell("opened", **vars(self), **more)


def _new_design(task: Task, wanted: Path, text: str) -> Opened:
    task.progress(1)  # A task that was cancelled writes nothing.
    path = create_file(task.target.folder, wanted, text.encode())
    return Opened(Message("preview.opened", name=path), path)


def copy_of_game(task: Task) -> None:
    if (target := task.target).word not in GAMES:
        raise malformed("target")
    text = design_text(load_design(target.word), task.ui)
    _new_design(task, target.folder / f"my-{target.word}{DESIGN_SUFFIX}", text).tell(task)


def example_game(task: Task) -> None:
    """The example roll-and-write, in a folder of its own. Its rules file is written, and is not run."""
    root, name = task.target.folder, EXAMPLES["roll-and-write"]
    folder = create_folder(root, name)
    for path, data in example_files(name).items():
        write_in(root, folder / path, data)
    text = example_project(name, task.ui).decode()
    _new_design(task, folder / (name + DESIGN_SUFFIX), text).tell(task)


def first_layout(task: Task) -> None:
    target = task.target
    if not (target.path and target.kind == "list"):
        raise malformed("target")
    opened = scaffolded(task, target.path.with_suffix(DESIGN_SUFFIX), [target.path], **target.reading)
    opened.is_dropped = target.is_dropped
    opened.tell(task)


def scaffolded(
    task: Task, file: Path, lists: Sequence[Path], encoding: str | None = None, worksheet: str | None = None
) -> Opened:
    from generator.projects.scaffold.drafting import draft_project

    draft = draft_project(file, lists, task.ui, [worksheet] if worksheet else [], encoding)
    opened = _new_design(task, file, draft.text)
    opened.said = draft.said
    return opened


def invented_board(task: Task) -> None:
    """The page goes on to the next series number, so that a second press gives another board."""
    chosen, boards = task.layout, game_named(game_with_boards()).boards
    seed = whole_number(chosen, "seed")
    assert boards and seed is not None
    made = boards.invent(seed, chosen.get("level"), whole_number(chosen, "players"), task.progress)
    wanted = task.target.folder / (made.name + DESIGN_SUFFIX)
    _new_design(task, wanted, design_text(made.design, task.ui)).tell(task, next_seed=str(seed + 1))
