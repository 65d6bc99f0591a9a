"""Gene sets for enrichment tools: name, description and members, one complex a line."""

from pathlib import Path

from copurify.errors import CopurifyError
from copurify.formats.exports.content import Export
from copurify.formats.exports.delimited import write_lines
from copurify.model import ComplexSet


def write(export: Export, path: Path) -> None:
    complexes = export.content
    if not isinstance(complexes, ComplexSet):
        raise CopurifyError(
            f"A .gmt file holds complexes, and {export.title!r} has none. "
            "Export it to .tsv, or cluster it first."
        )
    export.refuse_control_characters(".gmt")
    title = " ".join(export.title.split())
    if complexes.q_value is None:
        descriptions = [title] * len(complexes)
    else:
        descriptions = [f"{title} q_value={q}" for q in complexes.q_value.tolist()]
    rows = zip(complexes.names, descriptions, complexes, strict=True)
    write_lines(((name, about, *members) for name, about, members in rows), path)
