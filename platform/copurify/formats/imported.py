"""What reading gives: the content, and an account of how the files became it."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, SupportsInt, TypeAlias

from copurify.errors import CopurifyError

if TYPE_CHECKING:
    from copurify.model import ComplexSet, Network, Purifications
    from copurify.model.aliases import AliasTable

Content: TypeAlias = "Purifications | Network | ComplexSet | AliasTable"


@dataclass
class Receipt:
    """Every row read is either kept or counted in `dropped`, under one reason."""

    rows_read: int = 0
    dropped: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def rows_kept(self) -> int:
        return self.rows_read - sum(self.dropped.values())

    def drop(self, reason: str, count: SupportsInt) -> None:
        if int(count):
            self.dropped[reason] = self.dropped.get(reason, 0) + int(count)

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def to_dict(self) -> dict[str, Any]:
        return {"rows_read": self.rows_read, "rows_kept": self.rows_kept} | asdict(self)


@dataclass(frozen=True)
class Imported:
    """`gene_names` maps an identifier to its gene name, and `samples` has one row a run."""

    content: Content
    format: str
    organism: str
    receipt: Receipt
    gene_names: dict[str, str] = field(default_factory=dict)
    samples: list[dict[str, str]] = field(default_factory=list)


class SheetNeeded(CopurifyError):
    """A table names its runs but not their baits. `draft` is a sample sheet to fill in, as TSV."""

    def __init__(self, message: str, draft: str = "") -> None:
        super().__init__(message)
        self.draft = draft
