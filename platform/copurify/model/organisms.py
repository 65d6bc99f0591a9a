"""Organisms, each known by its NCBI taxon id."""

import re
from collections.abc import Mapping

from copurify.errors import CopurifyError, suggest

UNKNOWN = "unknown"

# The name shown, then the Latin name, UniProt's mnemonic, other names, and the other taxon id
# under which databases file the same laboratory organism (a species and its reference strain).
_KNOWN = {
    "9606": ("human", "Homo sapiens"),
    "10090": ("mouse", "Mus musculus"),
    "10116": ("rat", "Rattus norvegicus"),
    "559292": (
        "yeast", "Saccharomyces cerevisiae", "budding yeast", "baker's yeast", "4932",
        "Saccharomyces cerevisiae S288C",
    ),
    "284812": ("fission yeast", "Schizosaccharomyces pombe", "SCHPO", "pombe", "4896"),
    "7227": ("fly", "Drosophila melanogaster", "DROME", "fruit fly", "Drosophila"),
    "6239": ("worm", "Caenorhabditis elegans", "CAEEL"),
    "7955": ("zebrafish", "Danio rerio", "DANRE"),
    "3702": ("Arabidopsis", "Arabidopsis thaliana", "ARATH", "thale cress"),
    "83333": ("E. coli", "Escherichia coli", "ECOLI", "Escherichia coli K-12", "562", "511145"),
    "224308": ("B. subtilis", "Bacillus subtilis", "BACSU", "1423"),
    "8355": ("frog", "Xenopus laevis", "XENLA", "Xenopus"),
    "9031": ("chicken", "Gallus gallus", "CHICK"),
    "9913": ("cow", "Bos taurus", "BOVIN", "bovine", "cattle"),
    "9823": ("pig", "Sus scrofa"),
    "9615": ("dog", "Canis lupus familiaris", "CANLF"),
    "9986": ("rabbit", "Oryctolagus cuniculus", "RABIT"),
    "10029": ("Chinese hamster", "Cricetulus griseus", "CRIGR"),
    "44689": ("Dictyostelium", "Dictyostelium discoideum", "DICDI"),
    "36329": ("P. falciparum", "Plasmodium falciparum", "PLAF7", "5833"),
    "3055": ("Chlamydomonas", "Chlamydomonas reinhardtii", "CHLRE"),
}  # fmt: skip


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _abbreviated(latin: str) -> str:
    return f"{latin[0]}. {latin.split()[1]}"


_TAXA = {
    _key(name): number
    for number, names in _KNOWN.items()
    for name in (*names, _abbreviated(names[1]))
} | {UNKNOWN: UNKNOWN, "": UNKNOWN}


def find(text: str) -> str | None:
    """The taxon id for an id or a name, or None for a name that is not listed here."""
    # A spreadsheet or a data frame may have dressed the id as a number: 559,292 or 9606.0.
    digits = re.sub(r"[.,]0$|(?<=[0-9])[., ](?=[0-9]{3}\b)", "", text.strip())
    if number := re.fullmatch(r"(?i)(?:taxid:|txid|NCBITaxon:)?0*([1-9][0-9]{0,8})", digits):
        return _TAXA.get(number[1], number[1])
    # Databases put the strain or the common name in brackets.
    return _TAXA.get(_key(text.partition("(")[0]))


def taxon(text: str | int | None) -> str:
    """The taxon id, as text, for what a user typed.

    >>> taxon("Human"), taxon("S. cerevisiae"), taxon(4932), taxon(None)
    ('9606', '559292', '559292', 'unknown')
    """
    found = UNKNOWN if text is None else find(str(text))
    if found is None:
        near = suggest(str(text), (name for names in _KNOWN.values() for name in names[:2]))
        raise CopurifyError(
            f"Unknown organism {text!r}.{near} Any NCBI taxon id will do, such as 9606 for human."
        )
    return found


def describe(taxon: str) -> str:
    """
    >>> describe("9606"), describe("5476"), describe(UNKNOWN)
    ('human (9606)', 'taxon 5476', 'unknown')
    """
    if taxon in _KNOWN:
        return f"{_KNOWN[taxon][0]} ({taxon})"
    return f"taxon {taxon}" if taxon.isdigit() else taxon


def meet(organisms: Mapping[str, str]) -> str:
    """The one organism that these named things state, or unknown. Two never meet."""
    stated = {organism: name for name, organism in organisms.items() if organism != UNKNOWN}
    if len(stated) > 1:
        sides = " but ".join(f"{name} is {describe(o)}" for o, name in list(stated.items())[:2])
        raise CopurifyError(f"Organisms never mix: {sides}. Use data of one organism.")
    return next(iter(stated), UNKNOWN)
