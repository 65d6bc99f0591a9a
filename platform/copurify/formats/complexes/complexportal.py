"""The Complex Portal's ComplexTab."""

from copurify.formats.complexes.assembly import Memberships, one_a_row
from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.table import Table

_PREDICTED = "ECO:0008004|ECO:0007653"
# The stoichiometry is ignored, since 0 means unknown. A chain stands for its protein.
_AROUND_A_PROTEIN = r"[\[\]]|\(.*|-PRO_.*"
# Small molecules, RNAs, and complexes that are not expanded.
_NO_PROTEIN = "^(?:CHEBI:|URS|EBI-|CPX-).*"


def read(table: Table, job: Job) -> Memberships:
    table.drop(table.labels("evidence").matches(_PREDICTED), "predicted by machine")
    job.select_organism(table, table.labels("organism"))
    # Interchangeable paralogues, `[O13516,P05755](1)`, are each a member.
    owner, participants = table.labels("members").split("[|,]")
    return one_a_row(table, owner, participants.replace(_AROUND_A_PROTEIN).replace(_NO_PROTEIN))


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
