"""Print-and-play kits in Persian and English, checked before they reach paper.

These names are the public API, described in docs/reference/api.md. All else is internal.
"""

from generator.api import build, simulate, validate
from generator.errors import PrintplayError
from generator.targets import load_design

__all__ = ["PrintplayError", "build", "load_design", "simulate", "validate"]
