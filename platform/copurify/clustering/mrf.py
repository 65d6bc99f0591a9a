"""Complexes as the most likely labels of a Markov random field."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array

from copurify.methods import Option
from copurify.model import ComplexSet, Purifications
from copurify.model.arrays import Floats, Ints
from copurify.model.jit import inner, kernel
from copurify.progress import bar, log
from copurify.scoring.preparation import ready
from copurify.scoring.spokes import Spokes

# A protein keeps only its likeliest labels, so that memory follows the proteins, not their square.
_LABELS = 4
# Costs are counted in failed trials, so at this temperature the labels are all but frozen.
_COLDEST = 0.25
_FINAL_SWEEPS = 10
_ROUNDS = 8


def mrf(
    purifications: Purifications,
    *,
    sweeps: Annotated[int, Option("The temperatures of one annealing", low=1, high=1000)] = 40,
    seed: Annotated[int, Option("The seed of the order in which proteins move", low=0)] = 0,
) -> ComplexSet:
    """MRF: the partition that best explains which baits found which preys. No overlaps.

    Each run of either protein is a trial of a pair. With t trials and s detections, the labels
    minimise Σ(t − s) within clusters + ψ Σ s across them, where ψ = ln((1 − fn)/fp) /
    ln((1 − fp)/fn). Mean-field annealing finds the labels and maximum likelihood the error rates
    fn and fp, in turn. Rungsarityotin et al. 2007, BMC Bioinformatics 8:482. Reconstructed.

    >>> runs = Purifications.from_runs([("A", "BC"), ("B", "AC"), ("D", "E"), ("E", "D")])
    >>> list(mrf(runs))
    [('A', 'B', 'C'), ('D', 'E')]
    """
    data = ready(purifications)
    spokes, rng = Spokes.of(data), np.random.default_rng(seed)
    nodes = len(spokes.runs)
    seen = csr_array((spokes.seen.astype(np.float64), (spokes.bait, spokes.prey)), (nodes, nodes))
    seen = (seen + seen.T).tocsr()
    graph = _Graph(
        seen.indptr.astype(np.int64), seen.indices.astype(np.int64), seen.data, spokes.runs
    )
    # With every protein alone, all detections are false, and half of the true ones are missed.
    labels = np.arange(nodes)
    best = fit = _Fit.of(spokes, labels)
    with bar("Annealing", _ROUNDS) as advance:
        for _ in range(_ROUNDS):
            found = _anneal(graph, fit.psi, sweeps, rng)
            before, fit = fit, _Fit.of(spokes, found)
            if fit.likelihood > best.likelihood:
                labels, best = found, fit
            if math.isclose(fit.psi, before.psi, rel_tol=0.01):
                break
            advance(1)
    log.info("MRF: a true pair is missed at rate %.3g, a false one seen at %.3g.", best.fn, best.fp)
    proteins = np.arange(spokes.proteins)
    return ComplexSet.from_clusters(data.proteins, labels[proteins], proteins)


class _Fit(NamedTuple):
    """The error rates that suit a partition best, and its log-likelihood under them."""

    fn: float
    fp: float
    likelihood: float

    @classmethod
    def of(cls, spokes: Spokes, labels: Ints) -> "_Fit":
        hits = int(spokes.seen[labels[spokes.bait] == labels[spokes.prey]].sum())
        trials = int(spokes.runs @ (np.bincount(labels)[labels] - 1))
        false_hits = int(spokes.seen.sum()) - hits
        false_trials = int(spokes.runs.sum()) * (len(labels) - 1) - trials
        # Half an imagined hit and miss keep the rates from 0 and 1, and a detection stays evidence.
        fn = (trials - hits + 0.5) / (trials + 1)
        fp = min((false_hits + 0.5) / (false_trials + 1), (1 - fn) / 2)
        inside = hits * math.log(1 - fn) + (trials - hits) * math.log(fn)
        across = false_hits * math.log(fp) + (false_trials - false_hits) * math.log1p(-fp)
        return cls(fn, fp, inside + across)

    @property
    def psi(self) -> float:
        return math.log((1 - self.fn) / self.fp) / math.log((1 - self.fp) / self.fn)


class _Graph(NamedTuple):
    """The detections of each pair, both ways round, and each protein's runs as bait."""

    indptr: Ints
    neighbours: Ints
    seen: Floats
    runs: Ints


class _Field(NamedTuple):
    # By protein and rank: a label (-1 for none), and the belief in it.
    label: Ints
    belief: Floats
    # By label: the expected members, their expected runs, and how many proteins list it.
    members: Floats
    runs: Floats
    listed: Ints
    # The labels that nobody lists, as a stack whose height is its first entry.
    unused: Ints
    # Scratch space: a sum by label, zero between uses, and the labels that have one.
    pull: Floats
    pulling: Ints


def _anneal(graph: _Graph, psi: float, sweeps: int, rng: Generator) -> Ints:
    nodes = len(graph.runs)
    labels = nodes * _LABELS + 1
    field = _Field(
        label=np.full((nodes, _LABELS), -1),
        belief=np.zeros((nodes, _LABELS)),
        members=np.zeros(labels),
        runs=np.zeros(labels),
        listed=np.zeros(labels, np.int64),
        unused=np.append(labels, np.arange(labels)),
        pull=np.zeros(labels),
        pulling=np.empty(labels, np.int64),
    )
    for temperature in np.geomspace(max(psi, _COLDEST), _COLDEST, sweeps):
        _sweep(graph, field, rng.permutation(nodes), psi, temperature, _LABELS)
    for _ in range(_FINAL_SWEEPS):
        _sweep(graph, field, rng.permutation(nodes), psi, _COLDEST, 1)
    return field.label[:, 0]


@kernel
def _sweep(
    graph: _Graph, field: _Field, order: Ints, psi: float, temperature: float, ranks: int
) -> None:
    """Set each protein's beliefs in its `ranks` best labels, given those of all the others."""
    for protein in order:
        _withdraw(protein, graph, field)
        label, belief = field.label[protein], field.belief[protein]
        _rank_labels(protein, graph, field, psi, ranks)
        best, total = belief[0], 0.0
        for rank in range(_LABELS):
            belief[rank] = math.exp((belief[rank] - best) / temperature)
            total += belief[rank]
        for rank in range(_LABELS):
            belief[rank] /= total
            if label[rank] >= 0:
                field.members[label[rank]] += belief[rank]
                field.runs[label[rank]] += belief[rank] * graph.runs[protein]
                field.unused[0] -= not field.listed[label[rank]]
                field.listed[label[rank]] += 1


@inner
def _withdraw(protein: int, graph: _Graph, field: _Field) -> None:
    for rank in range(_LABELS):
        label, belief = field.label[protein, rank], field.belief[protein, rank]
        field.label[protein, rank], field.belief[protein, rank] = -1, -np.inf
        if label >= 0:
            field.members[label] -= belief
            field.runs[label] -= belief * graph.runs[protein]
            field.listed[label] -= 1
            if not field.listed[label]:
                field.unused[0] += 1
                field.unused[field.unused[0]] = label


@inner
def _rank_labels(protein: int, graph: _Graph, field: _Field, psi: float, ranks: int) -> None:
    """List the protein's best labels, with the cost that each saves over its staying alone."""
    count = 0
    for edge in range(graph.indptr[protein], graph.indptr[protein + 1]):
        other = graph.neighbours[edge]
        for rank in range(_LABELS):
            label, belief = field.label[other, rank], field.belief[other, rank]
            if belief > 0:
                if not field.pull[label]:
                    field.pulling[count] = label
                    count += 1
                field.pull[label] += belief * graph.seen[edge]
    best, saving = field.label[protein], field.belief[protein]
    best[0], saving[0] = field.unused[field.unused[0]], 0
    for at in range(count):
        label = field.pulling[at]
        trials = graph.runs[protein] * field.members[label] + field.runs[label]
        saved = (1 + psi) * field.pull[label] - trials
        field.pull[label] = 0
        for rank in range(ranks):
            if saved > saving[rank]:
                best[rank], label = label, best[rank]
                saving[rank], saved = saved, saving[rank]
