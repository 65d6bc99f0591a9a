"""What a file was read as, in plain values that a test can compare."""

from copurify.model import ComplexSet, Network


def rows(imported):
    """One sorted text a detection, pair, complex or gene, such as `r1 A B 5`."""
    content = imported.content
    if isinstance(content, ComplexSet):
        groups = content.to_frame().groupby("complex")["protein"]
        return sorted(f"{name}: {' '.join(members)}" for name, members in groups)
    table = content.pairs() if isinstance(content, Network) else content.to_frame().values
    return sorted(" ".join(filter(None, map(_text, row))) for row in table)


def notes(imported):
    return " ".join(imported.receipt.notes)


def _text(value):
    if isinstance(value, bool):
        return "control" if value else ""
    if isinstance(value, float):
        return "" if value != value else f"{value:.10g}"
    return ",".join(value) if isinstance(value, list) else str(value)
