"""What a report is made from. All but the name may be absent, and its section is then left out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from copurify.model import ComplexSet, Network, Purifications


@dataclass(frozen=True)
class Verdict:
    """How one complex stands to its best match among the known ones."""

    verdict: str
    match: str | None = None
    overlap: float | None = None
    missing: Sequence[str] = ()
    extra: Sequence[str] = ()


@dataclass(frozen=True)
class Assessment:
    """The measures against one reference, cut to the proteins of the result named `cut`.

    `filters` has the `max_q` and `min_support` that the prediction passed first, if any.
    """

    reference: str
    cut: str
    scores: Mapping[str, float] = field(default_factory=dict)
    filters: Mapping[str, float] = field(default_factory=dict)
    publication: str | None = None


@dataclass(frozen=True)
class Sweep:
    """Each setting's parameters and composite score. The reference was cut to `input`."""

    input: str
    method: str
    reference: str
    settings: Sequence[tuple[Mapping[str, object], float]]


@dataclass(frozen=True)
class Step:
    """How a result came to be. `kind` is dataset, network, prediction or reference."""

    kind: str
    name: str
    method: str | None = None
    parameters: Mapping[str, object] = field(default_factory=dict)
    version: str | None = None
    publication: str | None = None


@dataclass(frozen=True)
class Findings:
    """Every part spells its proteins alike.

    `verdicts` is by complex name, and belongs to the first of `assessments`. `network` needs only
    the pairs within complexes. `steps` runs from the data to the result.
    """

    name: str
    complexes: ComplexSet | None = None
    gene_names: Mapping[str, str] = field(default_factory=dict)
    network: Network | None = None
    datasets: Mapping[str, Purifications] = field(default_factory=dict)
    assessments: Sequence[Assessment] = ()
    verdicts: Mapping[str, Verdict] = field(default_factory=dict)
    sweeps: Sequence[Sweep] = ()
    steps: Sequence[Step] = ()
