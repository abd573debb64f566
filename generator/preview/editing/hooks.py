"""Where editing joins the rest of the preview."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from generator.design.model import Design
from generator.preview.task import Task
from generator.scene.pages import Document, Page

if TYPE_CHECKING:
    from generator.design.options import Options
    from generator.preview.routes import Site

#: The tabs that editing adds to the page.
VIEWS: tuple[str, ...] = ()
#: By name, for `POST /tasks/NAME`. They share a worker with the views.
TASKS: Mapping[str, Callable[[Task], None]] = {}


def add_routes(app: Any, site: "Site") -> None:
    """Adds addresses to the bottle application. They stand behind the guards."""


def kit_data(task: Task, design: Design) -> Any:
    """What the `kit` event carries as `editing`, in the view that edits."""


def page_data(task: Task, design: Design, document: Document, page: Page) -> Any:
    """What a `page` event carries as `editing`, in the view that edits."""


def page_reader(task: Task, design: Design, options: "Options") -> Callable[[Document, Page], Any]:
    """Gives what each `page` event carries as `editing`, in the view that edits."""
    return lambda document, page: page_data(task, design, document, page)
