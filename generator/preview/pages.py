"""The task that shows one part: the SVG pages that `build` writes, and what it found on them."""

from generator.design.decoding import MEGABYTE
from generator.design.options import read_options
from generator.press.orders import orders_for
from generator.press.run import run
from generator.preview.choices import build_command, target_word
from generator.preview.downloads import kit_options, pdf_options
from generator.preview.editing import hooks
from generator.preview.kit import chosen_kit, tell_verdict
from generator.preview.task import Task
from generator.render.svg import svg_of
from generator.scene.pages import Document, Page

#: A longer part is shown up to either limit. It is still checked, and downloaded, whole.
MOST_PAGES, MOST_MB = 200, 200


def show_pages(task: Task) -> None:
    kit, ui = chosen_kit(task), task.choices.ui
    design, options = kit.design, pdf_options(task, kit)
    settled = read_options(**options)
    sizes: list[int] = []
    documents: list[Document] = []

    def send(document: Document, page: Page) -> None:
        documents.append(document)
        if len(sizes) < MOST_PAGES and sum(sizes) <= MOST_MB * MEGABYTE:
            sizes.append(len(data := svg_of(page, document.title, settled.ink)))
            editing = hooks.page_data(task, design, document, page) if task.choices.view == "edit" else None
            task.tell(
                "page", number=len(sizes), url=task.store.put(data, "svg"), size=page.size, editing=editing
            )

    report = run(orders_for([design], settled), settled, on_page=send, progress=task.progress)
    (result,) = report.kits
    target = target_word(task.choices, design)
    tell_verdict(task, result.playability, result.has_rules)
    task.tell(
        "checked",
        ok=report.ok,
        count=len(sizes),
        whole=len(sizes) == len(documents),
        flip=documents[0].flip if documents else None,
        findings=[finding.as_json(ui) for finding in result.findings],
        notes=[note.render(ui) for note in result.notes],
        commands={
            "pdf": build_command(target, options, not report.ok),
            "zip": build_command(target, kit_options(task, kit), not report.ok),
        },
    )
