"""The task that shows one part: the SVG pages that `build` writes, and what it found on them."""

import re
from pathlib import Path
from typing import Any

from generator import api
from generator.design.decoding import MEGABYTE
from generator.press.folder import KitFolder
from generator.preview.choices import build_command, target_word
from generator.preview.downloads import kit_options, pdf_options
from generator.preview.kit import chosen_kit, tell_verdict
from generator.preview.task import Task

#: A longer part is shown up to either limit. It is still checked, and downloaded, whole.
MOST_PAGES, MOST_MB = 200, 200
_VIEW_BOX = re.compile(rb'viewBox="0 0 ([\d.]+) ([\d.]+)"')
_NUMBERED = re.compile(r"-(\d+)[._]svg$")


class _Enough(Exception):
    pass


class _Sender:
    """Sends each page as the build stages it, so that the first is seen before the last is made."""

    def __init__(self, task: Task, stage: Path) -> None:
        self._task, self._stage = task, stage
        #: The size in bytes of each page that has been sent.
        self.sent: dict[int, int] = {}

    def progress(self, share: float) -> None:
        self._task.progress(share)
        self.send(list(self._stage.iterdir()))
        if share < 1 and (len(self.sent) >= MOST_PAGES or sum(self.sent.values()) > MOST_MB * MEGABYTE):
            raise _Enough

    def send(self, paths: list[Path]) -> None:
        numbered = {int(found[1]): path for path in paths if (found := _NUMBERED.search(path.name))}
        for number in sorted(numbered.keys() - self.sent.keys()):
            data = numbered[number].read_bytes()
            if data.endswith(b"</svg>") and (box := _VIEW_BOX.search(data)):
                self.sent[number] = len(data)
                url, size = self._task.store.put(data, "svg"), [float(side) for side in box.groups()]
                self._task.tell("page", number=number, url=url, size=size)


def show_pages(task: Task) -> None:
    kit, ui = chosen_kit(task), task.choices.ui
    design, options = kit.design, pdf_options(task, kit)
    sender = _Sender(task, KitFolder(task.out / design.name).stage)
    as_svg: dict[str, Any] = {**options, "format": "svg"}
    try:
        report = api.build(design, out=task.out, force=True, progress=sender.progress, **as_svg)
        sender.send(report.files)
        whole = True
    except _Enough:
        report, whole = api.validate(design, progress=task.progress, **as_svg), False
    (result,) = report.kits
    target = target_word(task.choices, design)
    tell_verdict(task, result.playability, result.has_rules)
    task.tell(
        "checked",
        ok=report.ok,
        count=len(sender.sent),
        whole=whole,
        flip=next((file.flip for file in result.files), None),
        findings=[finding.as_json(ui) for finding in result.findings],
        notes=[note.render(ui) for note in result.notes],
        commands={
            "pdf": build_command(target, options, not report.ok),
            "zip": build_command(target, kit_options(task, kit), not report.ok),
        },
    )
