"""What a rulebook needs to know to say how its kit is printed."""

from generator.components.edition import Edition
from generator.design.model import Design
from generator.design.options import paper_name


def printing_facts(edition: Edition[Design]) -> dict[str, object]:
    options, locale = edition.options, edition.locales[0]
    # A booklet's pages are drawn for half of the real sheet.
    width, height = options.paper
    short, long = sorted(options.press_sheet or (width * (2 if options.booklet else 1), height))
    name = paper_name((short, long))
    size = locale.say("rules_size", width=short, height=long)
    return {
        "options": options,
        "paper": locale.say("rules_paper_named", name=name) if name else locale.say("rules_paper", size=size),
        "card_size": locale.say("rules_size", width=options.card[0], height=options.card[1]),
        "bleed": options.bleed,
    }
