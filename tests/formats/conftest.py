import pytest

from copurify import formats
from copurify.errors import CopurifyError


@pytest.fixture
def save(tmp_path):
    """Write a file. In text, ` / ` ends a line and ` | ` stands for a tab."""

    def save(content, name="table.txt"):
        if isinstance(content, str):
            content = (content.replace(" / ", "\n").replace(" | ", "\t") + "\n").encode()
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        return path

    return save


@pytest.fixture
def read(save):
    """Read texts as files of one kind. `sheet` is the text of a sample sheet."""

    def read(kind, *texts, sheet=None, **options):
        paths = [save(text, f"table{at}.txt") for at, text in enumerate(texts, 1)]
        return formats.read(kind, paths, samples=sheet and save(sheet, "sheet.txt"), **options)

    return read


@pytest.fixture
def refused(read):
    """The message with which texts are refused."""

    def refused(*arguments, **options):
        with pytest.raises(CopurifyError) as error:
            read(*arguments, **options)
        return str(error.value)

    return refused
