"""What is known about a stored result, apart from its content."""

from dataclasses import dataclass, field
from typing import Any

from copurify.model import ComplexSet, Network, Purifications
from copurify.model.aliases import AliasTable
from copurify.model.judgement import Judgement

Content = Purifications | Network | ComplexSet | AliasTable | Judgement


@dataclass(frozen=True)
class Result:
    """Anything stored under a name. `result["pairs"]` is short for `result.facts["pairs"]`.

    `kind` is dataset, network, reference, prediction, aliases or evaluation. `method` is "" for
    what was registered from a file. `digest` is a checksum of the content.
    """

    name: str
    kind: str
    organism: str
    method: str = ""
    parameters: dict[str, Any] = field(default_factory=dict)
    inputs: list[str] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)
    digest: str = field(default="", repr=False)
    created: str = field(default="", repr=False)
    created_by: str = field(default="", repr=False)
    version: str = field(default="", repr=False)

    def __getitem__(self, fact: str) -> Any:
        return self.facts[fact]

    def to_dict(self) -> dict[str, Any]:
        named = {"name": self.name, "kind": self.kind, "organism": self.organism}
        made = {"method": self.method, "parameters": self.parameters, "inputs": self.inputs}
        return named | (made if self.method else {}) | self.facts


@dataclass(frozen=True)
class Source:
    """A registered file."""

    file: str
    sha256: str
    bytes: int


@dataclass(frozen=True)
class Record:
    """A result as the catalog has it. Two writes with one `recipe` ask for the same thing."""

    result: Result
    recipe: str = ""
    seconds: float = 0.0
    sources: list[Source] = field(default_factory=list)
    metadata: dict[str, str] = field(default_factory=dict)
    samples: list[dict[str, str]] = field(default_factory=list)
    receipt: dict[str, Any] = field(default_factory=dict)
