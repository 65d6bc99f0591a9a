"""HCI's rounds: merge the heaviest tier, fuse, retire; and at the end, attach.

A union is never linked to a node more heavily than one of its parts was. So no link outweighs a
node's best, and a lost best link never comes back. Each node therefore watches just one partner of
its best weight, and looks further along its neighbours only when that partner goes.
"""

import heapq
from typing import NamedTuple

import numpy as np

from copurify.clustering.hci.cliques import maximal_cliques
from copurify.clustering.hci.nodes import (
    MEMBER,
    NO_LINK,
    Nodes,
    add_union,
    bring_to_life,
    discard,
    link,
    live_holders,
    meet,
    single_proteins,
)
from copurify.model.arrays import Flags, Floats, Ints
from copurify.model.jit import inner, kernel

DONE, TOO_MANY_CLIQUES, TOO_MANY_LINKS = range(3)


class Watch(NamedTuple):
    """One entry a node."""

    best: list[float]
    cursor: list[int]  # no near protein before this one leads to a link of the best weight
    first_watcher: list[int]
    next_watcher: list[int]
    place: list[int]  # among the nodes being merged


@kernel
def cluster(
    count: int, a: Ints, b: Ints, weight: Floats, most_cliques: int, extra_links: int
) -> tuple[int, Ints, Ints, Flags]:
    """The outcome, and one row a membership: its complex, its protein and whether it is core."""
    nodes = single_proteins(count, a, b, weight)
    fresh = list(range(count))
    cores, tier = fresh[:0], fresh[:0]
    watch = Watch([NO_LINK] * 0, fresh[:0], fresh[:0], fresh[:0], fresh[:0])
    queue = [(NO_LINK, count)][:0]
    outcome = DONE
    while outcome == DONE:
        _make_room(watch, len(nodes.alive))
        for node in fresh:
            watch.best[node] = _heaviest_link(nodes, node)
            heapq.heappush(queue, (-watch.best[node], node))
        _retire(nodes, watch, fresh, tier, cores)
        tier = _next_tier(queue, nodes.alive)
        if not tier:
            break
        ends = _tier_links(nodes, watch, tier, len(a) + extra_links)
        outcome, fresh = _merge(nodes, tier, ends, most_cliques, len(a) + extra_links)
        fused = False
        while outcome == DONE and len(fresh) > 1:
            _make_room(watch, len(nodes.alive))
            if fused:
                fresh = _without_contained(nodes, fresh)
            ends = _joins(nodes, watch.place, fresh, extra_links)
            if not ends:
                break
            outcome, fresh = _merge(nodes, fresh, ends, most_cliques, extra_links)
            fused = True
    owner, members, core = _attach(nodes, cores if outcome == DONE else cores[:0])
    return outcome, owner, members, core


@inner
def _make_room(watch: Watch, count: int) -> None:
    while len(watch.best) < count:
        watch.best.append(NO_LINK)
        watch.cursor.append(0)
        watch.first_watcher.append(-1)
        watch.next_watcher.append(-1)
        watch.place.append(-1)


@inner
def _heaviest_link(nodes: Nodes, node: int) -> float:
    near, pull = nodes.near[node], nodes.pull[node]
    best = NO_LINK
    for at in range(len(near)):
        if best < pull[at] < MEMBER:
            for other in live_holders(nodes.holders, nodes.alive, near[at]):
                best = max(best, link(nodes, node, other, best))
                if best >= pull[at]:
                    break
    return best


@inner
def _retire(
    nodes: Nodes, watch: Watch, fresh: list[int], gone: list[int], cores: list[int]
) -> None:
    """Find a partner for each fresh node, and each that watched a gone one, or else retire it."""
    unsure = fresh.copy()
    while unsure or gone:
        if gone:
            node = watch.first_watcher[gone.pop()]
            while node >= 0:
                if nodes.alive[node]:
                    unsure.append(node)
                node = watch.next_watcher[node]
            continue
        node = unsure.pop()
        partner = _next_partner(nodes, watch, node)
        if partner >= 0:
            watch.next_watcher[node] = watch.first_watcher[partner]
            watch.first_watcher[partner] = node
        else:
            nodes.alive[node] = False
            gone.append(node)
            if len(nodes.members[node]) > 1:
                cores.append(node)


@inner
def _next_partner(nodes: Nodes, watch: Watch, node: int) -> int:
    near, pull, best = nodes.near[node], nodes.pull[node], watch.best[node]
    for at in range(watch.cursor[node], len(near)):
        if NO_LINK < best <= pull[at] < MEMBER:
            for other in live_holders(nodes.holders, nodes.alive, near[at]):
                if link(nodes, node, other, best) == best:
                    watch.cursor[node] = at
                    return other
    return -1


@inner
def _next_tier(queue: list[tuple[float, int]], alive: list[bool]) -> list[int]:
    tier: list[int] = [len(alive)][:0]
    level = NO_LINK
    while queue and (not tier or queue[0][0] == level):
        level, node = heapq.heappop(queue)
        if alive[node]:
            tier.append(node)
    return tier


@inner
def _tier_links(nodes: Nodes, watch: Watch, tier: list[int], most: int) -> list[int]:
    """The ends of the links of the tier's weight, as places in the tier. Stops past `most`."""
    best, ends = watch.best[tier[0]], tier[:0]
    for k in range(len(tier)):
        watch.place[tier[k]] = k
    seen = [-1] * len(tier)
    for k in range(len(tier)):
        near, pull = nodes.near[tier[k]], nodes.pull[tier[k]]
        for at in range(watch.cursor[tier[k]], len(near)):
            if best <= pull[at] < MEMBER and len(ends) <= 2 * most:
                for other in live_holders(nodes.holders, nodes.alive, near[at]):
                    j = watch.place[other]
                    if watch.best[other] == best and j > k and seen[j] != k:
                        seen[j] = k
                        if link(nodes, tier[k], other, best) == best:
                            ends.append(k)
                            ends.append(j)
    return ends


@inner
def _joins(nodes: Nodes, place: list[int], fresh: list[int], most: int) -> list[int]:
    """The ends of the joins: fresh nodes that overlap and form a clique. Stops past `most`."""
    ends = fresh[:0]
    for k in range(len(fresh)):
        place[fresh[k]] = k
    seen = [-1] * len(fresh)
    for k in range(len(fresh)):
        members, near, pull = nodes.members[fresh[k]], nodes.near[fresh[k]], nodes.pull[fresh[k]]
        for at in range(len(near)):
            if pull[at] == MEMBER or len(ends) > 2 * most:
                continue
            for other in live_holders(nodes.holders, nodes.alive, near[at]):
                if other >= fresh[0] and seen[place[other]] != k:
                    seen[place[other]] = k
                    shared, _ = meet(nodes.members[other], near, pull)
                    # A node meets only those with a protein that it lacks, so never its subsets.
                    if shared == len(members) or (shared > 0 and place[other] > k):
                        ends.append(k)
                        ends.append(place[other])
    return ends


@inner
def _without_contained(nodes: Nodes, fresh: list[int]) -> list[int]:
    kept = fresh[:0]
    for node in fresh:
        members = nodes.members[node]
        rarest = members[0]
        for p in members:
            if len(nodes.holders[p]) < len(nodes.holders[rarest]):
                rarest = p
        if len(members) < len(nodes.near[node]):
            for other in live_holders(nodes.holders, nodes.alive, rarest):
                if other >= fresh[0] and other != node and _contains(nodes, other, node):
                    discard(nodes, node)
                    break
        if nodes.alive[node]:
            kept.append(node)
    return kept


@inner
def _contains(nodes: Nodes, outer: int, node: int) -> bool:
    shared, _ = meet(nodes.members[node], nodes.near[outer], nodes.pull[outer])
    return shared == len(nodes.members[node])


@inner
def _merge(
    nodes: Nodes, old: list[int], ends: list[int], most_cliques: int, most_links: int
) -> tuple[int, list[int]]:
    """Replace nodes by the distinct unions of their maximal cliques, in rising order."""
    fresh, parts = old[:0], old[:0]
    if len(ends) > 2 * most_links:
        return TOO_MANY_LINKS, fresh
    count, cliques = maximal_cliques(len(old), ends, most_cliques)
    if count > most_cliques:
        return TOO_MANY_CLIQUES, fresh
    for node in old:
        nodes.alive[node] = False
    table = [-1] * (2 * count + 1)
    for k in cliques:
        if k >= 0:
            parts.append(old[k])
            continue
        node = add_union(nodes, parts)
        parts = old[:0]
        if _is_new(nodes, table, node):
            bring_to_life(nodes, node)
            fresh.append(node)
        else:
            discard(nodes, node)
    for node in old:
        discard(nodes, node)
    return DONE, fresh


@inner
def _is_new(nodes: Nodes, table: list[int], node: int) -> bool:
    """Enter a node in a hash table, unless an equal one is there."""
    code = 0
    for p in nodes.members[node]:
        code = (code * 1_000_003 + p + 1) % 2_147_483_647
    slot = code * 1_000_003 % 2_147_483_647 % len(table)
    while table[slot] >= 0:
        other = table[slot]
        if len(nodes.members[other]) == len(nodes.members[node]) and _contains(nodes, other, node):
            return False
        slot = (slot + 1) % len(table)
    table[slot] = node
    return True


@inner
def _attach(nodes: Nodes, cores: list[int]) -> tuple[Ints, Ints, Flags]:
    in_a_core = [False] * len(nodes.holders)
    rows = 0
    for node in cores:
        rows += len(nodes.near[node])
        for p in nodes.members[node]:
            in_a_core[p] = True
    owner, members = np.empty(rows, np.int32), np.empty(rows, np.int32)
    core, row = np.empty(rows, np.bool_), 0
    for k in range(len(cores)):
        near, pull = nodes.near[cores[k]], nodes.pull[cores[k]]
        loosest = MEMBER
        if len(near) > len(nodes.members[cores[k]]):
            for p in nodes.members[cores[k]]:
                _, tightest = meet(nodes.members[cores[k]], nodes.near[p], nodes.pull[p])
                loosest = min(loosest, tightest)
        for at in range(len(near)):
            if pull[at] == MEMBER or (pull[at] > loosest and in_a_core[near[at]]):
                owner[row], members[row], core[row] = k, near[at], pull[at] == MEMBER
                row += 1
    return owner[:row], members[:row], core[:row]
