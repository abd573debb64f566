"""The task that replays a verdict's proof through the referee, and tells it move by move."""

import json

from generator.preview.downloads import as_argument, command
from generator.preview.kit import chosen_kit, judge
from generator.preview.task import Task
from generator.referee import referee
from generator.targets import game_of


def show_proof(task: Task) -> None:
    design, target = chosen_kit(task).design.with_rules(task.layout.get("rules")), task.target
    if (proof := judge(task, design).proof) is None:
        return
    name, url = f"{design.name}-proof.json", task.store.put(json.dumps(proof, indent=1).encode(), "json")
    # The command is for when any edits have been saved.
    saved = (target.path or task.edits) and as_argument(str(target.design_path))
    words = command(["replay", name], {"design": saved, "engine": target.engine})
    task.tell("record", name=name, url=url, summary=referee(proof, design)[1].summary, command=words)
    if tell_proof := game_of(design).tell_proof:
        steps, suits = tell_proof(design, proof, task.ui)
        task.tell("suits", suits=suits)
        for index, step in enumerate(steps):
            task.tell("step", index=index, count=len(steps), **step)
