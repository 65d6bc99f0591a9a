"""The Complex Portal's ComplexTab."""

import re

from copurify.formats.complexes.assembly import Memberships, one_a_row
from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.table import Table

_predicted = re.compile("ECO:0008004|ECO:0007653").search
# Small molecules, RNAs, and complexes that are not expanded.
_NO_PROTEIN = ("CHEBI:", "URS", "EBI-", "CPX-")


def read(table: Table, job: Job) -> Memberships:
    table.drop(table.labels("evidence").where(_predicted), "predicted by machine")
    job.select_organism(table, table.labels("organism"))
    # Interchangeable paralogues, `[O13516,P05755](1)`, are each a member.
    owner, participants = table.split("members", "[|,]")
    return one_a_row(table, owner, participants.map(_protein))


def _protein(participant: str) -> str:
    """The stoichiometry is ignored, since 0 means unknown. A chain stands for its protein."""
    name = participant.partition("(")[0].strip("[] ").partition("-PRO_")[0]
    return "" if name.startswith(_NO_PROTEIN) else name


FORMAT = Format(
    read,
    columns={
        "id": "complexac",
        "complex": "recommendedname",
        "members": "expandedparticipantlist identifiersandstoichiometryofmoleculesincomplex",
        "organism": "taxonomyidentifier",
        "evidence": "evidencecode confidence",
    },
    needs=("id", "members"),
)
