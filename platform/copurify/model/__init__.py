"""The data that everything else passes around: immutable, and backed by arrays."""

from copurify.model.complexes import ComplexSet
from copurify.model.network import Network
from copurify.model.purifications import Purifications

__all__ = ["ComplexSet", "Network", "Purifications"]
