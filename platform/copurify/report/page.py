"""The report: one HTML file that needs no network and no server."""

from collections import Counter
from datetime import date
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from copurify.model.arrays import Floats
from copurify.report import evidence, overlap_map
from copurify.report.findings import Findings
from copurify.report.payload import payload
from copurify.report.prose import methods
from copurify.report.quality import quality

_SCRIPTS = ("data.js", "figures.js", "complexes.js", "page.js")
_VERDICTS = {
    "known": "the members of a known complex",
    "extended": "a known complex with further members",
    "partial": "part of a known complex",
    "new": "no match in the reference",
}
_MEASURES = {
    "composite": ("Composite", "Geometric mean of accuracy and MMR"),
    "accuracy": ("Accuracy", "Geometric mean of Sn and PPV"),
    "mmr": ("MMR", "Mean overlap in the best one-to-one matching"),
    "sn": ("Sn", "How fully known complexes are covered"),
    "ppv": ("PPV", "How specific predictions are to one known complex"),
    "precision": ("Precision", "Predictions that match a known complex"),
    "recall": ("Recall", "Known complexes that are matched"),
    "f1": ("F1", "Harmonic mean of precision and recall"),
    "shared_f1": ("Shared F1", "Recovery of subunits of several complexes"),
    "redundancy": ("Redundancy", "Predictions with a near-copy; lower is better"),
}


def render(findings: Findings) -> str:
    """The whole page. Its figures are drawn in the browser, each complex's when it is chosen."""
    environment = Environment(
        loader=PackageLoader("copurify.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    environment.filters |= {"number": "{:,g}".format, "percent": _percent, "median": _median}
    environment.filters["known"] = lambda values: values[~np.isnan(values)]
    qualities = {name: quality(data) for name, data in findings.datasets.items()}
    return environment.get_template("report.html").render(
        findings=findings,
        summary=_summary(findings),
        qualities=qualities,
        methods=methods(findings),
        data=payload(findings, qualities),
        verdicts=_VERDICTS,
        measures=_MEASURES,
        evidence=evidence,
        links_a_complex=overlap_map.LINKS_A_COMPLEX,
        today=date.today(),
        version=version("copurify"),
        style=_asset("report.css"),
        plotly=Markup(get_plotlyjs()),
        scripts=[_asset(name) for name in _SCRIPTS],
    )


def _summary(findings: Findings) -> dict[str, Any]:
    if findings.complexes is None:
        return {}
    return {
        "significant": findings.complexes.significant,
        "shared": findings.complexes.shared_proteins,
        "verdicts": Counter(verdict.verdict for verdict in findings.verdicts.values()),
    }


def _asset(name: str) -> Markup:
    return Markup(files("copurify.report").joinpath("templates", name).read_text(encoding="utf-8"))


def _percent(share: float) -> str:
    return "–" if np.isnan(share) else f"{share:.0%}"


def _median(values: Floats) -> float:
    return float(np.median(values)) if len(values) else 0.0
