"""Which parts of a kit a service gets, how they are drawn for it, and who writes them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from generator.components.edition import Edition
from generator.design.model import Design
from generator.design.options import Options, choose
from generator.errors import BadBoard, DoesNotFit, PrintplayError
from generator.findings import Finding
from generator.messages import Message
from generator.press.exports import images, tabletop
from generator.press.exports.images import Draw, Listings, drawn_with, listing_of
from generator.press.folder import Staged
from generator.press.formats import WriterMaker
from generator.press.orders import Order, orders_for
from generator.press.plan import Job, Plan
from generator.press.run import Report, run
from generator.targets import game_named
from generator.workers import Progress

SERVICES = (tabletop.SERVICE, *images.BLEED_PIXELS, images.SERVICE)


def export(
    design: Design,
    service: str,
    options: Options,
    out: Path,
    url: str | None = None,
    force: bool = False,
    progress: Progress | None = None,
    dice: str | None = None,
) -> Report:
    """`url` and `dice` are for Tabletop Simulator. Without a `url` to host them at, its images are local."""
    service = choose("--for", service, SERVICES)
    if (url or dice) and service != tabletop.SERVICE:
        raise PrintplayError("exports.is_for_tts", option="--url" if url else "--dice")
    for name in ("dpi", "paper") if service != images.SERVICE else ():
        if getattr(options, name) != getattr(Options(), name):
            raise PrintplayError("exports.is_for_images", option=f"--{name}")
    is_whole = not (options.part or options.only)
    options = replace(
        options, part=_parts(design, service, options), format=("png",), layout="single", bleed=0
    )
    (order,) = orders_for([design], options)
    game, design, *_ = order
    stacks = {name: partial(images.as_stack, name, d) for name, d in game.parts.items()}
    parts: Mapping[str, Draw]
    writer: WriterMaker
    finish: Callable[[list[Staged]], list[Staged]] = list
    findings: Sequence[Finding] = ()
    if service == tabletop.SERVICE:
        # In the shapes that a machine would cut, such as round coins.
        stacks = {n: partial(drawn_with, d, cutter="plain") for n, d in stacks.items() if n != tabletop.RULES}
        listings = _listings(order, stacks, options)
        counts = {name: len(listing.pieces) for (name, _), listing in listings.items()}
        own = game.dice(design, counts) if game.dice and is_whole else ()
        host, findings = tabletop.host_of(url) if url else ((out / design.name / service).resolve(), ())
        sides = tabletop.read_dice(dice) if dice else own
        table = tabletop.Tabletop(host, sides, game.decks_of(design), listings)
        writer, finish = table.writer, table.finish
        parts = {**game.parts, **{n: partial(tabletop.in_squares, d) for n, d in stacks.items()}}
    elif service == images.SERVICE:
        parts, writer = stacks, partial(images.ImagesWriter, service, _listings(order, stacks, options))
    else:
        edition = Edition(design, options, order.langs[0])
        parts = {n: images.at_their_size(service, n, d, edition) for n, d in game.parts.items()}
        options = images.with_their_bleed(service, options)
        writer = partial(images.PrinterWriter, service)
        if is_whole and (rest := [name for name in order.left_out if not images.is_box(name)]):
            said = Message("exports.decks_alone", parts=rest)
            findings = [Finding("left-out", said, Message("design.file", file=design.name), is_note=True)]
    design = replace(design, findings=(*design.findings, *findings))
    order = order._replace(game=replace(game, parts=parts), design=design)
    return run([order], options, out, force=force, writer=writer, progress=progress, finish=finish)


def _parts(design: Design, service: str, options: Options) -> tuple[str, ...]:
    game = game_named(design.game)
    decks = tuple(game.decks_of(design))
    if service not in images.BLEED_PIXELS:
        unwanted = () if service == tabletop.SERVICE else (tabletop.RULES,)
        on_the_table = tuple(n for n in game.parts_of(design) if not (images.is_box(n) or n in unwanted))
        return options.part or (decks if options.only else on_the_table)
    if not decks:
        raise PrintplayError("exports.no_deck", name=design.name)
    return tuple(choose("--part", part, decks) for part in options.part) or decks


def _listings(order: Order, stacks: Mapping[str, Draw], options: Options) -> Listings:
    listings = {}
    for name, draw in stacks.items():
        for lang in order.langs:
            with suppress(BadBoard, DoesNotFit):  # The run reports these.
                listings[name, lang] = listing_of(Plan(Job(order.design, options, name, draw, lang)))
    return listings
