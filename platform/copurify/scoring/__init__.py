"""Pair scores: one module a score, each a function from Purifications to a Network."""

from copurify.methods import Registry

SCORES = Registry(
    __name__, "score", "sai", "pe", "hgscore", "hypergeometric", "dice", "comppass", "mist"
)
