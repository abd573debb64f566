"""Print-and-play kits in Persian and English, checked before they reach paper.

These names are the public API, described in docs/api.md. All else is internal.
"""

from importlib import import_module

# Loading a subpackage binds its name here. Load this one first, so that the function keeps the name.
import_module("generator.validate")

from generator.api import build, load_design, simulate, validate  # noqa: E402
from generator.errors import PrintplayError  # noqa: E402

__all__ = ["PrintplayError", "build", "load_design", "simulate", "validate"]
