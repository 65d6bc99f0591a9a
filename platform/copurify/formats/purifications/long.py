"""Long tables: one row for each prey of each run."""

from collections import Counter

import numpy as np

from copurify import limits
from copurify.errors import CopurifyError, some
from copurify.formats import layout
from copurify.formats.job import Job
from copurify.formats.labels import Labels
from copurify.formats.layout import Format, Roles, Rows
from copurify.formats.numbers import is_number
from copurify.formats.purifications import detections, sheet
from copurify.formats.purifications.detections import Detections, Run
from copurify.formats.source import key
from copurify.formats.table import Table
from copurify.model import arrays
from copurify.model.arrays import Flags, Floats, Ints

COLUMNS = {
    "run": "run idrun runid runname purificationname purification purificationid experimentid"
    " experiment ip ipname ipid apname rawfile rfilename filename sampleid samplename sample",
    "prey": "prey idprey preyid preyname preyprotein preyproteinid preyaccession preyacc"
    " preyuniprot preyuniprotid preyorf interactor protein proteinid proteingroup pgproteingroups"
    " pgproteinaccessions accession uniprot uniprotid preygene preygenename preygenesymbol"
    " preysymbol gene genename genesymbol",
    **sheet.COLUMNS,
    "bait": f"{sheet.COLUMNS['bait']} {sheet.COLUMNS['bait_protein']}",
    "count": "count countprey preycount counts spectralcount spectralcounts speccount spc spec"
    " spectra totalspectra totalspectralcount totalspectralcounts spectrumcount totalspectrumcount"
    " avgspec psms psm psmcount avepsm msmscount",
    "intensity": "pgmaxlfq pgquantity intensity lfqintensity lfq abundance totalintensity",
    "length": "length lenprey preylength proteinlength protlen sequencelength len aas",
    "gene": "preygene preygenename preygenesymbol preysymbol gene genes pggenes genename"
    " genesymbol",
}
RUNS = limits.Limit("runs", 200_000, "Check that the run column names runs, not rows.")
OF_A_PREY = ("prey", "count", "intensity", "length", "gene")
_PEPTIDES = {"peptide", "peptidesequence", "modifiedsequence", "precursorid", "egprecursorid"}


def read(table: Table, job: Job) -> Detections:
    (prey,) = table.proteins(detections.leaders(table.labels("prey")), lacking="no prey")
    _refuse_other_tables(table, prey)
    prey, flag = detections.unflagged(prey)
    genes = table.labels("gene")
    job.name_genes(prey, genes)
    run, described = runs(table)
    _note_unused_numbers(table)
    count, intensity = _amounts(table, "count"), _amounts(table, "intensity")
    if count is not None and intensity is None and detections.too_large_for_counts(count):
        job.receipt.note(f"{table.title('count')} is too large for spectra, so it is an intensity.")
        count, intensity = None, count
    row = np.flatnonzero(_detected(run, [v for v in (count, intensity) if v is not None]))
    return Detections(
        table.source.name,
        described,
        prey,
        flag,
        detections.lengths(table),
        row,
        run[row],
        None if count is None else count[row],
        None if intensity is None else intensity[row],
        [table.labels("prey"), genes],
        long=True,
    )


def runs(table: Table) -> tuple[Labels, dict[str, Run]]:
    """The run of each row, and what the table says of each run."""
    columns = {role: table.labels(role) for role in sheet.COLUMNS if role in table}
    columns["bait"] = detections.unflagged(table.identifiers(table.labels("bait")))[0]
    columns["control"] = sheet.controls(table)
    if "bait" in table:
        table.refuse(
            columns["bait"].blank() & ~columns["control"].among([sheet.YES]),
            "the bait is blank. Name it in every row; unmerge merged cells.",
        )
    run = _name_runs(table, columns).used()
    RUNS.check(len(run.words))
    return run, _describe_runs(table, run, columns)


def _refuse_other_tables(table: Table, prey: Labels) -> None:
    if prey.has(",") and (lists := prey.matches(r"^[^\s,]+(?:, ?[^\s,0-9][^\s,]*)+$")).mean() > 0.5:
        raise table.error(
            int(lists.argmax()),
            f"{table.title('prey')} holds lists. If each item is a prey, give --format lists "
            f"--column prey={table.roles['prey'] + 1}. Join a protein group with semicolons.",
        )
    if (
        table.header
        and "run" not in table
        and "prey" not in key(table.title("prey"))
        and layout.numeric(table.head, table.roles["bait"])
        and layout.textual(table.head, table.roles["prey"])
    ):
        raise CopurifyError(
            f"{table.source.name} has numbers under {table.title('bait')}. If that column is a "
            "run, give --format matrix. If they are baits, head the proteins' column Prey."
        )
    # DIA-NN and Spectronaut repeat the protein group's own quantity on each peptide's row.
    amounts = [key(table.title(role)) for role in ("count", "intensity") if role in table]
    if not _PEPTIDES.isdisjoint(map(key, table.header)) and any(
        not title.startswith("pg") for title in amounts
    ):
        raise CopurifyError(
            f"{table.source.name} has a row for each peptide. Give the table of proteins."
        )


def _note_unused_numbers(table: Table) -> None:
    if "count" not in table and "intensity" not in table:
        own = sheet.own_columns(table)
        if titles := [repr(title) for title, at in own.items() if layout.numeric(table.head, at)]:
            table.receipt.note(
                f"Not read as counts or intensities: {some(titles)}. "
                "To use one, give --column count=HEADER or --column intensity=HEADER."
            )


def _amounts(table: Table, role: str) -> Floats | None:
    if role not in table:
        return None
    values: Floats = detections.amounts(table, [role], counts=role == "count")[0]
    return None if np.isnan(values).all() else values


def _detected(run: Labels, amounts: list[Floats]) -> Flags:
    """Zero is no detection. Nor is a blank, except in a run that has nothing but blanks."""
    positive, measured = np.zeros(len(run), dtype=bool), np.zeros(len(run.words), dtype=bool)
    for values in amounts:
        positive |= values > 0
        measured[run.codes[~np.isnan(values)]] = True
    return positive | ~measured[run.codes]


def _name_runs(table: Table, columns: dict[str, Labels]) -> Labels:
    """The run column or else the bait, lengthened by whatever else tells two runs apart."""
    run = table.labels("run") if "run" in table else columns["bait"].replace("^$", "control")
    table.refuse(run.blank(), "the run is blank. Name it in every row; unmerge merged cells.")
    mixed = _varying(run, columns["bait"])
    # Numbers that start again with each bait are replicates; one run with two baits is a slip.
    if mixed.any() and (mixed.sum() < 2 or mixed.sum() * 2 <= len(mixed)):
        rows = run.codes == mixed.argmax()
        baits = columns["bait"][rows].used().values
        raise table.error(
            int(rows.argmax()),
            f"run {run.values[mixed.argmax()]!r} has several baits ({some(baits)}). "
            "Give each purification a run name of its own.",
        )
    for role in ("bait", "control", "condition", "sample", "replicate"):
        if role in columns and _varying(run, columns[role]).any():
            left, right, codes = run.paired(columns[role])
            run = Labels.of(_distinct(left.texts(), right.texts()))[codes]
            table.receipt.note(f"Runs are told apart by {table.title(role)} too.")
    return run


def _distinct(left: arrays.Names, right: arrays.Names) -> arrays.Names:
    """Joined names; `a_b` with `c` must not become `a` with `b_c`."""
    names = [f"{a}_{b}" if b else a for a, b in zip(left, right, strict=True)]
    uses = Counter(names)
    return arrays.names(
        name if uses[name] == 1 else f"{a} ({b})"
        for name, a, b in zip(names, left, right, strict=True)
    )


def _one_of_each(run: Labels, column: Labels) -> Ints:
    codes = np.zeros(len(run.words), dtype=np.int32)
    codes[run.codes] = column.codes
    return codes


def _varying(run: Labels, column: Labels) -> Flags:
    """The runs whose rows differ in this column."""
    varying = np.zeros(len(run.words), dtype=bool)
    if len(column.words) > 1:
        varying[run.codes[_one_of_each(run, column)[run.codes] != column.codes]] = True
    return varying


def _describe_runs(table: Table, run: Labels, columns: dict[str, Labels]) -> dict[str, Run]:
    """A column of the lab's own describes the runs if it is the same throughout each."""
    for title, at in sheet.own_columns(table).items():
        if len(run.words) < len(run):
            labels = table.labels(at)
            if not _varying(run, labels).any():
                columns = columns | {title: labels}
    found = [{"run": name} for name in run.values]
    for title, labels in columns.items():
        if labels.has("."):
            for described, text in zip(
                found, labels.values[_one_of_each(run, labels)].tolist(), strict=True
            ):
                if text:
                    described[title] = text
    return dict(zip(run.values, found, strict=True))


def positions(rows: Rows) -> Roles:
    roles = {
        2: ("bait", "prey"),
        3: ("bait", "prey", "count"),
        4: ("run", "bait", "prey", "count"),
        5: ("run", "bait", "prey", "count", "length"),
    }.get(layout.usual_width(rows), ())
    return {role: at for at, role in enumerate(roles)}


def _fits(rows: Rows) -> bool:
    """With no header to say so, only proteins followed by whole numbers are purifications."""
    roles = positions(rows)
    if not roles or layout.starts_with_header(rows):
        return False
    if layout.numeric(rows, roles["prey"]) and not layout.numeric(rows, roles["bait"]):
        return False
    if len(roles) == 3 and any(is_number(row[-1]) and not row[-1].isdigit() for row in rows):
        return False
    return all(layout.numeric(rows, roles[role]) for role in ("count", "length") if role in roles)


FORMAT = Format(
    read,
    columns=COLUMNS,
    needs=("bait", "prey"),
    header=lambda keys: "saintscore" not in keys,
    positions=positions,
    fits=_fits,
    general=True,
)
