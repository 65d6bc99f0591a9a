"""The weights that MCL and ClusterONE work on."""

from typing import Annotated

from copurify.errors import CopurifyError
from copurify.methods import Option
from copurify.model import Network

Normalise = Annotated[
    bool, Option("Move the weights into (0, 1], by their range before any threshold.")
]


def non_negative(network: Network, normalise: bool) -> Network:
    """The network normalised, or as it is if none of its weights is negative."""
    if normalise:
        return network.normalised()
    if network.weight.min(initial=0) < 0:
        raise CopurifyError(
            f"This method takes no negative weights, and the lightest is {network.weight.min():g}. "
            "Leave normalise on, or give a threshold of 0 or more."
        )
    return network
