"""How an identifier is spelled once stored."""

import re

# These patterns are also run over whole columns by Arrow, so they keep to what RE2 knows.
ACCESSION = r"(?:[OPQ][0-9][A-Z0-9]{3}[0-9]|[A-NR-Z][0-9](?:[A-Z][A-Z0-9]{2}[0-9]){1,2})"
SYSTEMATIC = r"(?:Y[A-P][LR][0-9]{3}[WC](?:-[A-Z])?|Q0[0-9]{3}|R00[0-9]0[WC])"
ISOFORM = rf"^({ACCESSION})(?:-[0-9]+)?$"
FASTA_NAME = r"^(?:sp|tr)\|([^| ]+)(?:\|[^;]*)?$"
# Mixed case is a gene symbol that only looks like an accession, as mouse P2ry12 and H2bc12 do.
CASELESS = rf"^(?:(?i:{SYSTEMATIC})|{ACCESSION.lower()}(?:-[0-9]+)?)$"

_caseless = re.compile(CASELESS).match
_accession = re.compile(ISOFORM).match
_systematic = re.compile(SYSTEMATIC).fullmatch
_fasta_name = re.compile(FASTA_NAME).match


def canonical(text: str) -> str:
    """Keep case, except in the schemes that have none, and unwrap UniProt's FASTA names.

    >>> [canonical(text) for text in ("yar002c-a", "sp|P04637|P53_HUMAN", "p04637", "Hop", "hop")]
    ['YAR002C-A', 'P04637', 'P04637', 'Hop', 'hop']
    """
    text = text.strip()
    if wrapped := _fasta_name(text):
        text = wrapped[1]
    return text.upper() if _caseless(text) else text


def is_accession(identifier: str) -> bool:
    """Whether this is a UniProt accession, or an isoform of one."""
    return _accession(identifier) is not None


def is_systematic(identifier: str) -> bool:
    """Whether this is the systematic name of a yeast gene."""
    return _systematic(identifier) is not None


def parent(identifier: str) -> str:
    """The accession of an isoform. Any other identifier is its own parent.

    >>> parent("P12345-2"), parent("CUP1-1")
    ('P12345', 'CUP1-1')
    """
    found = _accession(identifier)
    return found[1] if found else identifier
