"""The files that a study leaves in its folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from copurify.evaluation.robustness import summary
from copurify.evaluation.sweep import Trial, to_frame, winners
from copurify.formats.exports.drafts import drafted


def tables(trials: Sequence[Trial], draws: pd.DataFrame) -> dict[str, pd.DataFrame]:
    return {
        "best": winners(trials),
        "sensitivity": to_frame(trials),
        "robustness": summary(draws),
        "robustness_subsets": draws,
    }


def write_tables(named: Mapping[str, pd.DataFrame], folder: Path) -> None:
    for name, table in named.items():
        with drafted(folder / f"{name}.tsv") as draft:
            table.to_csv(draft, sep="\t", index=False, float_format="%.6g")


def figure_paths(folder: Path, name: str) -> list[Path]:
    return [folder / f"{name}.svg", folder / f"{name}.png"]


def made_folder(output: Path | str) -> Path:
    folder = Path(output).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    return folder
