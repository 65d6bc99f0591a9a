from itertools import permutations

import pytest

from copurify.errors import CopurifyError
from copurify.formats.labels import Labels
from copurify.model import arrays, organisms
from copurify.model.genes import Genes
from copurify.model.identifiers import canonical


@pytest.fixture
def genes(read):
    return lambda *texts: Genes([read("aliases", text).content for text in texts])


def translate(genes, source, target):
    return genes.translate(arrays.names(source.split()), arrays.names(target.split()))


def test_only_caseless_schemes_are_respelled():
    respelled = {"yar002c-a": "YAR002C-A", "p04637-2": "P04637-2", "sp|P04637|P53_HUMAN": "P04637"}
    spellings = respelled | {name: name for name in ("Hop", "hop", "P2ry12", "CUP1-1", "cup1-1")}
    assert {text: canonical(text) for text in spellings} == spellings
    assert list(Labels.of(spellings).canonical().texts()) == list(spellings.values())


def test_an_identifier_beats_a_name_which_beats_an_alias(genes):
    known = genes("id,name,aliases / G1,N1,G2;N2;a1;both / G2,N2,both")
    for spelling, gene in {"N1": "G1", "N2": "G2", "a1": "G1", "G2": "G2"}.items():
        assert list(translate(known, spelling, "G1 G2").names) == [gene]
    assert translate(known, "both", "G1 G2").ambiguous == ["both"]


def test_two_proteins_of_one_file_never_become_one(genes):
    known = genes("YER151C | UBP3 | BLM3 | Q01477")
    found = translate(known, "BLM3 YER151C", "Q01477")
    assert (list(found.names), found.ambiguous) == (["BLM3", "Q01477"], ["BLM3"])


def test_without_a_standard_name_only_a_sole_name_is_shown(genes):
    known = genes("YAL001C | TFC3 | P34111 | S000000001 / YAL002W | VPS8 | FUN15")
    assert list(known.describe(arrays.names(["P34111", "YAL002W"])).name) == ["TFC3", ""]


def test_an_isoform_meets_its_protein(genes):
    assert list(translate(genes(), "P12345-2 CUP1-1", "P12345 CUP1").names) == ["P12345", "CUP1-1"]


def test_case_tells_fly_genes_apart_but_not_yeast_ones(genes):
    known = genes("id,name / FBgn1,Hop / YLR208W,SEC13")
    assert list(translate(known, "hop Sec13", "FBgn1 YLR208W").names) == ["hop", "YLR208W"]


def test_tables_chain_in_any_order(genes):
    tables = ("id,name / YAL001C,TFC3", "Entry,Gene Names / P34111,TFC3", "P34111,NP_009400")
    for order in permutations(tables):
        assert list(translate(genes(*order), "NP_009400", "YAL001C").names) == ["YAL001C"]


@pytest.mark.parametrize("text", ["Yeast", "S. cerevisiae", 4932, "taxid:559292", "559,292"])
def test_an_organism_by_any_name(text):
    assert organisms.taxon(text) == "559292"


def test_organisms_never_mix():
    assert organisms.meet({"a": "9606", "b": "unknown"}) == "9606"
    with pytest.raises(CopurifyError, match=r"a is human .* b is yeast"):
        organisms.meet({"a": "9606", "b": "559292"})
    with pytest.raises(CopurifyError, match="Did you mean 'human'"):
        organisms.taxon("humna")
