import os
from pathlib import Path

import pytest
from hypothesis import settings

# Kernels compile on their first call, which no deadline would survive.
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    """The folder of real public data, which is not part of the repository."""
    default = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("COPURIFY_TEST_DATA", default))
    if not folder.is_dir():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"No real data at {folder}. Set COPURIFY_TEST_DATA to its folder.")
    return folder
