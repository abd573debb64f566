"""The rulebook of Rivals."""

from functools import partial

from generator.design.rivals import RivalsDesign
from generator.engine.rivals.game import pile_sizes
from generator.geometry.plane import at
from generator.kits.art.emblems import coin, footprint
from generator.kits.art.house import GOLD, NIGHT
from generator.kits.edition import Edition
from generator.kits.parts import Sheets
from generator.kits.rivals import rulebook_examples as examples
from generator.kits.rivals.cards import DECK_BACK
from generator.kits.rivals.rulebook_figures import auction_figure, cover, scored_figure, setup_figure
from generator.kits.rulebook.book import Book, rulebook
from generator.kits.rulebook.card_examples import deck_facts, deck_icons, order_example, ranges
from generator.kits.rulebook.card_figures import Pack, order_figure
from generator.kits.rulebook.theme import EXPEDITIONS
from generator.scene.nodes import Symbol, Use
from generator.scene.palette import deepened, mark


def rules(edition: Edition[RivalsDesign]) -> Sheets:
    return rulebook(edition, book)


def book(edition: Edition[RivalsDesign]) -> Book:
    design, deck = edition.design, edition.design.deck
    pack, table = Pack(deck, DECK_BACK, design.rules.footprints, "footprint"), examples.new_game(design)
    order = table and order_example(deck, partial(examples.may_follow, design))
    auction, tableau = examples.auction_example(design), examples.tableau_example(design)
    figures = {"tableau": partial(scored_figure, pack, tableau)}
    figures |= {"setup": partial(setup_figure, pack, table)} if table else {}
    figures |= {"order": partial(order_figure, pack, order)} if order else {}
    figures |= {"auction": partial(auction_figure, pack, auction)} if auction else {}
    facts = {
        **deck_facts(edition, deck),
        **_rule_facts(edition),
        "table": table,
        "order": order,
        "auction": auction,
        "payday": examples.payday_example(design),
        "tableau": tableau,
    }
    foot = footprint(mark(NIGHT))
    pair = Symbol("footprints", [Use(foot, at(0.27 * side, 0, 0.95, flip=side < 0)) for side in (-1, 1)])
    icons = {"footprint": foot, "footprints": pair, "coin": coin(mark(deepened(GOLD, ratio=3)))}
    return Book("rivals.md.j2", EXPEDITIONS, partial(cover, pack), facts, figures, icons | deck_icons(deck))


def _rule_facts(edition: Edition[RivalsDesign]) -> dict[str, object]:
    design, voice = edition.design, edition.voices[0]
    rules, values, counts = design.rules, design.deck.values, examples.player_counts(design)
    return {
        "rules": rules,
        "fewest": counts[0],
        "most": counts[-1],
        "coins": rules.coins,
        "purses": [examples.share(rules.coins, players) for players in counts],
        "piles": pile_sizes(len(design.deck.cards), rules.piles),
        "has_wagers": bool(design.deck.wagers or rules.wagers_dealt),
        "bonus": rules.bonus,
        "bonus_cards": rules.bonus_cards,
        "footprints": {
            count: ranges(voice, (value for value in values if rules.footprints(value) == count))
            for count in sorted(set(map(rules.footprints, values)))
        },
    }
