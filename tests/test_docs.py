"""The docs hold: their examples run, their links lead somewhere, and they leave nothing out."""

import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

from copurify import Lab
from copurify.cli import app
from support import environment, invoke

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text() for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
TESTED = [path for path, text in PAGES.items() if text.startswith("<!-- tested -->")]


@pytest.mark.parametrize("page", TESTED, ids=lambda path: path.name)
def test_examples_run(page, lab, tmp_path, monkeypatch):
    lab.demo()
    monkeypatch.chdir(tmp_path)
    for name, value in environment(lab).items():
        monkeypatch.setenv(name, value)
    blocks = re.findall(r"^```(console|python|cypher)\n(.*?)^```", PAGES[page], re.M | re.S)
    assert blocks
    names = {}
    for language, text in blocks:
        if language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif language == "cypher":
            assert len(lab.query(text)), text
        else:
            for line in re.findall(r"^\$ copurify (.*)", text.replace("\\\n", ""), re.M):
                done = invoke(lab, *shlex.split(line, comments=True))
                assert done.exit_code == 0, f"{line}\n{done.stderr}"


def commands(group):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from ((f"{name} {inner}", found) for inner, found in commands(command))
        else:
            yield name, command


def test_the_reference_has_every_command_and_option():
    """If not: typer copurify.cli utils docs --name copurify --output docs/cli.md"""
    sections = re.split(r"^#+ `copurify (.*)`$", PAGES[ROOT / "docs/cli.md"], flags=re.M)
    sections = dict(zip(sections[1::2], sections[2::2], strict=True))
    for name, command in commands(get_command(app)):
        assert "Example: copurify" in command.help, name
        assert command.help.partition("\n")[0] in sections[name].replace("&#x27;", "'")
        options = {o for parameter in command.params for o in parameter.opts if o[:2] == "--"}
        assert options | {"--help"} == set(
            re.findall(r"^\* `(?:-\w, )?(--[\w-]+)", sections[name], re.M)
        )


def test_the_python_page_has_every_method():
    public = [name for name in dir(Lab) if not name.startswith("_")]
    assert [name for name in public if f"`{name}" not in PAGES[ROOT / "docs/python.md"]] == []


def test_the_readme_lists_every_page_and_no_link_is_broken():
    assert [p for p in PAGES if p.parent != ROOT and p.name not in PAGES[ROOT / "README.md"]] == []
    for page, text in PAGES.items():
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
