"""What copurify exports, it reads again with the same content."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from copurify import formats
from copurify.formats import exports
from copurify.model import ComplexSet, Network, Purifications, arrays

NAMES = ["nan", "NA", "007", "1e5", "ADE5,7", "IMP2'", "IMP2", "MF(ALPHA)1", "l(2)gl", "Hop", "hop"]


@pytest.fixture
def again(tmp_path):
    def export_and_read(kind, content, extension):
        path = tmp_path / f"out{extension}"
        exports.write(content, path, title="a screen", gene_names={"007": "BOND"})
        return formats.read(kind, [path]).content

    return export_and_read


@pytest.mark.parametrize("extension", [".txt", ".tsv", ".csv"])
def test_pairs_and_weights(again, extension):
    weights = np.random.default_rng(0).normal(size=10) * 10.0 ** np.arange(-20, 20, 4)
    network = Network.from_pairs(zip(NAMES, NAMES[1:], weights, strict=False))
    assert again("network", network, extension).pairs() == network.pairs()


@pytest.mark.parametrize("extension", [".txt", ".tsv", ".csv", ".gmt", ".xlsx"])
def test_members(again, extension):
    complexes = ComplexSet.from_members([NAMES[:6], NAMES[5:]], ["first one", "second, too"])
    found = again("complexes", complexes, extension)
    assert sorted(found) == sorted(complexes)
    assert extension == ".txt" or list(found.names) == list(complexes.names)


def test_roles_q_values_and_supports(again):
    complexes = replace(
        ComplexSet.from_members(["ABC", "CD"]),
        core=np.array([True, True, False, True, True]),
        q_value=np.array([0.01, 1 / 3]),
        support=np.array([1, 0.9, 0.1, 1, 1]),
    )
    found = again("complexes", complexes, ".tsv")
    pd.testing.assert_frame_equal(found.to_frame(), complexes.to_frame())


@pytest.mark.parametrize("extension", [".txt", ".tsv", ".csv", ".xlsx"])
def test_runs_controls_conditions_and_amounts(again, extension):
    data = Purifications.from_detections(
        arrays.names(NAMES),
        arrays.names(["r1", "r2", "r3"]),
        bait=np.array([0, 2, -1]),
        run=np.repeat([0, 1, 2], [4, 4, 3]),
        prey=np.arange(11),
        label=arrays.names(["nan", "007", "beads"]),
        control=np.array([False, False, True]),
        condition=arrays.names(["heat", "", ""]),
        count=np.arange(1.0, 12),
        intensity=np.arange(1.0, 12) * 1e6,
        length=np.arange(100.0, 111),
    )
    found = again("purifications", data, extension)
    pd.testing.assert_frame_equal(found.to_frame(), data.to_frame())
