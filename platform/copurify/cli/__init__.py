"""The command line. Each command is one `Lab` call; `command` gives them options and printing."""

from copurify.cli import workflow  # isort: skip
from copurify.cli import browsing, analysis, studies, upkeep  # isort: skip
from copurify.cli.command import app

__all__ = ["analysis", "app", "browsing", "main", "studies", "upkeep", "workflow"]


def main() -> None:
    app(prog_name="copurify")
