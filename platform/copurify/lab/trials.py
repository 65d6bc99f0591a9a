"""A sweep's trials as the catalog keeps them."""

import json
import zlib
from dataclasses import asdict
from typing import Any

from copurify.evaluation.grids import Setting
from copurify.evaluation.measures import Scores
from copurify.evaluation.sweep import Trial
from copurify.methods import Method
from copurify.model import ComplexSet

Row = tuple[dict[str, Any], dict[str, Any], bytes]


def to_row(trial: Trial) -> Row:
    setting = {"threshold": trial.setting.threshold} | trial.setting.parameters
    return setting, asdict(trial.scores), zlib.compress(json.dumps(list(trial.complexes)).encode())


def from_row(method: Method, row: Row) -> Trial:
    setting, scores, clusters = row
    parameters = {name: setting[name] for name in method.parameters}
    return Trial(
        Setting(method.name, setting["threshold"], parameters),
        ComplexSet.from_members(json.loads(zlib.decompress(clusters))),
        Scores(**scores),
    )
