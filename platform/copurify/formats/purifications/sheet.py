"""Sample sheets: each run's bait, and whatever else the lab records about it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from copurify.errors import CopurifyError, some, suggest
from copurify.formats import files, layout
from copurify.formats.imported import Receipt, SheetNeeded
from copurify.formats.job import Job
from copurify.formats.labels import Labels
from copurify.formats.layout import Format, Roles, Rows
from copurify.formats.purifications.detections import Run
from copurify.formats.source import key
from copurify.formats.table import Table

YES, NO = "yes", "no"
# As a run's bait: leave this run out.
_SKIP = "skip"
_TRUE = r"yes|y|true|1(?:\.0)?|x|\+|c|control|ctrl|ja|wahr|oui|vrai"
_FALSE = r"no|n|false|0(?:\.0)?||-|na|f|test|bait|nein|falsch|non|faux"
# A column of these words, under such a header, says which runs are controls.
_KIND_HEADERS = {"type", "tc", "runtype", "sampletype", "iptype", "testcontrol", "class", "role"}
_CONTROL_KINDS, _OTHER_KINDS = {"c", "control", "ctrl"}, {"t", "test", "bait", "sample", "ip", ""}
_named_as_control = re.compile(
    r"(?i)(?:(?:neg(?:ative)?|gfp|igg|beads?)[-_ ]?)?(?:control|ctrl)s?[-_ ]?[0-9]*"
    r"|e?gfp|igg|beads?|mock|untagged|no[-_ ]?(?:bait|tag)|empty(?:[-_ ]?vector)?"
).fullmatch
_RAW_FILE = re.compile(
    r"(?i)^'(?=[-+=@#])|^.*[/\\](?=.)|\.(?:raw|mzml|mzxml|d|wiff2?|dia|htrms)(?:\.dia)?$"
)
_FILL_IN = (
    "Fill in each run's bait, put yes under control for the controls, and pass it with --samples."
)

COLUMNS = {
    "bait": "bait baitname idbait baitid baitgene baitgenename baitgenesymbol baitsymbol baitorf",
    "bait_protein": "baitprotein baitproteinid baitaccession baituniprot baituniprotid",
    "control": "control iscontrol negativecontrol ctrl",
    "condition": "condition treatment rcondition",
    "replicate": "replicate rep biologicalreplicate bioreplicate biorep rreplicate",
    "sample": "sample",
}


def stem(run: str) -> str:
    """A run's name without the folder and the extension of its raw file."""
    return _RAW_FILE.sub("", run)


def controls(table: Table) -> Labels:
    """Whether each row is of a control: YES or NO, or blank where the table does not say."""
    if "control" not in table:
        return _controls_by_kind(table)
    marks = table.labels("control").map(str.lower)
    if marks.blank().all():
        return marks
    # T is SAINT's test run, except beside R's F.
    true = f"{_TRUE}|t" if marks.among(["f"]).any() else _TRUE
    unknown = ~marks.matches(f"^(?:{_TRUE}|{_FALSE}|t)$")
    if unknown.any():
        table.refuse(unknown, f"{marks[unknown].texts()[0]!r} is under control. Write yes or no.")
    return marks.map(lambda mark: YES if re.fullmatch(true, mark) else NO)


def _controls_by_kind(table: Table) -> Labels:
    for title, at in own_columns(table).items():
        if key(title) in _KIND_HEADERS:
            kinds = table.labels(at).map(str.lower)
            if kinds.among(_CONTROL_KINDS | _OTHER_KINDS).all():
                return kinds.map(lambda kind: YES if kind in _CONTROL_KINDS else NO)
    return Labels.repeat("", len(table))


def own_columns(table: Table) -> dict[str, int]:
    """The columns that have no role, by header."""
    taken = {*table.roles.values()}
    return {
        title: at
        for at, title in enumerate(table.header)
        if title and at not in taken and title not in ("run", *COLUMNS)
    }


def read(table: Table, job: Job) -> dict[str, Run]:
    columns = {role: table.labels(role) for role in ("run", *COLUMNS)}
    columns["control"] = controls(table)
    columns |= {title: table.labels(at) for title, at in own_columns(table).items()}
    table.refuse(columns["run"].blank(), "the run is not named. Name it as the data does.")
    runs: dict[str, Run] = {}
    for at, cells in enumerate(zip(*(labels.texts() for labels in columns.values()), strict=True)):
        row = {name: cell for name, cell in zip(columns, cells, strict=True) if cell}
        if runs.setdefault(row["run"], row) != row:
            raise table.error(at, f"run {row['run']!r} is described twice. Keep one row.")
    return runs


def positions(rows: Rows) -> Roles:
    return dict(zip(("run", "bait", "control"), range(len(rows[0])), strict=False))


def load(path: Path) -> dict[str, Run]:
    # The sheet's rows and columns are not those of the receipt or of the user's options.
    sources, job = files.sources(path), Job()
    tables = (layout.by_header(_FORMAT, source, job) for source in sources)
    table = next((table for table in tables if table is not None), None)
    rows = layout.body(sources[0])[1]
    if table is None and rows and len(rows[0]) in (2, 3) and not layout.starts_with_header(rows):
        table = layout.by_position(_FORMAT, sources[0], job)
    if table is None:
        raise CopurifyError(f"{path.name} is no sample sheet. It needs the columns run and bait.")
    return read(table, job)


def apply(
    runs: dict[str, Run], path: Path | None, preys: Sequence[Labels], receipt: Receipt
) -> dict[str, Run]:
    """Every run that is to be stored, with its bait and whether it is a control."""
    if path is not None:
        runs = _overlaid(runs, load(path), path.name, receipt)
    described, evident = {}, _evident_controls(runs, preys, receipt)
    for name, run in runs.items():
        bait = run.get("bait") or run.get("bait_protein", "")
        if bait == _SKIP:
            continue
        if run.get("control", YES if bait in evident else NO) == YES or bait.lower() == "control":
            described[name] = run | {"bait": bait or "control", "control": YES}
        else:
            described[name] = run | {"bait": bait, "control": NO}
    lacking = [name for name, run in described.items() if not run["bait"]]
    if lacking and path is None:
        raise SheetNeeded(
            f"The table does not say which bait each of its {len(runs):,} runs had, "
            f"so it needs a sample sheet. {_FILL_IN}",
            draft(runs),
        )
    if lacking and path:
        raise CopurifyError(
            f"{path.name} gives no bait for {some(lacking)}. Fill in each run's bait, put yes "
            f"under control, or write {_SKIP} as its bait to leave it out."
        )
    if skipped := [name for name in runs if name not in described]:
        receipt.note(f"Runs left out, as the sample sheet asks: {some(skipped)}.")
    return described


def _evident_controls(runs: dict[str, Run], preys: Sequence[Labels], receipt: Receipt) -> set[str]:
    """The baits that only a control would be called, among runs not marked either way."""
    baits = {run.get("bait", "") for run in runs.values() if "control" not in run}
    found = set(filter(_named_as_control, baits))
    # CTRL is also a gene, of a protease.
    found -= {gene for gene in found & {"CTRL", "Ctrl"} if any(p.has(f"^{gene}$") for p in preys)}
    if found:
        receipt.note(
            f"Taken as controls by their names: {some(sorted(found), 12)}. "
            "To make one a bait, write no under control in a sample sheet."
        )
    return found


def _overlaid(
    runs: dict[str, Run], sheet: dict[str, Run], name: str, receipt: Receipt
) -> dict[str, Run]:
    """Runs are matched by name, or else by a name that differs in folder, case or punctuation."""
    loosely: dict[str, list[str]] = {}
    for run in runs.keys() - sheet.keys():
        loosely.setdefault(key(stem(run)), []).append(run)
    matched, strangers = {}, []
    for written, row in sheet.items():
        found = [written] if written in runs else loosely.pop(key(stem(written)), [])
        if len(found) == 1:
            matched[found[0]] = row | {"run": found[0]}
        else:
            strangers.append(written)
    if strangers and len(matched) < len(runs):
        left = [run for run in runs if run not in matched]
        raise CopurifyError(
            f"{name} names runs that the data does not have: {some(strangers)}."
            f"{suggest(strangers[0], left)} The data's other runs are {some(left)}."
        )
    if strangers:
        receipt.note(f"{name} has runs that the data does not: {some(strangers)}.")
    return {run: known | matched.get(run, {}) for run, known in runs.items()}


def draft(runs: Iterable[str]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(("run", "bait", "control", "condition", "replicate", "sample"))
    # A spreadsheet would take such a name for a formula, and this reader for a comment.
    writer.writerows((f"'{run}" if run[0] in "=+-@#" else run, *[""] * 5) for run in runs)
    return text.getvalue()


_FORMAT = Format(
    read,
    columns={
        "run": "run runname runid idrun rawfile file filename experiment ip samplename sample name"
    }
    | COLUMNS,
    needs=("run", "bait"),
    positions=positions,
)
