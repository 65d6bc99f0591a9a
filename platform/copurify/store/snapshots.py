"""A result's content as one file of arrays, and its checksum.

The copy in the lab's folder is what `doctor` repairs the graph from and what `backup` saves.
"""

import hashlib
import json
from dataclasses import fields
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from copurify.model import Network
from copurify.store.records import Content

_JSON = np.uint8


def save(file: BinaryIO, content: Content, gene_names: dict[str, str]) -> None:
    packed: dict[str, Any] = {name: _pack(value) for name, value in _values(content).items()}
    np.savez(file, allow_pickle=False, gene_names=_pack(gene_names), **packed)


def load(path: Path, model: type[Content]) -> Content:
    with np.load(path) as stored:
        values = {
            f.name: _unpack(stored[f.name]) if f.name in stored else None for f in fields(model)
        }
    return model(**values)  # type: ignore[arg-type]


def part(path: Path, name: str) -> Any:
    """One field of the content, or `gene_names`, without reading the rest."""
    with np.load(path) as stored:
        return _unpack(stored[name])


def digest(content: Content) -> str:
    """A checksum that stored labs hold, so its definition is part of their format."""
    values = _values(content)
    if isinstance(content, Network):
        values = {"proteins": content.proteins, "pairs": _sum_of_pair_hashes(content)}
    checksum = hashlib.sha256()
    for name, value in sorted(values.items()):
        array = _pack(value)
        if array.dtype.kind == "i":
            array = array.astype("<i8")
        elif array.dtype.kind == "f":
            array = np.where(np.isnan(array), np.nan, array + 0.0).astype("<f8")
        checksum.update(f"{name}:{array.size}:".encode() + array.tobytes())
    return checksum.hexdigest()


def _sum_of_pair_hashes(network: Network) -> int:
    """A sum needs no order, which saves sorting millions of pairs on every read."""
    total, step = 0, 1 << 16
    for start in range(0, len(network), step):
        rows = slice(start, start + step)
        ends = (network.a[rows].astype(np.int64) << 32 | network.b[rows]).view(np.uint64)
        total += int(_mix(_mix(ends) ^ network.weight[rows].view(np.uint64)).sum())
    return total % 2**64


def _mix(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's finaliser: each bit in changes half of the bits out."""
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


def _values(content: Content) -> dict[str, Any]:
    return {name: value for name, value in vars(content).items() if value is not None}


def _pack(value: Any) -> NDArray[Any]:
    """Numbers stay arrays. Text becomes JSON, since NumPy would pickle it."""
    if isinstance(value, np.ndarray):
        if value.dtype != object:
            return value
        value = value.tolist()
    return np.frombuffer(json.dumps(value).encode(), dtype=_JSON)


def _unpack(array: NDArray[Any]) -> Any:
    if array.dtype != _JSON:
        return array
    value = json.loads(array.tobytes())
    return np.fromiter(value, dtype=object) if isinstance(value, list) else value
