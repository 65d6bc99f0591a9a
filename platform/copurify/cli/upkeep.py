"""The commands that look after a lab."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from copurify.cli.browsing import Stored
from copurify.cli.command import app, command, pairs
from copurify.cli.output import Shown
from copurify.errors import CopurifyError
from copurify.progress import log

if TYPE_CHECKING:
    from copurify.lab import Lab

server = typer.Typer(no_args_is_help=True, help="Manage the lab's own Neo4j.")
app.add_typer(server, name="server")


@command(tables=False)
def set_meta(
    lab: "Lab",
    name: Stored,
    fields: Annotated[list[str], Argument(help="KEY=VALUE; an empty value deletes the field.")],
) -> Any:
    """Add or change a result's metadata.

    Example: copurify set-meta gavin instrument=MALDI-TOF
    """
    return lab.set_meta(name, pairs(fields))


@command(tables=False)
def remove(
    lab: "Lab",
    name: Stored,
    cascade: Annotated[
        bool, Option("--cascade", help="Also remove all that was derived from it.")
    ] = False,
) -> Shown:
    """Remove a result.

    Example: copurify remove gavin --cascade
    """
    return Shown({"removed": lab.remove(name, cascade=cascade)}, {})


@command()
def doctor(
    lab: "Lab",
    repair: Annotated[bool, Option("--repair", help="Put back what was changed.")] = False,
) -> Shown:
    """Check the graph against the catalog.

    Example: copurify doctor --repair
    """
    findings = lab.doctor(repair=repair)

    def fail_if_damaged() -> None:
        if not findings["repaired"].all():
            cure = (
                "Restore a backup into a new lab." if repair else "Run `copurify doctor --repair`."
            )
            raise CopurifyError(f"The lab is damaged. {cure}")

    return Shown(findings, None if len(findings) else {}, fail_if_damaged)


@command(tables=False)
def backup(lab: "Lab", file: Annotated[Path, Argument(help="A new zip archive.")]) -> Shown:
    """Save the whole lab in one archive.

    Example: copurify backup lab-2027-01.zip
    """
    return Shown({"saved": lab.backup(file)}, {})


@command(tables=False)
def restore(lab: "Lab", file: Annotated[Path, Argument(help="An archive from `backup`.")]) -> Any:
    """Fill an empty lab from a backup.

    Example: copurify restore lab-2027-01.zip --lab /srv/copurify
    """
    return {"restored": lab.restore(file)}


@command(tables=False)
def share(
    lab: "Lab", group: Annotated[str, Argument(help="A Unix group that you are in.")]
) -> None:
    """Open the lab's folder to a Unix group.

    Example: copurify share proteomics --lab /srv/copurify
    """
    lab.share(group)


@command(group=server, tables=False)
def start(lab: "Lab") -> Shown:
    """Start it now, and not when a command needs it.

    Example: copurify server start
    """
    return _status(lab.start_server())


@command(group=server, tables=False)
def stop(lab: "Lab") -> None:
    """Stop it. The next command starts it again.

    Example: copurify server stop
    """
    log.info("Stopped." if lab.stop_server() else "The lab has no server of its own running.")


@command(group=server, tables=False)
def status(lab: "Lab") -> Shown:
    """Say whether it runs, and how to connect to it.

    Example: copurify server status
    """
    return _status(lab.server_status())


def _status(state: dict[str, Any]) -> Shown:
    advice = "Start it with `copurify server start`."
    if state["running"]:
        password = "the password in password_file" if state["local"] else "your password"
        advice = f"Give any Neo4j client this uri and username, and {password}."
    return Shown(state, then=lambda: log.info(advice))
