"""Lists the names that a user's scripts can rely on, in the form that files/surface.json keeps."""

import json
import re
from pathlib import Path

from tests.readers import contents

#: Objects whose keys are results, and not names.
TALLIES = re.compile(r"heat|histograms\.\w+")
#: Keys that a proof has only if its game happened to need them. The frozen records cover them.
BY_CHANCE = {"reroll", "power", "redraw", "remove"}


def commands(usage):
    return re.findall(r"^  ([a-z]+)  ", usage, re.MULTILINE)


def flags(usage):
    """The flags that a help page lists, without those that its prose mentions."""
    listed = re.findall(r"^  (-[\w-]+(?:(?:,| /) -[\w-]+)*)", usage, re.MULTILINE)
    return sorted(flag for line in listed for flag in re.findall(r"-[\w-]+", line))


def key_paths(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from key_paths(item, f"{path}[]")
    elif isinstance(value, dict) and not TALLIES.fullmatch(path):
        for key, item in value.items():
            if not (".proof." in path and key in BY_CHANCE):
                inner = f"{path}.{key}" if path else key
                yield inner
                yield from key_paths(item, inner)


def names(output, folder: Path):
    """What a command printed as JSON and wrote into `folder`. A page's number is given as NN."""
    manifests = [json.loads(path.read_text("utf-8")) for path in folder.rglob("manifest.json")]
    decks = [file for manifest in manifests for file in manifest["files"] if file["part"] == "cards"]
    found = {
        "files": {re.sub(r"-\d\d(?=\.(svg|png)$)", "-NN", name) for name in contents(folder)},
        "cards": {
            f"{file['path'].split('/')[-1].split('-')[0]} {card}"
            for file in decks
            for card in [*(piece["id"] for piece in file["pieces"]), *file.get("cards", ())]
        },
        "json": set(key_paths(output)),
        "manifest": {path for manifest in manifests for path in key_paths(manifest)},
    }
    return {kind: sorted(values) for kind, values in found.items() if values}
