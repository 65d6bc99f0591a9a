"""Evaluating a prediction against known complexes."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from copurify.errors import CopurifyError
from copurify.lab.base import Made, Name, fingerprint
from copurify.lab.inputs import Inputs, organism_of
from copurify.model import ComplexSet
from copurify.store import snapshots
from copurify.store.records import Record, Result


class Assessment(Inputs):
    def evaluate(
        self,
        prediction: str,
        reference: str,
        *,
        network: str | Sequence[str] | None = None,
        name: str | None = None,
        max_q: float | None = None,
        min_support: float | None = None,
    ) -> Result:
        """Score a prediction, and store a verdict on each complex. Read `result["composite"]`.

        The reference is first cut to the proteins of `network` (networks or data sets); by default
        to those that the prediction came from. `max_q` and `min_support` filter the prediction.
        """
        from copurify.evaluation.measures import measure
        from copurify.evaluation.verdicts import judge

        ours, theirs = (self._result(n, "prediction", "reference") for n in (prediction, reference))
        names = [network] if isinstance(network, str) else network
        cut = self._results(names, "network", "dataset") if names else self._default_cut(ours)
        self._writer()
        known, predicted = self._cut_reference(theirs, cut, ours)
        assert predicted is not None
        predicted = trusted(predicted, prediction, max_q, min_support)
        compared = {"prediction": prediction, "reference": reference}
        facts: dict[str, object] = compared | {"network": " + ".join(result.name for result in cut)}
        facts |= asdict(measure(predicted, known))
        facts |= {"references_dropped": theirs["complexes"] - len(known)}
        if "significant" in ours.facts:
            facts |= {"significant": predicted.significant}
        made = Made(judge(predicted, known), facts=facts)
        filters = {"max_q": max_q, "min_support": min_support}
        filters = {key: value for key, value in filters.items() if value is not None}
        inputs = list({result.name: result for result in (ours, theirs, *cut)}.values())
        named = Name.of(name, prediction, "vs", reference)
        plan = Result(named.text, "evaluation", organism_of(inputs), parameters=filters)
        # Aliases registered since can change the outcome, so the outcome is part of the recipe.
        recipe = fingerprint(facts, filters, snapshots.digest(made.content))
        return self._store(named, Record(plan, recipe), lambda: made, inputs=inputs)


def trusted(
    content: object, name: str, max_q: float | None, min_support: float | None
) -> ComplexSet:
    """The complexes with at most this q-value, and their members with at least this support."""
    check_filters(max_q, min_support)
    unfiltered = max_q is None and min_support is None
    if isinstance(content, ComplexSet) and unfiltered:
        return content
    if not isinstance(content, ComplexSet) or content.q_value is None or content.support is None:
        raise no_q_values(name)
    sure = content.q_value[content.owner] <= (np.inf if max_q is None else max_q)
    return content.keeping(sure & (content.support >= (min_support or 0)))


def check_filters(max_q: float | None, min_support: float | None) -> None:
    if not all(value is None or 0 <= value <= 1 for value in (max_q, min_support)):
        raise CopurifyError("A q-value or a support lies between 0 and 1. Try --max-q 0.05.")


def no_q_values(name: str) -> CopurifyError:
    return CopurifyError(
        f"{name!r} has no q-values or supports to filter by. Predictions get them from "
        "`cluster --method hci-plus`, or from `cluster --q-values`."
    )
