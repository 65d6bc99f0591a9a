"""Explanation."""

from copurify.lab.lookup import Lookup


class Explanation(Lookup):
    pass
