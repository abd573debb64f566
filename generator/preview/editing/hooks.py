"""Where editing joins the rest of the preview. What it needs of the games is imported late."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from generator.design.model import Design
from generator.design.options import Options
from generator.preview.task import Task
from generator.scene.pages import Document, Page

if TYPE_CHECKING:
    from generator.preview.routes import Site

#: The tabs that editing adds to the page.
VIEWS: tuple[str, ...] = ("edit",)
#: By name, for `POST /tasks/NAME`. They share a worker with the views.
TASKS: Mapping[str, Callable[[Task], None]] = {}


def add_routes(app: Any, site: "Site") -> None:
    """Adds addresses to the bottle application. They stand behind the guards."""

    def save() -> dict[str, Any]:
        from generator.preview.editing import saving

        return saving.save(site.project, site.choices())

    app.post("/save", callback=save)


def kit_data(task: Task, design: Design) -> dict[str, Any]:
    """What the `kit` event carries as `editing`, in the view that edits."""
    from generator.games.custom.project.model import Project
    from generator.preview.editing import boxes, controls, draft, texts

    choices = task.choices
    if choices.target.kind not in ("game", "design"):
        return {"editable": False, "texts": {}, "groups": [], "layouts": {}, "columns": []}
    table = draft.drafted_table(choices.target, choices.edits, choices.ui)
    data = {
        "editable": True,
        "texts": texts.texts_of(design, table, controls.names_of(design), choices.ui),
        "groups": controls.controls_of(design, table, choices.ui),
        "layouts": {},
        "columns": [],
    }
    if isinstance(design, Project):
        data |= boxes.piece_data(design, table, choices.part, choices.target)
    return data


def page_reader(task: Task, design: Design, options: Options) -> Callable[[Document, Page], Any]:
    """Gives what each `page` event carries as `editing`, in the view that edits."""
    from generator.preview.editing.spots import SpotFinder

    return SpotFinder(design, options).spots
