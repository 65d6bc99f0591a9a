"""Why two proteins do or do not belong together, down to scores, runs and counts."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from copurify.errors import CopurifyError, some
from copurify.lab import reasons
from copurify.lab.complex_lookup import ComplexLookup
from copurify.lab.inputs import Inputs
from copurify.lab.lookup import Protein
from copurify.lab.reasons import Tally
from copurify.model.organisms import UNKNOWN, meet
from copurify.progress import log
from copurify.store import published
from copurify.store.evidence import Evidence, Run
from copurify.store.graph import Row
from copurify.store.records import Result

_ROLES = {"core": "a core member of", "attachment": "an attachment of", None: "not a member of"}


class Explanation(Inputs, ComplexLookup):
    def explain(
        self,
        protein: str,
        other: str,
        *,
        within: str | None = None,
        organism: str | int | None = None,
    ) -> dict[str, Any]:
        """Why a protein is or is not in a complex, or what ties it to another protein.

        `within` names the prediction or reference that the complex is in. The result has an
        `answer`, `notes` in words, and tables as lists of rows.
        """
        if within is None and self._means_protein(other, organism):
            return self._pair(self._protein(protein, organism), self._protein(other, organism))
        holder, name = self._complex(other, within, "--in SET")
        result = self._result(holder)
        return self._membership(self._protein(protein, organism or result.organism), result, name)

    def _means_protein(self, term: str, organism: str | int | None) -> bool:
        """A complex's name beats a mere alias: C11 is also an old name of yeast RPC11."""
        is_complex = bool(self._complexes_named(term, None))
        try:
            proteins = self._find([term], organism)[term]
        except CopurifyError as error:
            if is_complex:
                return False
            near = self._nearest(term, None)
            raise CopurifyError(f"No complex is called {term!r}.{near} {error}") from None
        if not is_complex:
            return True
        exact = any(term in (found["id"], found["name"]) for found in proteins)
        if exact:
            log.info("%s is taken as a protein. For the complex of that name, add --in SET.", term)
        return exact

    def _protein(self, term: str, organism: str | int | None) -> Protein:
        found = self._find([term], organism)[term]
        found = [protein for protein in found if protein["id"] == term] or found
        first = found[0]
        [twins] = Evidence(self._graph, [first["key"]]).twins.values()
        if any(protein["key"] not in twins for protein in found):
            options = some(f"{p['id']} (organism {p['organism']})" for p in found)
            raise CopurifyError(f"{term} could be {options}. Give its identifier, or --organism.")
        return first

    def _pair(self, first: Protein, second: Protein) -> dict[str, Any]:
        a, b = first["key"], second["key"]
        if a == b:
            raise CopurifyError(f"Both names mean {first['id']}. Name two different proteins.")
        datasets = self._datasets_of(meet({_called(p): p["organism"] for p in (first, second)}))
        evidence = Evidence(self._graph, [a, b])
        runs = evidence.runs(datasets)
        tally, names = Tally.of(runs, a, b), (_called(first), _called(second))
        theirs = {(row["set"], row["complex"]) for row in evidence.memberships(b)}
        by_dataset = groupby(runs, lambda run: run.dataset)
        tallies = {dataset: Tally.of(list(own), a, b) for dataset, own in by_dataset}
        telling = [r for r in runs if r.bait is not None or r.control or len(r.seen) == 2]
        scores = {n: found[a, b] for n, found in evidence.scores([a]).items() if (a, b) in found}
        notes = [] if scores else ["No network has a score for the pair."]
        if datasets:
            notes += tally.in_words(*names)
            notes.append(reasons.background(runs, a, names[0], datasets))
            notes.append(reasons.background(runs, b, names[1], datasets))
        return {
            "answer": f"{names[0]} with {names[1]}: {tally.status}.",
            "first": first["id"],
            "first_gene": first["name"],
            "second": second["id"],
            "second_gene": second["name"],
            "status": tally.status,
            "notes": notes + reasons.sources(datasets),
            "scores": [{"network": name, "weight": weight} for name, weight in scores.items()],
            "complexes": [
                {"set": row["set"], "complex": row["complex"]}
                for row in evidence.memberships(a)
                if (row["set"], row["complex"]) in theirs
            ],
            "datasets": [
                {"dataset": d, "status": t.status} | asdict(t) for d, t in tallies.items()
            ],
            "runs": [
                _run(run) | _amounts(run, a, "first_") | _amounts(run, b, "second_")
                for run in sorted(telling, key=lambda run: (run.bait is None, run.control))
            ],
        }

    def _membership(self, protein: Protein, holder: Result, name: str) -> dict[str, Any]:
        [found] = self._graph.read("explain.complex", set=holder.name, name=name)
        members = {member["key"]: member for member in found["members"]}
        evidence = Evidence(self._graph, [protein["key"], *members])
        # The set may spell the same gene otherwise.
        same = [k for k in (protein["key"], *evidence.twins[protein["key"]]) if k in members]
        if same and same[0] != protein["key"]:
            protein, evidence = members[same[0]], Evidence(self._graph, list(members))
        key, own = protein["key"], members.get(protein["key"], {})
        others = [member for member in members if member != key]
        names = {k: _called(p) for k, p in (members | {key: protein}).items()}

        # A set that was registered, or made from a registered network, has no runs of its own.
        datasets = self._origins(holder) or self._datasets_of(holder.organism, protein["organism"])
        runs = evidence.runs(datasets)
        inputs = (self._result(used) for used in holder.inputs)
        source = next((used.name for used in inputs if used.kind == "network"), None)
        # Without a network of its own, the newest one that scores the protein has to do.
        network = source or next(reversed(evidence.scores([key])), None)
        weights = evidence.scores(list(names), network).get(network, {}) if network else {}
        elsewhere = [row for row in evidence.memberships(key) if row["set"] == holder.name]

        notes, least = [], holder.parameters.get("threshold")
        if holder.method == "hci":
            clustered = {pair: w for pair, w in weights.items() if least is None or w >= least}
            core = [k for k, member in members.items() if member["role"] == "core"]
            notes.append(reasons.by_hci(clustered, key, own.get("role"), core, names))
        if network:
            notes += reasons.by_scores(weights, key, others, network, least)
        if datasets:
            notes += reasons.by_runs(runs, key, others, names[key])
            notes.append(reasons.background(runs, key, names[key], datasets))
        notes += _known(found["judged"], protein, bool(own)) + reasons.sources(datasets)
        known = (found["judged"] or {}).get("match")
        title = f"{name} ({known})" if known else name
        rows = [_member(members[k], weights.get((key, k)), Tally.of(runs, key, k)) for k in others]
        return {
            "answer": f"{names[key]} is {_ROLES[own.get('role')]} {title} in {holder.name}.",
            "protein": protein["id"],
            "gene": protein["name"],
            "set": holder.name,
            "complex": name,
            "member": bool(own),
            "role": own.get("role"),
            "status": reasons.strongest([row["status"] for row in rows]),
            "support": own.get("support"),
            "q_value": found["q_value"],
            "network": network,
            "other_complexes": [row["complex"] for row in elsewhere if row["complex"] != name],
            "notes": notes,
            "members": sorted(rows, key=lambda row: (row["weight"] is None, -(row["weight"] or 0))),
            "runs": _member_runs(runs, key, others),
        }

    def _datasets_of(self, *organisms: str) -> list[Result]:
        stated = set(organisms) - {UNKNOWN}
        return [
            result
            for result in published.everything(self._graph)
            if result.kind == "dataset" and (not stated or result.organism in {*stated, UNKNOWN})
        ]


def _called(protein: Protein) -> str:
    return str(protein["name"] or protein["id"])


def _run(run: Run) -> Row:
    return {"dataset": run.dataset, "run": run.name, "bait": run.label, "control": run.control}


def _amounts(run: Run, protein: int, prefix: str = "") -> Row:
    count, intensity = run.seen.get(protein, (None, None))
    columns = {"seen": protein in run.seen, "count": count, "intensity": intensity}
    return {prefix + column: value for column, value in columns.items()}


def _member(member: Protein, weight: float | None, tally: Tally) -> Row:
    return {
        "member": member["id"],
        "gene": member["name"],
        "role": member["role"],
        "weight": weight,
        "status": tally.status,
        "runs_as_bait": tally.second_runs,
        "saw_protein": tally.second_saw_first,
        "seen_by_protein": tally.first_saw_second,
        "together": tally.together,
    }


def _member_runs(runs: Sequence[Run], protein: int, others: Sequence[int]) -> list[Row]:
    """The runs of the protein and of the members, then others that saw both, then its controls."""
    telling = [
        run
        for run in runs
        if run.bait is not None or (protein in run.seen and (run.control or len(run.seen) > 1))
    ]
    telling.sort(
        key=lambda r: (r.bait != protein, r.bait is None, r.control, protein not in r.seen)
    )
    return [
        _run(run) | _amounts(run, protein) | {"members_seen": len(run.seen.keys() & others)}
        for run in telling
    ]


def _known(judged: Row | None, protein: Protein, member: bool) -> list[str]:
    if not judged or not judged["match"]:
        return []
    listed = protein["id"] in judged["extra" if member else "missing"]
    if member or listed:
        return [f"It is {'not ' * (member and listed)}a known member of {judged['match']}."]
    return []
