"""Clustering: one module a method, each a function from a Network or Purifications to complexes."""

from copurify.methods import Registry

METHODS = Registry(
    __name__,
    "clustering method",
    "hci",
    "hci-plus",
    "mcl",
    "clusterone",
    "codec",
    "cachet",
    "hac",
    "haco",
    "mrf",
)

# What `run` uses unless told otherwise.
DEFAULT_METHOD = "hci"
