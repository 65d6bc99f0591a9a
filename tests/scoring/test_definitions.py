"""Each score against its formula, written out plainly, on random small data."""

import math
from collections import Counter
from itertools import combinations
from statistics import fmean

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import hypergeom

from copurify.scoring.comppass import comppass
from copurify.scoring.dice import dice
from copurify.scoring.hgscore import hgscore
from copurify.scoring.hypergeometric import hypergeometric
from copurify.scoring.mist import mist
from copurify.scoring.pe import pe
from copurify.scoring.sai import sai
from copurify.scoring.tails import minus_log_tail
from screens import LENGTH, runs, table, weights


def present(rows):
    return [{*found, bait} - {"gfp", "mutant"} for bait, found in rows]


def together(rows):
    return Counter(pair for run in present(rows) for pair in combinations(sorted(run), 2))


def by_third_baits(rows, i, j):
    return sum(bait not in (i, j) and i in found and j in found for bait, found in rows)


def prey_pairs(rows):
    return sum(math.comb(len(found.keys() - {bait}), 2) for bait, found in rows)


def nsaf(found):
    total = sum(count / LENGTH[prey] for prey, count in found.items())
    return {prey: count / LENGTH[prey] / total for prey, count in found.items()}


def surprises(shared):
    n = Counter()
    for (i, j), k in shared.items():
        n.update({i: k, j: k})
    total = sum(shared.values())
    return {(i, j): -hypergeom.logsf(k - 1, total, n[i], n[j]) for (i, j), k in shared.items()}


def spoke_pairs(scores):
    pairs = {}
    for (bait, prey), score in scores.items():
        if bait.isupper():
            pair = tuple(sorted((bait, prey)))
            pairs[pair] = max(score, pairs.get(pair, 0))
    return pairs


def replicates_by_bait(rows):
    assume(len({bait for bait, _ in rows}) > 1)
    assume(any(bait.isupper() and found.keys() - {bait} for bait, found in rows))
    return {bait: [found for other, found in rows if other == bait] for bait, _ in rows}


def agrees(network, expected):
    return weights(network) == pytest.approx(expected, rel=1e-9, abs=1e-9)


@given(runs, st.booleans())
def test_sai_follows_its_formula(rows, keep_singletons):
    seen = Counter(prey for _, found in rows for prey in found)
    f = {prey: times / seen.total() for prey, times in seen.items()}
    baits = {bait for bait, _ in rows}

    def spoke(i, j):
        own = [found for bait, found in rows if bait == i]
        n = sum(j in found for found in own)
        return math.log(n / (len(own) * f[j] * sum(map(len, own)))) if n else 0

    def matrix(i, j):
        c = by_third_baits(rows, i, j)
        return math.log(c / (f[i] * f[j] * prey_pairs(rows))) if c else 0

    expected = {
        (i, j): spoke(i, j) + spoke(j, i) + matrix(i, j)
        for i, j in together(rows)
        if keep_singletons or all(seen[p] > 1 or p in baits for p in (i, j))
    }
    assert agrees(sai(table(rows), keep_singletons=keep_singletons), expected)


@given(runs, st.sampled_from([0, 10]))
def test_pe_follows_its_formula(rows, s):
    r = 0.6
    preys = [(bait, found.keys() - {bait}) for bait, found in rows]
    seen = Counter(prey for _, found in preys for prey in found)

    def f(j):
        return (seen[j] + s) / (seen.total() + s * len(seen))

    def g(expected):
        p = 1 - math.exp(-expected)
        return math.log10((r + (1 - r) * p) / p)

    def spoke(i, j):
        own = [found for bait, found in preys if bait == i]
        return sum(g(f(j) * len(x) * len(own)) if j in x else math.log10(1 - r) for x in own)

    def matrix(i, j):
        c = by_third_baits(rows, i, j)
        return c * g(f(i) * f(j) * prey_pairs(rows)) if c else 0

    expected = {(i, j): spoke(i, j) + spoke(j, i) + matrix(i, j) for i, j in together(rows)}
    assert agrees(pe(table(rows), r=r, s=s), expected)


@given(runs)
def test_dice_follows_its_formula(rows):
    n = Counter(protein for run in present(rows) for protein in run)
    expected = {(i, j): 2 * both / (n[i] + n[j]) for (i, j), both in together(rows).items()}
    assert agrees(dice(table(rows)), expected)


@given(runs)
def test_hypergeometric_follows_its_formula(rows):
    assert agrees(hypergeometric(table(rows)), surprises(together(rows)))


@given(runs)
def test_hgscore_follows_its_formula(rows):
    assume(any(found for _, found in rows))
    shares = [nsaf(found) for _, found in rows]
    least = min(share for run in shares for share in run.values())
    shared = Counter()
    for run in shares:
        for i, j in combinations(sorted(run), 2):
            shared[i, j] += math.ceil(math.sqrt(min(run[i], run[j]) / least) - 0.5)
    assert agrees(hgscore(table(rows)), surprises(shared))


@given(runs)
def test_comppass_follows_its_formula(rows):
    replicates = replicates_by_bait(rows)
    k = len(replicates)
    wd = {}
    for prey in LENGTH:
        x = {bait: fmean(run.get(prey, 0) for run in own) for bait, own in replicates.items()}
        retrieving = np.count_nonzero(list(x.values()))
        if x.get(prey):
            del x[prey]
        mean = sum(x.values()) / k
        deviation = math.sqrt(sum((value - mean) ** 2 for value in x.values()) / (k - 1))
        for bait in filter(x.get, x):
            p = sum(prey in run for run in replicates[bait])
            wd[bait, prey] = math.sqrt(x[bait] * (deviation / mean * k / retrieving) ** p)
    unit = np.percentile(list(wd.values()), 98) or 1
    network = comppass(table(rows))
    assert network.bait_prey_only
    assert agrees(network, spoke_pairs({spoke: score / unit for spoke, score in wd.items()}))


@given(runs)
def test_mist_follows_its_formula(rows):
    replicates = replicates_by_bait(rows)
    scores = {}
    for prey in LENGTH:
        q = {bait: [nsaf(run).get(prey, 0) for run in own] for bait, own in replicates.items()}
        for bait, values in q.items():
            if bait != prey and any(values):
                parts = [value / sum(values) for value in values if value]
                entropy = -sum(part * math.log(part) for part in parts)
                scores[bait, prey] = (
                    0.30853 * (entropy / math.log(len(values)) if len(values) > 1 else 0)
                    + 0.00596 * fmean(values)
                    + 0.68551 * fmean(values) / sum(map(fmean, q.values()))
                )
    network = mist(table(rows))
    assert network.bait_prey_only
    assert agrees(network, spoke_pairs(scores))


@pytest.mark.parametrize(
    ("k", "few", "many", "total"),
    [
        (1, 1, 1, 10**12),
        (900, 1000, 2000, 10**9),
        (3, 500, 10**6, 10**8),
        (205, 400, 500, 1000),
        (190, 400, 500, 1000),
        (301, 600, 700, 1000),
    ],
)
def test_the_tail_is_exact_from_nearly_certain_to_far_below_the_smallest_float(k, few, many, total):
    ways = sum(math.comb(many, x) * math.comb(total - many, few - x) for x in range(k, few + 1))
    expected = math.log(math.comb(total, few)) - math.log(ways)
    found = minus_log_tail(*map(float, (k, few, many, total)))
    assert found == pytest.approx(expected, rel=1e-9, abs=1e-10)
