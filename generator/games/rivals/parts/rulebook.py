"""The rulebook of Rivals."""

from functools import partial

from generator.components.colours import GOLD, NIGHT
from generator.components.edition import Edition
from generator.components.ornaments.emblems import coin, footprint
from generator.components.parts import Sheets
from generator.components.rulebook.book import Book, rulebook
from generator.components.rulebook.theme import EXPEDITIONS
from generator.games.expeditions.first_turns import FIRST_TURNS
from generator.games.expeditions.rulebook_examples import deck_facts, deck_icons, order_example, ranges
from generator.games.expeditions.rulebook_figures import order_figure, suits_figure
from generator.games.rivals.design import RivalsDesign
from generator.games.rivals.engine.game import pile_sizes
from generator.games.rivals.parts import rulebook_examples as examples
from generator.games.rivals.parts.cards import pack_of
from generator.games.rivals.parts.rulebook_figures import (
    auction_figure,
    cover,
    first_turns_figure,
    scored_figure,
    setup_figure,
)
from generator.geometry.plane import at
from generator.scene.nodes import Symbol, Use
from generator.scene.palette import deepened, mark


def rules(edition: Edition[RivalsDesign]) -> Sheets:
    return rulebook(edition, book)


def book(edition: Edition[RivalsDesign]) -> Book:
    design, deck = edition.design, edition.design.deck
    pack, table = pack_of(design), examples.new_game(design)
    order = table and order_example(deck, partial(examples.may_follow, design))
    auction, tableau = examples.auction_example(design), examples.tableau_example(design)
    first = examples.first_turns_example(design)
    figures = {"suits": partial(suits_figure, pack), "tableau": partial(scored_figure, pack, tableau)}
    figures |= {FIRST_TURNS: partial(first_turns_figure, pack, first)} if first else {}
    figures |= {"setup": partial(setup_figure, pack, table)} if table else {}
    figures |= {"order": partial(order_figure, pack, order)} if order else {}
    figures |= {"auction": partial(auction_figure, pack, auction)} if auction else {}
    facts = {
        **deck_facts(edition, deck),
        **_rule_facts(edition),
        "first_turns": first,
        "table": table,
        "order": order,
        "auction": auction,
        "payday": examples.payday_example(design),
        "tableau": tableau,
    }
    foot = footprint(mark(NIGHT))
    pair = Symbol("footprints", [Use(foot, at(0.27 * side, 0, 0.95, flip=side < 0)) for side in (-1, 1)])
    icons = {"footprint": foot, "footprints": pair, "coin": coin(mark(deepened(GOLD, ratio=3)))}
    return Book(EXPEDITIONS, partial(cover, pack), facts, figures, icons | deck_icons(deck), [FIRST_TURNS])


def _rule_facts(edition: Edition[RivalsDesign]) -> dict[str, object]:
    design, locale = edition.design, edition.locales[0]
    rules, values, counts = design.rules, design.deck.values, examples.player_counts(design)
    return {
        "rules": rules,
        "fewest": counts[0],
        "most": counts[-1],
        "coins": rules.coins,
        "purses": [examples.share(rules.coins, players) for players in counts],
        "piles": pile_sizes(len(design.deck.cards), rules.piles),
        "has_wagers": design.most_wagers > 0,
        "bonus": design.possible_bonus,
        "bonus_cards": rules.bonus_cards,
        "footprints": {
            count: ranges(locale, (value for value in values if rules.footprints(value) == count))
            for count in sorted(set(map(rules.footprints, values)))
        },
    }
