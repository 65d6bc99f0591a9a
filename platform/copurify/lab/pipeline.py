"""The whole job in one call."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from copurify.clustering import DEFAULT_METHOD, METHODS
from copurify.errors import CopurifyError
from copurify.lab import registration
from copurify.lab.assessment import Assessment
from copurify.lab.base import Name
from copurify.lab.connection import NoLabError
from copurify.lab.derivation import Derivation, settings
from copurify.lab.registration import Delivery, Registration
from copurify.model import Purifications
from copurify.model.organisms import UNKNOWN, meet
from copurify.scoring import SCORES
from copurify.store.records import Result


@dataclass(frozen=True)
class Run:
    """What `run` stored. `run["composite"]` reads the evaluation."""

    dataset: Result
    receipt: dict[str, Any]
    network: Result | None
    prediction: Result
    reference: Result | None
    evaluation: Result | None

    def __getitem__(self, fact: str) -> Any:
        return self.to_dict()[fact]

    @property
    def results(self) -> list[Result]:
        return [result for result in vars(self).values() if isinstance(result, Result)]

    def to_dict(self) -> dict[str, Any]:
        facts = {fact: value for result in self.results for fact, value in result.facts.items()}
        counts = {fact: facts[fact] for fact in ("purifications", "pairs") if fact in facts}
        names = {result.kind: result.name for result in self.results}
        scores = dict((self.evaluation or self.prediction).facts)
        cut = {"cut_to": scores.pop("network")} if self.evaluation else {}
        return names | counts | cut | scores | {"receipt": self.receipt}


class Pipeline(Registration, Derivation, Assessment):
    def run(
        self,
        *files: Path | str,
        reference: Path | str | None = None,
        name: str | None = None,
        method: str = DEFAULT_METHOD,
        score: str | None = None,
        threshold: float | None = None,
        parameters: Mapping[str, object] | None = None,
        q_values: bool = False,
        organism: str | int | None = None,
        samples: Path | str | None = None,
        format: str | None = None,
        columns: Mapping[str, str] | None = None,
        meta: Mapping[str, object] | None = None,
    ) -> Run:
        """Register purifications, score them, predict complexes and, given a reference, evaluate.

        `reference` is a file, or the name of a registered one. `score` (sai unless given) is for
        methods that cluster a network. `parameters` go to the method or the score that has them.
        """
        clustering, given = METHODS[method], dict(parameters or {})
        scoring = None if Purifications in clustering.inputs else SCORES[score or "sai"]
        if scoring is None and (score or threshold is not None):
            raise CopurifyError(
                f"{clustering.name} works on the purifications themselves. Leave out --score and "
                "--threshold, or choose a method that clusters a network, such as --method hci."
            )
        known = {key for part in settings(scoring, {}) for key in part} if scoring else set()
        for_score = {key: given.pop(key) for key in known & given.keys()}
        # Whatever can be refused is refused before the first thing is stored.
        for step, values in ((scoring, for_score), (clustering, given)):
            if step:
                settings(step, values)
        delivery = registration.read("purifications", files, organism, samples, format, columns)
        named = Name(name or registration.stem(files[0]))
        standard = None if reference is None else self._find_reference(reference, delivery)

        registered = self._deliver(delivery, named, meta or {})
        dataset, network = registered.result, None
        if isinstance(standard, Delivery):
            default = Name.of(None, registration.stem(standard.paths[0]))
            standard = self._deliver(standard, default, {}).result
        if scoring:
            network = self.score(dataset.name, method=scoring.name, parameters=for_score)
        prediction = self.cluster(
            (network or dataset).name,
            method=method,
            name=Name.of(None, dataset.name, clustering.name),
            threshold=threshold,
            parameters=given,
            q_values=q_values,
        )
        network = next((r for r in self._results(prediction.inputs) if r.kind == "network"), None)
        evaluation = standard and self.evaluate(prediction.name, standard.name)
        return Run(dataset, registered.receipt, network, prediction, standard, evaluation)

    def demo(self, *, baits: int = 300, seed: int = 0) -> Run:
        """Simulate a screen, and `run` it against the complexes that were planted in it."""
        from copurify.formats import exports
        from copurify.simulation import simulate

        screen = simulate(baits, seed=seed)
        name = "demo" if (baits, seed) == (300, 0) else f"demo-{baits}-{seed}"
        with TemporaryDirectory() as scratch:
            runs, planted = Path(scratch, f"{name}.tsv"), Path(scratch, f"{name}-planted.gmt")
            exports.write(screen.purifications, runs, title=name)
            exports.write(screen.complexes, planted, title=name)
            return self.run(runs, reference=planted, meta={"simulated": "yes", "seed": seed})

    def _find_reference(self, reference: Path | str, data: Delivery) -> Delivery | Result:
        organism = data.imported.organism
        if Path(reference).expanduser().exists():
            return registration.read(
                "reference", [reference], None if organism == UNKNOWN else organism
            )
        try:
            found = self._result(str(reference), "reference")
        except NoLabError:
            raise CopurifyError(
                f"There is no file {reference}. Check the path of the reference."
            ) from None
        except CopurifyError as error:
            raise CopurifyError(f"There is no file {reference}. {error}") from None
        meet({data.paths[0].name: organism, found.name: found.organism})
        return found
