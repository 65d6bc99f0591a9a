"""Scoring purifications, and clustering scores or purifications into complexes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from copurify import progress
from copurify.clustering import METHODS
from copurify.errors import CopurifyError
from copurify.lab.base import Made, Name
from copurify.lab.inputs import Inputs, organism_of
from copurify.methods import Method, Parameter, parameters_of, settings_of
from copurify.model import ComplexSet, Network, Purifications
from copurify.scoring import SCORES
from copurify.store import snapshots
from copurify.store.records import Record, Result

if TYPE_CHECKING:
    import pandas as pd

Settings = dict[str, Any]

_BAIT_PREY_ONLY = (
    "%s scores bait-prey pairs only, so two preys that were never baits have no pair, even within "
    "a complex. HCI reads a missing pair as a no: it finds only complexes whose members were "
    "nearly all baits, and splits the rest. A score such as sai, pe or hgscore has prey-prey pairs."
)


class Derivation(Inputs):
    def score(
        self,
        *datasets: str,
        method: str = "sai",
        name: str | Name | None = None,
        parameters: Mapping[str, object] | None = None,
    ) -> Result:
        """Score the protein pairs of one data set, or of several pooled, and store the network."""
        score = SCORES[method]
        own, preparation = settings(score, parameters)
        named = Name.of(name, "+".join(datasets), score.name)
        sources = self._results(datasets, "dataset")
        self._writer()
        data = self._pooled(sources, preparation)
        return self._store_network(named, score, sources, data, own, preparation)

    def cluster(
        self,
        *inputs: str,
        method: str | None = None,
        name: str | Name | None = None,
        threshold: float | None = None,
        parameters: Mapping[str, object] | None = None,
        q_values: bool = False,
    ) -> Result:
        """Predict complexes from a network or, for methods that use them, from data sets.

        The method is hci for a network and hci-plus for data sets, unless given. `threshold` keeps
        the pairs that weigh at least that. `q_values` adds a q-value to each complex and a support
        to each membership, by running again on shuffled purifications.
        """
        sources = self._results(inputs, "network", "dataset")
        chosen = METHODS[method or ("hci" if sources[0].kind == "network" else "hci-plus")]
        own, preparation = settings(chosen, parameters)
        named = Name.of(name, "+".join(inputs), chosen.name)
        check_inputs(chosen, sources, threshold)
        self._writer()
        data, network = None, sources[0] if sources[0].kind == "network" else None
        if network is None:
            data = self._pooled(sources, preparation)
            if Network in chosen.inputs:
                network_name = Name.of(None, named.text, "pairs")
                network = self._store_network(network_name, chosen, sources, data, {}, preparation)
                sources = [*sources, network]
        elif q_values:
            data = self._scored_purifications(network)
        if network and network["bait_prey_only"] and chosen.name == "hci":
            progress.log.warning(_BAIT_PREY_ONLY, network.name)

        def arguments(purifications: Purifications | None, pairs: Network | None) -> list[object]:
            given = {Purifications: purifications, Network: pairs and pairs.thresholded(threshold)}
            return [given[kind] for kind in chosen.inputs]

        def predict(purifications: Purifications | None, pairs: Network | None) -> ComplexSet:
            found: ComplexSet = chosen.function(*arguments(purifications, pairs), **own)
            return found

        def make() -> Made:
            pairs = self._read(network) if network else None
            with progress.bar(f"Clustering with {chosen.name}"):
                found = predict(data, pairs)
                if q_values and data and found.q_value is None:
                    found = _assessed(
                        found,
                        data,
                        pairs,
                        _scorer(network) if network else None,
                        predict,
                        threshold,
                    )
            return Made(found, _estimated(chosen, own, arguments(data, pairs)[0]))

        asked = {"threshold": threshold, "q_values": q_values or None}
        used = own | preparation | {key: value for key, value in asked.items() if value is not None}
        plan = Result(named.text, "prediction", organism_of(sources), chosen.name, used)
        recipe = snapshots.digest(data) if data else ""
        return self._store(named, Record(plan, recipe), make, inputs=sources)

    def methods(self, name: str | None = None) -> "pd.DataFrame":
        """The scores and clustering methods, or the one named: a row each, and one a parameter."""
        import pandas as pd

        every = SCORES.methods | METHODS.methods
        if name and name not in every:
            raise CopurifyError(f"There is no method {name!r}. Choose from: {', '.join(every)}.")
        rows: list[tuple[object, ...]] = []
        for method in [every[name]] if name else every.values():
            command = "score" if method.name in SCORES.methods else "cluster"
            rows.append((command, method.name, None, None, None, method.summary))
            shown = _parameters(method) if name else method.parameters
            rows += [
                (command, method.name, p.name, p.default, p.valid, p.option.help)
                for p in shown.values()
            ]
        columns = ["command", "method", "parameter", "default", "values", "meaning"]
        return pd.DataFrame(rows, columns=columns, dtype=object)

    def _store_network(
        self,
        name: Name,
        score: Method,
        sources: Sequence[Result],
        data: Purifications,
        own: Settings,
        preparation: Settings,
    ) -> Result:
        plan = Result(name.text, "network", organism_of(sources), score.name, own | preparation)

        def make() -> Made:
            estimated = _estimated(score, own, data)
            with progress.bar(f"Scoring with {score.name}"):
                network = _scorer(replace(plan, parameters=own | estimated))(data)
            if not network:
                raise CopurifyError(
                    f"{score.name} finds no protein pair in {', '.join(s.name for s in sources)}. "
                    "It needs runs that detect more than their bait; on a few runs, try dice."
                )
            return Made(network, estimated)

        return self._store(name, Record(plan, snapshots.digest(data)), make, inputs=sources)

    def _scored_purifications(self, network: Result) -> Purifications:
        """The runs that a network was scored from, filtered as they were then."""
        if not network.inputs:
            raise CopurifyError(
                f"q-values come from shuffling purifications, and {network.name!r} was registered "
                "as a network. Register and score its purifications, or leave out --q-values."
            )
        return self._pooled(self._results(network.inputs), preparation_of(network))


def settings(method: Method, given: Mapping[str, object] | None) -> tuple[Settings, Settings]:
    """The method's own parameters, and those of the filter that purifications pass first."""
    every = settings_of(method.name, _parameters(method), given or {})
    own = {name: every.pop(name) for name in method.parameters}
    return own, every


def _parameters(method: Method) -> dict[str, Parameter]:
    if Purifications not in method.inputs:
        return method.parameters
    from copurify.scoring.preparation import prepare

    return method.parameters | parameters_of(prepare)


def _estimated(method: Method, own: Settings, data: object) -> Settings:
    """The values that a method takes from its data for the parameters that were left open."""
    if None not in own.values() or not hasattr(method.module, "estimated"):
        return {}
    return {key: value for key, value in method.module.estimated(data).items() if own[key] is None}


def preparation_of(result: Result) -> Settings:
    """The parameters of the filter that a result's purifications passed."""
    from copurify.scoring.preparation import prepare

    return {k: v for k, v in result.parameters.items() if k in parameters_of(prepare)}


def _scorer(network: Result) -> Callable[[Purifications], Network]:
    """What made this network: a score with its parameters, or a clustering method's own score."""
    if network.method in METHODS.methods:
        own: Callable[[Purifications], Network] = METHODS[network.method].module.pair_scores
        return own
    score = SCORES[network.method]
    given = {name: network.parameters[name] for name in score.parameters}
    return lambda data: score.function(data, **given)


def _assessed(
    found: ComplexSet,
    data: Purifications,
    pairs: Network | None,
    score: Callable[[Purifications], Network] | None,
    predict: Callable[[Purifications | None, Network | None], ComplexSet],
    threshold: float | None,
) -> ComplexSet:
    from copurify.clustering.significance import assess

    def pipeline(shuffled: Purifications) -> tuple[Network | None, ComplexSet]:
        chance = score(shuffled) if score else None
        # Chance pairs often all fall under a threshold that real ones pass.
        if chance is not None and threshold is not None and not (chance.weight >= threshold).any():
            return chance, ComplexSet.from_members([])
        return chance, predict(shuffled, chance)

    return assess(found, data, pairs, pipeline)


def check_inputs(method: Method, sources: Sequence[Result], threshold: float | None) -> None:
    kinds = [source.kind for source in sources]
    if Purifications not in method.inputs:
        if kinds != ["network"]:
            raise CopurifyError(
                f"{method.name} clusters one network. Make one with `copurify score`, "
                "or use --method hci-plus, which takes data sets."
            )
    elif "network" in kinds:
        raise CopurifyError(
            f"{method.name} works on purifications, not on a network. Name one or more data sets."
        )
    elif threshold is not None:
        raise CopurifyError(f"{method.name} works on purifications. Leave out --threshold.")
