"""The paper's study on a lab's own data: sweeps, robustness, and predictions side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from copurify.clustering import METHODS
from copurify.errors import CopurifyError
from copurify.lab.base import Name, fingerprint
from copurify.lab.derivation import Derivation, Settings, check_inputs, settings
from copurify.lab.inputs import organism_of, strangers
from copurify.methods import Method
from copurify.model import ComplexSet, Network, Purifications
from copurify.progress import log
from copurify.store import snapshots
from copurify.store.records import Result

if TYPE_CHECKING:
    import pandas as pd

    from copurify.evaluation.comparison import Comparison
    from copurify.evaluation.grids import Setting
    from copurify.evaluation.sweep import Data, Trial

RIVALS = ("mcl", "clusterone")
PUBLIC_DATA, PAPER = "copurify-data", "copurify-paper"


@dataclass(frozen=True)
class _Plan:
    """One method's settings, and the parameters of the filter that purifications pass first."""

    method: Method
    settings: "list[Setting]"
    preparation: Settings


class Studies(Derivation):
    def sweep(
        self,
        *inputs: str,
        reference: str,
        method: str | Sequence[str] | None = None,
        grid: Mapping[str, object] | None = None,
        thresholds: Sequence[float | None] = (None,),
        name: str | None = None,
        figure: Path | str | None = None,
        scheduler: str | None = None,
    ) -> "pd.DataFrame":
        """Cluster with every setting of a grid, and return one row of scores for each.

        `method` defaults to MCL and ClusterONE. `grid` gives a parameter one value or several;
        others range over the paper's grids. None among the `thresholds` is the whole network.
        Settings that the catalog has are not run again. `name` stores the best setting as a
        prediction. `scheduler` is the address of a Dask cluster.
        """
        from copurify.evaluation.sweep import best, to_frame

        named = None if name is None else Name(name)
        plans, paths = _plans(method or RIVALS, grid or {}, thresholds), _figure_paths(figure)
        trials, _ = self._trials(inputs, reference, plans, scheduler)
        if paths:
            _draw_sensitivity(trials, inputs, reference, paths)
        if named:
            top = best(trials)
            self.cluster(
                *inputs,
                method=top.method,
                name=named,
                threshold=top.setting.threshold,
                parameters=top.setting.parameters | plans[top.method].preparation,
            )
            log.info("%s was tuned on %s, so its score there flatters it.", name, reference)
        return to_frame(trials)

    def robustness(
        self,
        *inputs: str,
        reference: str,
        method: str | Sequence[str] | None = None,
        grid: Mapping[str, object] | None = None,
        thresholds: Sequence[float | None] = (None,),
        fractions: Sequence[float] | None = None,
        subsets: int = 100,
        seed: int = 0,
        each: bool = False,
        figure: Path | str | None = None,
        output: Path | str | None = None,
        scheduler: str | None = None,
    ) -> "pd.DataFrame":
        """Tune each method on random subsets of the reference, and score the setting it picks.

        Returns one row for each method, threshold and fraction, or with `each` one for each
        subset. It runs the same sweep as `sweep`, or reuses it, and by default adds HCI.
        `output` is a folder for the whole study: every table, and both figures.
        """
        from copurify.evaluation.robustness import FRACTIONS, Design, robustness, summary
        from copurify.lab import study_output

        design = Design(FRACTIONS if fractions is None else fractions, subsets, seed)
        plans = _plans(method or (*RIVALS, "hci"), grid or {}, thresholds)
        paths = _figure_paths(figure)
        trials, known = self._trials(inputs, reference, plans, scheduler)
        draws = robustness(trials, known, design, scheduler=scheduler)
        if output is not None:
            folder = study_output.made_folder(output)
            study_output.write_tables(study_output.tables(trials, draws), folder)
            curves = study_output.figure_paths(folder, "sensitivity")
            _draw_sensitivity(trials, inputs, reference, curves)
            paths += study_output.figure_paths(folder, "robustness")
            log.info("The tables and figures are in %s.", folder)
        if paths:
            from copurify.report import figures

            title = f"{' + '.join(inputs)}: trained on part of {reference}"
            figures.robustness(trials, draws, title, *paths)
        return draws if each else summary(draws)

    def compare(
        self, *predictions: str, reference: str, network: str | Sequence[str] | None = None
    ) -> "Comparison":
        """Score predictions on one reference under one cut, and match their complexes up.

        The reference is cut to the proteins of `network` (networks or data sets); by default to
        those of everything that the predictions came from. Nothing is stored.
        """
        from copurify.evaluation.comparison import compare

        ours = self._results(predictions, "prediction", "reference")
        theirs = self._result(reference, "reference", "prediction")
        names = [network] if isinstance(network, str) else network
        cut = self._results(names, "network", "dataset") if names else self._common_cut(ours)
        organism = organism_of([*ours, theirs, *cut])
        genes, proteins = self._genes(organism), self._proteins(cut, organism)
        spelled = {}
        for result in ours:
            found: ComplexSet = self._read(result)
            found = found.renamed(genes.translate(found.proteins, proteins).names)
            if found and set(proteins).isdisjoint(found.proteins):
                raise strangers(result.name, found.proteins, cut[0].name, proteins)
            spelled[result.name] = found
        compared = compare(spelled, self._cut_reference(theirs, cut)[0])
        scope = {"reference": reference, "network": " + ".join(result.name for result in cut)}
        return replace(compared, scores=compared.scores.assign(**scope))

    @staticmethod
    def fetch(folder: Path | str = PUBLIC_DATA, *, mirror: str | None = None) -> "pd.DataFrame":
        """Download the paper's public files that the folder lacks, and list all with their credits.

        A `mirror` is a server that has them under the same paths as GitHub.
        """
        from copurify.lab import public_data

        return public_data.fetch(Path(folder).expanduser(), public_data.FILES, mirror)

    @staticmethod
    def reproduce(
        data: Path | str = PUBLIC_DATA,
        output: Path | str = PAPER,
        *,
        subsets: int = 100,
        seed: int = 0,
        mirror: str | None = None,
        scheduler: str | None = None,
    ) -> "pd.DataFrame":
        """Write the paper's tables and figures, and return each method's best on each network.

        Public files that the folder `data` lacks are fetched into it. Nothing is stored in a lab.
        """
        from copurify.evaluation.robustness import Design
        from copurify.lab.reproduction import reproduce

        design = Design(subsets=subsets, seed=seed)
        return reproduce(Path(data).expanduser(), output, design, mirror, scheduler)

    def _common_cut(self, predictions: Sequence[Result]) -> list[Result]:
        derived = [result for result in predictions if result.inputs] or predictions
        cuts = {part.name: part for result in derived for part in self._default_cut(result)}
        return [cuts[name] for name in sorted(cuts)]

    def _trials(
        self, inputs: Sequence[str], reference: str, plans: dict[str, _Plan], scheduler: str | None
    ) -> "tuple[list[Trial], ComplexSet]":
        """Every plan's trials, and the cut reference that they were scored on."""
        sources = self._results(inputs, "network", "dataset")
        theirs = self._result(reference, "reference", "prediction")
        for plan in plans.values():
            check_inputs(plan.method, sources, None)
        self._writer()
        known, _ = self._cut_reference(theirs, sources)
        log.info(
            "Scoring on %d complexes of %s, cut to the proteins of %s.",
            len(known),
            reference,
            " + ".join(inputs),
        )
        resumed = partial(self._resumed, known, inputs, reference, scheduler)
        if sources[0].kind == "network":
            return resumed([self._read(sources[0])], list(plans.values())), known
        sweeps = (resumed(self._runs(sources, plan), [plan]) for plan in plans.values())
        return [trial for trials in sweeps for trial in trials], known

    def _runs(self, datasets: Sequence[Result], plan: _Plan) -> "Data":
        runs = self._pooled(datasets, plan.preparation)
        return [
            plan.method.module.pair_scores(runs) if kind is Network else runs
            for kind in plan.method.inputs
        ]

    def _resumed(
        self,
        known: ComplexSet,
        inputs: Sequence[str],
        reference: str,
        scheduler: str | None,
        data: "Data",
        plans: Sequence[_Plan],
    ) -> "list[Trial]":
        """Run the settings that the catalog lacks for this very data, and keep each as it ends."""
        from importlib.metadata import version

        from copurify.evaluation.sweep import sweep
        from copurify.lab.trials import from_row, to_row

        catalog, keys, done = self._writer().catalog, {}, []
        digests = [snapshots.digest(content) for content in (*data, known)]
        for method in (plan.method for plan in plans):
            key = fingerprint(method.name, inputs, reference, digests, version("copurify"))
            catalog.save_sweep(key, inputs[0], reference, method.name)
            keys[method.name] = key
            done += [from_row(method, row) for row in catalog.sweep_scores(key)]

        def keep(trials: "list[Trial]") -> None:
            catalog.save_sweep_scores(keys[trials[0].method], [to_row(trial) for trial in trials])

        wanted = [setting for plan in plans for setting in plan.settings]
        return sweep(data, known, wanted, known=done, keep=keep, scheduler=scheduler)


def _plans(
    names: str | Sequence[str], grid: Mapping[str, object], thresholds: Sequence[float | None]
) -> dict[str, _Plan]:
    """Each method takes the axes that it has. One that no method has is the filter's, or wrong."""
    from copurify.evaluation.grids import settings_of

    methods = [METHODS[name] for name in ([names] if isinstance(names, str) else names)]
    valid = {name: p.valid for method in methods for name, p in method.parameters.items()}
    rest = {name: given for name, given in grid.items() if name not in valid}
    if rest and len(methods) > 1 and Purifications not in methods[0].inputs:
        listed = "; ".join(f"{name} ({values})" for name, values in valid.items())
        raise CopurifyError(f"No method here has a parameter {min(rest)!r}. They take {listed}.")
    plans = {}
    for method in methods:
        own = {name: given for name, given in grid.items() if name in method.parameters}
        preparation = settings(method, rest)[1]
        plans[method.name] = _Plan(method, settings_of(method, own, thresholds), preparation)
    return plans


def _figure_paths(figure: Path | str | None) -> list[Path]:
    if figure is None:
        return []
    from copurify.report import figures

    path = Path(figure).expanduser()
    figures.check(path)
    return [path]


def _draw_sensitivity(
    trials: "Sequence[Trial]", inputs: Sequence[str], reference: str, paths: Sequence[Path]
) -> None:
    from copurify.report import figures

    title = f"Sensitivity to parameters, on {reference}"
    figures.sensitivity({" + ".join(inputs): trials}, title, *paths)
