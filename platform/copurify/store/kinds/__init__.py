"""How each kind of result lies in the graph: one module a kind, with its Cypher file."""

from copurify.store.kinds.alias_tables import AliasTables
from copurify.store.kinds.base import Kind
from copurify.store.kinds.complex_sets import ComplexSets
from copurify.store.kinds.datasets import Datasets
from copurify.store.kinds.evaluations import Evaluations
from copurify.store.kinds.networks import Networks

KINDS: dict[str, Kind] = {
    "dataset": Datasets("Dataset"),
    "network": Networks("Network"),
    "reference": ComplexSets("ComplexSet", "Reference"),
    "prediction": ComplexSets("ComplexSet", "Prediction"),
    "aliases": AliasTables("AliasTable"),
    "evaluation": Evaluations("Evaluation"),
}
