import pytest

from contents import notes, rows
from copurify import formats

KIND = "purifications"
TABLE = "Protein | GFP_1 | beads_1 | A_1 / A | 0 | 0 | 30 / K | 9 | 8 | 7"
EXPECTED = ["A_1 A A 30", "A_1 A K 7", "GFP_1 GFP K 9 control", "beads_1 beads K 8 control"]


def test_the_draft_lists_every_run_and_works_once_filled_in(read):
    table = "Protein | =1+1 | #a / A | 3 | 4"
    with pytest.raises(formats.SheetNeeded, match="--samples") as needed:
        read(KIND, table)
    draft = needed.value.draft
    assert [line.split("\t")[0] for line in draft.splitlines()] == ["run", "'=1+1", "'#a"]
    found = read(KIND, table, sheet=draft.replace("\t" * 5, "\tA" + "\t" * 4))
    assert rows(found) == ["#a A A 4", "=1+1 A A 3"]


@pytest.mark.parametrize(
    "sheet",
    [
        "run,bait,control / GFP_1,GFP,yes / beads_1,beads,yes / A_1,A,no",
        "Run;Bait;Control / GFP_1;GFP;WAHR / beads_1;beads;WAHR / A_1;A;FALSCH",
        "run,bait,control / GFP_1,GFP,T / beads_1,beads,T / A_1,A,F",
        "run,bait,control / GFP_1,GFP,x / beads_1,beads,x / A_1,A,",
        "run,bait,type / GFP_1,GFP,control / beads_1,beads,control / A_1,A,bait",
        "GFP_1 | GFP | C / beads_1 | beads | C / A_1 | A | T",
        "raw file,bait / gfp-1.raw,GFP / beads_1.raw,beads / A_1.raw,A",
    ],
)
def test_ways_to_mark_controls(read, sheet):
    assert rows(read(KIND, TABLE, sheet=sheet)) == EXPECTED


def test_a_control_by_name_alone_is_reported_and_can_be_overruled(read):
    table = "bait,prey / GFP,K / CTRL,CTRL / A,K"
    found = read(KIND, table)
    assert list(found.content.runs[found.content.control]) == ["GFP"]
    assert "controls by their names: GFP." in notes(found)
    assert not read(KIND, table, sheet="run,bait,control / GFP,GFP,no").content.control.any()


def test_injections_of_a_sample_are_summed(read):
    sheet = "run,bait,sample / i1,B,s1 / i2,B,s1 / i3,B,s2"
    found = read(KIND, "Protein | i1 | i2 | i3 / B | 3 | 4 | 5", sheet=sheet)
    assert rows(found) == ["s1 B B 7", "s2 B B 5"]


def test_a_label_need_not_be_a_protein(read):
    table = "Protein | r1 | r2 / HDAC5 | 3 | 4"
    sheet = "run,bait,bait_protein / r1,HDAC5_mut,HDAC5 / r2,probe,"
    found = read(KIND, table, sheet=sheet)
    assert (list(found.content.label), list(found.content.bait)) == (
        ["HDAC5_mut", "probe"],
        [0, -1],
    )
    assert "stay labels: probe" in notes(found)


def test_the_labs_own_columns_are_kept_and_a_run_can_be_skipped(read):
    sheet = "run,bait,operator / GFP_1,skip, / beads_1,skip, / A_1,A,Ana"
    found = read(KIND, TABLE, sheet=sheet)
    assert found.samples == [{"run": "A_1", "bait": "A", "control": "no", "operator": "Ana"}]


@pytest.mark.parametrize(
    ("sheet", "named"),
    [
        ("run,bait / A_1,A", "no bait for GFP_1, beads_1"),
        ("run,bait / A_2,A / GFP_1,GFP / beads_1,beads", "Did you mean 'A_1'"),
        ("run,bait / A_1,A / A_1,B", "twice"),
        ("run,bait,control / A_1,A,maybe", "'maybe'"),
        ("run,bait,sample / A_1,A,s / GFP_1,GFP,s / beads_1,beads,t", "differ in bait"),
        ("run,day,operator,note / A_1,3,Ana,x", "run and bait"),
    ],
)
def test_bad_sheets(refused, sheet, named):
    assert named in refused(KIND, TABLE, sheet=sheet)
