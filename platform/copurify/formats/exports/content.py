"""What is being exported, and its rows."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

import pyarrow as pa

from copurify.errors import CopurifyError, some
from copurify.model import ComplexSet, Network, Purifications

Content = Network | ComplexSet | Purifications
# A complex's name to its verdict, and the name of the known complex that it matches.
Verdicts = Mapping[str, tuple[str, str | None]]

# Pairs become text this many at a time, so that memory does not follow the size of the file.
_BATCH = 500_000
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Export:
    content: Content
    title: str
    gene_names: Mapping[str, str]
    verdicts: Verdicts

    @property
    def rows(self) -> int:
        """The number of pairs, memberships or detections."""
        content = self.content
        if isinstance(content, Network):
            return len(content)
        return int(content.indptr[-1])

    def tables(self) -> Iterator[pa.Table]:
        """The rows in one table or more, with gene names last where any is known."""
        content = self.content
        known = [self.gene_names.get(protein) or None for protein in content.proteins]
        genes = pa.array(known, pa.string()) if any(known) else None
        if isinstance(content, Network):
            yield from _pairs(content.ranked(), genes)
            return
        table = pa.Table.from_pandas(content.to_frame()).replace_schema_metadata()
        if genes is not None:
            listed = content.members if isinstance(content, ComplexSet) else content.prey
            table = table.append_column("gene", genes.take(listed))
        yield table

    def judged(self, complexes: ComplexSet) -> dict[str, list[str | None]]:
        """Columns with a value for each complex, if the set has been evaluated."""
        found = [self.verdicts.get(name, (None, None)) for name in complexes.names]
        columns = {"verdict": [row[0] for row in found], "known_as": [row[1] for row in found]}
        return {name: column for name, column in columns.items() if any(column)}

    def texts(self, pattern: re.Pattern[str]) -> list[str]:
        """The identifiers and names in which the pattern is found."""
        content = self.content
        genes = (self.gene_names.get(protein) or "" for protein in content.proteins)
        texts: list[Iterable[str]] = [content.proteins, genes]
        if isinstance(content, ComplexSet):
            texts.append(content.names)
        elif isinstance(content, Purifications):
            texts += [content.runs, content.label, content.condition]
        return sorted(set(filter(pattern.search, chain(*texts))))

    def refuse_control_characters(self, extension: str) -> None:
        """For formats that have no way to quote a tab or a line break."""
        if found := self.texts(_CONTROL_CHARACTER):
            raise CopurifyError(
                f"A {extension} file cannot hold the tab, line break or control character in "
                f"{some(map(repr, found))}. Export to .tsv or .parquet."
            )


def _pairs(network: Network, genes: "pa.Array | None") -> Iterator[pa.Table]:
    proteins = pa.array(network.proteins, pa.string())
    for start in range(0, max(len(network), 1), _BATCH):
        part = slice(start, start + _BATCH)
        a, b = network.a[part], network.b[part]
        columns = {"a": proteins.take(a), "b": proteins.take(b), "weight": network.weight[part]}
        if genes is not None:
            columns |= {"gene_a": genes.take(a), "gene_b": genes.take(b)}
        yield pa.table(columns)
