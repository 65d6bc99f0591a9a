import pytest

# The worked case of HCI: its cores are ABC and EFG, and C attaches to EFG.
WORKED = "A B 9\nA C 9\nB C 9\nD A 8\nD B 2\nE F 7\nE G 6\nF G 5\nC E 6.5\nC F 1\nC G 1\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def small(lab, write):
    """A lab with one result of each kind: runs, names, net, known, found, found-vs-known."""
    runs = "run,bait,prey,count\nr1,A,A,9\nr1,A,B,5\nr1,A,C,2\nr2,B,A,4\nr2,B,C,1\nr3,E,F,3\n"
    lab.register("purifications", write("runs.csv", runs), meta={"instrument": "Orbitrap"})
    lab.register("aliases", write("names.tsv", "id\tname\taliases\nC\tGAMMA\tP12345\nA\tALPHA\t\n"))
    lab.register("network", write("net.txt", WORKED))
    lab.register("reference", write("known.gmt", "abc\t\tA\tB\tC\nefg\t\tE\tF\tG\n"))
    lab.cluster("net", name="found")
    lab.evaluate("found", "known")
    return lab
