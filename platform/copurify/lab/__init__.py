"""`Lab`, the Python API, which ties the science to storage. Each module adds one job's methods."""

from copurify.lab.analysis import Analysis
from copurify.lab.browsing import Browsing
from copurify.lab.explanation import Explanation
from copurify.lab.pipeline import Pipeline
from copurify.lab.reporting import Reporting
from copurify.lab.studies import Studies
from copurify.lab.upkeep import Upkeep


class Lab(Pipeline, Studies, Reporting, Explanation, Analysis, Browsing, Upkeep):
    """A lab: its folder, its catalog and its Neo4j. The first call that writes creates it.

    `folder` defaults to COPURIFY_LAB, and else to your data directory. With `uri` (or NEO4J_URI)
    the lab uses that server; without, it runs its own. Mistakes raise `CopurifyError`.
    """
