"""The Cypher and migration files: beside the package in a checkout, and inside it in a wheel."""

import re
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parents[1]
CYPHER = _ROOT / "cypher"
MIGRATIONS = _ROOT / "migrations"


def statement(name: str) -> str:
    """For `networks.load`, the statement headed `// :load` in cypher/store/networks.cypher."""
    file, _, section = name.partition(".")
    return sections(CYPHER / "store" / f"{file}.cypher")[section]


@cache
def sections(path: Path) -> dict[str, str]:
    """A file's statements by heading. Headings part them, so a semicolon in a string is safe."""
    parts = re.split(r"^// :(\w+)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))
