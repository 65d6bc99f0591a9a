"""Studies."""

from copurify.lab.derivation import Derivation


class Studies(Derivation):
    pass
