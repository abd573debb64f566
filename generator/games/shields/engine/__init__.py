"""The engine of Raise the Shields, which fulfils `generator.engine.contract.Engine`."""

from generator.games.shields.engine.proof import prove
from generator.games.shields.engine.referee import ShieldsReplay, replay
from generator.games.shields.engine.snapshots import Snapshot, Turn
from generator.games.shields.engine.table import play, settle, terms

__all__ = ["ShieldsReplay", "Snapshot", "Turn", "play", "prove", "replay", "settle", "terms"]
