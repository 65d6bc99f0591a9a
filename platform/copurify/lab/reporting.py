"""Gathering all that the lab knows of a result into its HTML report."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from copurify.errors import CopurifyError
from copurify.lab.assessment import trusted
from copurify.lab.inputs import Inputs, organism_of
from copurify.lab.lookup import Lookup
from copurify.model import Network, arrays
from copurify.model.judgement import Judgement
from copurify.progress import bar, log
from copurify.report.findings import Assessment, Findings, Step, Sweep, Verdict
from copurify.store import published
from copurify.store.records import Result

if TYPE_CHECKING:
    from copurify.model import ComplexSet


class Reporting(Inputs, Lookup):
    def report(self, name: str, path: Path | str | None = None) -> Path:
        """Write one self-contained HTML file, by default NAME.html in the current folder.

        `name` is a complex set or an evaluation. For a data set or a network it is its newest
        prediction; a data set without one gets a report of its run quality.
        """
        from copurify.formats.exports.drafts import check_folder, drafted
        from copurify.report.page import render

        path = Path(path or re.sub(r"[^\w+-]", "_", name) + ".html").expanduser()
        if path.suffix.lower() not in (".html", ".htm"):
            raise CopurifyError(f"A report is a web page, so end {path.name!r} in .html.")
        check_folder(path)
        asked = self._result(name, "prediction", "reference", "evaluation", "dataset", "network")
        findings = self._findings(asked)
        with bar("Drawing the report"), drafted(path) as draft:
            draft.write_text(render(findings), encoding="utf-8")
        return path

    def _findings(self, asked: Result) -> Findings:
        results = {result.name: result for result in published.everything(self._graph)}
        subject = _subject(asked, results)
        evaluations = [asked] if asked.kind == "evaluation" else _evaluations(subject, results)
        behind = _lineage([subject.name], results)
        if not subject.inputs and evaluations:
            # A registered prediction has no data of its own, so its evaluation's stands in.
            cut = (n for n in evaluations[0].inputs if results[n].kind in ("dataset", "network"))
            behind = _lineage([*cut, subject.name], results)
        organism = organism_of(behind)
        references = [results[evaluation["reference"]] for evaluation in evaluations]
        findings = Findings(
            asked.name if asked.kind == "evaluation" else subject.name,
            gene_names=self._names_for([*references, *behind]),
            datasets=self._datasets([r for r in behind if r.kind == "dataset"], organism),
            assessments=[self._assessment(evaluation) for evaluation in evaluations],
            verdicts=_verdicts(self._read(evaluations[0])) if evaluations else {},
            sweeps=self._sweeps_on(behind, results),
            steps=[self._step(result) for result in behind],
        )
        if subject.kind == "dataset":
            return findings
        complexes = self._read(subject)
        if asked.kind == "evaluation":
            filters = (asked.parameters.get(key) for key in ("max_q", "min_support"))
            complexes = trusted(complexes, subject.name, *filters)
        network = next((self._read(r) for r in reversed(behind) if r.kind == "network"), None)
        return self._spelled_as(complexes, replace(findings, network=network), organism)

    def _names_for(self, results: list[Result]) -> dict[str, str]:
        """Gene names. A reference may bring them where the data states no organism."""
        organisms = dict.fromkeys(result.organism for result in results)
        return {p: gene for each in organisms for p, gene in self._gene_names(each).items()}

    def _spelled_as(self, complexes: "ComplexSet", findings: Findings, organism: str) -> Findings:
        from copurify.scoring.pooling import renamed

        genes, network = self._genes(organism), findings.network
        missing = (verdict.missing for verdict in findings.verdicts.values())
        scheme = arrays.sorted_names(complexes.proteins, *missing)
        if network:
            spelled = genes.translate(network.proteins, scheme).names
            network = Network.from_indices(spelled, network.a, network.b, network.weight)
        datasets = {
            name: renamed(data, genes.translate(data.proteins, scheme).names)
            for name, data in findings.datasets.items()
        }
        return replace(findings, complexes=complexes, network=network, datasets=datasets)

    def _step(self, result: Result) -> Step:
        publication = self._publication(result.name)
        return Step(
            result.kind, result.name, result.method, result.parameters, result.version, publication
        )

    def _assessment(self, evaluation: Result) -> Assessment:
        reference, cut = evaluation["reference"], evaluation["network"]
        publication = self._publication(reference)
        return Assessment(reference, cut, evaluation.facts, evaluation.parameters, publication)

    def _publication(self, name: str) -> str | None:
        record = self._catalog and self._catalog.record(name)
        return record.metadata.get("publication") if record else None

    def _sweeps_on(self, behind: list[Result], results: dict[str, Result]) -> list[Sweep]:
        """Those on the same data, also where it was scored otherwise."""
        catalog, own = self._catalog, {result.name for result in behind}
        if catalog is None:
            return []
        names = own | {r.name for r in results.values() if r.inputs and own.issuperset(r.inputs)}
        found = (
            Sweep(
                sweep["input"],
                sweep["method"],
                sweep["reference"],
                [
                    (setting, scores["composite"])
                    for setting, scores, _ in catalog.sweep_scores(sweep["key"])
                ],
            )
            for sweep in catalog.sweeps()
            if sweep["input"] in names
        )
        return [sweep for sweep in found if sweep.settings]


def _subject(asked: Result, results: dict[str, Result]) -> Result:
    if asked.kind == "evaluation":
        return results[asked["prediction"]]
    if asked.kind in ("prediction", "reference"):
        return asked
    for result in reversed(results.values()):
        if result.kind == "prediction" and asked in _lineage([result.name], results):
            log.info("Reporting on %s, the newest prediction from %s.", result.name, asked.name)
            return result
    if asked.kind == "network":
        raise CopurifyError(f"{asked.name!r} has no complexes yet. Run `copurify cluster` on it.")
    return asked


def _evaluations(subject: Result, results: dict[str, Result]) -> list[Result]:
    """The newest first. One of only the trusted complexes has no verdict on the others."""
    return [
        result
        for result in reversed(results.values())
        if result.facts.get("prediction") == subject.name and not result.parameters
    ]


def _lineage(names: list[str], results: dict[str, Result]) -> list[Result]:
    """These results and all behind them, each after its inputs."""
    found = (r for name in names for r in (*_lineage(results[name].inputs, results), results[name]))
    return list({result.name: result for result in found}.values())


def _verdicts(judged: Judgement) -> dict[str, Verdict]:
    columns = judged.verdict, judged.match, judged.overlap.tolist(), judged.missing, judged.extra
    return {name: Verdict(*row) for name, *row in zip(judged.complexes, *columns, strict=True)}
