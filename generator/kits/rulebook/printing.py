"""What a rulebook needs to know to say how its kit is printed."""

from generator.design.model import Design
from generator.design.options import PAPERS
from generator.kits.edition import Edition


def printing_facts(edition: Edition[Design]) -> dict[str, object]:
    options, voice = edition.options, edition.voices[0]
    short, long = sorted(options.paper)
    name = next((name for name, size in PAPERS.items() if size == (short, long)), None)
    size = voice.say("rules_size", width=short, height=long)
    return {
        "options": options,
        "paper": voice.say("rules_paper_named", name=name.title())
        if name
        else voice.say("rules_paper", size=size),
        "card_size": voice.say("rules_size", width=options.card[0], height=options.card[1]),
        "bleed": options.bleed,
    }
