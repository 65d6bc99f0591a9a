"""The application, and the decorator that gives every command its lab, output and errors."""

import inspect
import logging
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from copurify import progress
from copurify.cli import output
from copurify.errors import CopurifyError

app = typer.Typer(
    no_args_is_help=True,
    # Plain help starts in a third of the time, and shows examples as they are to be typed.
    rich_markup_mode=None,
    # A traceback with its local variables would show passwords.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

LabFolder = Annotated[
    Path | None,
    typer.Option("--lab", metavar="FOLDER", help="The lab. Default: COPURIFY_LAB, else your own."),
]
_SHARED = {
    "lab": (LabFolder, None),
    "as_json": (Annotated[bool, typer.Option("--json", help="Print JSON.")], False),
    "as_tsv": (Annotated[bool, typer.Option("--tsv", help="Print tab-separated values.")], False),
    "context": (typer.Context, None),
}


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"copurify {version('copurify')}")
        raise typer.Exit


@app.callback()
def _root(
    context: typer.Context,
    lab: LabFolder = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Predict protein complexes from AP-MS purifications, and keep them in Neo4j.

    New here? Try `copurify demo`.
    """
    context.obj = lab


def command(
    name: str | None = None, *, group: typer.Typer = app, tables: bool = True
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Register a function whose first argument is the `Lab`, and print what it returns.

    `tables=False` promises that it needs no pandas, which is then not loaded.
    """

    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def run(
            lab: Path | None, as_json: bool, as_tsv: bool, context: typer.Context, **given: Any
        ) -> None:
            _show_messages()
            try:
                if as_json and as_tsv:
                    raise CopurifyError("Give --json or --tsv, not both.")
                with _lab(lab or context.obj, tables) as opened:
                    output.emit(
                        function(opened, **given),
                        "json" if as_json else "tsv" if as_tsv else "table",
                    )
            except BrokenPipeError:
                raise
            except (CopurifyError, OSError, MemoryError) as error:
                typer.echo(f"Error: {output.printable(_explained(error))}", err=True)
                raise typer.Exit(1) from None

        own = list(inspect.signature(function).parameters.values())[1:]
        shared = [
            inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
            for key, (kind, default) in _SHARED.items()
        ]
        run.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
        run.__annotations__ = {argument.name: argument.annotation for argument in (*own, *shared)}
        group.command(name)(run)
        return function

    return register


def pairs(texts: Iterable[str] | None) -> dict[str, str]:
    """Options given as KEY=VALUE.

    >>> pairs(["inflation=2.5", "note=a=b"])
    {'inflation': '2.5', 'note': 'a=b'}
    """
    found: dict[str, str] = {}
    for text in texts or ():
        key, equals, value = text.partition("=")
        if not (equals and key.strip()):
            raise CopurifyError(f"Cannot read {text!r}. Write it as KEY=VALUE.")
        if found.setdefault(key.strip(), value) != value:
            raise CopurifyError(f"{key.strip()} is given twice. Give it one value.")
    return found


def _lab(folder: Path | None, tables: bool) -> Any:
    # The Neo4j driver imports these if it can, only to accept their types as parameters.
    hidden = [] if tables else [name for name in ("pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    import neo4j  # noqa: F401

    for name in hidden:
        del sys.modules[name]
    from copurify.lab import Lab

    return Lab(folder)


def _explained(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "Out of memory. Close other programs, or use less data."
    if isinstance(error, OSError):
        where = f": {error.filename}" if error.filename else ""
        cure = "Check the path, your permissions and the room on the disk, then run it again."
        return f"{error.strerror or error}{where}. {cure}"
    return str(error)


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time, since a progress bar takes over standard error while it runs.
        print(output.printable(record.getMessage()), file=sys.stderr)


def _show_messages() -> None:
    progress.log.handlers = [_Messages()]
    progress.log.setLevel(logging.INFO)
    # What these log, of a retry or an interrupted call, ends in an error of ours or in success.
    for library in ("neo4j", "sqlalchemy"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    if sys.stderr.isatty():
        progress.show_bars()
