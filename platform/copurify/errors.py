"""Errors that a user can act on."""

from collections.abc import Iterable


class CopurifyError(Exception):
    """Something the user can mend. The message names the cause and the cure."""


def suggest(wanted: str, known: Iterable[str]) -> str:
    """Return " Did you mean …?" with the nearest known names, or "" when none is near."""
    from difflib import get_close_matches

    spelled = {name.casefold(): name for name in known}
    near = get_close_matches(wanted.casefold(), spelled, n=3)
    return f" Did you mean {' or '.join(repr(spelled[name]) for name in near)}?" if near else ""


def some(names: Iterable[object], most: int = 5) -> str:
    """List the first few names for a message.

    >>> some("ABC", most=2)
    'A, B and 1 more'
    """
    texts = [str(name) for name in names]
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + rest
