"""The engine of Raise the Shields, which fulfils `generator.engine.contract.Engine`."""

from generator.engine.shields.proof import prove
from generator.engine.shields.referee import ShieldsReplay, replay
from generator.engine.shields.snapshots import Snapshot, Turn
from generator.engine.shields.table import play, settle, terms

__all__ = ["ShieldsReplay", "Snapshot", "Turn", "play", "prove", "replay", "settle", "terms"]
