"""A methods paragraph that can go into a paper, with its references."""

from dataclasses import dataclass, field
from importlib.metadata import version

from copurify.evaluation.measures import MATCH
from copurify.report.findings import Findings, Step
from copurify.scoring.preparation import is_testable

_HCI = "The preprint that introduces HCI: bioRxiv, doi:10.1101/017376."
# A method's name in a sentence, and its source. One that is not here goes by its own name.
_METHODS = {
    "sai": ("the socio-affinity index", "Gavin et al. 2006, Nature 440:631."),
    "pe": ("purification enrichment", "Collins et al. 2007, Mol Cell Proteomics 6:439."),
    "hgscore": ("HGSCore", "Guruharsha et al. 2011, Cell 147:690."),
    "hypergeometric": ("the hypergeometric score", "Hart et al. 2007, BMC Bioinformatics 8:236."),
    "dice": ("the Dice coefficient", "Zhang et al. 2008, Bioinformatics 24:979."),
    "comppass": ("the CompPASS WD score", "Sowa et al. 2009, Cell 138:389."),
    "mist": ("MiST", "Jäger et al. 2012, Nature 481:365."),
    "hci": ("Hierarchical Clique Identification (HCI)", _HCI),
    "hci-plus": ("hci-plus, which refines the cores of HCI with the purifications", _HCI),
    "mcl": ("Markov clustering (MCL)", "Enright et al. 2002, Nucleic Acids Res 30:1575."),
    "clusterone": ("ClusterONE", "Nepusz et al. 2012, Nat Methods 9:471."),
    "codec": ("a reconstruction of CODEC", "Geva and Sharan 2011, Bioinformatics 27:111."),
    "cachet": ("a reconstruction of CACHET", "Wu et al. 2012, J Comput Biol 19:1027."),
    "hac": ("average-linkage clustering", "Wang et al. 2009, Mol Cell Proteomics 8:1361."),
    "haco": ("a reconstruction of HACO", "Wang et al. 2009, Mol Cell Proteomics 8:1361."),
    "mrf": ("a Markov random field", "Rungsarityotin et al. 2007, BMC Bioinformatics 8:482."),
}
_ACCURACY = "Brohée and van Helden 2006, BMC Bioinformatics 7:488."
_MMR = _METHODS["clusterone"][1]
_DONE = {"network": "Protein pairs were scored", "prediction": "Complexes were predicted"}
_FILTERS = {
    "max_q": "Only complexes with a q-value of at most {:g} were kept.",
    "min_support": "Only members with a support of at least {:g} were kept.",
}
# Parameters that have a sentence of their own, where they had any effect.
_IN_WORDS = ("enrichment", "enrichment_fold", "enrichment_fdr", "q_values")
_GIVEN = {"network": "Scored pairs", "prediction": "Complexes", "reference": "Known complexes"}


@dataclass
class Methods:
    sentences: list[str] = field(default_factory=list)
    references: list[str] = field(default_factory=list)

    def cite(self, source: str | None) -> str:
        if not source:
            return ""
        if source not in self.references:
            self.references.append(source)
        return f" [{self.references.index(source) + 1}]"


def methods(findings: Findings) -> Methods:
    text = Methods()
    predicted = {
        step.method for step in findings.steps if step.kind == "prediction" and step.method
    }
    for step in findings.steps:
        text.sentences += [s for s in _filtering(step, findings) if s not in text.sentences]
        # A method that scores its own pairs is one step to the reader.
        if step.kind != "network" or step.method not in predicted:
            text.sentences.append(_sentence(step, findings, text))
    if findings.complexes and findings.complexes.q_value is not None and predicted:
        text.sentences.append(
            "The q-values of complexes and the supports of their members come from the same "
            "analysis of shuffled purifications."
        )
    for assessment in findings.assessments:
        text.sentences += [_FILTERS[key].format(at) for key, at in assessment.filters.items()]
        text.sentences.append(
            f"The complexes were compared with the reference {assessment.reference}"
            f"{text.cite(assessment.publication)}, cut to the proteins of {assessment.cut}; known "
            "complexes left with fewer than two were dropped."
        )
    if findings.assessments:
        text.sentences.append(
            f"The composite score is the geometric mean of accuracy{text.cite(_ACCURACY)} and "
            f"the maximum matching ratio{text.cite(_MMR)}. Two complexes match when their overlap, "
            f"shared² / (size × size), is at least {MATCH}."
        )
    if used := sorted({step.version for step in findings.steps if step.version}):
        text.sentences.append(f"The analysis ran in copurify {' and '.join(used)}.")
    else:
        text.sentences.append(f"This report was made with copurify {version('copurify')}.")
    return text


def _filtering(step: Step, findings: Findings) -> list[str]:
    testable = map(is_testable, findings.datasets.values())
    if step.parameters.get("enrichment", "off") == "off" or not any(testable):
        return []
    return [
        f"A detection was kept when it was enriched at least {step.parameters['enrichment_fold']:g}"
        "-fold over the controls, at a false discovery rate of "
        f"{step.parameters['enrichment_fdr']:g}."
    ]


def _sentence(step: Step, findings: Findings, text: Methods) -> str:
    source = text.cite(step.publication)
    if step.kind == "dataset":
        data = findings.datasets[step.name]
        controls = int(data.control.sum())
        return (
            f"The data set {step.name}{source} has {len(data) - controls:,} purifications of "
            f"{len(set(data.label[~data.control])):,} baits"
            + (f" and {controls:,} controls." if controls else ".")
        )
    if not step.method:
        return f"{_GIVEN[step.kind]} were imported as {step.name}{source}."
    name, citation = _METHODS.get(step.method, (step.method, None))
    settings = ", ".join(
        f"{key} = {value:g}" if isinstance(value, float) else f"{key} = {str(value).lower()}"
        for key, value in step.parameters.items()
        if value is not None and key not in _IN_WORDS
    )
    return f"{_DONE[step.kind]} with {name}{text.cite(citation)}{settings and f' ({settings})'}."
