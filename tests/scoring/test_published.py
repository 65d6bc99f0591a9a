"""The scores against what their authors' programs give on real data."""

import pandas as pd
import pytest

from copurify.clustering.hci import hci
from copurify.evaluation.measures import cut, measure
from copurify.formats import read_complexes, read_network, read_purifications
from copurify.scoring.hgscore import hgscore
from copurify.scoring.pe import estimated, pe
from copurify.scoring.pooling import pool
from copurify.scoring.sai import sai
from screens import weights


@pytest.fixture(scope="module")
def gavin(data):
    return read_purifications(data / "yeast/gavin2006_purifications.txt")


@pytest.fixture(scope="module")
def krogan(data):
    return read_purifications(data / "yeast/krogan2006_highconf_purifications.txt")


def test_sai_gives_the_published_gavin_network(data, gavin):
    network = sai(gavin)
    ours, published = weights(network), weights(read_network(data / "yeast/gavin2006_sai.txt.gz"))
    assert (len(ours), len(published)) == (76_456, 76_436)
    assert max(abs(ours[pair] - weight) for pair, weight in published.items()) < 1.5e-6
    assert all("YCR020W-B" in pair for pair in ours.keys() - published.keys())
    assert len(hci(network)) == 331


def test_pe_gives_the_published_gavin_scores(data, gavin):
    ours = weights(pe(gavin, r=0.62, s=10))
    published = weights(read_network(data / "yeast/gavin2006_pe.txt.gz"))
    close = [abs(ours[pair] - weight) < 0.001 for pair, weight in published.items() if pair in ours]
    assert len(close) > 0.999 * len(published)
    assert sum(close) / len(close) == pytest.approx(0.945, abs=0.001)


def test_estimated_r_is_near_the_values_that_were_fitted_to_known_complexes(gavin, krogan):
    assert estimated(gavin)["r"] == pytest.approx(0.62, abs=0.1)
    assert estimated(krogan)["r"] == pytest.approx(0.51, abs=0.1)


def test_hgscore_gives_the_authors_values_on_bioplex(data):
    network = hgscore(read_purifications(data / "human/bioplex2_apoptosis_counts.tsv"))
    assert len(network) == 1_337_003
    expected = pd.read_csv(data / "expected/hgscore_bioplex2_sample.tsv", sep="\t")
    place = {protein.upper(): at for at, protein in enumerate(network.proteins)}
    a, b = (expected[end].str.upper().map(place).to_numpy() for end in "ab")
    assert network.matrix()[a, b] == pytest.approx(expected.hgscore.to_numpy(), rel=1e-4, abs=1e-7)


def test_pooling_two_screens_beats_either(data, gavin, krogan):
    both = pool({"gavin": gavin, "krogan": krogan})
    reference = cut(read_complexes(data / "yeast/cyc2008.txt"), both.proteins)
    assert len(reference) == 346
    composites = [
        measure(hci(pe(runs, r=0.62, s=10)), reference).composite for runs in (gavin, krogan, both)
    ]
    assert composites == pytest.approx([0.517, 0.525, 0.596], abs=0.001)
