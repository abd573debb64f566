"""Checks on a design itself, before any page is drawn."""

from generator.checks.findings import Finding
from generator.design.model import Design
from generator.engine.contract import Playability, engine_for
from generator.errors import BadBoard
from generator.games import GAMES
from generator.games.expeditions.checks import alike_suits
from generator.messages import Message


def inspect_design(design: Design, ink: str) -> tuple[list[Finding], Playability]:
    findings = [Finding(notice.code, notice.message, notice.where) for notice in design.notices]
    findings += alike_suits(design.suits_in_play(), ink)
    if design.game not in GAMES:
        return findings, Playability("undecided", Message("findings.no_rules"))
    try:
        playability = engine_for(design).prove(design)
    except BadBoard as error:
        return [*findings, bad_board(error)], Playability("undecided", Message("findings.not_judged"))
    if playability.verdict != "playable":
        findings.append(Finding(playability.verdict, playability.reason, Message("findings.playability")))
    return findings, playability


def bad_board(error: BadBoard) -> Finding:
    return Finding("bad-board", error.message, Message("findings.in_design", key="board"))
