"""HCI's nodes, and the links between them.

Links are never stored. A node keeps the proteins that are adjacent to all of it, so two nodes
form a clique exactly when the members of one are all near the other. Memory follows the pairs.
"""

from typing import NamedTuple

import numpy as np

from copurify.model.arrays import Floats, Ints
from copurify.model.jit import inner

MEMBER = np.inf
NO_LINK = -np.inf


class Nodes(NamedTuple):
    """One entry a node, but for `holders`. Node p is protein p alone."""

    members: list[Ints]
    near: list[Ints]  # sorted: the members, and the proteins adjacent to all of them
    pull: list[Floats]  # each near protein's heaviest pair with a member, or MEMBER
    alive: list[bool]
    holders: list[list[int]]  # the nodes that hold each protein; dead ones are dropped when read


@inner
def single_proteins(count: int, a: Ints, b: Ints, weight: Floats) -> Nodes:
    start, own = np.zeros(count + 1, np.int64), np.zeros(count, np.int64)
    for pair in range(len(a)):
        start[a[pair] + 1] += 1
        own[b[pair]] += 1
    for p in range(count):
        start[p + 1] += start[p] + own[p] + 1
        own[p] += start[p]
    near, pull = np.empty(start[count], np.int32), np.empty(start[count], np.float64)

    # Three bucket passes sort every row in place: the pairs go to the halves left of the diagonal
    # in any order, are mirrored to the right, which sorts them, and are mirrored back.
    free = start.copy()
    for pair in range(len(a)):
        near[free[b[pair]]], pull[free[b[pair]]] = a[pair], weight[pair]
        free[b[pair]] += 1
    for p in range(count):
        near[own[p]], pull[own[p]] = p, MEMBER
        free[p] += 1
    _mirror(near, pull, start, own, free, 0)
    _mirror(near, pull, own, start[1:], start.copy(), 1)

    return Nodes(
        [near[own[p] : own[p] + 1] for p in range(count)],
        [near[start[p] : start[p + 1]] for p in range(count)],
        [pull[start[p] : start[p + 1]] for p in range(count)],
        [True] * count,
        [[p] for p in range(count)],
    )


@inner
def _mirror(near: Ints, pull: Floats, begin: Ints, end: Ints, free: Ints, skip: int) -> None:
    for p in range(len(end)):
        for at in range(begin[p] + skip, end[p]):
            to = free[near[at]]
            free[near[at]] += 1
            near[to], pull[to] = p, pull[at]


@inner
def seek(values: Ints, wanted: int, low: int) -> int:
    """The first place from `low` on that is not below `wanted`. Close places are found soonest."""
    step = 1
    while low + step <= len(values) and values[low + step - 1] < wanted:
        low += step
        step *= 2
    while step > 1:
        step //= 2
        if low + step <= len(values) and values[low + step - 1] < wanted:
            low += step
    return low


@inner
def add_union(nodes: Nodes, parts: list[int]) -> int:
    """Make the node that unites these, whose members must form a clique."""
    shortest = parts[0]
    for part in parts:
        if len(nodes.near[part]) < len(nodes.near[shortest]):
            shortest = part
    near, pull = nodes.near[shortest].copy(), nodes.pull[shortest].copy()
    size = len(near)
    for part in parts:
        other, other_pull = nodes.near[part], nodes.pull[part]
        kept = at = 0
        for k in range(size):
            at = seek(other, near[k], at)
            if at < len(other) and other[at] == near[k]:
                near[kept], pull[kept] = near[k], max(pull[k], other_pull[at])
                kept += 1
        size = kept
    members, count = np.empty(size, np.int32), 0
    for k in range(size):
        if pull[k] == MEMBER:
            members[count] = near[k]
            count += 1
    nodes.members.append(members[:count].copy())
    nodes.near.append(near[:size].copy())
    nodes.pull.append(pull[:size].copy())
    nodes.alive.append(False)
    return len(nodes.alive) - 1


@inner
def bring_to_life(nodes: Nodes, node: int) -> None:
    nodes.alive[node] = True
    for p in nodes.members[node]:
        held = nodes.holders[p]
        while held and not nodes.alive[held[-1]]:
            held.pop()
        held.append(node)


@inner
def discard(nodes: Nodes, node: int) -> None:
    """Remove a node and free its arrays. Those of single proteins stay: they are the network."""
    nodes.alive[node] = False
    if node >= len(nodes.holders):
        nodes.members[node] = nodes.near[node] = nodes.near[0][:0]
        nodes.pull[node] = nodes.pull[0][:0]


@inner
def live_holders(holders: list[list[int]], alive: list[bool], protein: int) -> list[int]:
    held, kept = holders[protein], 0
    for node in held:
        if alive[node]:
            held[kept] = node
            kept += 1
    while len(held) > kept:
        held.pop()
    return held


@inner
def meet(members: Ints, near: Ints, pull: Floats) -> tuple[int, float]:
    """How many of one node's members another shares, and its heaviest pull on the rest.

    The count is -1 when their union is no clique.
    """
    shared, heaviest, at = 0, NO_LINK, 0
    for p in members:
        at = seek(near, p, at)
        if at == len(near) or near[at] != p:
            return -1, NO_LINK
        if pull[at] == MEMBER:
            shared += 1
        else:
            heaviest = max(heaviest, pull[at])
    return shared, heaviest


@inner
def link(nodes: Nodes, x: int, y: int, floor: float) -> float:
    """The weight of the link of two nodes. One under `floor` is only sure to stay under it."""
    if len(nodes.members[x]) > len(nodes.members[y]):
        x, y = y, x
    shared, bound = meet(nodes.members[x], nodes.near[y], nodes.pull[y])
    if shared <= 0 or bound < floor:
        return bound
    # The pulls count pairs with the shared members, which a link must not.
    heaviest = NO_LINK
    for q in nodes.members[y]:
        pull = nodes.pull[x][seek(nodes.near[x], q, 0)]
        if pull == MEMBER or pull < floor or pull <= heaviest:
            continue
        for p in nodes.members[x]:
            if nodes.pull[y][seek(nodes.near[y], p, 0)] != MEMBER:
                heaviest = max(heaviest, nodes.pull[p][seek(nodes.near[p], q, 0)])
    return heaviest
