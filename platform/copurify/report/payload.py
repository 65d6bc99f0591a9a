"""The data that the page's scripts draw from. A protein is its position in one shared list."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from copurify.model import ComplexSet, Network, arrays
from copurify.model.arrays import Names
from copurify.report.evidence import MOST_PROTEINS, Detections, Pairs, rounded
from copurify.report.findings import Findings, Sweep, Verdict
from copurify.report.overlap_map import overlap_map
from copurify.report.quality import Quality

Json = dict[str, Any]


def payload(findings: Findings, qualities: Mapping[str, Quality]) -> Json:
    found: Json = {
        "quality": [
            {"preys": q.preys.tolist(), "agreement": rounded(q.agreement[~np.isnan(q.agreement)])}
            for q in qualities.values()
        ],
        "sweeps": [_sweep(sweep, findings) for sweep in findings.sweeps],
        "complexes": [],
    }
    if not findings.complexes:
        return found
    proteins = arrays.sorted_names(
        findings.complexes.proteins,
        *(verdict.missing for verdict in findings.verdicts.values()),
        *(data.proteins for data in findings.datasets.values()),
    )
    detections = Detections(findings.datasets, proteins)
    chart = overlap_map(findings.complexes)
    return found | {
        "ids": proteins.tolist(),
        "genes": [findings.gene_names.get(protein) or "" for protein in proteins],
        "baits": np.flatnonzero(detections.runs[:-1]).tolist(),
        "amount": detections.amount,
        "complexes": _complexes(findings, findings.complexes, proteins, detections),
        "map": {
            "overlapping": chart.overlapping,
            "shown": chart.shown.tolist(),
            "places": chart.places.round(2).tolist(),
            "links": chart.links.tolist(),
        },
    }


def _complexes(
    findings: Findings, complexes: ComplexSet, proteins: Names, detections: Detections
) -> list[Json]:
    place = {protein: at for at, protein in enumerate(proteins)}
    every = arrays.positions(complexes.proteins, proteins)[complexes.members]
    pairs = Pairs(findings.network or Network.from_pairs([]), proteins)
    q_values = None if complexes.q_value is None else rounded(complexes.q_value)
    records = []
    for at, (start, end) in enumerate(pairwise(complexes.indptr.tolist())):
        name, members, core = complexes.names[at], every[start:end], complexes.core[start:end]
        verdict = findings.verdicts.get(name, Verdict(""))
        ordered = np.concatenate((pairs.ordered(members[core]), members[~core]))
        missing = np.array([place[protein] for protein in verdict.missing], dtype=ordered.dtype)
        shown = np.concatenate((ordered, missing))[:MOST_PROTEINS]
        record = {
            "name": name,
            "members": ordered.tolist(),
            "core": int(core.sum()),
            "shown": len(shown),
            "verdict": verdict.verdict,
            "match": verdict.match,
            "overlap": verdict.overlap and round(verdict.overlap, 3),
            "missing": missing.tolist(),
            "extra": [place[protein] for protein in verdict.extra],
            "q": q_values and q_values[at],
            "pairs": pairs.drawn(shown),
        }
        if complexes.support is not None:
            support = complexes.support[start:end][np.searchsorted(members, ordered)]
            record["support"] = rounded(support)
        if findings.datasets:
            record["dots"] = detections.dots(shown, min(len(ordered), len(shown)))
        records.append(record)
    return records


def _sweep(sweep: Sweep, findings: Findings) -> Json:
    """A column of values for each parameter that varies."""
    names = dict.fromkeys(name for parameters, _ in sweep.settings for name in parameters)
    columns = {name: [parameters.get(name) for parameters, _ in sweep.settings] for name in names}
    comparable = (
        each.scores.get("composite")
        for each in findings.assessments
        if (each.reference, each.cut) == (sweep.reference, sweep.input)
    )
    return {
        "varied": [(name, values) for name, values in columns.items() if len(set(values)) > 1],
        "composite": rounded(np.array([composite for _, composite in sweep.settings])),
        "own": next(comparable, None),
    }
