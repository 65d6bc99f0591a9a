"""Protein complexes from AP-MS purifications."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from copurify.errors import CopurifyError

if TYPE_CHECKING:
    from copurify.lab import Lab

__all__ = ["CopurifyError", "Lab"]


def __getattr__(name: str) -> Any:
    # On first use, so that `copurify --help` and the science in a notebook load no database.
    if name == "Lab":
        return import_module("copurify.lab").Lab
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
