"""The Lost Cities engine: matches between bots, and the proof that a design can be played."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from generator.engine.contract import Engine, Outcome, Playability, Score, Settings, Tally, Terms
from generator.errors import PrintplayError
from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.bots import BotMaker, HastyCitiesBot, RandomCitiesBot, SkilledCitiesBot
from generator.games.cities.engine.referee import replay, written
from generator.games.cities.engine.round import DECK, PLAYERS, CitiesMove, CitiesRound, Deal, shortage
from generator.games.expeditions.engine import deck_terms, leaders, worked_score
from generator.games.expeditions.suits import Breakdown, Card
from generator.messages import Message

BOT_MAKERS: dict[str, BotMaker] = {"skilled": SkilledCitiesBot, "random": RandomCitiesBot}
#: Every build waits for the proof. If a match deals more cards than this, it is one hasty round.
_LONGEST_SKILLED_PROOF = 400
#: Players who only ever draw discards never finish. Random play takes under 7 turns a card.
STALLED_TURNS_A_CARD = 50


def settle(design: CitiesDesign, settings: Settings) -> Settings:
    settled = settings.checked(design.game, range(PLAYERS, PLAYERS + 1), PLAYERS)
    if reason := shortage(design):
        raise PrintplayError(reason)
    return settled


def terms(design: CitiesDesign, settings: Settings) -> Terms:
    rules = design.rules
    events = ["started", "lost", "bonuses", "wagers"]
    events += ["pile_draws"] * rules.draw_from_discards + ["redraws"] * rules.redraw
    ends = ["last_draw"] if rules.round_end == "last-draw" else ["empty_hand", "two_discards"]
    round_ends = Tally(
        "round_ends", Message("cities.round_ends"), {key: Message(f"cities.{key}") for key in ends}
    )
    return deck_terms(design, ("finished", "stalled"), events, round_ends)


def play(design: CitiesDesign, settings: Settings, rng: Random, record: bool = False) -> Outcome:
    return play_match(design, [BOT_MAKERS[settings.bot]] * PLAYERS, rng, record)


def prove(design: CitiesDesign) -> Playability:
    if reason := shortage(design):
        return Playability("unplayable", reason)
    cards = len(design.deck.cards)
    if cards * design.rules.rounds <= _LONGEST_SKILLED_PROOF:
        match = play_match(design, [SkilledCitiesBot] * PLAYERS, Random(0), record=True)
    else:
        match = play_match(design, [HastyCitiesBot] * PLAYERS, Random(0), record=True, length=1)
    return Playability("playable", Message("cities.playable", cards=cards), match.record)


def score(design: CitiesDesign, cards: Sequence[str]) -> Score:
    def opening(parts: Breakdown) -> Message:
        return Message("cities.less_cost", sum=parts.sum, cost=parts.cost, base=parts.sum - parts.cost)

    return worked_score(design, cards, opening)


def dealt(design: CitiesDesign, cards: Sequence[Card], first: int, rng: Random) -> Deal:
    deck, size = list(cards), design.rules.hand_size
    rng.shuffle(deck)
    return Deal(first, (deck[:size], deck[size : PLAYERS * size]), deck[PLAYERS * size :])


def next_first(totals: Sequence[int], last_first: int) -> int:
    """The leader starts the next round; when level, the player who did not start the last."""
    ahead = leaders(totals)
    return ahead[0] if len(ahead) == 1 else 1 - last_first


def play_round(
    round_: CitiesRound, makers: Sequence[BotMaker], rng: Random, moves: list[CitiesMove] | None
) -> None:
    """Play until the round ends or stalls, adding to `moves` if it is given."""
    table, rules = round_.table, round_.rules
    bots = [make(table, seat, round_.hands[seat], rng) for seat, make in enumerate(makers)]
    for _ in range(STALLED_TURNS_A_CARD * (table.deck_left + PLAYERS * rules.hand_size)):
        bot = bots[round_.seat]
        card, played = bot.lay()
        round_.lay(card, played)
        source, redraw = None, False
        if table.deck_left:
            source = bot.source(None if played else card.suit) if rules.draw_from_discards else DECK
            round_.draw(source)
            if rules.redraw and not round_.bar_to_redraw() and (redraw := bot.redraws()):
                round_.redraw()
        round_.end_turn()
        if moves is not None:
            moves.append(CitiesMove(card, played, source, redraw))
        if round_.ending:
            return


def play_match(
    design: CitiesDesign, makers: Sequence[BotMaker], rng: Random, record: bool, length: int | None = None
) -> Outcome:
    """A match of `length` rounds, or the design's number, that seat 0 starts."""
    cards, length = design.deck.cards, length or design.rules.rounds
    rounds: list[CitiesRound] = []
    moves: list[list[CitiesMove]] = []
    scores: list[tuple[int, ...]] = []
    totals, first = [0] * PLAYERS, 0
    for _ in range(length):
        rounds.append(CitiesRound(design, dealt(design, cards, first, rng)))
        moves.append([])
        play_round(rounds[-1], makers, rng, moves[-1] if record else None)
        scores.append(rounds[-1].scores())
        if not rounds[-1].ending:
            break
        totals = [total + score for total, score in zip(totals, scores[-1], strict=True)]
        first = next_first(totals, first)
    return Outcome(
        ending="finished" if rounds[-1].ending else "stalled",
        lengths=tuple(round_.turns for round_ in rounds),
        winners=leaders(totals) if rounds[-1].ending else (),
        scores=tuple(scores),
        uses=_uses(rounds),
        record=written(design, length, [round_.deal for round_ in rounds], moves) if record else None,
    )


def _uses(rounds: Sequence[CitiesRound]) -> dict[str, dict[str, int]]:
    suits = dict.fromkeys(rounds[0].table.suits, 0)
    events = dict.fromkeys(("started", "lost", "bonuses", "wagers", "pile_draws", "redraws"), 0)
    for round_ in rounds:
        events["pile_draws"] += len(round_.table.taken)
        events["redraws"] += len(round_.table.shown) - round_.turns - round_.rules.start_card
        for expeditions in round_.table.expeditions:
            for suit, values in expeditions.items():
                if values:
                    score = round_.rules.breakdown(values)
                    suits[suit] += len(values)
                    events["started"] += 1
                    events["lost"] += score.total < 0
                    events["bonuses"] += score.bonus > 0
                    events["wagers"] += score.wagers
    endings = Counter(round_.ending for round_ in rounds if round_.ending)
    return {"suits": suits, "events": events, "round_ends": endings}


ENGINE = Engine(settle, terms, play, prove, replay, score)
